#include "unit.h"

#include "converter.h"
#include "cxx.h"
#include "roots.h"

namespace optree::plugin {

Unit::Unit(const Options& options, bool is_cxx)
    : options(options), is_cxx(is_cxx), converter_(new Converter(*this)) {}

void Unit::mark_trees() {
  for (tree& each : kept_) gt_ggc_mx(each);
}

// A warning would fail builds that use -Werror.
void Unit::note_unknown(tree unknown, location_t location) {
  const tree_code code = TREE_CODE(unknown);
  if (std::find(unknown_codes_.begin(), unknown_codes_.end(), code) != unknown_codes_.end()) return;
  unknown_codes_.push_back(code);
  inform(location, "optree: tree code %qs is exported as %<opaque%>", get_tree_code_name(code));
}

// What it holds raises no event. C's declarations are found through the names that are bound now.
void Unit::precompiled_header_loaded() {
  has_precompiled_header_ = true;
  if (is_cxx) return;
  std::vector<tree> found;
  for (const hashnode name : std::span(ident_hash->entries, ident_hash->nslots)) {
    if (name == nullptr) continue;
    tree value = identifier_global_value(HT_IDENT_TO_GCC_IDENT(name));
    tree tag = identifier_global_tag(HT_IDENT_TO_GCC_IDENT(name));
    if (value != NULL_TREE && TREE_CODE(value) == CONST_DECL)
      value =
          TYPE_STUB_DECL(DECL_CONTEXT(value) != NULL_TREE && TYPE_P(DECL_CONTEXT(value)) ? DECL_CONTEXT(value)
                                                                                         : TREE_TYPE(value));
    for (tree decl : {value, tag != NULL_TREE ? TYPE_STUB_DECL(tag) : NULL_TREE}) {
      if (decl != NULL_TREE && DECL_P(decl) && !DECL_IS_UNDECLARED_BUILTIN(decl)) found.push_back(decl);
    }
  }
  std::sort(found.begin(), found.end(), [](tree a, tree b) { return DECL_UID(a) < DECL_UID(b); });
  for (tree decl : found) declared(decl);
}

// C++ raises no event for many declarations and some for templates, so its namespaces are walked instead.
void Unit::declared(tree decl) {
  const bool is_local = VAR_P(decl) && !TREE_STATIC(decl) && !DECL_EXTERNAL(decl) && !DECL_FILE_SCOPE_P(decl);
  if (is_cxx || is_local || !(VAR_OR_FUNCTION_DECL_P(decl) || TREE_CODE(decl) == TYPE_DECL)) return;
  if (!DECL_EXTERNAL(decl) && decl_function_context(decl) != NULL_TREE) return;
  keep(declarations_.emplace_back(decl));
  if (TREE_CODE(decl) == TYPE_DECL) return;
  // An empty definition holds the variable's place among the functions until its initializer is final.
  const Value global = globals.of(decl);
  if (!VAR_P(decl) || !globals.has_storage_here(decl) || globals.definition(global)) return;
  add_top_level_asm();
  globals.set_definition(global, editor.create(Position::end_of(module.root()), {Kind::var_decl}, {global}));
}

void Unit::type_declared(tree type) {
  if (!is_cxx && TREE_CODE(type) == ENUMERAL_TYPE) types.find_c_enumerators(type);
  if (!is_cxx && current_function_decl == NULL_TREE && TYPE_P(type)) keep(declarations_.emplace_back(type));
}

void Unit::function_parsed(tree function) {
  if (options.original_stage) {
    awaiting_genericization_.push_back(function);
  } else {
    define_function(function);
  }
}

// Templates and nested functions raise this event without the one before.
void Unit::function_genericized(tree function) {
  if (awaiting_genericization_.empty() || awaiting_genericization_.back() != function) return;
  awaiting_genericization_.pop_back();
  define_function(function);
}

void Unit::define_function(tree function) {
  if (is_cxx && is_template_pattern(function)) return;
  add_top_level_asm();
  converter_->define_function(function);
  number_as_dumped(function);
  declarations_.push_back(function);
  // Their bodies raise no event of their own, and turn up while the coroutine's is converted.
  for (tree helper : globals.take_coroutine_helpers()) {
    if (!globals.definition(globals.of(helper)) && DECL_SAVED_TREE(helper) != NULL_TREE) {
      converter_->define_function(helper);
      number_as_dumped(helper);
    }
    globals.set_origin(helper, function);
  }
}

// The dump names most C++ functions only by a signature in GCC's own spelling, so order must identify them.
void Unit::number_as_dumped(tree function) {
  if (!options.original_stage) return;
  if (is_cxx && (DECL_CLONED_FUNCTION_P(function) || DECL_IMMEDIATE_FUNCTION_P(function))) return;
  const Op definition = globals.definition(globals.of(function));
  editor.set_attributes(
      definition,
      AttributeBuilder(editor, definition.attributes()).number(Key::position, dumped_.size()).finish());
  for (const Op op : definition.subtree()) {
    if (op.is(Kind::function_decl)) dumped_.push_back(definition);
  }
}

void Unit::list_left_out() {
  std::vector<bool> is_kept(module.id_limit());
  for (const Op definition : selection_.definitions) is_kept[definition.id().index] = true;
  AttributeBuilder positions(editor);
  for (std::size_t position = 0; position < dumped_.size(); ++position) {
    if (!is_kept[dumped_[position].id().index]) positions.number(Key::left_out, position);
  }
  editor.set_unit(
      AttributeBuilder(editor, module.unit()).id(Key::left_out, positions.finish_list()).finish());
}

void Unit::add_top_level_asm() {
  while (const auto* next = last_top_level_asm_ != nullptr
                                ? static_cast<const asm_node*>(last_top_level_asm_->next)
                                : symtab->first_asm_symbol()) {
    converter_->define_top_level_asm(next->asm_str);
    last_top_level_asm_ = next;
  }
}

Op Unit::complete(Value global) {
  tree decl = globals.decl_of(global);
  // A precompiled header or an imported module holds its bodies as they are after genericization.
  if ((has_precompiled_header_ || (is_cxx && flag_modules)) && TREE_CODE(decl) == FUNCTION_DECL &&
      DECL_SAVED_TREE(decl) != NULL_TREE && !globals.definition(global)) {
    converter_->define_function(decl);
    if (!options.original_stage)
      editor.set_attributes(globals.definition(global),
                            AttributeBuilder(editor).text(Key::stage, "original").finish());
  }
  globals.describe(global);
  const Op definition = globals.definition(global);
  const bool is_final =
      definition && (definition.parent() != module.root() || definition.is(Kind::function_decl));
  if (!is_final && VAR_P(decl) && globals.has_definition_here(decl)) converter_->define_variable(decl);
  return globals.definition(global);
}

void Unit::end_of_parsing() {
  add_top_level_asm();
  types.add_late_members();
  editor.set_unit(describe_unit(*this));
  if (is_cxx)
    editor.set_unit(
        AttributeBuilder(editor, module.unit()).id(Key::namespaces, list_namespaces(*this)).finish());
  std::optional<Roots> roots;
  Selector selector(
      module,
      [&](Value global) {
        roots->add_companions(globals.decl_of(global));
        return complete(global);
      },
      [&](TypeId type) {
        if (tree completed = types.complete(type)) roots->add_members(completed);
      });
  roots.emplace(*this, *converter_, selector);
  roots->add_all(declarations_);
  selection_ = selector.finish();
  if (options.original_stage) list_left_out();
  if (is_cxx) add_cxx_names(editor, selection_);
  editor.assign_keys(selection_.globals);
}

const Selection& Unit::finish() {
  if (std::exchange(is_finished_, true)) return selection_;
  for (const Value global : selection_.globals) globals.add_symbol(global);
  return selection_;
}

}  // namespace optree::plugin
