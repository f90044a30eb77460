// C++ classes and function types.
#include "cxx.h"
#include "numbers.h"
#include "unit.h"

namespace optree::plugin {
namespace {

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

/// The variable, field or parameter in whose initializer a lambda stands.
ListId initialized_by(Unit& unit, tree closure) {
  tree scope = lambda_scope_of(closure);
  if (scope == NULL_TREE) return {};
  AttributeBuilder attributes(unit.editor);
  if (TREE_CODE(scope) == FIELD_DECL) attributes.text(Key::field, text_of(DECL_NAME(scope)));
  if (VAR_P(scope) && unit.globals.is_global(scope)) attributes.id(Key::global, unit.globals.of(scope).id());
  tree function = TREE_CODE(scope) == PARM_DECL ? DECL_CONTEXT(scope) : NULL_TREE;
  if (function != NULL_TREE && TREE_CODE(function) == FUNCTION_DECL && !is_template_pattern(function)) {
    attributes.id(Key::global, unit.globals.of(function).id())
        .number(Key::index, list_length(DECL_ARGUMENTS(function)) - list_length(scope));
  }
  return attributes.finish();
}

/// A hash of the attributes that make it another type, such as calling conventions; zero if it has none.
std::uint64_t convention_of(tree function_type) {
  std::uint64_t hash = 0;
  for (tree attribute : Chain{TYPE_ATTRIBUTES(function_type)}) {
    const attribute_spec* known = lookup_attribute_spec(get_attribute_name(attribute));
    if (known == nullptr || !known->affects_type_identity) continue;
    tree arguments = TREE_VALUE(attribute);
    const auto number = arguments != NULL_TREE ? small_integer(TREE_VALUE(arguments)) : std::nullopt;
    hash += stable_hash(known->name, number.value_or(0));
  }
  return hash;
}

}  // namespace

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
        .flag(Key::lambda, CLASSTYPE_LAMBDA_EXPR(type) != NULL_TREE)
        .id(Key::initializes, initialized_by(unit, type));
  }
  add_template_arguments(unit, attributes, template_info);
  if (type != TYPE_MAIN_VARIANT(type)) return;
  unit.identity.add_ordinal(attributes, decl);
  unit.identity.add_distinction(attributes, decl, template_info);
}

void add_cxx_class(Unit& unit, AttributeBuilder& attributes, tree type) {
  attributes.flag(Key::member_pointer, TYPE_PTRMEMFUNC_P(type)).flag(Key::nontrivial, TREE_ADDRESSABLE(type));
  if (!CLASS_TYPE_P(type)) return;
  attributes.id(Key::bases, bases(unit, type)).flag(Key::final, CLASSTYPE_FINAL(type));
  if (TYPE_MAIN_DECL(type) != NULL_TREE && unit.is_detailed(TYPE_MAIN_DECL(type)))
    attributes.id(Key::friends, friends_of(unit, type)).id(Key::usings, usings_of(unit, type));
}

void add_cxx_field(AttributeBuilder& attributes, tree field) {
  attributes.flag(Key::base, DECL_FIELD_IS_BASE(field)).flag(Key::mutable_, DECL_MUTABLE_P(field));
  attributes.flag(Key::has_default, DECL_INITIAL(field) != NULL_TREE);
  if (!DECL_ARTIFICIAL(field)) attributes.text(Key::access, access_of(field));
}

void add_cxx_function_type(Unit& unit, AttributeBuilder& attributes, tree type) {
  if (FUNCTION_REF_QUALIFIED(type))
    attributes.text(Key::ref_qualifier, FUNCTION_RVALUE_QUALIFIED(type) ? "&&" : "&");
  if (const std::uint64_t convention = convention_of(type))
    attributes.text(Key::distinction, hex_digits(convention));
  add_exception_specification(unit, attributes, type);
}

}  // namespace optree::plugin
