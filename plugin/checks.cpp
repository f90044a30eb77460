// Assumptions and contracts: conditions that may never be evaluated.
#include "converter.h"
#include "gcc_attributes.h"

namespace optree::plugin {

// [[assume(x++ > 0)]]   becomes   0; cond_expr implicit { then { ...; call_expr internal "ASSUME" } else {} }
void Converter::never_run(const std::function<void()>& convert_code) {
  const Op op = emit(Kind::cond_expr, NULL_TREE, {integer(boolean_false_node)}, flag(Key::implicit, true));
  const Op arm = role(op, Kind::then, NULL_TREE, Want::nothing);
  inside(op, [&] { inside(arm, [&] { eliding(true, convert_code); }); });
  role(op, Kind::else_, NULL_TREE, Want::nothing);
}

void Converter::assumption(tree node) {
  // GCC's dump has no such branch.
  if (keeps_everything_) return eliding(true, [&] { call(node); });
  never_run([&] { call(node); });
}

void Converter::contract(const Contract& parts) {
  AttributeBuilder list(editor_);
  list.text(Key::contract, parts.kind).text(Key::semantic, parts.semantic);
  tree comment = parts.comment;
  while (comment != NULL_TREE && EXPR_P(comment)) comment = TREE_OPERAND(comment, 0);
  if (comment != NULL_TREE && TREE_CODE(comment) == STRING_CST) list.text(Key::text, string_text(comment));
  if (parts.result != NULL_TREE) add_subject(list, parts.result);
  // After the hook, GCC puts the function's result in the place of the postcondition's name for it.
  const Value* result = current_->locals.get(DECL_RESULT(current_->functions.back().decl));
  if (parts.result != NULL_TREE && result != nullptr && current_->locals.get(parts.result) == nullptr)
    current_->locals.put(parts.result, Value(*result));
  const ListId attributes = list.finish();
  const auto check = [&] {
    const Op op = emit(Kind::if_stmt, NULL_TREE, {value(parts.condition)}, attributes);
    role(op, Kind::then, NULL_TREE, Want::nothing);
    role(op, Kind::else_, NULL_TREE, Want::nothing);
  };
  parts.semantic == "ignore" ? never_run(check) : check();
}

}  // namespace optree::plugin
