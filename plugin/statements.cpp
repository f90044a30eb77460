// Statement lists, control flow and asm.
#include "converter.h"
#include "gcc_attributes.h"
#include "numbers.h"

namespace optree::plugin {

Value Converter::statements(tree list, Want want) {
  tree_stmt_iterator last = tsi_last(list);
  while (!tsi_end_p(last) && TREE_CODE(tsi_stmt(last)) == DEBUG_BEGIN_STMT) tsi_prev(&last);
  Value result;
  for (tree_stmt_iterator at = tsi_start(list); !tsi_end_p(at); tsi_next(&at)) {
    if (at.ptr == last.ptr && want != Want::nothing && !VOID_TYPE_P(wrapper_type(list, want))) {
      result = convert(tsi_stmt(at), want);
    } else {
      statement(tsi_stmt(at));
    }
    // A statement that the compiler made is nearer to the one before it than to the block's start.
    const Op previous = last_emitted();
    if (previous && previous.location_id() && !previous.is_near())
      here_ = {previous.location_id(), {}, false};
  }
  return result;
}

ListId Converter::control_name(tree node, TypeId type) {
  AttributeBuilder list(editor_);
  if (tree name = control_parts(node).name) list.text(Key::name, text_of(DECL_NAME(name)));
  return list.id(Key::type, type).finish();
}

/// Dissolved, a list that is an operand would look like statements ahead of its consumer.
Value Converter::enclosed_statements(tree list, Want want) {
  const Op op = emit(Kind::bind_expr, wrapper_type(list, want), {}, flag(Key::implicit, true));
  inside(op, [&] { yield(statements(list, want == Want::either ? Want::value : want)); });
  return settle(op, want);
}

void Converter::loop(tree node) {
  if (TREE_CODE(node) == FOR_STMT) statement(FOR_INIT_STMT(node));
  const Op op = emit(kind_of(node), NULL_TREE, {}, control_name(node));
  const Value outer_continue = std::exchange(current_->continue_label, {});
  const bool is_for = TREE_CODE(node) == FOR_STMT;
  if (TREE_CODE(node) == DO_STMT) {
    role(op, Kind::do_, DO_BODY(node), Want::nothing);
    yielding_role(op, Kind::cond, DO_COND(node));
  } else if (control_parts(node).condition_scope != NULL_TREE) {
    declaring_loop(op, node);
  } else {
    yielding_role(op, Kind::cond, is_for ? FOR_COND(node) : WHILE_COND(node));
    role(op, Kind::do_, is_for ? FOR_BODY(node) : WHILE_BODY(node), Want::nothing);
    if (is_for) role(op, Kind::step, FOR_EXPR(node), Want::nothing);
  }
  current_->continue_label = outer_continue;
}

// The variable of a condition lives for one pass, step included. GCC 15 and later leave this rewrite to us:
//   for (; T x = f(); step) body   becomes   for (;;) { T x = f(); if (x) ; else break; body; next: step; }
void Converter::declaring_loop(Op op, tree node) {
  const bool is_for = TREE_CODE(node) == FOR_STMT;
  const auto rest_of_pass = [&] {
    const Op test = emit(Kind::if_stmt, NULL_TREE, {value(is_for ? FOR_COND(node) : WHILE_COND(node))});
    role(test, Kind::then, NULL_TREE, Want::nothing);
    inside(role(test, Kind::else_, NULL_TREE, Want::nothing), [&] { emit(Kind::break_stmt); });
    if (!is_for || FOR_EXPR(node) == NULL_TREE) return statement(is_for ? FOR_BODY(node) : WHILE_BODY(node));
    current_->continue_label = editor_.add_register(
        current_->functions.back().op, {RegisterKind::label_decl, {}, {}, flag(Key::artificial, true)});
    statement(FOR_BODY(node));
    emit(Kind::label_expr, NULL_TREE, {current_->continue_label});
    ++current_->labels;
    statement(FOR_EXPR(node));
  };
  const ControlParts parts = control_parts(node);
  tree innermost = parts.condition_scope;
  for (unsigned depth = 0; depth < parts.condition_cleanups; ++depth) {
    if (TREE_CODE(innermost) == BIND_EXPR) innermost = BIND_EXPR_BODY(innermost);
    innermost = expr_last(depth == 0 ? innermost : CLEANUP_BODY(innermost));
  }
  const bool has_body = TREE_CODE(innermost) == BIND_EXPR || parts.condition_cleanups > 0;
  if (has_body) current_->extensions.emplace_back(innermost, rest_of_pass);
  yielding_role(op, Kind::cond, NULL_TREE);
  const Op body = role(op, Kind::do_, parts.condition_scope, Want::nothing);
  has_body ? current_->extensions.pop_back() : inside(op, [&] { inside(body, rest_of_pass); });
  if (is_for) role(op, Kind::step, NULL_TREE, Want::nothing);
}

/// Continues the body that `node` has just been converted into, if a loop is waiting to.
void Converter::extend(Op body, tree node) {
  if (!current_->extensions.empty() && current_->extensions.back().first == node)
    inside(body, std::function(current_->extensions.back().second));
}

void Converter::case_label(tree node) {
  AttributeBuilder list(editor_);
  if (tree low = CASE_LOW(node)) {
    list.text(Key::low, decimal(low));
    if (tree name = TREE_CODE(TREE_TYPE(low)) == ENUMERAL_TYPE ? types_.enumerator(low) : NULL_TREE)
      list.text(Key::name, text_of(name));
  }
  if (CASE_HIGH(node) != NULL_TREE) list.text(Key::high, decimal(CASE_HIGH(node)));
  const Value* named = current_->locals.get(CASE_LABEL(node));
  const Op op =
      emit(Kind::case_label_expr, NULL_TREE, std::span(named, named != nullptr ? 1 : 0), list.finish());
  current_->once.put(CASE_LABEL(node), {op});
  ++current_->labels;
}

void Converter::return_statement(tree node) {
  tree operand = TREE_OPERAND(node, 0);
  if (operand == NULL_TREE) return void(emit(Kind::return_expr));
  // With a named return value, GCC before 14 later replaces the whole operand by the result.
  const auto convert_operand = [&](auto convert_it) {
    eliding(current_->named_result != NULL_TREE && !marks_returned_copies, convert_it);
  };
  Value returned;
  if (!is_void(operand))
    convert_operand([&] { returned = convert(operand, DECL_P(operand) ? Want::place : Want::value); });
  const Op op = returned ? emit(Kind::return_expr, NULL_TREE, {returned}) : emit(Kind::return_expr);
  if (is_void(operand)) inside(op, [&] { convert_operand([&] { statement(operand); }); });
}

void Converter::assembly(tree node) {
  std::vector<Value> values;
  const auto describe = [&](Key key, tree first) {
    AttributeBuilder list(editor_);
    for (tree entry : Chain{first}) {
      const std::string_view constraint = string_text(TREE_VALUE(TREE_PURPOSE(entry)));
      // An input that may be in memory is the object itself.
      const bool may_be_memory = constraint.find_first_of("moV<>gXQ") != std::string_view::npos;
      values.push_back(convert(TREE_VALUE(entry), key == Key::outputs ? Want::place
                                                  : may_be_memory     ? Want::either
                                                                      : Want::value));
      AttributeBuilder operand(editor_);
      if (tree name = TREE_PURPOSE(TREE_PURPOSE(entry))) operand.text(Key::name, string_text(name));
      list.id(key, operand.text(Key::constraint, constraint).finish_record());
    }
    return list.finish_list();
  };
  AttributeBuilder list(editor_);
  list.id(Key::outputs, describe(Key::outputs, ASM_OUTPUTS(node)));
  list.id(Key::inputs, describe(Key::inputs, ASM_INPUTS(node)));
  AttributeBuilder clobbers(editor_);
  for (tree entry : Chain{ASM_CLOBBERS(node)}) clobbers.text(Key::clobbers, string_text(TREE_VALUE(entry)));
  for (tree entry : Chain{ASM_LABELS(node)}) values.push_back(label(TREE_VALUE(entry)));
  if (ASM_LABELS(node) != NULL_TREE) list.number(Key::labels, list_length(ASM_LABELS(node)));
  list.text(Key::text, string_text(tree_strip_any_location_wrapper(ASM_STRING(node))))
      .id(Key::clobbers, clobbers.finish_list())
      .flag(Key::volatile_, ASM_VOLATILE_P(node))
      .flag(Key::inline_, ASM_INLINE_P(node))
      .flag(Key::basic, is_basic_asm(node));
  emit(Kind::asm_expr, NULL_TREE, values, list.finish());
}

Value Converter::annotation(tree node) {
  static constexpr std::array<std::string_view, 6> names = {"ivdep",  "unroll",   "no-vector",
                                                            "vector", "parallel", "maybe-infinite"};
  const std::size_t kind = TREE_INT_CST_LOW(TREE_OPERAND(node, 1));
  if (kind >= names.size()) return opaque(node);
  const Value condition = value(TREE_OPERAND(node, 0));
  const ListId list = attributes().text(Key::annotation, names[kind]).finish();
  if (kind != annot_expr_unroll_kind)
    return emit(Kind::annotate_expr, TREE_TYPE(node), {condition}, list).result();
  return emit(Kind::annotate_expr, TREE_TYPE(node), {condition, value(TREE_OPERAND(node, 2))}, list).result();
}

/// Returns whether `node` is one of these statements.
bool Converter::control(tree node) {
  switch (TREE_CODE(node)) {
    case FOR_STMT:
    case WHILE_STMT:
    case DO_STMT: loop(node); break;
    case LOOP_EXPR: container(node, LOOP_EXPR_BODY(node), Want::nothing); break;
    case EXIT_EXPR: emit(Kind::exit_expr, NULL_TREE, {value(EXIT_EXPR_COND(node))}); break;
    case SWITCH_STMT:
    case SWITCH_EXPR: {
      const bool is_statement = TREE_CODE(node) == SWITCH_STMT;
      tree type = is_statement ? SWITCH_STMT_TYPE(node) : TREE_TYPE(node);
      const Value selector = value(is_statement ? SWITCH_STMT_COND(node) : SWITCH_COND(node));
      const Op op = emit(kind_of(node), NULL_TREE, {selector},
                         control_name(node, type != NULL_TREE ? types_.of(type) : TypeId()));
      fill(op, is_statement ? SWITCH_STMT_BODY(node) : SWITCH_BODY(node), Want::nothing, op);
      break;
    }
    case CASE_LABEL_EXPR: case_label(node); break;
    case ERROR_MARK: emit(Kind::error_mark); break;
    case BREAK_STMT: emit(Kind::break_stmt, NULL_TREE, {}, control_name(node)); break;
    case CONTINUE_STMT:
      current_->continue_label ? emit(Kind::goto_expr, NULL_TREE, {current_->continue_label})
                               : emit(Kind::continue_stmt, NULL_TREE, {}, control_name(node));
      break;
    case LABEL_EXPR:
      emit(Kind::label_expr, NULL_TREE, {label(LABEL_EXPR_LABEL(node))});
      ++current_->labels;
      break;
    case GOTO_EXPR: emit(Kind::goto_expr, NULL_TREE, {value(GOTO_DESTINATION(node))}); break;
    case RETURN_EXPR: return_statement(node); break;
    case ASM_EXPR: assembly(node); break;
    case PREDICT_EXPR:
      emit_unlocated(Kind::predict_expr, {}, {},
                     attributes()
                         .text(Key::predictor, predictor_name(PREDICT_EXPR_PREDICTOR(node)))
                         .boolean(Key::taken, PREDICT_EXPR_OUTCOME(node) == TAKEN)
                         .finish());
      break;
    case DEBUG_BEGIN_STMT:
      if (keeps_everything_) emit(Kind::debug_begin_stmt);
      break;
    case EH_ELSE_EXPR: {
      const Op op = emit(Kind::eh_else_expr);
      role(op, Kind::then, TREE_OPERAND(node, 0), Want::nothing);
      role(op, Kind::else_, TREE_OPERAND(node, 1), Want::nothing);
      break;
    }
    default: return false;
  }
  return true;
}

}  // namespace optree::plugin
