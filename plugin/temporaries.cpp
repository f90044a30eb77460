// What is evaluated once and used again: saved values, temporaries and the sizes of variable-size types.
#include "converter.h"

namespace optree::plugin {

// Later uses name the same result. Where they cannot see it, it is also kept in a place:
//   (x ?: y) ?: z   has   %1 = save_expr %0, kept   and later   load kept
Value Converter::saved(tree node) {
  if (const Once* earlier = current_->once.get(node)) {
    const Op op = earlier->op;
    // After a label, a jump might have bypassed it.
    const bool is_visible = is_open(op.parent()) && earlier->labels_before == current_->labels &&
                            earlier->function == current_->functions.back().op;
    if (!op.result() || is_visible) return op.result();
    if (op.operands().size() == 1) {
      const Value kept = temporary(earlier->function, op.type().id(), "save_expr");
      editor_.set_operands(op, std::array{op.operand(0), kept});
    }
    return op.operand(1);
  }
  tree operand = TREE_OPERAND(node, 0);
  const Value evaluated = is_void(operand) ? Value() : value(operand);
  const Op op = evaluated ? emit(Kind::save_expr, TREE_TYPE(node), {evaluated}) : emit(Kind::save_expr);
  if (is_void(operand)) fill(op, operand, Want::nothing, op);
  current_->once.put(node, {op, current_->labels, current_->functions.back().op});
  return op.result();
}

void Converter::cleanup(Op owner, tree node, std::string_view when, bool is_elided) {
  const bool was_eliding = std::exchange(current_->is_eliding, current_->is_eliding || is_elided);
  const std::uint32_t temporaries = current_->temporaries;
  inside(owner, [&] {
    const Op op =
        emit_unlocated(Kind::cleanup, {}, {},
                       attributes().text(Key::when, when).flag(Key::elided, current_->is_eliding).finish());
    inside(op, [&] { statement(node); });
  });
  current_->temporaries = temporaries;
  current_->is_eliding = was_eliding;
}

// f(Tag(1))   becomes   target_expr slot { init { aggr_init_expr @Tag, slot, ... } cleanup { call_expr @~Tag
// } }
Value Converter::target(tree node, Want want) {
  tree slot = TARGET_EXPR_SLOT(node);
  const Value place = current_->locals.get(slot) != nullptr || is_global_var(slot)
                          ? variable(slot)
                          : add_local(current_->functions.back().op, slot, "target_expr");
  if (current_->once.put(node, {})) return place;
  tree initializer = TARGET_EXPR_INITIAL(node);
  if (!here_.is_own && initializer != NULL_TREE && EXPR_HAS_LOCATION(initializer))
    locate(EXPR_LOCATION(initializer));
  const bool is_elided = unit_.is_cxx && want == Want::initializer && AGGREGATE_TYPE_P(TREE_TYPE(node));
  const ListId list = attributes()
                          .flag(Key::elided, is_elided)
                          .flag(Key::no_elide, unit_.is_cxx && TARGET_EXPR_NO_ELIDE(node))
                          .finish();
  const Op op =
      emit(Kind::target_expr, is_void(node) ? TREE_TYPE(slot) : TREE_TYPE(node), {place}, list, true);
  ++current_->temporaries;
  current_->objects.push_back({TREE_TYPE(slot), place});
  inside(op, [&] {
    inside(emit_unlocated(Kind::init), [&] {
      if (initializer == NULL_TREE || is_void(initializer)) return statement(initializer);
      yield(convert(initializer, Want::initializer));
    });
  });
  current_->objects.pop_back();
  if (TARGET_EXPR_CLEANUP(node) != NULL_TREE)
    cleanup(op, TARGET_EXPR_CLEANUP(node), CLEANUP_EH_ONLY(node) ? "exception" : "full-expression",
            is_elided);
  return is_void(node) ? Value() : op.result();
}

Value Converter::compound_literal(tree node) {
  tree decl = COMPOUND_LITERAL_EXPR_DECL(node);
  const Value place = variable(decl);
  const bool is_initialized_here =
      !place.is_global() && DECL_INITIAL(decl) != NULL_TREE && !current_->once.put(decl, {});
  if (!is_initialized_here)
    return emit(Kind::compound_literal_expr, TREE_TYPE(node), {place}, {}, true).result();
  return emit(Kind::compound_literal_expr, TREE_TYPE(node), {place, value(DECL_INITIAL(decl))}, {}, true)
      .result();
}

// C++ makes every full expression a cleanup point. Only one that has temporaries is kept, and since that
// shows only afterwards, its operations are then moved into it.
Value Converter::cleanup_point(tree node, Want want) {
  const std::uint32_t outer_temporaries = std::exchange(current_->temporaries, 0);
  tree operand = TREE_OPERAND(node, 0);
  Value result;
  if (keeps_everything_) {
    result = container(node, operand, want);
  } else {
    const Op before = last_emitted();
    const Op ahead = before.is(Kind::decl_expr) ? before.previous() : before;
    const std::size_t declared_operands = before.is(Kind::decl_expr) ? before.operands().size() : 0;
    tree type = wrapper_type(node, want);
    VOID_TYPE_P(type) ? statement(operand)
                      : void(result = convert(operand, want == Want::either ? Want::value : want));
    if (current_->temporaries > 0) {
      // The declaration before has moved to the end if it took in its initializer.
      const Op last_outside =
          declared_operands != 0 && before.operands().size() != declared_operands ? ahead : before;
      Op next = last_outside ? last_outside.next() : at_.parent.first_child();
      const Op op = emit(Kind::cleanup_point_expr, result ? type : NULL_TREE);
      while (next != op) editor_.move(std::exchange(next, next.next()), Position::end_of(op));
      inside(op, [&] { yield(result); });
      result = settle(op, want);
    }
  }
  current_->temporaries = outer_temporaries;
  return result;
}

Value Converter::protected_region(tree node, Want want) {
  const Op op = emit(kind_of(node), wrapper_type(node, want));
  role(op, Kind::do_, TREE_OPERAND(node, 0), want);
  cleanup(op, TREE_OPERAND(node, 1), TREE_CODE(node) == TRY_CATCH_EXPR ? "exception" : "scope", false);
  return settle(op, want);
}

/// Evaluates the saved parts of a size now, so that no later use in conditional code is the first.
void Converter::evaluate_pending(tree size) {
  if (size == NULL_TREE || !EXPR_P(size)) return;
  if (TREE_CODE(size) == SAVE_EXPR) {
    if (current_->once.get(size) == nullptr) value(size);
    return;
  }
  for (int index = 0; index < TREE_OPERAND_LENGTH(size); ++index)
    with_enough_stack([&] { evaluate_pending(TREE_OPERAND(size, index)); });
}

// Like the gimplifier, this does not follow pointers: the front end declares what they point to.
void Converter::evaluate_sizes(tree type) {
  type = TYPE_MAIN_VARIANT(type);
  const bool varies = has_variable_size(type) || variable_bound(type) != NULL_TREE;
  if (!varies || current_->once.put(type, {})) return;
  if (TREE_CODE(type) == ARRAY_TYPE) {
    evaluate_sizes(TREE_TYPE(type));
    if (tree bound = variable_bound(type))
      emit(Kind::array_bound, NULL_TREE, {value(bound)},
           attributes().id(Key::type, types_.of(type)).finish());
  }
  for (tree field : Chain{RECORD_OR_UNION_TYPE_P(type) ? TYPE_FIELDS(type) : NULL_TREE}) {
    if (TREE_CODE(field) != FIELD_DECL) continue;
    evaluate_pending(DECL_FIELD_OFFSET(field));
    evaluate_sizes(TREE_TYPE(field));
  }
  evaluate_pending(TYPE_SIZE_UNIT(type));
}

}  // namespace optree::plugin
