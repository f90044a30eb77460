// C++ classes, scopes and template arguments.
#include "cxx.h"
#include "gcc_attributes.h"
#include "numbers.h"
#include "unit.h"

namespace optree::plugin {
namespace {

/// A library's own inline namespaces, such as std::__cxx11, are left out, as programmers leave them out.
std::string namespace_name(tree scope) {
  if (scope == NULL_TREE || scope == global_namespace || TREE_CODE(scope) != NAMESPACE_DECL) return {};
  std::string outer = namespace_name(DECL_CONTEXT(scope));
  const std::string_view name =
      DECL_NAME(scope) != NULL_TREE ? text_of(DECL_NAME(scope)) : "(anonymous namespace)";
  if (DECL_NAMESPACE_INLINE_P(scope) && name.starts_with('_')) return outer;
  return outer.append(outer.empty() ? "" : "::").append(name);
}

std::string_view access_of(tree decl) {
  return TREE_PRIVATE(decl) ? "private" : TREE_PROTECTED(decl) ? "protected" : "public";
}

std::string declaration_text(tree decl) {
  tree scope = DECL_CONTEXT(decl);
  const bool in_class = scope != NULL_TREE && TYPE_P(scope) && TYPE_NAME(scope) != NULL_TREE;
  const std::string outer = in_class ? declaration_text(TYPE_NAME(scope)) : namespace_name(scope);
  return outer + (outer.empty() ? "" : "::") + cxx_name(decl);
}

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
    if (text.starts_with('{') && CLASS_TYPE_P(TREE_TYPE(value)))
      argument.id(Key::type, unit.types.of(TYPE_MAIN_VARIANT(TREE_TYPE(value))));
  }
  list.id(Key::template_arguments, argument.finish_record());
}

ListId base(Unit& unit, tree binfo, tree access) {
  AttributeBuilder attributes(unit.editor);
  attributes.id(Key::type, unit.types.of(BINFO_TYPE(binfo))).flag(Key::virtual_, BINFO_VIRTUAL_P(binfo));
  if (const auto bytes = small_integer(BINFO_OFFSET(binfo)))
    attributes.number(Key::offset, *bytes * BITS_PER_UNIT);
  if (access == NULL_TREE) return attributes.flag(Key::indirect).finish_record();
  return attributes
      .text(Key::access, access == access_public_node    ? "public"
                         : access == access_private_node ? "private"
                                                         : "protected")
      .finish_record();
}

ListId bases(Unit& unit, tree type) {
  tree binfo = TYPE_BINFO(type);
  if (binfo == NULL_TREE) return {};
  AttributeBuilder list(unit.editor);
  const std::span<tree> direct(BINFO_BASE_BINFOS(binfo)->address(), BINFO_N_BASE_BINFOS(binfo));
  for (std::size_t index = 0; index < direct.size(); ++index) {
    tree access =
        BINFO_BASE_ACCESSES(binfo) != nullptr ? BINFO_BASE_ACCESS(binfo, index) : access_public_node;
    list.id(Key::bases, base(unit, direct[index], access));
  }
  for (tree inherited : std::span(vec_safe_address(CLASSTYPE_VBASECLASSES(type)),
                                  vec_safe_length(CLASSTYPE_VBASECLASSES(type)))) {
    if (std::find(direct.begin(), direct.end(), inherited) == direct.end())
      list.id(Key::bases, base(unit, inherited, NULL_TREE));
  }
  return list.finish_list();
}

}  // namespace

ListId template_arguments(Unit& unit, tree template_info) {
  if (template_info == NULL_TREE) return {};
  tree pattern = TI_TEMPLATE(template_info);
  if (TREE_CODE(pattern) != TEMPLATE_DECL || !PRIMARY_TEMPLATE_P(pattern) ||
      TI_ARGS(template_info) == NULL_TREE)
    return {};
  tree arguments = TI_ARGS(template_info);
  if (TMPL_ARGS_HAVE_MULTIPLE_LEVELS(arguments)) arguments = items_of(arguments).back();
  const std::span<const tree> parameters = items_of(DECL_INNERMOST_TEMPLATE_PARMS(pattern));
  AttributeBuilder list(unit.editor);
  for (std::size_t index = 0; index < items_of(arguments).size(); ++index) {
    add_template_argument(unit, list, TREE_VEC_ELT(arguments, index),
                          index < parameters.size() ? parameters[index] : NULL_TREE);
  }
  return list.finish_list();
}

void add_cxx_scope(Unit& unit, AttributeBuilder& attributes, tree decl) {
  tree scope = DECL_CONTEXT(decl);
  if (scope == NULL_TREE) return;
  if (TYPE_P(scope)) {
    attributes.id(Key::class_, unit.types.of(TYPE_MAIN_VARIANT(scope))).text(Key::access, access_of(decl));
  } else if (TREE_CODE(scope) == FUNCTION_DECL) {
    attributes.id(Key::function, unit.globals.of(scope).id());
  } else if (const std::string name = namespace_name(scope); !name.empty()) {
    attributes.text(Key::namespace_, name);
  }
}

void add_cxx_type(Unit& unit, AttributeBuilder& attributes, tree type, tree decl) {
  add_cxx_scope(unit, attributes, decl);
  tree template_info = NULL_TREE;
  if (type != TYPE_MAIN_VARIANT(type)) {
    if (DECL_LANG_SPECIFIC(decl) != nullptr) template_info = DECL_TEMPLATE_INFO(decl);
  } else if (CLASS_TYPE_P(type)) {
    template_info = CLASSTYPE_TEMPLATE_INFO(type);
    attributes.flag(Key::declared_class, CLASSTYPE_DECLARED_CLASS(type))
        .flag(Key::lambda, CLASSTYPE_LAMBDA_EXPR(type) != NULL_TREE);
  }
  attributes.id(Key::template_arguments, template_arguments(unit, template_info));
}

void add_cxx_class(Unit& unit, AttributeBuilder& attributes, tree type) {
  attributes.flag(Key::member_pointer, TYPE_PTRMEMFUNC_P(type)).flag(Key::nontrivial, TREE_ADDRESSABLE(type));
  if (CLASS_TYPE_P(type)) attributes.id(Key::bases, bases(unit, type));
}

void add_cxx_field(AttributeBuilder& attributes, tree field) {
  attributes.flag(Key::base, DECL_FIELD_IS_BASE(field)).flag(Key::mutable_, DECL_MUTABLE_P(field));
  if (!DECL_ARTIFICIAL(field)) attributes.text(Key::access, access_of(field));
}

// A `noexcept` that GCC has not yet instantiated is left as it is, and counts as absent.
void add_cxx_function_type(Unit& unit, AttributeBuilder& attributes, tree type) {
  if (FUNCTION_REF_QUALIFIED(type))
    attributes.text(Key::ref_qualifier, FUNCTION_RVALUE_QUALIFIED(type) ? "&&" : "&");
  tree specification = TYPE_RAISES_EXCEPTIONS(type);
  if (specification == NULL_TREE || specification == error_mark_node) return;
  if (TREE_VALUE(specification) == NULL_TREE) {
    attributes.flag(Key::noexcept_, TREE_PURPOSE(specification) == NULL_TREE ||
                                        TREE_PURPOSE(specification) == boolean_true_node);
    return;
  }
  AttributeBuilder types(unit.editor);
  for (tree entry : Chain{specification}) types.id(Key::throws, unit.types.of(TREE_VALUE(entry)));
  attributes.id(Key::throws, types.finish_list());
}

}  // namespace optree::plugin
