// What must be known of a module's values and variables before any of it is written.
#pragma once

#include <cstdint>
#include <vector>

#include "model/faults.h"
#include "optree/module.h"

namespace optree::emit {

/// Whether the operation does nothing by itself, so that it is spelled where it is used: a constant, a
/// constructor, or a step on the way to a place.
bool is_transparent(Op op);
/// The store to the function's result that `return` stands for.
bool is_returned_store(Op op);
/// The only user of a value; null if it has none or several.
Op only_user(Value value);
bool is_openmp_loop(Op op);
/// Whether a place is volatile, or is a part or a view of one that is.
bool is_volatile_place(Value value);
/// Whether it gives the place of a volatile record that nothing uses, as in `*p;`, which reads the record.
bool is_discarded_read(Op op);

class Usage {
 public:
  explicit Usage(const Module& module);

  /// Whether leaving it out changes nothing.
  bool is_dead(Op op) const { return at(op).is_dead; }
  /// Whether the program can see it fail.
  bool may_fault(Op op) const { return at(op).may_fault; }
  bool is_used(Value value) const { return value && at(value).uses > 0; }
  /// Whether it is spelled exactly once, in the body that computes it.
  bool is_single(Value value) const { return at(value).uses == 1 && !at(value).is_far; }
  /// Whether it is a scalar local that only its own function's loads and stores reach.
  bool is_private(Value variable) const { return !variable.is_global() && !at(variable).escapes; }
  /// Whether all uses of `variable` follow `declaration` in its body.
  bool stays_after(Value variable, Op declaration) const;
  /// Whether all uses of `variable` lie in `op`.
  bool stays_inside(Value variable, Op op) const;
  bool contains(Op outer, Op inner) const {
    return at(outer).first <= at(inner).first && at(inner).first <= at(outer).last;
  }
  /// The first user of a register in preorder; null if it has none.
  Op first_user(Value variable) const { return module_.op(at(variable).first_user); }
  /// The innermost body of an OpenMP construct that holds `op`; null if there is none.
  Op region_of(Op op) const { return module_.op(at(op).region); }
  /// Whether a function other than its owner uses it.
  bool is_captured(Value local) const { return at(local).is_captured; }

 private:
  struct Facts {
    std::uint32_t uses = 0;
    /// In preorder, the positions that an operation covers, or that the uses of a register do.
    std::uint32_t first = UINT32_MAX;
    std::uint32_t last = 0;
    OpId function;
    OpId region;
    OpId first_user;
    bool is_far = false;
    bool is_dead = false;
    bool may_fault = false;
    bool escapes = false;
    bool is_captured = false;
  };

  template <typename Handle>
  const Facts& at(Handle handle) const {
    return facts_[handle.id().index];
  }
  template <typename Handle>
  Facts& at(Handle handle) {
    return facts_[handle.id().index];
  }

  void number(Op root);
  void note_register_use(Op user, std::size_t index);
  void count(Op op);
  bool matters(Op op) const;

  const Module& module_;
  std::vector<Facts> facts_;
};

}  // namespace optree::emit
