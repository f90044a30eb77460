#include "gcc_attributes.h"

#include "numbers.h"
#include "unit.h"

namespace optree::plugin {
namespace {

/// Appends one argument, or several for the lists and clauses that GCC stores as one.
void add_argument(Unit& unit, AttributeBuilder& arguments, tree value) {
  if (value == NULL_TREE) return;
  value = tree_strip_any_location_wrapper(value);
  if (TREE_CODE(value) == CONST_DECL && DECL_INITIAL(value) != NULL_TREE)
    return add_argument(unit, arguments, DECL_INITIAL(value));
  if (TREE_CODE(value) == TREE_LIST) {
    for (tree entry : Chain{value}) {
      // A number in this place is a note that GCC has made to itself.
      tree label = TREE_PURPOSE(entry);
      if (label != NULL_TREE && TREE_CODE(label) != INTEGER_CST) add_argument(unit, arguments, label);
      add_argument(unit, arguments, TREE_VALUE(entry));
    }
    return;
  }
  AttributeBuilder argument(unit.editor);
  if (TREE_CODE(value) == INTEGER_CST) {
    argument.text(Key::value, decimal(value));
  } else if (TREE_CODE(value) == STRING_CST) {
    argument.text(Key::text, string_text(value));
  } else if (TREE_CODE(value) == IDENTIFIER_NODE) {
    argument.text(Key::name, text_of(value));
  } else if (TYPE_P(value)) {
    argument.id(Key::type, unit.types.of(value));
  } else if (VAR_OR_FUNCTION_DECL_P(value) && unit.globals.is_global(value)) {
    argument.id(Key::global, unit.globals.of(value).id());
  } else if (DECL_P(value)) {
    argument.text(Key::name, text_of(DECL_NAME(value)));
  } else if (TREE_CODE(value) == OMP_CLAUSE) {
    argument.text(Key::name, omp_clause_code_name[OMP_CLAUSE_CODE(value)]);
  } else {
    argument.text(Key::name, get_tree_code_name(TREE_CODE(value)));
  }
  arguments.id(Key::arguments, argument.finish_record());
  // A clause or expression is its name, followed by its operands.
  if (TREE_CODE(value) == OMP_CLAUSE) {
    for (int index = 0; index < omp_clause_num_ops[OMP_CLAUSE_CODE(value)]; ++index)
      add_argument(unit, arguments, OMP_CLAUSE_OPERAND(value, index));
    add_argument(unit, arguments, OMP_CLAUSE_CHAIN(value));
  } else if (EXPR_P(value)) {
    for (int index = 0; index < TREE_OPERAND_LENGTH(value); ++index) {
      with_enough_stack([&] { add_argument(unit, arguments, TREE_OPERAND(value, index)); });
    }
  }
}

}  // namespace

std::string_view string_text(tree string) {
  const std::string_view bytes(TREE_STRING_POINTER(string), TREE_STRING_LENGTH(string));
  return bytes.ends_with('\0') ? bytes.substr(0, bytes.size() - 1) : bytes;
}

ListId gcc_attributes(Unit& unit, tree list) {
  if (list == NULL_TREE) return {};
  AttributeBuilder attributes(unit.editor);
  AttributeBuilder attribute(unit.editor);
  AttributeBuilder arguments(unit.editor);
  for (tree entry : Chain{list}) {
    tree name = TREE_PURPOSE(entry);
    if (name == NULL_TREE) continue;
    if (TREE_CODE(name) == TREE_LIST) {
      if (TREE_PURPOSE(name) != NULL_TREE) attribute.text(Key::namespace_, text_of(TREE_PURPOSE(name)));
      name = TREE_VALUE(name);
    }
    add_argument(unit, arguments, TREE_VALUE(entry));
    attribute.text(Key::name, text_of(name)).id(Key::arguments, arguments.finish_list());
    attributes.id(Key::attributes, attribute.finish_record());
  }
  return attributes.finish_list();
}

}  // namespace optree::plugin
