// What classes and namespaces declare besides functions, variables and types.
#include "cxx.h"
#include "gcc_attributes.h"
#include "unit.h"

namespace optree::plugin {
namespace {

std::string namespace_text(tree scope, bool is_whole) {
  if (scope == NULL_TREE || scope == global_namespace || TREE_CODE(scope) != NAMESPACE_DECL) return {};
  std::string outer = namespace_text(DECL_CONTEXT(scope), is_whole);
  if (!is_whole && is_unspelled_namespace(scope)) return outer;
  return outer.append(outer.empty() ? "" : "::")
      .append(DECL_NAME(scope) != NULL_TREE ? text_of(DECL_NAME(scope)) : "(anonymous namespace)");
}

std::string whole_name(tree scope) { return namespace_text(scope, true); }

void add_using_source(Unit& unit, AttributeBuilder& entry, tree scope) {
  if (TYPE_P(scope)) {
    entry.id(Key::class_, unit.types.of(TYPE_MAIN_VARIANT(scope)));
  } else {
    entry.text(Key::namespace_, namespace_name(scope));
  }
}

/// The declarations that a name is bound to in a namespace, and whether a `using` brought each.
template <typename Visit>
void for_each_bound(tree binding, bool is_marked, Visit visit) {
  for (; binding != NULL_TREE && TREE_CODE(binding) == OVERLOAD; binding = OVL_CHAIN(binding)) {
    for_each_bound(OVL_FUNCTION(binding), OVL_USING_P(binding), visit);
    // So GCC marks a pair of a name's value and the type that this hides.
    if (OVL_LOOKUP_P(binding)) return for_each_bound(TREE_TYPE(binding), false, visit);
  }
  if (binding == NULL_TREE) return;
  if (TREE_CODE(binding) == BINDING_VECTOR)
    return for_each_bound(BINDING_VECTOR_CLUSTER(binding, 0).slots[0], false, visit);
  if (TREE_CODE(binding) == USING_DECL) return for_each_bound(USING_DECL_DECLS(binding), true, visit);
  if (DECL_P(binding)) visit(binding, is_marked);
}

class NamespaceLister {
 public:
  explicit NamespaceLister(Unit& unit) : unit_(unit), list_(unit.editor) {}

  ListId list() {
    add(global_namespace);
    return list_.finish_list();
  }

 private:
  static bool is_system(tree decl) {
    return DECL_IS_UNDECLARED_BUILTIN(decl) || in_system_header_at(DECL_SOURCE_LOCATION(decl));
  }

  void add(tree scope) {
    const bool is_global = scope == global_namespace;
    const bool is_detailed = is_global || !is_system(scope) || unit_.options.scope == ExportScope::all;
    tree target = DECL_NAMESPACE_ALIAS(scope);
    AttributeBuilder entry(unit_.editor);
    entry.flag(Key::inline_, DECL_NAMESPACE_INLINE_P(scope));
    if (is_detailed) {
      target != NULL_TREE ? entry.text(Key::alias, whole_name(target)) : entry.id(Key::usings, usings(scope));
      entry.id(Key::attributes, attributes_of(unit_, scope));
    }
    if (!entry.empty() || (is_detailed && !is_global && !DECL_IS_UNDECLARED_BUILTIN(scope))) {
      entry.text(Key::name, whole_name(scope)).flag(Key::system, !is_global && is_system(scope));
      list_.id(Key::namespaces, entry.finish_record());
    }
    if (target != NULL_TREE) return;
    std::vector<tree> inner;
    for (tree member : Chain{cp_namespace_decls(scope)}) {
      if (TREE_CODE(member) == NAMESPACE_DECL) inner.push_back(member);
    }
    std::for_each(inner.rbegin(), inner.rend(), [&](tree member) { add(member); });
  }

