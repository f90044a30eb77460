// C++ functions and variables.
#include "cxx.h"
#include "gcc_attributes.h"
#include "numbers.h"
#include "unit.h"

namespace optree::plugin {
namespace {

bool is_function(tree decl) { return TREE_CODE(decl) == FUNCTION_DECL; }
bool is_thunk(tree decl) { return is_function(decl) && DECL_THUNK_P(decl); }

/// The part that the compiler's own functions and variables play shows only in their names.
std::string_view special_by_name(std::string_view name) {
  static constexpr std::pair<std::string_view, std::string_view> prefixes[] = {
      {"_ZTV", "vtable"},
      {"_ZTC", "vtable"},
      {"_ZTT", "vtt"},
      {"_ZTI", "typeinfo"},
      {"_ZTS", "typeinfo_name"},
      {"_ZGV", "guard"},
      {"__tls_guard", "guard"},
      {"_ZTH", "tls_initializer"},
      {"__tls_init", "tls_initializer"},
      {"_ZTW", "tls_wrapper"},
      {"_GLOBAL__", "initializer"},
      {"__static_initialization_and_destruction", "initializer"}};
  for (const auto& [prefix, special] : prefixes) {
    if (name.starts_with(prefix)) return special;
  }
  return {};
}

/// The default version of the function whose versions `decl` picks among, if it does.
tree dispatched_by(tree decl) {
  cgraph_node* node = is_function(decl) ? cgraph_node::get(decl) : nullptr;
  const auto* versions = node != nullptr && node->dispatcher_function ? node->function_version() : nullptr;
  return versions != nullptr && versions->next != nullptr ? versions->next->this_node->decl : NULL_TREE;
}

/// The options of a function's `target` attribute, sorted as in its symbol.
std::string version_of(tree function) {
  std::vector<std::string_view> options;
  for (const char* name : {"target", "target_version"}) {
    tree attribute = lookup_attribute(name, DECL_ATTRIBUTES(function));
    for (tree argument : Chain{attribute != NULL_TREE ? TREE_VALUE(attribute) : NULL_TREE}) {
      if (TREE_CODE(TREE_VALUE(argument)) != STRING_CST) continue;
      for (std::string_view rest = string_text(TREE_VALUE(argument)); !rest.empty();) {
        options.push_back(rest.substr(0, rest.find(',')));
        rest.remove_prefix(std::min(options.back().size() + 1, rest.size()));
      }
    }
  }
  std::sort(options.begin(), options.end());
  std::string text;
  for (const std::string_view option : options) text.append(text.empty() ? "" : ",").append(option);
  return text.empty() ? "default" : text;
}

std::string_view special_of(tree decl) {
  if (dispatched_by(decl) != NULL_TREE) return "dispatcher";
  const std::string_view name = text_of(DECL_NAME(decl));
  if (is_function(decl) && DECL_LANG_SPECIFIC(decl) != nullptr && !name.empty()) {
    if (is_thunk(decl)) return "thunk";
    if (is_coroutine_helper(decl)) return is_coroutine_actor(decl) ? "coroutine_actor" : "coroutine_destroy";
    if (DECL_CONSTRUCTOR_P(decl)) return "constructor";
    if (DECL_DESTRUCTOR_P(decl)) return "destructor";
    if (DECL_CONV_FN_P(decl)) return "conversion";
    if (DECL_COROUTINE_P(decl)) return "coroutine";
  }
  return DECL_ARTIFICIAL(decl) ? special_by_name(name) : std::string_view();
}

ListId thunk_offsets(Unit& unit, tree thunk) {
  AttributeBuilder attributes(unit.editor);
  attributes.text(Key::adjusts, DECL_THIS_THUNK_P(thunk) ? "this" : "result")
      .number(Key::offset, THUNK_FIXED_OFFSET(thunk) * BITS_PER_UNIT);
  tree in_vtable = THUNK_VIRTUAL_OFFSET(thunk);
  if (in_vtable != NULL_TREE && TREE_CODE(in_vtable) == TREE_BINFO) in_vtable = BINFO_VPTR_FIELD(in_vtable);
  if (const auto bytes = small_integer(in_vtable))
    attributes.number(Key::virtual_offset, *bytes * BITS_PER_UNIT);
  return attributes.finish();
}

void add_function(Unit& unit, AttributeBuilder& attributes, tree decl) {
  if (is_thunk(decl)) {
    attributes.id(Key::origin, unit.globals.of(THUNK_TARGET(decl)).id())
        .id(Key::thunk, thunk_offsets(unit, decl));
    return;
  }
  if (DECL_NAME(decl) != NULL_TREE && DECL_CLONED_FUNCTION_P(decl)) {
    const bool is_base = DECL_BASE_CONSTRUCTOR_P(decl) || DECL_BASE_DESTRUCTOR_P(decl);
    attributes.text(Key::variant, is_base                            ? "base"
                                  : DECL_DELETING_DESTRUCTOR_P(decl) ? "deleting"
                                                                     : "complete");
    attributes.id(Key::origin, unit.globals.of(DECL_CLONED_FUNCTION(decl)).id());
  }
  attributes.flag(Key::virtual_, DECL_VIRTUAL_P(decl))
      .flag(Key::pure, DECL_PURE_VIRTUAL_P(decl))
      .flag(Key::final, DECL_FINAL_P(decl))
      .flag(Key::override, DECL_OVERRIDE_P(decl))
      .id(Key::default_arguments, default_argument_indexes(unit, decl))
      .flag(Key::static_, DECL_STATIC_FUNCTION_P(decl))
      .flag(Key::deleted, DECL_DELETED_FN(decl))
      .flag(Key::defaulted, DECL_DEFAULTED_FN(decl))
      .flag(Key::explicit_, DECL_NONCONVERTING_P(decl))
      .flag(Key::consteval_, DECL_IMMEDIATE_FUNCTION_P(decl));
  if (DECL_FUNCTION_VERSIONED(decl)) attributes.text(Key::version, version_of(decl));
  if (DECL_CONSTRUCTOR_P(decl) && DECL_INHERITED_CTOR(decl) != NULL_TREE)
    attributes.id(Key::inherited_from, unit.types.of(DECL_CONTEXT(OVL_FIRST(DECL_INHERITED_CTOR(decl)))));
  if (const auto slot = DECL_VIRTUAL_P(decl) ? small_integer(DECL_VINDEX(decl)) : std::nullopt)
    attributes.number(Key::slot, *slot);
}

/// The variable that a guard or a thread-local wrapper serves, or the class that type information describes.
void add_subject(Unit& unit, AttributeBuilder& attributes, tree decl, std::string_view special) {
  if (special == "tls_wrapper" && DECL_LANG_SPECIFIC(decl) != nullptr) {
    tree variable = DECL_BEFRIENDING_CLASSES(decl);
    if (variable != NULL_TREE && VAR_P(variable)) attributes.id(Key::origin, unit.globals.of(variable).id());
  }
  tree type = special.starts_with("typeinfo") ? TREE_TYPE(DECL_NAME(decl)) : NULL_TREE;
  if (type != NULL_TREE && TYPE_P(type)) attributes.id(Key::type, unit.types.of(type));
}

}  // namespace

bool is_template_pattern(tree decl) {
  tree type = TREE_TYPE(decl);
  if (type == NULL_TREE || type == error_mark_node) return true;
  // What `omp declare reduction` makes is no function, but a pattern for clauses. Nor is a deduction guide.
  if (is_function(decl) && DECL_LANG_SPECIFIC(decl) != nullptr &&
      (DECL_OMP_DECLARE_REDUCTION_P(decl) || text_of(DECL_NAME(decl)).starts_with("__dguide_")))
    return true;
  tree template_info = NULL_TREE;
  if (TREE_CODE(decl) == TYPE_DECL) {
    if (DECL_IMPLICIT_TYPEDEF_P(decl) && CLASS_TYPE_P(type)) template_info = CLASSTYPE_TEMPLATE_INFO(type);
  } else if (DECL_LANG_SPECIFIC(decl) != nullptr && !is_thunk(decl) &&
             (!is_function(decl) || DECL_INITIAL(decl) == NULL_TREE)) {
    template_info = DECL_TEMPLATE_INFO(decl);
  }
  return template_info != NULL_TREE && uses_template_parms(TI_ARGS(template_info));
}

std::vector<tree> explicit_specializations(tree pattern) {
  std::vector<tree> found;
  for (tree entry : Chain{PRIMARY_TEMPLATE_P(pattern) ? DECL_TEMPLATE_INSTANTIATIONS(pattern) : NULL_TREE}) {
    tree instance = TREE_VALUE(entry);
    if (instance == NULL_TREE) continue;
    const bool is_specialized =
        VAR_OR_FUNCTION_DECL_P(instance)
            ? DECL_LANG_SPECIFIC(instance) != nullptr && DECL_TEMPLATE_SPECIALIZATION(instance)
            : CLASS_TYPE_P(instance) && CLASSTYPE_TEMPLATE_SPECIALIZATION(instance);
    if (is_specialized && !is_template_pattern(TYPE_P(instance) ? TYPE_MAIN_DECL(instance) : instance))
      found.push_back(TYPE_P(instance) ? TYPE_MAIN_DECL(instance) : instance);
  }
  return found;
}

tree namespace_scope_twin(tree decl) {
  if (!DECL_LOCAL_DECL_P(decl) || DECL_LANG_SPECIFIC(decl) == nullptr) return NULL_TREE;
  if (is_function(decl) && DECL_OMP_DECLARE_REDUCTION_P(decl)) return NULL_TREE;
  tree twin = DECL_LOCAL_DECL_ALIAS(decl);
  return twin != error_mark_node ? twin : NULL_TREE;
}

bool is_coroutine_helper(tree decl) {
  return is_function(decl) && DECL_LANG_SPECIFIC(decl) != nullptr && DECL_ARTIFICIAL(decl) &&
         is_coroutine_part(decl);
}

bool is_known_constant(tree variable) {
  return DECL_INITIAL(variable) != NULL_TREE && DECL_INITIAL(variable) != error_mark_node &&
         !DECL_ARTIFICIAL(variable) && !DECL_HAS_VALUE_EXPR_P(variable) &&
         DECL_INITIALIZED_BY_CONSTANT_EXPRESSION_P(variable);
}

bool is_really_external(tree decl) { return DECL_REALLY_EXTERN(decl); }

tree constraints_of(tree decl) {
  tree constraints = flag_concepts ? get_constraints(decl) : NULL_TREE;
  return constraints != NULL_TREE ? CI_ASSOCIATED_CONSTRAINTS(constraints) : NULL_TREE;
}

tree function_set_of(tree name) {
  if (BASELINK_P(name)) name = BASELINK_FUNCTIONS(name);
  return TREE_CODE(name) == TEMPLATE_ID_EXPR ? TREE_OPERAND(name, 0) : name;
}

std::string cxx_name(tree decl) {
  if (is_thunk(decl)) return cxx_name(THUNK_TARGET(decl));
  tree name = DECL_NAME(decl);
  if (name == NULL_TREE || IDENTIFIER_ANON_P(name)) return {};
  if (!is_function(decl) || !IDENTIFIER_CDTOR_P(name))
    return std::string(is_function(decl) && IDENTIFIER_CONV_OP_P(name) ? "operator" : text_of(name));
  tree owner = TYPE_IDENTIFIER(DECL_CONTEXT(decl));
  const bool is_named = owner != NULL_TREE && !IDENTIFIER_ANON_P(owner);
  return std::string(IDENTIFIER_DTOR_P(name) ? "~" : "").append(is_named ? text_of(owner) : "(unnamed)");
}

void add_cxx_global(Unit& unit, AttributeBuilder& attributes, tree decl, tree origin) {
  add_cxx_scope(unit, attributes, decl);
  if (const std::string_view special = special_of(decl); !special.empty()) {
    attributes.text(Key::special, special);
    add_subject(unit, attributes, decl, special);
  }
  if (origin == NULL_TREE) origin = dispatched_by(decl);
  if (origin != NULL_TREE) attributes.id(Key::origin, unit.globals.of(origin).id());
  attributes.flag(Key::constexpr_, is_function(decl) && DECL_DECLARED_CONSTEXPR_P(decl));
  if (VAR_P(decl))
    attributes.flag(Key::static_,
                    DECL_CONTEXT(decl) != NULL_TREE && TYPE_P(DECL_CONTEXT(decl)) && !DECL_ARTIFICIAL(decl));
  if (VAR_P(decl)) {
    attributes.flag(Key::constinit_, DECL_DECLARED_CONSTINIT_P(decl));
    unit.identity.add_ordinal(attributes, decl);
  }
  const bool has_details = DECL_LANG_SPECIFIC(decl) != nullptr;
  if (has_details && is_function(decl)) add_function(unit, attributes, decl);
  if (has_details && VAR_P(decl)) attributes.flag(Key::inline_, DECL_VAR_DECLARED_INLINE_P(decl));
  tree template_info = has_details && !is_thunk(decl) ? DECL_TEMPLATE_INFO(decl) : NULL_TREE;
  add_template_arguments(unit, attributes, template_info);
  if (has_details && DECL_LANGUAGE(decl) == lang_c && TREE_PUBLIC(decl) && !DECL_ARTIFICIAL(decl)) {
    attributes.text(Key::language, "c");
  } else if (!is_thunk(decl) &&
             !(is_function(decl) && DECL_NAME(decl) != NULL_TREE && DECL_CLONED_FUNCTION_P(decl))) {
    unit.identity.add_distinction(attributes, decl, template_info);
  }
}

}  // namespace optree::plugin
