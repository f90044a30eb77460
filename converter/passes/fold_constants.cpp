// Operands precede their users, so one walk folds a whole expression.
#include "passes/integer.h"
#include "passes/semantics.h"

namespace optree {
namespace passes {
namespace {

/// An address has no arithmetic here: only whether two constants are equal, and casts between pointers.
bool is_foldable(Op op) {
  const Type operand = op.operand(0).type();
  if (op.type().is_pointer()) {
    return op.is(Kind::nop_expr) && op.type().is(TypeKind::pointer_type) && operand.is_pointer() &&
           width_of(operand) == width_of(op.type());
  }
  return !operand.is_pointer() || op.is(Kind::eq_expr) || op.is(Kind::ne_expr);
}

std::optional<Integer> value_of(Op op, bool wraps) {
  const std::size_t count = op.operands().size();
  if (!op.result() || op.result().is_place() || op.first_child() || count < 1 || count > 2)
    return std::nullopt;
  const std::optional<Integer> left = constant_value(op.operand(0));
  const std::optional<Integer> right = left && count == 2 ? constant_value(op.operand(1)) : left;
  const std::optional<Width> width = right ? width_of(op.type()) : std::nullopt;
  if (!width || !is_foldable(op)) return std::nullopt;
  // Whether a conversion to a boolean truncates or tests depends on who reads it.
  if (op.type().is(TypeKind::boolean_type) && info(op.kind()).rule == Rule::conversion && left->bits() > 1)
    return std::nullopt;
  const std::optional<Integer> value = count == 1 ? evaluate(op.kind(), *width, *left, wraps)
                                                  : evaluate(op.kind(), *width, *left, *right, wraps);
  return value && value->lies_in(op.type()) ? value : std::nullopt;
}

void fold_in(Op definition, Editor& editor, bool wraps, Changes& changes) {
  for (Op op = definition, next; op; op = next) {
    next = next_outside_barriers(op, definition);
    const std::optional<Integer> value = value_of(op, wraps);
    if (!value) continue;
    changes.push_back(change_to(op, "folded operation"));
    replace(editor, op, constant_before(editor, op, op.type(), *value));
  }
}

}  // namespace
}  // namespace passes

Changes fold_constants(Module& module) {
  Editor editor(module);
  Changes changes;
  const auto arithmetic = passes::Arithmetic::of(module);
  for (const Op definition : module.definitions())
    passes::fold_in(definition, editor, arithmetic.in(definition).wraps, changes);
  return changes;
}

}  // namespace optree
