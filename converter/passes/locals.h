// The scalar locals of a definition whose every read and write is in plain sight.
#pragma once

#include <cstdint>
#include <vector>

#include "passes/flow.h"
#include "passes/semantics.h"

namespace optree::passes {

/// The variable that an operation assigns, steps or declares as a whole; otherwise null.
Value written_variable(Op op);

class Locals {
 public:
  static constexpr std::uint32_t untracked = UINT32_MAX;

  explicit Locals(const Module& module) : indexes_(module.id_limit(), untracked) {}
  /// Of the definition that `flow` has analyzed.
  void analyze(const Flow& flow, const Arithmetic& arithmetic);

  std::size_t size() const { return first_writes_.size() - 1; }
  /// Below size(), or `untracked`.
  std::uint32_t index(Value place) const {
    return place && place.is_register() ? indexes_[place.id().index] : untracked;
  }
  /// Whether anything in the extent writes a tracked variable.
  bool is_written_in(std::uint32_t variable, const Extent& extent) const;

 private:
  void track(Value variable, const Flow& flow);

  std::vector<std::uint32_t> indexes_;
  /// The numbers of each variable's writes are a sorted run of `writes_`.
  std::vector<std::uint32_t> first_writes_;
  std::vector<std::uint32_t> writes_;
};

}  // namespace optree::passes
