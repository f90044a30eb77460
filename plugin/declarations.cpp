// Definitions, blocks and the registers of a function.
#include "converter.h"
#include "cxx.h"

namespace optree::plugin {
namespace {

tree initializer_of(tree decl) {
  return DECL_INITIAL(decl) != error_mark_node ? DECL_INITIAL(decl) : NULL_TREE;
}

bool has_value_expr(tree decl) {
  return (VAR_P(decl) || TREE_CODE(decl) == PARM_DECL || TREE_CODE(decl) == RESULT_DECL) &&
         DECL_HAS_VALUE_EXPR_P(decl);
}

/// The variable of `template for` and a pack of bindings stay in the block, beside what they expand to.
bool is_pattern(tree decl) {
  return TREE_TYPE(decl) == error_mark_node ||
         (has_value_expr(decl) && TREE_CODE(DECL_VALUE_EXPR(decl)) == TREE_VEC);
}

/// GCC takes the field of a constant capture out of its closure once all its uses are folded.
bool is_pruned_capture(tree place) {
  if (TREE_CODE(place) != COMPONENT_REF) return false;
  tree field = TREE_OPERAND(place, 1);
  return chain_member(field, TYPE_FIELDS(DECL_CONTEXT(field))) == 0;
}

}  // namespace

void Converter::define_function(tree function) {
  const Value global = unit_.globals.of(function);
  // GCC too drops a gnu_inline body when the real one follows.
  if (const Op earlier = unit_.globals.definition(global)) {
    for (const Op op : earlier.subtree()) {
      if (op.is(Kind::var_decl)) unit_.globals.set_definition(op.operand(0), {});
    }
    editor_.erase(earlier);
  }
  define(Position::end_of(unit_.module.root()), [&] {
    current_->is_constructor = unit_.is_cxx && DECL_CONSTRUCTOR_P(function);
    find_named_result(function);
    function_body(function, global);
    unit_.globals.set_definition(global, last_emitted());
  });
}

void Converter::function_body(tree function, Value declaration) {
  const Here outer = here_;
  locate(DECL_SOURCE_LOCATION(function));
  // The body of a function written as __GIMPLE or __RTL never is GENERIC.
  const bool is_lowered =
      DECL_STRUCT_FUNCTION(function) != nullptr && DECL_STRUCT_FUNCTION(function)->curr_properties != 0;
  if (is_lowered)
    inform(DECL_SOURCE_LOCATION(function), "optree: the body of %qs is not GENERIC, and is not exported",
           IDENTIFIER_POINTER(DECL_NAME(function)));
  const Op op = emit(Kind::function_decl, NULL_TREE, {declaration},
                     is_lowered ? attributes().text(Key::stage, "lowered").finish() : ListId());
  current_->functions.push_back({function, op});
  inside(op, [&] {
    for (tree parameter : Chain{DECL_ARGUMENTS(function)}) add_local(op, parameter);
    if (DECL_RESULT(function) != NULL_TREE && !is_void(DECL_RESULT(function)))
      add_local(op, DECL_RESULT(function));
    // void f(int n, int a[][n])   opens with   decl_expr implicit { load n; save_expr; ...; array_bound }
    for (tree parameter : Chain{DECL_ARGUMENTS(function)}) {
      tree type = TREE_TYPE(parameter);
      while (POINTER_TYPE_P(type)) type = TREE_TYPE(type);
      if (!has_variable_size(type)) continue;
      inside(emit(Kind::decl_expr, NULL_TREE, {},
                  attributes().id(Key::type, types_.of(type)).flag(Key::implicit).finish()),
             [&] { evaluate_sizes(type); });
    }
    statement(DECL_SAVED_TREE(function));
    // Those that no statement declares, such as static compound literals. They too may name labels.
    while (!current_->functions.back().statics.empty()) {
      for (tree variable : std::exchange(current_->functions.back().statics, {}))
        static_initializer(variable);
    }
  });
  current_->functions.pop_back();
  here_ = outer;
}

void Converter::define_variable(tree variable) {
  Position position = Position::end_of(unit_.module.root());
  if (const Op reserved = unit_.globals.definition(unit_.globals.of(variable))) {
    position = Position::after(reserved);
    editor_.erase(reserved);
    unit_.globals.set_definition(unit_.globals.of(variable), {});
  }
  define(position, [&] { static_initializer(variable); });
}

void Converter::static_initializer(tree variable) {
  const Value global = unit_.globals.of(variable);
  if (unit_.globals.definition(global)) return;
  const Here outer = here_;
  locate(DECL_SOURCE_LOCATION(variable));
  const Op op = emit(Kind::var_decl, NULL_TREE, {global});
  unit_.globals.set_definition(global, op);
  current_->functions.push_back({variable, op});
  current_->objects.push_back({TREE_TYPE(variable), global});
  inside(op, [&] {
    if (initializer_of(variable) != NULL_TREE) yield(value(initializer_of(variable)));
  });
  current_->objects.pop_back();
  const std::vector<tree> statics = std::move(current_->functions.back().statics);
  current_->functions.pop_back();
  if (!current_->functions.empty())
    current_->functions.back().statics.insert(current_->functions.back().statics.end(), statics.begin(),
                                              statics.end());
  here_ = outer;
}

Value Converter::add_local(Op owner, tree decl, std::string_view holds) {
  AttributeBuilder list(editor_);
  if (!holds.empty()) list.text(Key::holds, holds);
  list.flag(Key::elided, decl == current_->named_result);
  const Value added = editor_.add_register(owner, declare_register(unit_, decl, list));
  current_->locals.put(decl, added);
  return added;
}

Value Converter::temporary(Op owner, TypeId type, std::string_view holds) {
  const ListId list = attributes().text(Key::holds, holds).flag(Key::artificial).finish();
  return editor_.add_register(owner, {RegisterKind::var_decl, {}, type, list});
}

Value Converter::label(tree decl) {
  if (const Value* known = current_->locals.get(decl)) return *known;
  // A nested function may jump to a label of its parent, and a static's initializer may name one.
  auto owner = std::find_if(current_->functions.rbegin(), current_->functions.rend(),
                            [&](const Function& each) { return each.decl == DECL_CONTEXT(decl); });
  if (owner == current_->functions.rend())
    owner = std::find_if(current_->functions.rbegin(), current_->functions.rend(),
                         [](const Function& each) { return !VAR_P(each.decl); });
  const Value added =
      add_local((owner == current_->functions.rend() ? current_->functions.back() : *owner).op, decl);
  if (const Once* earlier_case = current_->once.get(decl))
    editor_.set_operands(earlier_case->op, std::array{added});
  return added;
}

/// The register of a variable or function.
Value Converter::variable(tree decl) {
  if (const Value* known = current_->locals.get(decl)) {
    // A local that is used after its block, as a statement expression's may be, lives as long as the
    // function.
    if (!is_open(known->owner())) editor_.move_register(*known, current_->functions.back().op);
    return *known;
  }
  if (VAR_OR_FUNCTION_DECL_P(decl) && unit_.globals.is_global(decl)) {
    const bool is_own_static = VAR_P(decl) && DECL_CONTEXT(decl) == current_->functions.front().decl &&
                               unit_.globals.has_storage_here(decl);
    if (is_own_static) current_->functions.back().statics.push_back(decl);
    return unit_.globals.of(decl);
  }
  return add_local(current_->functions.back().op, decl);
}

Value Converter::declaration(tree decl, Want want) {
  if (TREE_CODE(decl) == LABEL_DECL) return label(decl);
  if (TREE_CODE(decl) == CONST_DECL) {
    tree initial = tree_strip_any_location_wrapper(DECL_INITIAL(decl));
    return TREE_CODE(initial) == INTEGER_CST ? integer(initial, DECL_NAME(decl)) : value(initial);
  }
  // A lambda or local class may read a constant of the enclosing function without capturing it.
  const bool is_borrowed = unit_.is_cxx && VAR_P(decl) && !is_global_var(decl) && TREE_READONLY(decl) &&
                           DECL_NAME(decl) != NULL_TREE &&
                           DECL_CONTEXT(decl) != current_->functions.front().decl &&
                           initializer_of(decl) != NULL_TREE && current_->locals.get(decl) == nullptr;
  if (!has_value_expr(decl) && !is_borrowed) return variable(decl);

  // A capture x   becomes   load __closure; indirect_ref; component_ref __x, variable_name "x"
  const Op before = last_emitted();
  Value result = convert(is_borrowed ? initializer_of(decl) : DECL_VALUE_EXPR(decl),
                         want == Want::place ? want : Want::either);
  if (!result) return result;
  if (last_emitted() == before || result.producer() != last_emitted())
    result = emit(Kind::view_convert_expr, TREE_TYPE(decl), {result}, {}, result.is_place()).result();
  if (here_.id && !result.producer().is(Kind::integer_cst))
    editor_.set_location(result.producer(), here_.id, !here_.is_own);
  add_attribute(result.producer(), Key::variable_name, editor_.intern(text_of(DECL_NAME(decl))).index);
  return result;
}

Value Converter::bind(tree node, Want want) {
  const Op op = emit(Kind::bind_expr, wrapper_type(node, want));
  bool declares_more = false;
  for (tree decl : Chain{BIND_EXPR_VARS(node)}) {
    if (is_pattern(decl)) continue;
    if (!VAR_OR_FUNCTION_DECL_P(decl) || unit_.globals.is_global(decl)) {
      declares_more = true;
    } else if (const Value* early = current_->locals.get(decl);
               early == nullptr || !is_open(early->owner())) {
      add_local(op, decl);
      current_->has_nested_functions |= TREE_CODE(decl) == FUNCTION_DECL;
    }
  }
  if (keeps_everything_) inside(op, [&] { spell_out_variables(node); });
  fill(op, BIND_EXPR_BODY(node), want, op);
  extend(op, node);
  if (declares_more) editor_.set_attributes(op, other_declarations(node));
  return settle(op, want);
}

/// GCC's dump shows what a variable without storage stands for, even if nothing uses it.
void Converter::spell_out_variables(tree block) {
  for (tree decl : Chain{BIND_EXPR_VARS(block)}) {
    if (is_pattern(decl) || !has_value_expr(decl) || is_pruned_capture(DECL_VALUE_EXPR(decl))) continue;
    const ListId list = attributes().flag(Key::implicit).flag(Key::elided).finish();
    inside(emit(Kind::decl_expr, NULL_TREE, {variable(decl)}, list),
           [&] { yield(convert(DECL_VALUE_EXPR(decl), Want::either)); });
  }
}

ListId Converter::other_declarations(tree node) {
  AttributeBuilder list(editor_);
  AttributeBuilder entry(editor_);
  std::int64_t position = 0;
  for (tree decl : Chain{BIND_EXPR_VARS(node)}) {
    if (is_pattern(decl)) continue;
    if (VAR_OR_FUNCTION_DECL_P(decl) && !unit_.globals.is_global(decl)) {
      ++position;
      continue;
    }
    if (VAR_OR_FUNCTION_DECL_P(decl)) {
      entry.id(Key::global, unit_.globals.of_block_entry(decl).id());
    } else if (TREE_CODE(decl) == TYPE_DECL || TREE_CODE(decl) == CONST_DECL) {
      if (DECL_NAME(decl) != NULL_TREE && !IDENTIFIER_ANON_P(DECL_NAME(decl)))
        entry.text(Key::name, text_of(DECL_NAME(decl)));
      entry.id(Key::type, types_.of(TREE_TYPE(decl))).flag(Key::enumerator, TREE_CODE(decl) == CONST_DECL);
    } else {
      if (DECL_NAME(decl) != NULL_TREE) entry.text(Key::name, text_of(DECL_NAME(decl)));
      entry.text(Key::code, get_tree_code_name(TREE_CODE(decl)));
    }
    list.id(Key::declares, entry.number(Key::position, position).finish_record());
  }
  return attributes().id(Key::declares, list.finish_list()).finish();
}

void Converter::declare(tree decl) {
  // In a declared reduction, GCC has put the clause's own item in the place of the variable.
  if (!DECL_P(decl) || is_pattern(decl)) return;
  if (!here_.is_own) locate(DECL_SOURCE_LOCATION(decl));
  if (TREE_CODE(decl) == LABEL_DECL) {
    emit(Kind::decl_expr, NULL_TREE, {label(decl)});
  } else if (TREE_CODE(decl) == TYPE_DECL) {
    AttributeBuilder list(editor_);
    if (DECL_NAME(decl) != NULL_TREE && !IDENTIFIER_ANON_P(DECL_NAME(decl)))
      list.text(Key::name, text_of(DECL_NAME(decl)));
    inside(emit(Kind::decl_expr, NULL_TREE, {}, list.id(Key::type, types_.of(TREE_TYPE(decl))).finish()),
           [&] { evaluate_sizes(TREE_TYPE(decl)); });
  } else if (!VAR_OR_FUNCTION_DECL_P(decl)) {
    emit(Kind::using_stmt, NULL_TREE, {}, attributes().text(Key::name, text_of(DECL_NAME(decl))).finish());
  } else if (!unit_.globals.is_global(decl)) {
    declare_local(decl);
  } else if (VAR_P(decl) && unit_.globals.has_storage_here(decl) &&
             !unit_.globals.definition(unit_.globals.of(decl))) {
    static_initializer(decl);
  } else {
    emit(Kind::decl_expr, NULL_TREE, {}, attributes().id(Key::global, unit_.globals.of(decl).id()).finish());
  }
}

void Converter::declare_local(tree decl) {
  const Value local = variable(decl);
  // GCC takes the initializer away when it first meets the declaration.
  const bool is_first = !current_->once.put(decl, {});
  if (TREE_CODE(decl) == FUNCTION_DECL) {
    return is_first && DECL_SAVED_TREE(decl) != NULL_TREE ? function_body(decl, local)
                                                          : void(emit(Kind::decl_expr, NULL_TREE, {local}));
  }
  tree initializer = is_first ? initializer_of(decl) : NULL_TREE;
  if (initializer == NULL_TREE || (has_value_expr(decl) && !keeps_everything_) || is_void(initializer)) {
    add_sizes(emit(Kind::decl_expr, NULL_TREE, {local}), decl);
    if (initializer == NULL_TREE) return;
    if (is_void(initializer)) return statement(initializer);
    const Value initial = convert(initializer, Want::initializer);
    emit(Kind::init_expr, NULL_TREE, {convert(decl, Want::place), initial});
    return;
  }
  current_->objects.push_back({TREE_TYPE(decl), local});
  const Value initial = convert(initializer, Want::initializer);
  current_->objects.pop_back();
  const Op op = emit(Kind::decl_expr, NULL_TREE, {local, initial});
  if (has_variable_size(TREE_TYPE(decl))) add_sizes(op, decl);
}

void Converter::add_sizes(Op declaration, tree decl) {
  tree type = TYPE_REF_P(TREE_TYPE(decl)) ? TREE_TYPE(TREE_TYPE(decl)) : TREE_TYPE(decl);
  if (!has_variable_size(type)) return;
  inside(declaration, [&] {
    evaluate_sizes(type);
    if (type == TREE_TYPE(decl)) yield(value(DECL_SIZE_UNIT(decl)));
  });
}

}  // namespace optree::plugin
