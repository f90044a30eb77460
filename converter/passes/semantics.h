// What the passes must agree on about the meaning of operations, and the small edits that they share.
#pragma once

#include <string_view>

#include "model/faults.h"
#include "optree/declarations.h"
#include "optree/editor.h"
#include "optree/passes.h"

namespace optree::passes {

/// What the compiler's options make of arithmetic.
struct Arithmetic {
  /// Signed overflow is defined.
  bool wraps = false;
  Faults faults;
  /// A floating value may be more precise than its type, until it is stored.
  bool has_excess_precision = false;

  static Arithmetic of(const Module& module);
  /// With the `optimize` attribute of a definition.
  Arithmetic in(Op definition) const;
};

/// `opaque`, `asm`, a transaction or a directive. No pass changes what one contains.
inline bool is_barrier(Op op) { return info(op.kind()).effect == Effect::barrier; }
inline bool is_step(Op op) { return info(op.kind()).rule == Rule::step; }
/// Volatile or atomic.
bool is_volatile(Type type);
/// Whether a variable or function has only such attributes as do not make it reachable from elsewhere.
bool has_plain_attributes(Value declaration);
/// The operand that a plain assignment gives as its result, in the same type; otherwise null.
Value assigned_value(Op op);

/// What follows in a preorder walk of `root` that does not enter barriers.
inline Op next_outside_barriers(Op op, Op root) {
  return op.first_child() && !is_barrier(op) ? op.first_child() : op.after_subtree(root.id());
}

inline NewOp at_location_of(Op op, Kind kind, Type type, ListId attributes = {}) {
  return {.kind = kind,
          .type = type.id(),
          .attributes = attributes,
          .location = op.location_id(),
          .is_near = op.is_near()};
}
/// A change to an operation that is not yet erased.
inline Change change_to(Op op, std::string_view action) {
  return {action, name_of(op.kind()), op.nearest_location()};
}
/// Erases the constant or conversion that gives this value, if it is still there and nothing uses it.
void erase_if_spare(Editor& editor, Value value);
/// Gives the uses of an operation with at most two operands to `value`, and erases it with its spare
/// operands.
void replace(Editor& editor, Op op, Value value);

}  // namespace optree::passes
