// OpenMP and OpenACC constructs.
#include "converter.h"

namespace optree::plugin {
namespace {

bool is_combined(tree node) {
  switch (TREE_CODE(node)) {
    case OMP_PARALLEL: return OMP_PARALLEL_COMBINED(node);
    case OMP_TEAMS: return OMP_TEAMS_COMBINED(node);
    case OMP_TARGET:
      return OMP_TARGET_COMBINED(node);
      OPTREE_SINCE_12(case OMP_MASTER : return OMP_MASTER_COMBINED(node);)
      OPTREE_SINCE_12(case OMP_MASKED : return OMP_MASKED_COMBINED(node);)
    default: return false;
  }
}

}  // namespace

// In a nest that is not rectangular, GCC keeps a bound `outer * factor + offset` as those three trees.
void Converter::loop_header(tree header) {
  tree bound = header != NULL_TREE && TREE_OPERAND_LENGTH(header) == 2 ? TREE_OPERAND(header, 1) : NULL_TREE;
  if (bound == NULL_TREE || TREE_CODE(bound) != TREE_VEC) return statement(header);
  tree type = TREE_TYPE(TREE_OPERAND(header, 0));
  const bool is_store = TREE_CODE(header) == MODIFY_EXPR;
  const Value variable = convert(TREE_OPERAND(header, 0), is_store ? Want::place : Want::value);
  Value limit = value(TREE_VEC_ELT(bound, 0));
  if (POINTER_TYPE_P(type)) {
    const Value bytes = emit(Kind::nop_expr, sizetype, {value(TREE_VEC_ELT(bound, 2))}).result();
    limit = emit(Kind::pointer_plus_expr, type, {limit, bytes}).result();
  } else {
    limit = emit(Kind::mult_expr, type, {limit, value(TREE_VEC_ELT(bound, 1))}).result();
    limit = emit(Kind::plus_expr, type, {limit, value(TREE_VEC_ELT(bound, 2))}).result();
  }
  emit(kind_of(header), TREE_TYPE(header), {variable, limit});
}

void Converter::directive_loop(Op op, tree node) {
  clauses(op, OMP_FOR_CLAUSES(node));
  role(op, Kind::pre, OMP_FOR_PRE_BODY(node), Want::nothing);
  for (const auto& part : {std::pair{Kind::init, OMP_FOR_INIT(node)},
                           {Kind::cond, OMP_FOR_COND(node)},
                           {Kind::step, OMP_FOR_INCR(node)}}) {
    inside(op, [&] {
      inside(emit_unlocated(part.first), [&] {
        for (tree header : items_of(part.second)) loop_header(header);
      });
    });
  }
  const Value outer_continue = std::exchange(current_->continue_label, {});
  role(op, Kind::do_, OMP_FOR_BODY(node), Want::nothing);
  current_->continue_label = outer_continue;
}

// #pragma omp atomic   x += e;   becomes   omp_atomic &x { load *&x; e; plus_expr; yield }
Value Converter::atomic(tree node) {
  static constexpr std::array<std::string_view, 6> orders = {"",        "relaxed", "acquire",
                                                             "release", "acq_rel", "seq_cst"};
  const unsigned both = OMP_ATOMIC_MEMORY_ORDER(node);
  AttributeBuilder list(editor_);
  for (const auto& [key, order] : {std::pair{Key::order, both % 8}, {Key::fail_order, both / 8}}) {
    if (order > 0 && order < orders.size()) list.text(key, orders[order]);
  }
  const Value address = value(TREE_OPERAND(node, 0));
  const Op op =
      emit(kind_of(node), TREE_TYPE(node), {address}, list.flag(Key::weak, is_weak_atomic(node)).finish());
  if (TREE_CODE(node) != OMP_ATOMIC_READ) inside(op, [&] { yield(value(TREE_OPERAND(node, 1))); });
  return op.result();
}

Value Converter::directive(tree node) {
  const Kind kind = kind_of(node);
  const std::string_view roles = info(kind).roles;
  if (name_of(kind).starts_with("omp_atomic")) return atomic(node);
  if (roles.empty()) return container(node, TREE_OPERAND(node, 0), Want::nothing);
  if (roles == "clauses") {
    clauses(emit(kind), TREE_OPERAND(node, 0));
  } else if (roles != "clauses do") {
    directive_loop(emit(kind, NULL_TREE, {}, flag(Key::combined, OMP_FOR_INIT(node) == NULL_TREE)), node);
  } else {
    AttributeBuilder list(editor_);
    if (kind == Kind::omp_critical && OMP_CRITICAL_NAME(node) != NULL_TREE)
      list.text(Key::name, text_of(OMP_CRITICAL_NAME(node)));
    tree body = TREE_OPERAND(node, 0);
    list.flag(Key::combined, is_combined(node))
        .flag(Key::standalone, body == NULL_TREE && (kind == Kind::omp_task || kind == Kind::omp_ordered));
    const Op op = emit(kind, NULL_TREE, {}, list.finish());
    clauses(op, TREE_OPERAND_LENGTH(node) > 1 ? TREE_OPERAND(node, 1) : NULL_TREE);
    role(op, Kind::do_, body, Want::nothing);
  }
  return {};
}

}  // namespace optree::plugin
