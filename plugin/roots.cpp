#include "roots.h"

#include "converter.h"
#include "cxx.h"

namespace optree::plugin {
namespace {

/// Whether the object file defines it even if nothing uses it.
bool is_always_emitted(tree decl) {
  const symtab_node* node =
      VAR_OR_FUNCTION_DECL_P(decl) && is_global_var(decl) ? symtab_node::get(decl) : nullptr;
  if (node == nullptr || !node->definition || DECL_EXTERNAL(decl)) return false;
  const bool runs_by_itself =
      TREE_CODE(decl) == FUNCTION_DECL && (DECL_STATIC_CONSTRUCTOR(decl) || DECL_STATIC_DESTRUCTOR(decl));
  return node->force_output || node->forced_by_abi || runs_by_itself ||
         (TREE_PUBLIC(decl) && !DECL_COMDAT(decl)) ||
         (node->no_reorder && VAR_P(decl) && !DECL_COMDAT(decl) && !DECL_ARTIFICIAL(decl));
}

/// GCC's symbols in the order of their creation.
std::vector<tree> symbols() {
  std::vector<tree> decls;
  symtab_node* node = nullptr;
  FOR_EACH_SYMBOL(node) {
    const bool is_local = TREE_CODE(node->decl) == FUNCTION_DECL &&
                          decl_function_context(node->decl) != NULL_TREE && DECL_STATIC_CHAIN(node->decl);
    if (node->definition && !is_local) decls.push_back(node->decl);
  }
  std::reverse(decls.begin(), decls.end());
  return decls;
}

}  // namespace

bool Roots::is_in_scope(tree decl) {
  const FileId file = unit_.locations.file_of(DECL_SOURCE_LOCATION(decl));
  if (!file) return false;
  switch (unit_.options.scope) {
    case ExportScope::all: return true;
    case ExportScope::project: return !unit_.module.file(file).system;
    case ExportScope::used: return unit_.module.file(file).path == unit_.module.unit().text(Key::source);
  }
  return false;
}

void Roots::consider(tree entity) {
  if (TYPE_P(entity)) {
    if (TYPE_STUB_DECL(entity) != NULL_TREE && is_in_scope(TYPE_STUB_DECL(entity)))
      selector_.add(unit_.types.of(entity));
    return;
  }
  if (!VAR_OR_FUNCTION_DECL_P(entity) && TREE_CODE(entity) != TYPE_DECL) return;
  if (!is_in_scope(entity) && !is_always_emitted(entity)) return;
  if (unit_.is_cxx && is_template_pattern(entity)) return;
  if (TREE_CODE(entity) == TYPE_DECL) {
    selector_.add(unit_.types.of(TREE_TYPE(entity)));
  } else if (unit_.is_cxx || DECL_EXTERNAL(entity) || decl_function_context(entity) == NULL_TREE) {
    selector_.add(unit_.globals.of(entity));
  }
}

void Roots::add_all(std::span<const tree> declarations) {
  for (const Op definition : unit_.module.definitions()) {
    if (definition.is(Kind::asm_expr) || definition.is(Kind::bind_expr)) selector_.add(definition);
  }
  for (tree entity : declarations) consider(entity);
  if (unit_.is_cxx) add_namespace(global_namespace);
  for (tree decl : symbols()) consider(decl);
  add_aliases();
}

void Roots::add_namespace(tree scope) {
  for (tree member : members_of_namespace(scope)) {
    if (TREE_CODE(member) == NAMESPACE_DECL) {
      if (!DECL_NAMESPACE_ALIAS(member)) add_namespace(member);
    } else if (TREE_CODE(member) == TEMPLATE_DECL) {
      for (tree specialization : explicit_specializations(member)) consider(specialization);
    } else {
      consider(member);
    }
  }
}

// The object defines each alias, even one that only `#pragma weak a = b` declares, and so needs its target.
void Roots::add_aliases() {
  for (const alias_pair& pair : std::span(vec_safe_address(alias_pairs), vec_safe_length(alias_pairs))) {
    if (lookup_attribute("weakref", DECL_ATTRIBUTES(pair.decl)) != NULL_TREE) continue;
    selector_.add(unit_.globals.of(pair.decl));
    if (tree target = unit_.globals.defined_as(text_of(pair.target))) selector_.add(unit_.globals.of(target));
  }
}

void Roots::add_defaults(tree decl) {
  if (!unit_.is_detailed(decl)) return;
  for (const Op definition : converter_.define_defaults(decl)) selector_.add(definition);
}

void Roots::add_companions(tree decl) {
  if (!unit_.is_cxx || TREE_CODE(decl) != FUNCTION_DECL || DECL_LANG_SPECIFIC(decl) == nullptr ||
      DECL_THUNK_P(decl))
    return;
  add_defaults(decl);
  const auto add_if_defined = [&](tree function) {
    const symtab_node* node = symtab_node::get(function);
    if (node != nullptr && node->definition) selector_.add(unit_.globals.of(function));
  };
  tree variant = NULL_TREE;
  FOR_EACH_CLONE(variant, decl) add_if_defined(variant);
  for (tree thunk : Chain{DECL_THUNKS(decl)}) add_if_defined(thunk);
}

// The unused members of a library's instantiations would multiply the export, and are no more than templates.
void Roots::add_members(tree type) {
  if (!unit_.is_cxx || !CLASS_TYPE_P(type) || TYPE_STUB_DECL(type) == NULL_TREE) return;
  const FileId file = unit_.locations.file_of(DECL_SOURCE_LOCATION(TYPE_STUB_DECL(type)));
  if (!file || (unit_.module.file(file).system && CLASSTYPE_TEMPLATE_INSTANTIATION(type))) return;
  for (tree member : Chain{TYPE_FIELDS(type)}) {
    if (TREE_CODE(member) == FIELD_DECL && DECL_INITIAL(member) != NULL_TREE) add_defaults(member);
  }
  if (!is_in_scope(TYPE_STUB_DECL(type))) return;
  for (tree member : Chain{TYPE_FIELDS(type)}) {
    const bool is_variant = TREE_CODE(member) == FUNCTION_DECL && DECL_CLONED_FUNCTION_P(member);
    if (!is_variant) consider(member);
  }
}

}  // namespace optree::plugin