  // GCC keeps no declaration for these, only the names that they bind.
  ListId usings(tree scope) {
    std::map<std::pair<std::string, std::string>, tree> found;
    for (tree binding : *DECL_NAMESPACE_BINDINGS(scope)) {
      for_each_bound(binding, false, [&](tree decl, bool is_marked) {
        tree home = CP_DECL_CONTEXT(decl);
        if (TREE_CODE(home) == ENUMERAL_TYPE && !ENUM_IS_SCOPED(home)) home = CP_TYPE_CONTEXT(home);
        if (home == scope || (TREE_CODE(decl) == FUNCTION_DECL && !is_marked) ||
            TREE_CODE(decl) == NAMESPACE_DECL)
          return;
        tree& first =
            found[{cxx_name(decl), TYPE_P(home) ? declaration_text(TYPE_NAME(home)) : whole_name(home)}];
        if (first == NULL_TREE || DECL_UID(decl) < DECL_UID(first)) first = decl;
      });
    }
    AttributeBuilder list(unit_.editor);
    AttributeBuilder entry(unit_.editor);
    for (const auto& [names, decl] : found) {
      entry.text(Key::name, names.first)
          .text(Key::namespace_, names.second)
          .flag(Key::system, is_system(decl));
      list.id(Key::usings,
              entry.text(Key::code, get_tree_code_name(TREE_CODE(STRIP_TEMPLATE(decl)))).finish_record());
    }
    const auto* directives = NAMESPACE_LEVEL(scope)->using_directives;
    for (unsigned index = 0; index < vec_safe_length(directives); ++index) {
      tree used = (*directives)[index];
      if (TREE_CODE(used) == USING_DECL) used = USING_DECL_DECLS(used);
      if (DECL_NAME(used) != NULL_TREE)
        list.id(
            Key::usings,
            entry.text(Key::namespace_, whole_name(used)).flag(Key::system, is_system(used)).finish_record());
    }
    return list.finish_list();
  }

  Unit& unit_;
  AttributeBuilder list_;
};

}  // namespace

bool is_unspelled_namespace(tree scope) {
  return DECL_NAMESPACE_INLINE_P(scope) && text_of(DECL_NAME(scope)).starts_with('_');
}

std::string namespace_name(tree scope) { return namespace_text(scope, false); }

std::string declaration_text(tree decl) {
  tree scope = DECL_CONTEXT(decl);
  const bool in_class = scope != NULL_TREE && TYPE_P(scope) && TYPE_NAME(scope) != NULL_TREE;
  const std::string outer = in_class ? declaration_text(TYPE_NAME(scope)) : namespace_name(scope);
  return outer + (outer.empty() ? "" : "::") + cxx_name(decl);
}

std::string_view access_of(tree decl) {
  return TREE_PRIVATE(decl) ? "private" : TREE_PROTECTED(decl) ? "protected" : "public";
}

ListId friends_of(Unit& unit, tree type) {
  // GCC's lists are newest first.
  std::vector<tree> friends;
  for (tree namesakes : Chain{DECL_FRIENDLIST(TYPE_MAIN_DECL(type))}) {
    for (tree entry : Chain{FRIEND_DECLS(namesakes)}) friends.push_back(TREE_VALUE(entry));
  }
  for (tree entry : Chain{CLASSTYPE_FRIEND_CLASSES(type)}) friends.push_back(TREE_VALUE(entry));
  AttributeBuilder list(unit.editor);
  AttributeBuilder entry(unit.editor);
  std::for_each(friends.rbegin(), friends.rend(), [&](tree each) {
    if (TYPE_P(each) && !uses_template_parms(each)) {
      entry.id(Key::type, unit.types.of(each));
    } else if (TREE_CODE(each) == FUNCTION_DECL && !is_template_pattern(each) &&
               !(DECL_CLASS_SCOPE_P(each) && uses_template_parms(DECL_CONTEXT(each)))) {
      entry.id(Key::global, unit.globals.of(each).id());
    } else {
      entry.text(Key::name, declaration_text(TYPE_P(each) ? TYPE_NAME(each) : each));
    }
    list.id(Key::friends, entry.finish_record());
  });
  return list.finish_list();
}

ListId usings_of(Unit& unit, tree type) {
  AttributeBuilder list(unit.editor);
  AttributeBuilder entry(unit.editor);
  for (tree member : Chain{TYPE_FIELDS(type)}) {
    if (TREE_CODE(member) != USING_DECL || USING_DECL_SCOPE(member) == NULL_TREE) continue;
    tree source = USING_DECL_SCOPE(member);
    const bool inherits = IDENTIFIER_CTOR_P(DECL_NAME(member));
    entry.text(Key::name, cxx_name(inherits ? TYPE_NAME(TYPE_MAIN_VARIANT(source)) : member))
        .flag(Key::constructor, inherits)
        .id(Key::loc, unit.locations.point(DECL_SOURCE_LOCATION(member)));
    // An inherited constructor keeps the access that it has in the base.
    if (!inherits) entry.text(Key::access, access_of(member));
    add_using_source(unit, entry, source);
    list.id(Key::usings, entry.finish_record());
  }
  return list.finish_list();
}

ListId list_namespaces(Unit& unit) { return NamespaceLister(unit).list(); }

}  // namespace optree::plugin
