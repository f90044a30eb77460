// Never ask GCC for an assembler name that it has not set: that changes symbols and fails valid builds.
#include "globals.h"

#include "cxx.h"
#include "gcc_attributes.h"
#include "unit.h"

namespace optree::plugin {
namespace {

/// Without the star with which GCC marks a name that the user gave.
std::string_view symbol_text(tree identifier) {
  const std::string_view text = text_of(identifier);
  return text.starts_with('*') ? text.substr(1) : text;
}

std::string_view alias_target(tree decl) {
  for (const char* name : {"alias", "ifunc"}) {
    tree attribute = lookup_attribute(name, DECL_ATTRIBUTES(decl));
    tree target = attribute != NULL_TREE && TREE_VALUE(attribute) != NULL_TREE
                      ? TREE_VALUE(TREE_VALUE(attribute))
                      : NULL_TREE;
    if (target != NULL_TREE && TREE_CODE(target) == STRING_CST) return string_text(target);
  }
  // From `#pragma weak a = b`, or made by the compiler.
  symtab_node* node = !VAR_P(decl) || is_global_var(decl) ? symtab_node::get(decl) : nullptr;
  tree target = node != nullptr && node->alias ? node->alias_target : NULL_TREE;
  // C++ resolves its own at once, such as that of a thread-local's initializer.
  if (node != nullptr && node->cpp_implicit_alias && node->analyzed && DECL_ARTIFICIAL(decl) &&
      DECL_ABSTRACT_ORIGIN(decl) == NULL_TREE) {
    target = node->get_alias_target()->decl;
    if (!DECL_ASSEMBLER_NAME_SET_P(target)) target = DECL_NAME(target);
  }
  if (target != NULL_TREE && DECL_P(target))
    target = DECL_ASSEMBLER_NAME_SET_P(target) ? DECL_ASSEMBLER_NAME_RAW(target) : NULL_TREE;
  if (target != NULL_TREE) return symbol_text(target);
  for (const alias_pair& pair : std::span(vec_safe_address(alias_pairs), vec_safe_length(alias_pairs))) {
    if (pair.decl == decl) return symbol_text(pair.target);
  }
  return {};
}

bool is_undeclared_alias(tree decl) {
  return DECL_ARTIFICIAL(decl) && DECL_SOURCE_LOCATION(decl) == UNKNOWN_LOCATION &&
         !alias_target(decl).empty();
}

ListId parameter_names(Unit& unit, tree function) {
  AttributeBuilder names(unit.editor);
  bool any = false;
  for (tree parameter : Chain{DECL_ARGUMENTS(function)}) {
    any |= DECL_NAME(parameter) != NULL_TREE;
    names.text(Key::parameter_names, text_of(DECL_NAME(parameter)));
  }
  return any ? names.finish_list() : ListId();
}

ListId parameter_attributes(Unit& unit, tree function) {
  AttributeBuilder list(unit.editor);
  std::int64_t index = 0;
  for (tree parameter : Chain{DECL_ARGUMENTS(function)}) {
    if (const ListId own = written_attributes_of(unit, parameter)) {
      list.id(
          Key::parameter_attributes,
          AttributeBuilder(unit.editor).number(Key::index, index).id(Key::attributes, own).finish_record());
    }
    ++index;
  }
  return list.finish_list();
}

/// The symbol that `asm` or `#pragma redefine_extname` gave; empty if neither did.
std::string_view given_symbol(tree decl, bool is_cxx) {
  const std::string_view symbol = text_of(DECL_ASSEMBLER_NAME_RAW(decl));
  if (symbol.starts_with('*')) return symbol.substr(1);
  // After a declaration, the pragma sets the name without a star.
  const bool is_unmangled =
      TREE_PUBLIC(decl) && !DECL_ARTIFICIAL(decl) &&
      (!is_cxx || (DECL_LANG_SPECIFIC(decl) != nullptr && DECL_LANGUAGE(decl) == lang_c));
  const std::string_view name = text_of(DECL_NAME(decl));
  return is_unmangled && symbol != name && !name.starts_with("__builtin_") ? symbol : std::string_view();
}

void add_function_traits(Unit& unit, AttributeBuilder& attributes, tree decl) {
  const bool is_old_style = !unit.is_cxx && DECL_INITIAL(decl) != NULL_TREE && !prototype_p(TREE_TYPE(decl));
  attributes.id(Key::parameter_names, parameter_names(unit, decl))
      .id(Key::parameter_attributes, parameter_attributes(unit, decl))
      .flag(Key::inline_, DECL_DECLARED_INLINE_P(decl))
      .flag(Key::builtin, fndecl_built_in_p(decl))
      .flag(Key::noreturn, TREE_THIS_VOLATILE(decl))
      .flag(Key::nothrow, TREE_NOTHROW(decl) && (unit.is_cxx || DECL_INITIAL(decl) == NULL_TREE))
      .flag(Key::returns_twice, (flags_from_decl_or_type(decl) & ECF_RETURNS_TWICE) != 0)
      .flag(Key::old_style, is_old_style)
      .flag(Key::implicit, !unit.is_cxx && is_implicit_c_declaration(decl));
}

RegisterKind register_kind(tree decl) {
  switch (TREE_CODE(decl)) {
    case FUNCTION_DECL: return RegisterKind::function_decl;
    case PARM_DECL: return RegisterKind::parm_decl;
    case RESULT_DECL: return RegisterKind::result_decl;
    case LABEL_DECL: return RegisterKind::label_decl;
    default: return RegisterKind::var_decl;
  }
}

}  // namespace

NewRegister declare_register(Unit& unit, tree decl, AttributeBuilder& attributes) {
  const RegisterKind kind = register_kind(decl);
  const bool is_result = kind == RegisterKind::result_decl;
  attributes.flag(Key::artificial, DECL_ARTIFICIAL(decl) && !is_result)
      .id(Key::attributes, attributes_of(unit, decl));
  if (kind == RegisterKind::function_decl) {
    add_function_traits(unit, attributes, decl);
  } else if (kind != RegisterKind::label_decl) {
    attributes.flag(Key::by_reference, DECL_BY_REFERENCE(decl))
        .flag(Key::no_storage, DECL_HAS_VALUE_EXPR_P(decl));
    attributes.flag(Key::register_, !is_result && (unit.is_cxx ? DECL_REGISTER(decl) : is_c_register(decl)));
  }
  if (VAR_OR_FUNCTION_DECL_P(decl)) {
    if (DECL_USER_ALIGN(decl) && (!VAR_P(decl) || DECL_ALIGN(decl) != TYPE_ALIGN(TREE_TYPE(decl))))
      attributes.number(Key::align, DECL_ALIGN(decl));
    if (const std::string_view symbol = given_symbol(decl, unit.is_cxx); !symbol.empty())
      attributes.text(Key::asm_name, symbol);
    attributes.flag(Key::constexpr_, VAR_P(decl) && is_constexpr_variable(decl));
    if (VAR_P(decl) && !unit.is_cxx && is_c_compound_literal(decl))
      attributes.text(Key::holds, "compound_literal_expr");
  }
  const std::string special_name = unit.is_cxx ? cxx_name(decl) : std::string();
  const std::string_view name = unit.is_cxx ? special_name : text_of(DECL_NAME(decl));
  return {kind, name.empty() ? TextId() : unit.editor.intern(name),
          kind == RegisterKind::label_decl ? TypeId() : unit.types.of(TREE_TYPE(decl)), attributes.finish(),
          is_result ? LocationId() : unit.locations.point(DECL_SOURCE_LOCATION(decl))};
}

bool Globals::is_global(tree decl) const {
  if (VAR_P(decl)) return is_global_var(decl) || (DECL_HARD_REGISTER(decl) && DECL_FILE_SCOPE_P(decl));
  return unit_.is_cxx || DECL_EXTERNAL(decl) || TREE_PUBLIC(decl) || decl_function_context(decl) == NULL_TREE;
}

Value Globals::of(tree decl) {
  if (const Value* known = registers_.get(decl)) return *known;
  if (tree outer = unit_.is_cxx ? namespace_scope_twin(decl) : NULL_TREE) return of(outer);
  const Value global = unit_.editor.add_register(unit_.module.root(), {register_kind(decl)});
  registers_.put(decl, global);
  entry_of_register_.put(global.id().index, entries_.size());
  entries_.push_back({decl});
  unit_.keep(decl);
  if (unit_.is_cxx) {
    if (is_coroutine_helper(decl)) coroutine_helpers_.push_back(decl);
  } else if (DECL_NAME(decl) != NULL_TREE && (DECL_EXTERNAL(decl) || DECL_FILE_SCOPE_P(decl))) {
    by_c_name_.put(DECL_NAME(decl), global);
  }
  return global;
}

Value Globals::of_block_entry(tree decl) {
  const Value* original = !unit_.is_cxx && DECL_EXTERNAL(decl) && DECL_NAME(decl) != NULL_TREE
                              ? by_c_name_.get(DECL_NAME(decl))
                              : nullptr;
  const Value global = original != nullptr ? *original : of(decl);
  if (unit_.is_cxx && TREE_CODE(TREE_TYPE(decl)) == ARRAY_TYPE && COMPLETE_TYPE_P(TREE_TYPE(decl))) {
    entry(global).bounded_type = TREE_TYPE(decl);
    unit_.keep(TREE_TYPE(decl));
  }
  return global;
}

Value Globals::enclosing_function(tree decl) {
  tree function = decl_function_context(decl);
  while (function != NULL_TREE && !is_global(function)) function = decl_function_context(function);
  return function != NULL_TREE ? of(function) : Value();
}

tree Globals::defined_as(std::string_view symbol) {
  symtab_node* node = nullptr;
  if (by_symbol_.empty()) {
    FOR_EACH_SYMBOL(node) {
      if (!node->definition && !node->alias) continue;
      tree known = DECL_ASSEMBLER_NAME_RAW(node->decl);
      if (known != NULL_TREE || DECL_FILE_SCOPE_P(node->decl))
        by_symbol_.emplace(symbol_text(known != NULL_TREE ? known : DECL_NAME(node->decl)), node->decl);
    }
  }
  const auto found = by_symbol_.find(symbol);
  return found != by_symbol_.end() ? found->second : NULL_TREE;
}

// GCC gives the alias that `#pragma weak a = b` declares the type `int ()`, even if it is a variable.
tree Globals::type_of(const Entry& described) {
  tree decl = described.decl;
  if (described.bounded_type != NULL_TREE && !COMPLETE_TYPE_P(TREE_TYPE(decl))) return described.bounded_type;
  tree typed = decl;
  for (unsigned links = 0; links < vec_safe_length(alias_pairs) && is_undeclared_alias(typed); ++links) {
    tree next = defined_as(alias_target(typed));
    if (next == NULL_TREE || TREE_CODE(next) != TREE_CODE(decl)) break;
    typed = next;
  }
  return TREE_TYPE(typed);
}

bool Globals::has_storage_here(tree variable) const {
  return TREE_STATIC(variable) && !DECL_EXTERNAL(variable) && !DECL_HARD_REGISTER(variable) &&
         !DECL_HAS_VALUE_EXPR_P(variable) && alias_target(variable).empty();
}

bool Globals::has_definition_here(tree variable) const {
  return has_storage_here(variable) || (unit_.is_cxx && is_known_constant(variable));
}

void Globals::add_linkage(AttributeBuilder& attributes, tree decl, bool is_defined) {
  static constexpr std::array<std::string_view, 4> visibilities = {"default", "protected", "hidden",
                                                                   "internal"};
  const bool is_local = VAR_P(decl) && !DECL_EXTERNAL(decl) && DECL_CONTEXT(decl) != NULL_TREE &&
                        TREE_CODE(DECL_CONTEXT(decl)) == FUNCTION_DECL;
  attributes.text(Key::linkage, is_local ? "none" : TREE_PUBLIC(decl) ? "external" : "internal");
  if (is_local) attributes.id(Key::function, enclosing_function(decl).id());
  // -fvisibility marks even the variables that another object defines, but only takes effect on definitions.
  const bool has_visibility = unit_.is_cxx || !DECL_EXTERNAL(decl) || DECL_VISIBILITY_SPECIFIED(decl);
  if (TREE_PUBLIC(decl) && has_visibility &&
      (DECL_VISIBILITY(decl) != VISIBILITY_DEFAULT || (DECL_VISIBILITY_SPECIFIED(decl) && !unit_.is_cxx))) {
    attributes.text(Key::visibility, visibilities[DECL_VISIBILITY(decl)]);
  }
  const symtab_node* node = is_global_var(decl) ? symtab_node::get(decl) : nullptr;
  if (node != nullptr && node->get_section() != nullptr && !node->implicit_section)
    attributes.text(Key::section, node->get_section());
  if (const std::string_view target = alias_target(decl); !target.empty())
    attributes.text(Key::alias, target);
  const bool is_elsewhere = unit_.is_cxx ? is_really_external(decl) : DECL_EXTERNAL(decl);
  attributes.flag(Key::weak, DECL_WEAK(decl) && !DECL_COMDAT(decl))
      .flag(Key::comdat, DECL_COMDAT(decl))
      .flag(Key::external, is_defined && is_elsewhere);
  if (!VAR_P(decl)) return;
  attributes.flag(Key::common, DECL_COMMON(decl) && TREE_PUBLIC(decl) && !DECL_EXTERNAL(decl) &&
                                   DECL_INITIAL(decl) == NULL_TREE);
  if (node != nullptr && DECL_THREAD_LOCAL_P(decl))
    attributes.text(Key::tls, tls_model_names[DECL_TLS_MODEL(decl)]);
}

void Globals::describe(Value global) {
  const Entry described = entry(global);
  AttributeBuilder attributes(unit_.editor);
  add_linkage(attributes, described.decl,
              described.definition || (VAR_P(described.decl) && has_definition_here(described.decl)));
  if (unit_.is_cxx) add_cxx_global(unit_, attributes, described.decl, described.origin);
  NewRegister declaration = declare_register(unit_, described.decl, attributes);
  if (tree type = type_of(described); type != TREE_TYPE(described.decl))
    declaration.type = unit_.types.of(type);
  if (unit_.is_cxx && TREE_CODE(described.decl) == FUNCTION_DECL)
    declaration.type = with_implied_noexcept(unit_, described.decl, declaration.type);
  unit_.editor.redeclare(global, declaration);
}

void Globals::add_symbol(Value global) {
  tree symbol = DECL_ASSEMBLER_NAME_RAW(decl_of(global));
  if (symbol == NULL_TREE) return;
  // GCC has renamed such a function by now, and given its symbol to the dispatcher that calls reach.
  std::string_view text = symbol_text(symbol);
  if (global.attributes().gcc_attribute("target_clones")) text = text.substr(0, text.rfind(".default"));
  const ListId attributes =
      AttributeBuilder(unit_.editor, global.attributes()).text(Key::symbol, text).finish();
  unit_.editor.set_attributes(global, attributes);
}

}  // namespace optree::plugin
