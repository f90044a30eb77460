#pragma once

#include <cstdint>
#include <vector>

#include "optree/module.h"

namespace optree {

/// Finds the code in branches whose conditions are constantly false.
class DeadCode {
 public:
  explicit DeadCode(const Module& module) : module_(module) {}

  /// All questions together take time in proportion to the code that is asked about.
  bool holds(Op op);

 private:
  enum class State : std::uint8_t { unknown, live, dead };

  const Module& module_;
  std::vector<State> states_;
};

}  // namespace optree
