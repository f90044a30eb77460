// Trees that have no kind of their own.
#include "converter.h"

namespace optree::plugin {
namespace {

/// Whether it is a part of another tree that is neither code nor a variable.
bool is_structure(tree node) {
  switch (TREE_CODE(node)) {
    case VAR_DECL:
    case PARM_DECL:
    case RESULT_DECL:
    case FUNCTION_DECL:
    case LABEL_DECL:
    case CONST_DECL:
    case CONSTRUCTOR:
    case STATEMENT_LIST:
    case BASELINK: return false;
    default: return !EXPR_P(node) && !CONSTANT_CLASS_P(node);
  }
}

}  // namespace

void Converter::add_subject(AttributeBuilder& list, tree node) {
  if (TYPE_P(node)) list.id(Key::type, types_.of(node));
  tree name = DECL_P(node) ? DECL_NAME(node) : node;
  if (name != NULL_TREE && TREE_CODE(name) == IDENTIFIER_NODE) list.text(Key::name, text_of(name));
}

Value Converter::opaque(tree node) {
  if (!current_->is_default) unit_.note_unknown(node, EXPR_LOC_OR_LOC(node, input_location));
  std::vector<Value> values;
  std::vector<tree> parts;
  for (int index = 0; EXPR_P(node) && index < TREE_OPERAND_LENGTH(node); ++index) {
    tree operand = TREE_OPERAND(node, index);
    if (operand == NULL_TREE) continue;
    if (is_structure(operand) || is_void(operand)) {
      parts.push_back(operand);
    } else if (const Value converted = convert(operand, Want::either)) {
      values.push_back(converted);
    }
  }
  const bool is_typed = (EXPR_P(node) || CONSTANT_CLASS_P(node) || DECL_P(node)) && !is_void(node) &&
                        TREE_TYPE(node) != error_mark_node;
  AttributeBuilder list(editor_);
  add_subject(list, node);
  const Op op = emit(Kind::opaque, is_typed ? TREE_TYPE(node) : NULL_TREE, values,
                     list.text(Key::code, get_tree_code_name(TREE_CODE(node))).finish());
  for (tree each : parts) opaque_part(op, each);
  return op.result();
}

// A list has one `opaque` for each entry, which holds the entry's purpose and value.
void Converter::opaque_part(Op owner, tree node) {
  if (node != NULL_TREE && TREE_CODE(node) == OMP_CLAUSE) return clauses(owner, node);
  if (node != NULL_TREE && !is_structure(node)) return inside(owner, [&] { statement(node); });
  for (; node != NULL_TREE; node = TREE_CODE(node) == TREE_LIST ? TREE_CHAIN(node) : NULL_TREE) {
    AttributeBuilder list(editor_);
    add_subject(list, node);
    list.text(Key::code, get_tree_code_name(TREE_CODE(node)));
    inside(owner, [&] {
      const Op op = emit_unlocated(Kind::opaque, {}, {}, list.finish());
      if (TREE_CODE(node) == TREE_LIST) {
        opaque_part(op, TREE_PURPOSE(node));
        opaque_part(op, TREE_VALUE(node));
      }
      for (tree item : items_of(TREE_CODE(node) == TREE_VEC ? node : NULL_TREE)) opaque_part(op, item);
    });
  }
}

/// Its operand is named, and not evaluated.
Value Converter::reflection(tree node) {
  AttributeBuilder list(editor_);
  if (tree subject = TREE_OPERAND(node, 0)) add_subject(list, tree_strip_any_location_wrapper(subject));
  return emit(Kind::void_cst, TREE_TYPE(node), {}, list.text(Key::code, "reflect_expr").finish()).result();
}

}  // namespace optree::plugin
