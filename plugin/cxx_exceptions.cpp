// Exception specifications. GCC evaluates some only when a function is used, and asking it to could
// instantiate templates.
#include "cxx.h"
#include "unit.h"

namespace optree::plugin {
namespace {

/// In the order in which one subobject's answer outweighs another's.
enum class Throws { never, unknown, maybe };

bool is_deferred(tree specification) {
  return specification != NULL_TREE && specification != error_mark_node &&
         TREE_VALUE(specification) == NULL_TREE && TREE_PURPOSE(specification) != NULL_TREE &&
         TREE_CODE(TREE_PURPOSE(specification)) != INTEGER_CST;
}

Throws throws_of(tree specification) {
  if (specification == NULL_TREE || specification == error_mark_node ||
      TREE_VALUE(specification) != NULL_TREE)
    return Throws::maybe;
  if (is_deferred(specification)) return Throws::unknown;
  tree condition = TREE_PURPOSE(specification);
  return condition == NULL_TREE || !integer_zerop(condition) ? Throws::never : Throws::maybe;
}

/// Whether the specification follows from the subobjects, and not from an expression in a template.
bool is_implied(tree specification) {
  return is_deferred(specification) && UNEVALUATED_NOEXCEPT_SPEC_P(specification);
}

Throws destroying(tree type, std::unordered_map<tree, Throws>& known) {
  type = TYPE_MAIN_VARIANT(strip_array_types(type));
  if (!CLASS_TYPE_P(type) || TYPE_BINFO(type) == NULL_TREE) return Throws::never;
  if (const auto found = known.find(type); found != known.end()) return found->second;
  Throws result = Throws::never;
  const auto add = [&](tree part) {
    result = std::max(result, with_enough_stack([&] { return destroying(part, known); }));
  };
  for (tree member : Chain{TYPE_FIELDS(type)}) {
    if (TREE_CODE(member) != FUNCTION_DECL || !DECL_DESTRUCTOR_P(member)) continue;
    tree specification = TYPE_RAISES_EXCEPTIONS(TREE_TYPE(member));
    if (!is_implied(specification)) return known[type] = throws_of(specification);
  }
  for (tree member : Chain{TYPE_FIELDS(type)}) {
    if (TREE_CODE(member) == FIELD_DECL && !DECL_ARTIFICIAL(member)) add(TREE_TYPE(member));
  }
  for (unsigned index = 0; index < BINFO_N_BASE_BINFOS(TYPE_BINFO(type)); ++index)
    add(BINFO_TYPE(BINFO_BASE_BINFO(TYPE_BINFO(type), index)));
  // The members of a union and the virtual bases of an abstract class count only sometimes.
  const bool may_skip_parts =
      TREE_CODE(type) == UNION_TYPE || !vec_safe_is_empty(CLASSTYPE_VBASECLASSES(type));
  return known[type] = may_skip_parts ? std::min(result, Throws::unknown) : result;
}

}  // namespace

void add_exception_specification(Unit& unit, AttributeBuilder& attributes, tree type) {
  tree specification = TYPE_RAISES_EXCEPTIONS(type);
  const Throws throws = throws_of(specification);
  attributes.flag(Key::noexcept_, throws == Throws::never)
      .flag(Key::noexcept_unknown, throws == Throws::unknown);
  if (throws != Throws::maybe || specification == error_mark_node) return;
  AttributeBuilder types(unit.editor);
  for (tree entry : Chain{specification}) {
    if (TREE_VALUE(entry) != NULL_TREE) types.id(Key::throws, unit.types.of(TREE_VALUE(entry)));
  }
  attributes.id(Key::throws, types.finish_list());
}

TypeId with_implied_noexcept(Unit& unit, tree function, TypeId declared) {
  if (!DECL_DESTRUCTOR_P(function) || !is_implied(TYPE_RAISES_EXCEPTIONS(TREE_TYPE(function))))
    return declared;
  std::unordered_map<tree, Throws> known;
  const Throws throws = destroying(DECL_CONTEXT(function), known);
  if (throws == Throws::unknown) return declared;
  const Type type = unit.module.type(declared);
  AttributeBuilder attributes(unit.editor, type.attributes());
  attributes.remove(Key::noexcept_unknown).flag(Key::noexcept_, throws == Throws::never);
  return unit.editor.intern_type(type.kind(), attributes.finish());
}

}  // namespace optree::plugin
