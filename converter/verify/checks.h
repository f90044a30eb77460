// The stages of the verifier. Each may assume that the ones before it found nothing.
#pragma once

#include <fmt/core.h>

#include <utility>

#include "optree/verify.h"

namespace optree {

class Findings {
 public:
  explicit Findings(std::size_t most) : most_(most) {}

  template <typename... Arguments>
  void add(Op op, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    add({fmt::format("{}: {}", name_of(op.kind()),
                     fmt::format(format, std::forward<Arguments>(arguments)...)),
         op});
  }
  void add(Violation violation) {
    if (!full()) all_.push_back(std::move(violation));
  }
  bool empty() const { return all_.empty(); }
  bool full() const { return all_.size() >= most_; }
  std::vector<Violation> take() { return std::move(all_); }

 private:
  std::size_t most_;
  std::vector<Violation> all_;
};

/// Counts and sorts of operands, results, children, registers and attributes.
void check_structure(const Module& module, Findings& findings);
/// That each operand is visible, that no jump bypasses its definition, and that each jump has a target.
void check_visibility(const Module& module, Findings& findings);
/// The types of operands and results.
void check_types(const Module& module, Findings& findings);

}  // namespace optree
