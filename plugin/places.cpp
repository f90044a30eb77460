// Places, and the loads and stores on them.
#include "converter.h"

namespace optree::plugin {
namespace {

/// Whether finding the place runs code or reads memory, so that its turn in the order matters.
bool is_computed(tree place) {
  for (; handled_component_p(place); place = TREE_OPERAND(place, 0)) {
    if (TREE_CODE(place) == ARRAY_REF && !TREE_CONSTANT(TREE_OPERAND(place, 1))) return true;
  }
  return !DECL_P(place);
}

/// Whether a call can neither change nor notice the computing of a place or value.
bool is_out_of_reach(tree node, bool is_place, int budget = 16) {
  if (DECL_P(node)) return is_place || is_read_late(node);
  if (CONSTANT_CLASS_P(node)) return true;
  if (budget == 0 || TREE_SIDE_EFFECTS(node) || !EXPR_P(node) || (REFERENCE_CLASS_P(node) && !is_place))
    return false;
  for (int index = 0; index < TREE_OPERAND_LENGTH(node); ++index) {
    tree operand = TREE_OPERAND(node, index);
    const bool takes_place = (index == 0 && (handled_component_p(node) || TREE_CODE(node) == ADDR_EXPR)) ||
                             TREE_CODE(node) == COMPONENT_REF;
    if (operand != NULL_TREE && !is_out_of_reach(operand, takes_place, budget - 1)) return false;
  }
  return true;
}

/// Whether anything changes on the way to a place.
bool finding_has_effects(tree place) {
  for (; handled_component_p(place); place = TREE_OPERAND(place, 0)) {
    if (TREE_CODE(place) == ARRAY_REF && TREE_SIDE_EFFECTS(TREE_OPERAND(place, 1))) return true;
  }
  return !DECL_P(place) && TREE_SIDE_EFFECTS(INDIRECT_REF_P(place) ? TREE_OPERAND(place, 0) : place);
}

/// The right sides that the gimplifier builds directly in the destination, which it therefore finds first.
bool is_built_in_place(tree source) {
  if (TREE_CODE(source) == TARGET_EXPR && TARGET_EXPR_INITIAL(source) != NULL_TREE &&
      !is_void(TARGET_EXPR_INITIAL(source))) {
    source = TARGET_EXPR_INITIAL(source);
  }
  switch (TREE_CODE(source)) {
    case CONSTRUCTOR:
    case BIND_EXPR:
    case CLEANUP_POINT_EXPR:
    case STATEMENT_LIST: return true;
    case COND_EXPR: return AGGREGATE_TYPE_P(TREE_TYPE(source));
    case COMPOUND_LITERAL_EXPR:
      return !TREE_ADDRESSABLE(source) && !TREE_ADDRESSABLE(COMPOUND_LITERAL_EXPR_DECL(source));
    default: return false;
  }
}

/// As C++17 orders an assignment.
bool has_right_side_first(tree store) {
  tree source = TREE_OPERAND(store, 1);
  return TREE_CODE(store) != INIT_EXPR && flag_strong_eval_order > 1 &&
         finding_has_effects(TREE_OPERAND(store, 0)) &&
         (TREE_CODE(source) == CALL_EXPR || is_scalar(TREE_TYPE(source)));
}

bool is_comma_before_call(tree source) {
  tree tail = source;
  while (TREE_CODE(tail) == COMPOUND_EXPR) tail = TREE_OPERAND(tail, 1);
  return tail != source && TREE_CODE(tail) == CALL_EXPR && TREE_SIDE_EFFECTS(tail);
}

bool is_read_or_call(tree source) {
  return TREE_CODE(source) == CALL_EXPR || DECL_P(source) || REFERENCE_CLASS_P(source);
}

bool is_in_place_initializer(tree source) {
  return TREE_CODE(source) == AGGR_INIT_EXPR || TREE_CODE(source) == VEC_INIT_EXPR;
}

}  // namespace

Value Converter::load(Value place, tree node) {
  // The place already shows the range.
  if (!place.is_register() && here_.is_own && here_.id != here_.without_range) here_.is_own = false;
  const bool is_volatile = (DECL_P(node) || REFERENCE_CLASS_P(node)) && TREE_THIS_VOLATILE(node);
  return emit(Kind::load, TREE_TYPE(node), {place}, flag(Key::volatile_, is_volatile)).result();
}

/// A part of the first operand, which is a place if that is one.
Value Converter::derive(tree node, std::initializer_list<Value> operands, ListId list) {
  return emit(kind_of(node), TREE_TYPE(node), operands, list,
              *operands.begin() && operands.begin()->is_place())
      .result();
}

Value Converter::component(tree node) {
  tree field = TREE_OPERAND(node, 1);
  if (TREE_CODE(field) != FIELD_DECL) return opaque(node);
  const Value record = convert(TREE_OPERAND(node, 0), Want::either);
  // A closure's fields get their order and offsets only after the lambda's body.
  const bool is_laid_out = COMPLETE_TYPE_P(DECL_CONTEXT(field));
  ListId list = is_laid_out ? types_.member(field) : ListId();
  // An atomic update of a bit-field goes through a made-up field for all the bits around it.
  if (is_laid_out && !list) {
    list = attributes()
               .number(Key::size, TREE_INT_CST_LOW(DECL_SIZE(field)))
               .number(Key::offset, int_bit_position(field))
               .finish();
    return emit(Kind::bit_field_ref, TREE_TYPE(node), {record}, list, record.is_place()).result();
  }
  if (TYPE_MAIN_VARIANT(DECL_CONTEXT(field)) != TYPE_MAIN_VARIANT(TREE_TYPE(TREE_OPERAND(node, 0)))) {
    list = AttributeBuilder(editor_, unit_.module.attributes(list))
               .id(Key::type, types_.of(DECL_CONTEXT(field)))
               .finish();
  }
  if (!is_laid_out) {
    const Value part = derive(node, {record}, list);
    types_.add_member_later(part.producer(), field);
    return part;
  }
  tree offset = DECL_FIELD_OFFSET(field);
  if (offset == NULL_TREE || TREE_CODE(offset) == INTEGER_CST) return derive(node, {record}, list);
  // GCC splits an offset into bytes, which vary, and bits, which do not.
  Value bytes = value(offset);
  if (const unsigned HOST_WIDE_INT rest = tree_to_uhwi(DECL_FIELD_BIT_OFFSET(field)) / BITS_PER_UNIT;
      rest != 0) {
    const Value addend =
        constant(Kind::integer_cst, sizetype, attributes().text(Key::value, std::to_string(rest)).finish());
    bytes = emit(Kind::plus_expr, sizetype, {bytes, addend}).result();
  }
  return derive(node, {record, bytes}, list);
}

Value Converter::element(tree node) {
  const Value array = convert(TREE_OPERAND(node, 0), Want::either);
  tree element_type = TREE_TYPE(TREE_TYPE(TREE_OPERAND(node, 0)));
  const Value stride = has_variable_size(element_type) ? value(TYPE_SIZE_UNIT(element_type)) : Value();
  const Value index = value(TREE_OPERAND(node, 1));
  return stride ? derive(node, {array, index, stride}) : derive(node, {array, index});
}

// The gimplifier evaluates the right side up to its last step, then the left side, then that step:
//   a[i] = f(x)       becomes   load x; load i; array_ref; call_expr; modify_expr
//   a[i] = f(x) + 1   becomes   load x; call_expr; 1; plus_expr; load i; array_ref; modify_expr
Value Converter::store_operands(tree node, tree source, Value& place) {
  tree destination = TREE_OPERAND(node, 0);
  const bool is_init = TREE_CODE(node) == INIT_EXPR;
  const bool may_elide =
      is_init || (TREE_CODE(source) == TARGET_EXPR && !TARGET_EXPR_NO_ELIDE(source) &&
                  TARGET_EXPR_INITIAL(source) != NULL_TREE && !is_void(TARGET_EXPR_INITIAL(source)));
  const Want want = may_elide ? Want::initializer : Want::value;
  const bool right_side_first = unit_.is_cxx && has_right_side_first(node);
  if (!right_side_first &&
      (is_built_in_place(source) || (unit_.is_cxx && is_init && AGGREGATE_TYPE_P(TREE_TYPE(destination))))) {
    place = convert(destination, Want::place);
    current_->objects.push_back({TREE_TYPE(destination), place});
    if (is_in_place_initializer(source) && !keeps_everything_) current_->direct_initializer = source;
    const Value stored = convert(source, want);
    current_->objects.pop_back();
    return stored;
  }
  const bool is_ordered = !right_side_first && is_computed(destination);
  const Value stored = convert(source, want);
  Op last_step = is_ordered && stored && is_read_or_call(without_wrappers(source)) ? stored.producer() : Op();
  while (last_step.is(Kind::nop_expr) || last_step.is(Kind::convert_expr))
    last_step = last_step.operand(0).producer();
  const bool waits =
      last_step.is(Kind::call_expr) || (last_step.is(Kind::load) && TREE_SIDE_EFFECTS(destination));
  const Position outer = waits ? std::exchange(at_, Position::before(last_step)) : at_;
  place = convert(destination, Want::place);
  at_ = outer;
  return stored;
}

// The left side is found between the parts of a comma, so the store moves into it:
//   a[i] = (g(), f())   becomes   (g(), a[i] = f())
Value Converter::store(tree node, Want want) {
  if (current_->named_result != NULL_TREE && !current_->is_eliding && is_returned_copy(node)) {
    Value result;
    eliding(true, [&] { result = store(node, want); });
    return result;
  }
  tree destination = TREE_OPERAND(node, 0);
  tree source = TREE_OPERAND(node, 1);
  const bool is_initialized_in_place =
      TREE_CODE(node) == INIT_EXPR && AGGREGATE_TYPE_P(TREE_TYPE(destination));
  if (keeps_everything_ || !is_comma_before_call(source) || is_void(source) || !is_computed(destination) ||
      (unit_.is_cxx && (is_initialized_in_place || has_right_side_first(node))) ||
      (!current_->has_nested_functions && is_out_of_reach(destination, true)))
    return store_of(node, source, want);
  const Op op = emit(Kind::compound_expr, TREE_TYPE(node));
  inside(op, [&] {
    for (; TREE_CODE(source) == COMPOUND_EXPR; source = TREE_OPERAND(source, 1))
      statement(TREE_OPERAND(source, 0));
    const Value stored = store_of(node, source, want);
    if (op.result()) yield(stored);
  });
  return settle(op, want);
}

Value Converter::store_of(tree node, tree source, Want want) {
  tree destination = TREE_OPERAND(node, 0);
  const Kind kind = is_void(TREE_OPERAND(node, 1)) ? Kind::init_expr : kind_of(node);
  const bool gives_place = !is_void(node) && (want == Want::place || AGGREGATE_TYPE_P(TREE_TYPE(node)));
  const ListId list = flag(Key::volatile_, (DECL_P(destination) || REFERENCE_CLASS_P(destination)) &&
                                               TREE_THIS_VOLATILE(destination));
  if (is_void(TREE_OPERAND(node, 1))) {
    const Op op = emit(kind, TREE_TYPE(node), {convert(destination, Want::place)}, list, gives_place);
    current_->objects.push_back({TREE_TYPE(destination), op.operand(0)});
    if (is_in_place_initializer(TREE_OPERAND(node, 1)) && !keeps_everything_)
      current_->direct_initializer = TREE_OPERAND(node, 1);
    inside(op, [&] { statement(TREE_OPERAND(node, 1)); });
    current_->objects.pop_back();
    return op.result();
  }
  const Op before = last_emitted();
  Value place;
  const Value stored = store_operands(node, source, place);
  if (!stored) return emit(Kind::init_expr, TREE_TYPE(node), {place}, list, gives_place).result();
  // In f().a[0] = 1, what is assigned is part of a temporary that nothing reads again.
  if (!place.is_place()) place = temporary(current_->functions.back().op, place.type().id(), "target_expr");
  // C++ declares a variable and then initializes it. C does both in one statement, and so does the export.
  const bool follows_declaration = kind == Kind::init_expr && want == Want::nothing && !keeps_everything_ &&
                                   before.is(Kind::decl_expr) && before.operands().size() == 1 &&
                                   before.operand(0) == place && place.has_one_use() &&
                                   !before.first_child() && is_scalar(TREE_TYPE(destination));
  if (follows_declaration) {
    editor_.set_operands(before, std::array{place, stored});
    editor_.move(before, at_);
    return {};
  }
  return emit(kind, TREE_TYPE(node), {place, stored}, list, gives_place).result();
}

Value Converter::step(tree node, Want want) {
  tree destination = TREE_OPERAND(node, 0);
  const Value place = convert(destination, Want::place);
  const Value amount = value(TREE_OPERAND(node, 1));
  const bool is_prefix = TREE_CODE(node) == PREINCREMENT_EXPR || TREE_CODE(node) == PREDECREMENT_EXPR;
  const ListId list = flag(Key::volatile_, TYPE_VOLATILE(TREE_TYPE(destination)));
  return emit(kind_of(node), TREE_TYPE(node), {place, amount}, list, is_prefix && want == Want::place)
      .result();
}

}  // namespace optree::plugin
