// How control can move through one definition, without a flow graph. Operations are numbered in preorder.
// Apart from loops, control only moves to a higher number or by a jump, so it is enough to know, for each
// operation, the span of the jumps that end inside it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "code/loops.h"
#include "optree/module.h"

namespace optree::passes {

struct Extent {
  /// The numbers of the operation and of the last one inside it. They begin at 1.
  std::uint32_t first = 0;
  std::uint32_t last = 0;
  /// The numbers of the first and last jump to a label or case in it. A jump from anywhere spans all.
  std::uint32_t first_jump = UINT32_MAX;
  std::uint32_t last_jump = 0;
  /// The number of the definition that it lies in, which may be a nested function.
  std::uint32_t definition = 0;
  /// The number of the outermost statement that a `break` or `continue` in it belongs to.
  std::uint32_t outermost_target = UINT32_MAX;
  bool has_backward_jump : 1 = false;
  /// It holds a definition or an array's bound, which matter even where they are never run.
  bool is_pinned : 1 = false;
  bool in_barrier : 1 = false;
  /// It runs later than its number suggests.
  bool in_cleanup : 1 = false;

  bool has_targets() const { return first_jump != UINT32_MAX; }
  /// Whether a jump from outside can enter it.
  bool is_entered() const { return first_jump < first || last_jump > last; }
  /// Whether a `break` or `continue` leaves it.
  bool is_left() const { return outermost_target < first; }
};

/// Describes a definition as it was when analyze() ran. Later operations have an empty extent.
class Flow {
 public:
  explicit Flow(const Module& module) : extents_(module.id_limit()) {}
  void analyze(Op definition);

  const Extent& operator[](Op op) const {
    return op.id().index < extents_.size() ? extents_[op.id().index] : empty_;
  }
  /// In preorder.
  std::span<const Op> operations() const { return operations_; }
  /// Whether it calls a function such as `setjmp`, which any later call can jump back to.
  bool returns_twice() const { return returns_twice_; }

 private:
  Extent& at(Op op) { return extents_[op.id().index]; }
  void number(Op definition);
  void find_jumps(Op label);
  void add_to_parent(Op op);

  std::vector<Extent> extents_;
  std::vector<Op> operations_;
  Extent empty_;
  bool returns_twice_ = false;
};

}  // namespace optree::passes
