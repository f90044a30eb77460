// Operators and calls.
#include "converter.h"

namespace optree::plugin {
namespace {

/// Whether it could change such a local. A call could only from a nested function.
bool may_assign(tree node, bool has_nested_functions, int budget = 16) {
  if (node == NULL_TREE || !EXPR_P(node) || !TREE_SIDE_EFFECTS(node))
    return node != NULL_TREE && !DECL_P(node) && !TYPE_P(node) && TREE_SIDE_EFFECTS(node);
  const tree_code code = TREE_CODE(node);
  if (has_nested_functions || budget == 0 || (TREE_CODE_CLASS(code) == tcc_expression && code != ADDR_EXPR) ||
      TREE_CODE_CLASS(code) == tcc_statement)
    return true;
  for (int index = 0; index < TREE_OPERAND_LENGTH(node); ++index) {
    if (may_assign(TREE_OPERAND(node, index), false, budget - 1)) return true;
  }
  return false;
}

/// Whether GCC folds the call without evaluating its arguments. C has done so before the hook, and C++ has
/// not.
bool only_inspects_arguments(tree call) {
  tree address = CALL_EXPR_FN(call);
  tree function =
      address != NULL_TREE && TREE_CODE(address) == ADDR_EXPR ? TREE_OPERAND(address, 0) : NULL_TREE;
  if (function == NULL_TREE || TREE_CODE(function) != FUNCTION_DECL ||
      !fndecl_built_in_p(function, BUILT_IN_NORMAL))
    return false;
  const built_in_function code = DECL_FUNCTION_CODE(function);
  return code == BUILT_IN_CONSTANT_P || code == BUILT_IN_CLASSIFY_TYPE ||
         code == BUILT_IN_OBJECT_SIZE OPTREE_SINCE_12(|| code == BUILT_IN_DYNAMIC_OBJECT_SIZE);
}

/// The flag has other meanings on the calls of other functions.
bool is_from_new_or_delete(tree call) {
  tree function = CALL_FROM_NEW_OR_DELETE_P(call) ? get_callee_fndecl(call) : NULL_TREE;
  return function != NULL_TREE && DECL_NAME(function) != NULL_TREE &&
         IDENTIFIER_NEWDEL_OP_P(DECL_NAME(function));
}

}  // namespace

bool is_read_late(tree node) {
  node = without_wrappers(node);
  return (VAR_P(node) || TREE_CODE(node) == PARM_DECL) && !is_global_var(node) && !TREE_ADDRESSABLE(node) &&
         !TREE_THIS_VOLATILE(node) && !DECL_HAS_VALUE_EXPR_P(node) && is_scalar(TREE_TYPE(node)) &&
         !(VAR_P(node) && DECL_HARD_REGISTER(node));
}

void Converter::operands(std::span<const tree> nodes, std::span<Value> values, bool last_first) {
  const auto nth = [&](std::size_t turn) { return last_first ? nodes.size() - 1 - turn : turn; };
  std::size_t last_assignment = 0;
  const bool has_effects =
      std::any_of(nodes.begin(), nodes.end(), [](tree node) { return TREE_SIDE_EFFECTS(node); });
  bool has_late_read = false;
  for (std::size_t turn = 0; turn < nodes.size(); ++turn) {
    tree node = nodes[nth(turn)];
    if (has_late_read && may_assign(node, current_->has_nested_functions)) last_assignment = turn;
    has_late_read = has_late_read || (has_effects && is_read_late(node));
  }
  for (std::size_t turn = 0; turn < nodes.size(); ++turn) {
    if (turn >= last_assignment || !is_read_late(nodes[nth(turn)]))
      values[nth(turn)] = value(nodes[nth(turn)]);
  }
  for (std::size_t turn = 0; turn < last_assignment; ++turn) {
    if (is_read_late(nodes[nth(turn)])) values[nth(turn)] = value(nodes[nth(turn)]);
  }
}

/// Any operator that takes one to three values.
Value Converter::arithmetic(tree node) {
  const std::size_t count = TREE_OPERAND_LENGTH(node);
  std::array<tree, 3> nodes{};
  std::array<Value, 3> values;
  for (std::size_t index = 0; index < count; ++index) nodes[index] = TREE_OPERAND(node, index);
  operands(std::span(nodes).first(count), values, false);
  return emit(kind_of(node), TREE_TYPE(node), std::span(values).first(count)).result();
}

Value Converter::conversion(tree node, Want want) {
  tree operand = TREE_OPERAND(node, 0);
  // C++ wraps each expression statement in a conversion to void, which C does not.
  const bool is_statement_wrapper =
      unit_.is_cxx && !keeps_everything_ && TREE_CODE(node) == CONVERT_EXPR && is_void(node) &&
      (!EXPR_HAS_LOCATION(node) || EXPR_LOCATION(node) == EXPR_LOCATION(operand));
  if (is_statement_wrapper) return statement(operand), Value();
  if (operand == void_node && !is_void(node))
    return emit(kind_of(node), TREE_TYPE(node),
                {emit_unlocated(Kind::void_cst, types_.of(TREE_TYPE(node))).result()})
        .result();
  if (is_void(operand)) {
    const Op op = emit(kind_of(node), TREE_TYPE(node));
    inside(op, [&] { statement(operand); });
    return op.result();
  }
  // A statement that names a volatile record reads it, and a place without the qualifier would hide that.
  const bool is_discarded_read = want == Want::nothing && TYPE_VOLATILE(TREE_TYPE(operand));
  const bool keeps_place = !is_void(node) && !is_discarded_read &&
                           (want == Want::place || AGGREGATE_TYPE_P(TREE_TYPE(node))) &&
                           TYPE_MODE_RAW(TREE_TYPE(node)) == TYPE_MODE_RAW(TREE_TYPE(operand));
  const Value converted = convert(operand, keeps_place && want == Want::place ? want : Want::value);
  if (!converted) return emit(kind_of(node), TREE_TYPE(node)).result();
  return emit(kind_of(node), TREE_TYPE(node), {converted}, {}, keeps_place && converted.is_place()).result();
}

Value Converter::conditional(tree node, Want want) {
  const Op op = emit(Kind::cond_expr, TREE_TYPE(node), {value(TREE_OPERAND(node, 0))});
  for (const int index : {1, 2}) {
    tree arm = TREE_OPERAND(node, index);
    const Op last = role(op, index == 1 ? Kind::then : Kind::else_, arm, want).last_child();
    // In C++, GCC converts an arm that is a bit-field only after the hook.
    if (last.is(Kind::yield) && !last.operand(0).is_place() && INTEGRAL_TYPE_P(TREE_TYPE(arm)) &&
        TYPE_SIZE(TREE_TYPE(arm)) != TYPE_SIZE(TREE_TYPE(node)) && unit_.is_cxx && !keeps_everything_) {
      editor_.set_operand(
          last, 0,
          editor_.create(Position::before(last), {Kind::nop_expr, op.type().id()}, {last.operand(0)})
              .result());
    }
  }
  return settle(op, want);
}

Value Converter::comma(tree node, Want want) {
  const Op op = emit(Kind::compound_expr, TREE_TYPE(node));
  inside(op, [&] { statement(TREE_OPERAND(node, 0)); });
  fill(op, TREE_OPERAND(node, 1), want, op);
  return settle(op, want);
}

Value Converter::short_circuit(tree node) {
  const Op op = emit(kind_of(node), is_void(node) ? boolean_type_node : TREE_TYPE(node),
                     {value(TREE_OPERAND(node, 0))});
  fill(op, TREE_OPERAND(node, 1), Want::value, op);
  return op.result();
}

/// A direct call names the function's register, without the address that GCC takes of it.
Value Converter::callee(tree node) {
  tree address = tree_strip_any_location_wrapper(node);
  tree function =
      TREE_CODE(address) == ADDR_EXPR ? tree_strip_any_location_wrapper(TREE_OPERAND(address, 0)) : address;
  return TREE_CODE(function) == FUNCTION_DECL ? variable(function) : value(node);
}

void Converter::arguments(tree call, std::span<const tree> nodes, std::span<Value> values) {
  std::size_t ordered = 0;
  tree function = TREE_OPERAND(call, 1);
  if (unit_.is_cxx && function != NULL_TREE) {
    if (CALL_EXPR_REVERSE_ARGS(call)) {
      for (std::size_t index = nodes.size(); index-- > 0;) values[index] = value(nodes[index]);
      return;
    }
    tree type = POINTER_TYPE_P(TREE_TYPE(function)) ? TREE_TYPE(TREE_TYPE(function)) : TREE_TYPE(function);
    const bool object_first =
        flag_strong_eval_order != 0 && !CALL_EXPR_OPERATOR_SYNTAX(call) && TREE_CODE(type) == METHOD_TYPE;
    ordered = CALL_EXPR_ORDERED_ARGS(call) ? nodes.size()
                                           : std::min<std::size_t>(object_first ? 1 : 0, nodes.size());
  }
  for (std::size_t index = 0; index < ordered; ++index) values[index] = value(nodes[index]);
  operands(nodes.subspan(ordered), values.subspan(ordered), function != NULL_TREE && arguments_reversed());
}

Value Converter::call(tree node) {
  tree function = CALL_EXPR_FN(node);
  const std::span<const tree> nodes(CALL_EXPR_ARGP(node), call_expr_nargs(node));
  const std::size_t first_argument = function != NULL_TREE ? 1 : 0;
  std::vector<Value> values(first_argument + nodes.size());
  if (function != NULL_TREE) values[0] = callee(function);
  eliding(unit_.is_cxx && only_inspects_arguments(node),
          [&] { arguments(node, nodes, std::span(values).subspan(first_argument)); });
  if (CALL_EXPR_STATIC_CHAIN(node) != NULL_TREE) values.push_back(value(CALL_EXPR_STATIC_CHAIN(node)));
  // An internal function may take a void operand, which has no value.
  std::erase(values, Value());
  AttributeBuilder list(editor_);
  if (function == NULL_TREE) list.text(Key::internal, internal_fn_name(CALL_EXPR_IFN(node)));
  list.flag(Key::static_chain, CALL_EXPR_STATIC_CHAIN(node) != NULL_TREE)
      .flag(Key::va_arg_pack, CALL_EXPR_VA_ARG_PACK(node))
      .flag(Key::return_slot, keeps_everything_ && CALL_EXPR_RETURN_SLOT_OPT(node))
      .flag(Key::tail_call, keeps_everything_ && CALL_EXPR_TAILCALL(node))
      .flag(Key::must_tail, CALL_EXPR_MUST_TAIL_CALL(node))
      .flag(Key::new_or_delete, unit_.is_cxx && is_from_new_or_delete(node));
  // The marker around the call of `omp dispatch` passes its value on, but has the function's type.
  tree type =
      function == NULL_TREE && FUNC_OR_METHOD_TYPE_P(TREE_TYPE(node)) ? TREE_TYPE(nodes[0]) : TREE_TYPE(node);
  return emit(Kind::call_expr, type, values, list.finish()).result();
}

}  // namespace optree::plugin
