// Template arguments.
#include "cxx.h"
#include "gcc_attributes.h"
#include "numbers.h"
#include "unit.h"

namespace optree::plugin {
namespace {

/// A template argument that is neither a type nor an integer.
std::string argument_text(tree value) {
  if (value == NULL_TREE) return {};
  if (TREE_CODE(value) == INTEGER_CST) return decimal(value);
  if (TREE_CODE(value) == REAL_CST) return exact_real(value);
  if (TREE_CODE(value) == STRING_CST) return '"' + std::string(string_text(value)) + '"';
  if (TREE_CODE(value) == PTRMEM_CST) return '&' + declaration_text(PTRMEM_CST_MEMBER(value));
  if (is_reflection(value)) return "^^" + argument_text(TREE_OPERAND(value, 0));
  if (TREE_CODE(value) == ADDR_EXPR) return '&' + argument_text(TREE_OPERAND(value, 0));
  if (TREE_CODE(value) == CONSTRUCTOR) {
    std::string text;
    for (const constructor_elt& element : elements_of(value))
      text += (text.empty() ? "" : ", ") + argument_text(element.value);
    return '{' + text + '}';
  }
  if (VAR_P(value) && text_of(DECL_NAME(value)).starts_with("_ZTA"))
    return argument_text(DECL_INITIAL(value));
  if (DECL_P(value)) return declaration_text(value);
  return EXPR_P(value) && TREE_OPERAND_LENGTH(value) > 0 ? argument_text(TREE_OPERAND(value, 0))
                                                         : get_tree_code_name(TREE_CODE(value));
}

/// The way from a variable to a part of it, such as ".rows[2]".
std::string subobject_text(tree part) {
  if (!EXPR_P(part) || TREE_OPERAND_LENGTH(part) == 0 || TREE_OPERAND(part, 0) == NULL_TREE) return {};
  std::string text = subobject_text(TREE_OPERAND(part, 0));
  if (TREE_CODE(part) == COMPONENT_REF && DECL_NAME(TREE_OPERAND(part, 1)) != NULL_TREE)
    return text.append(".").append(text_of(DECL_NAME(TREE_OPERAND(part, 1))));
  if (TREE_CODE(part) == ARRAY_REF) return text + '[' + argument_text(TREE_OPERAND(part, 1)) + ']';
  return TREE_CODE(part) == POINTER_PLUS_EXPR ? text + " + " + argument_text(TREE_OPERAND(part, 1)) : text;
}

/// What an argument names, which its text gives without template arguments and parameters.
void add_named(Unit& unit, AttributeBuilder& argument, tree value) {
  tree named = value;
  while (EXPR_P(named) && !is_reflection(named) && TREE_OPERAND_LENGTH(named) > 0 &&
         TREE_OPERAND(named, 0) != NULL_TREE)
    named = TREE_OPERAND(named, 0);
  if (TREE_CODE(named) == PTRMEM_CST) named = PTRMEM_CST_MEMBER(named);
  if (!DECL_P(named) || text_of(DECL_NAME(named)).starts_with("_ZTA")) return;
  if (VAR_OR_FUNCTION_DECL_P(named) && unit.globals.is_global(named)) {
    argument.id(Key::global, unit.globals.of(named).id());
    if (const std::string way = subobject_text(value); !way.empty()) argument.text(Key::subobject, way);
  } else if (DECL_CLASS_SCOPE_P(named)) {
    argument.id(Key::class_, unit.types.of(DECL_CONTEXT(named))).text(Key::name, cxx_name(named));
  }
}

/// Whether an entry of a template's list of parameters is `auto V` or `auto... V`.
bool is_auto_parameter(tree entry) {
  tree parameter = entry != NULL_TREE && TREE_CODE(entry) == TREE_LIST ? TREE_VALUE(entry) : NULL_TREE;
  if (parameter == NULL_TREE || TREE_CODE(parameter) != PARM_DECL) return false;
  tree type = PACK_EXPANSION_P(TREE_TYPE(parameter)) ? PACK_EXPANSION_PATTERN(TREE_TYPE(parameter))
                                                     : TREE_TYPE(parameter);
  const std::string_view name = TREE_CODE(type) == TEMPLATE_TYPE_PARM ? text_of(TYPE_IDENTIFIER(type)) : "";
  return name == "auto" || name == "decltype(auto)";
}

void add_template_argument(Unit& unit, AttributeBuilder& list, tree value, tree parameter) {
  if (value == NULL_TREE) return;
  if (ARGUMENT_PACK_P(value)) {
    for (tree each : items_of(ARGUMENT_PACK_ARGS(value))) add_template_argument(unit, list, each, parameter);
    return;
  }
  AttributeBuilder argument(unit.editor);
  if (TYPE_P(value)) {
    argument.id(Key::type, unit.types.of(value));
  } else if (TREE_CODE(value) == INTEGER_CST) {
    argument.id(Key::type, unit.types.of(TREE_TYPE(value))).text(Key::value, decimal(value));
    argument.flag(Key::deduced, is_auto_parameter(parameter));
  } else if (is_reflection(value) && TYPE_P(TREE_OPERAND(value, 0))) {
    argument.id(Key::type, unit.types.of(TREE_OPERAND(value, 0))).text(Key::text, "^^");
  } else {
    const std::string text = argument_text(value);
    argument.text(Key::text, text);
    add_named(unit, argument, value);
    if (text.starts_with('{') && CLASS_TYPE_P(TREE_TYPE(value)))
      argument.id(Key::type, unit.types.of(TYPE_MAIN_VARIANT(TREE_TYPE(value))));
  }
  list.id(Key::template_arguments, argument.finish_record());
}

}  // namespace

bool is_instance(tree template_info) {
  return template_info != NULL_TREE && TREE_CODE(TI_TEMPLATE(template_info)) == TEMPLATE_DECL &&
         PRIMARY_TEMPLATE_P(TI_TEMPLATE(template_info)) && TI_ARGS(template_info) != NULL_TREE;
}

tree innermost_arguments(tree template_info) {
  tree arguments = TI_ARGS(template_info);
  return TMPL_ARGS_HAVE_MULTIPLE_LEVELS(arguments) ? items_of(arguments).back() : arguments;
}

void add_template_arguments(Unit& unit, AttributeBuilder& attributes, tree template_info) {
  if (!is_instance(template_info)) return;
  const std::span<const tree> arguments = items_of(innermost_arguments(template_info));
  const std::span<const tree> parameters =
      items_of(DECL_INNERMOST_TEMPLATE_PARMS(TI_TEMPLATE(template_info)));
  AttributeBuilder list(unit.editor);
  for (std::size_t index = 0; index < arguments.size(); ++index)
    add_template_argument(unit, list, arguments[index],
                          index < parameters.size() ? parameters[index] : NULL_TREE);
  attributes.flag(Key::empty_pack, list.empty());
  attributes.id(Key::template_arguments, list.finish_list());
}

}  // namespace optree::plugin
