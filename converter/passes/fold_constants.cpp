// Operands precede their users, so one walk folds a whole expression.
#include "passes/integer.h"
#include "passes/semantics.h"

namespace optree {
namespace passes {
namespace {

void fold_in(Op definition, Editor& editor, bool wraps, Changes& changes) {
  for (Op op = definition, next; op; op = next) {
    next = next_outside_barriers(op, definition);
    const std::optional<Integer> value = fold(op, wraps, constant_value);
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
