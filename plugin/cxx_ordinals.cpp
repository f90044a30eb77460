// Numbers for local and unnamed entities. None depends on a line, and none on the unit if it has linkage.
#include "cxx.h"
#include "cxx_identity.h"

namespace optree::plugin {
namespace {

bool is_unnamed_type(tree decl) {
  return TREE_CODE(decl) == TYPE_DECL && DECL_ORIGINAL_TYPE(decl) == NULL_TREE &&
         OVERLOAD_TYPE_P(TREE_TYPE(decl)) && TYPE_NAME(TREE_TYPE(decl)) != NULL_TREE &&
         (TYPE_IDENTIFIER(TREE_TYPE(decl)) == NULL_TREE ||
          IDENTIFIER_ANON_P(TYPE_IDENTIFIER(TREE_TYPE(decl))));
}

/// The type that a declarator is built on, as `struct {...}` is in `struct {...} *table[2]`.
tree specified_type(tree type) {
  while (INDIRECT_TYPE_P(type) || TREE_CODE(type) == ARRAY_TYPE || TREE_CODE(type) == FUNCTION_TYPE)
    type = TREE_TYPE(type);
  return TYPE_MAIN_VARIANT(type);
}

}  // namespace

tree lambda_of(tree type) { return CLASS_TYPE_P(type) ? CLASSTYPE_LAMBDA_EXPR(type) : NULL_TREE; }

tree lambda_scope_of(tree type) {
  return lambda_of(type) != NULL_TREE ? LAMBDA_EXPR_EXTRA_SCOPE(lambda_of(type)) : NULL_TREE;
}

std::vector<tree> members_of_namespace(tree scope) {
  std::vector<tree> members;
  for (tree member : Chain{cp_namespace_decls(scope)}) members.push_back(member);
  std::reverse(members.begin(), members.end());
  return members;
}

void CxxIdentity::survey(tree scope) {
  const auto [last, is_new] = last_ordinals_.try_emplace(scope, 0);
  if (!is_new) return;
  for (tree member : Chain{TYPE_P(scope) ? TYPE_FIELDS(scope) : NULL_TREE}) {
    if (is_unnamed_type(member) && DECL_IMPLICIT_TYPEDEF_P(member) &&
        lambda_scope_of(TREE_TYPE(member)) == NULL_TREE)
      unnamed_[TREE_TYPE(member)].ordinal = ++last->second;
  }
  if (TREE_CODE(scope) != NAMESPACE_DECL) return;
  for (tree member : members_of_namespace(scope)) {
    if ((!VAR_P(member) && TREE_CODE(member) != TYPE_DECL) || DECL_NAME(member) == NULL_TREE ||
        IDENTIFIER_ANON_P(DECL_NAME(member)) || TREE_TYPE(member) == error_mark_node)
      continue;
    tree type = specified_type(TREE_TYPE(member));
    if (OVERLOAD_TYPE_P(type) && TYPE_STUB_DECL(type) != NULL_TREE && is_unnamed_type(TYPE_STUB_DECL(type)) &&
        CP_TYPE_CONTEXT(type) == scope)
      unnamed_.try_emplace(type, Unnamed{DECL_NAME(member)});
  }
}

// A number would change with the headers that come before.
tree CxxIdentity::named_after(tree decl) {
  tree type = TREE_TYPE(decl);
  if (!is_unnamed_type(decl) || !DECL_NAMESPACE_SCOPE_P(decl) || lambda_scope_of(type) != NULL_TREE)
    return NULL_TREE;
  if (TREE_CODE(type) == ENUMERAL_TYPE && TYPE_VALUES(type) != NULL_TREE)
    return TREE_PURPOSE(TYPE_VALUES(type));
  survey(CP_DECL_CONTEXT(decl));
  return unnamed_[type].named_after;
}

unsigned CxxIdentity::ordinal_of(tree decl) {
  tree type = TREE_TYPE(decl);
  const bool is_unnamed = is_unnamed_type(decl);
  if (is_unnamed && lambda_scope_of(type) != NULL_TREE) return lambda_discriminator(lambda_of(type)) + 1;
  if (DECL_LANG_SPECIFIC(decl) != nullptr && DECL_DISCRIMINATOR_P(decl) &&
      !(is_unnamed && lambda_of(type) != NULL_TREE)) {
    tree earlier = DECL_DISCRIMINATOR(decl);
    if (earlier != NULL_TREE && TREE_CODE(earlier) == INTEGER_CST) return TREE_INT_CST_LOW(earlier) + 1;
    return is_unnamed ? 1 : 0;
  }
  if (!is_unnamed || named_after(decl) != NULL_TREE) return 0;
  tree scope = CP_DECL_CONTEXT(decl);
  survey(scope);
  // What no scope lists has no linkage, so the order in which the export meets it will do.
  unsigned& ordinal = unnamed_[type].ordinal;
  if (ordinal == 0) ordinal = ++last_ordinals_[scope];
  return ordinal;
}

void CxxIdentity::add_ordinal(AttributeBuilder& attributes, tree decl) {
  if (tree name = named_after(decl)) attributes.text(Key::named_after, text_of(name));
  if (const unsigned ordinal = ordinal_of(decl)) attributes.number(Key::ordinal, ordinal);
}

}  // namespace optree::plugin
