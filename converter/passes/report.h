// Running passes for the command, and telling what they did.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "optree/passes.h"

namespace optree {

class PassReport {
 public:
  /// Throws Error if the passes leave the module unsound.
  PassReport(Module& module, std::span<const Pass> passes);

  /// A line for each pass; with `lists_changes`, after one for each of its changes.
  std::string text(bool lists_changes) const;
  std::string json(bool lists_changes) const;

 private:
  struct Run {
    std::string_view pass;
    std::size_t operations_before;
    std::size_t operations_after;
    Changes changes;
  };

  const Module& module_;
  std::vector<Run> runs_;
};

}  // namespace optree
