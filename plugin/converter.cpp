// The walk over a tree, and the making of operations.
#include "converter.h"

#include "gcc_attributes.h"
#include "numbers.h"

namespace optree::plugin {
namespace {

bool is_directive(Kind kind) {
  return name_of(kind).starts_with("omp_") || name_of(kind).starts_with("oacc_");
}

AttributeBuilder&& with_byte_order(AttributeBuilder&& list, tree access) {
  if (REF_REVERSE_STORAGE_ORDER(access)) list.text(Key::byte_order, BYTES_BIG_ENDIAN ? "little" : "big");
  return std::move(list);
}

}  // namespace

tree wrapper_type(tree node, Want want) {
  while (want != Want::nothing && node != NULL_TREE && is_void(node)) {
    switch (TREE_CODE(node)) {
      case STATEMENT_LIST: node = expr_last(node); break;
      case BIND_EXPR: node = BIND_EXPR_BODY(node); break;
      case CLEANUP_STMT:
      case CLEANUP_POINT_EXPR:
      case TRY_FINALLY_EXPR:
      case TRY_CATCH_EXPR: node = TREE_OPERAND(node, 0); break;
      default: return void_type_node;
    }
  }
  return node == NULL_TREE || is_void(node) ? void_type_node : TREE_TYPE(node);
}

tree without_wrappers(tree node) {
  const auto is_useless = [](tree conversion) {
    tree operand = TREE_OPERAND(conversion, 0);
    return !is_void(conversion) && !is_void(operand) &&
           useless_type_conversion_p(TREE_TYPE(conversion), TREE_TYPE(operand));
  };
  while (location_wrapper_p(node) || (CONVERT_EXPR_P(node) && is_useless(node))) node = TREE_OPERAND(node, 0);
  return node;
}

Converter::Converter(Unit& unit)
    : unit_(unit), editor_(unit.editor), types_(unit.types), keeps_everything_(unit.options.original_stage) {
  for (int index = 0; index < MAX_TREE_CODES; ++index) {
    const auto code = static_cast<tree_code>(index);
    const std::optional<Kind> kind = kinds_[index] = kind_named(get_tree_code_name(code));
    is_arithmetic_[index] = kind && TREE_CODE_LENGTH(code) > 0 && info(*kind).body == Body::none &&
                            info(*kind).result != Result::none &&
                            info(*kind).operands == std::string(TREE_CODE_LENGTH(code), 'v');
  }
}

void Converter::define_top_level_asm(tree text) {
  define(Position::end_of(unit_.module.root()), [&] {
    // From GCC 15 it may have operands, which are constants. They stand in a block of their own.
    if (TREE_CODE(text) != STRING_CST) return inside(emit(Kind::bind_expr), [&] { statement(text); });
    const ListId list = attributes().text(Key::text, string_text(text)).flag(Key::basic).finish();
    emit_unlocated(Kind::asm_expr, {}, {}, list);
  });
}

void Converter::locate(location_t location) {
  if (location == current_->relocation.from) location = current_->relocation.to;
  const Location expanded = unit_.locations.expand(location);
  if (!expanded) return;
  here_ = {editor_.add_location(expanded), {}, true};
  if (!expanded.has_range()) here_.without_range = here_.id;
}

Op Converter::emit(Kind kind, tree type, std::span<const Value> operands, ListId list, bool is_place) {
  // A range that is not the operation's own would mislead.
  if (!here_.is_own && here_.id && !here_.without_range) {
    const Location whole = unit_.module.location(here_.id);
    here_.without_range =
        editor_.add_location({.file = whole.file, .caret = whole.caret, .macro = whole.macro});
  }
  const bool has_result =
      type != NULL_TREE && (is_place || !VOID_TYPE_P(type)) && info(kind).result != Result::none;
  const Op op = editor_.create(
      at_,
      {kind, has_result ? types_.of(type) : TypeId(), list, here_.is_own ? here_.id : here_.without_range,
       is_place && has_result, here_.id && !here_.is_own},
      operands);
  if (current_->is_eliding && (info(kind).effect == Effect::calls || info(kind).effect == Effect::writes))
    add_attribute(op, Key::elided, 1);
  return op;
}

Op Converter::emit_unlocated(Kind kind, TypeId type, std::initializer_list<Value> operands, ListId list) {
  return editor_.create(at_, {kind, type, list}, operands);
}

void Converter::add_attribute(Op op, Key key, std::int64_t bits) {
  editor_.set_attributes(op, AttributeBuilder(editor_, op.attributes()).number(key, bits).finish());
}

Value Converter::convert(tree node, Want want) {
  return with_enough_stack([&] {
    const Here outer = here_;
    here_.is_own = false;
    for (; !keeps_everything_ && location_wrapper_p(node); node = TREE_OPERAND(node, 0)) {
      if (!here_.is_own) locate(EXPR_LOCATION(node));
    }
    if (EXPR_HAS_LOCATION(node)) locate(EXPR_LOCATION(node));
    Value result = dispatch(node, want);
    if (result && result.is_place() && want != Want::place && want != Want::either &&
        is_scalar(TREE_TYPE(node)))
      result = load(result, node);
    here_ = outer;
    return result;
  });
}

void Converter::statement(tree node) {
  if (node == NULL_TREE) return;
  const Op before = last_emitted();
  const Relocation outer = current_->relocation;
  if (current_->is_constructor) current_->relocation = default_initializer_location(node).value_or(outer);
  const Value result = convert(node, Want::nothing);
  current_->relocation = outer;
  // Later uses of a saved value would hide that it was a statement too.
  if (result && (last_emitted() == before || result.producer().is(Kind::save_expr)))
    emit_unlocated(Kind::nop_expr, {}, {result}, flag(Key::implicit, true));
}

void Converter::yield(Value value) {
  if (value) emit_unlocated(Kind::yield, {}, {value});
}

void Converter::fill(Op op, tree node, Want want, Op owner) {
  inside(op, [&] {
    if (!owner.result()) return statement(node);
    if (node != NULL_TREE)
      yield(convert(node, want == Want::either || want == Want::nothing ? Want::value : want));
  });
}

Op Converter::role(Op owner, Kind kind, tree node, Want want, ListId list) {
  Op op;
  inside(owner, [&] { fill(op = emit_unlocated(kind, {}, {}, list), node, want, owner); });
  return op;
}

Op Converter::yielding_role(Op owner, Kind kind, tree node, ListId list) {
  Op op;
  inside(owner, [&] {
    inside(op = emit_unlocated(kind, {}, {}, list), [&] {
      if (node != NULL_TREE) yield(value(node));
    });
  });
  return op;
}

Value Converter::settle(Op op, Want want) {
  if (want != Want::place || !op.result()) return op.result();
  std::vector<Op> yields;
  const auto collect = [&](Op body) {
    if (body.yielded()) yields.push_back(body.last_child());
  };
  info(op.kind()).body == Body::roles ? void(std::for_each(op.body().begin(), op.body().end(), collect))
                                      : collect(op);
  const bool all_places =
      std::all_of(yields.begin(), yields.end(), [](Op each) { return each.operand(0).is_place(); });
  editor_.set_place(op, all_places && !yields.empty());
  // One arm is a value, so the other must give a value too.
  for (const Op each : all_places ? std::span<Op>() : yields) {
    const Value place = each.operand(0);
    if (!place.is_place() || !op.type().stripped() || op.type().is_aggregate()) continue;
    editor_.set_operand(
        each, 0, editor_.create(Position::before(each), {Kind::load, place.type().id()}, {place}).result());
  }
  return op.result();
}

/// An operation whose body is all of `inner`.
Value Converter::container(tree node, tree inner, Want want, ListId list) {
  const Op op = emit(kind_of(node), wrapper_type(node, want), {}, list);
  fill(op, inner, want, op);
  return settle(op, want);
}

Value Converter::dispatch(tree node, Want want) {
  if (current_->is_default && BRACE_ENCLOSED_INITIALIZER_P(node)) return braced_list(node);
  if (current_->is_default && (TREE_TYPE(node) == unknown_type_node || TREE_CODE(node) == OVERLOAD))
    return overload_set(node);
  switch (TREE_CODE(node)) {
    case VAR_DECL:
    case PARM_DECL:
    case RESULT_DECL:
    case FUNCTION_DECL:
    case LABEL_DECL:
    case CONST_DECL: return declaration(node, want);

    case INTEGER_CST: return integer(node);
    case REAL_CST:
      return constant(
          Kind::real_cst, TREE_TYPE(node),
          attributes().text(Key::value, exact_real(node)).flag(Key::overflow, TREE_OVERFLOW(node)).finish());
    case FIXED_CST:
      return constant(Kind::fixed_cst, TREE_TYPE(node),
                      attributes().text(Key::value, fixed_bits(node)).finish());
    case COMPLEX_CST:
    case VECTOR_CST: return vector(node);
    case STRING_CST: return string(node);
    case VOID_CST: return emit_unlocated(Kind::void_cst).result();
    case CONSTRUCTOR: return constructor(node);

    case COMPONENT_REF: return component(node);
    case ARRAY_REF: return element(node);
    case BIT_FIELD_REF:
      return derive(node, {convert(TREE_OPERAND(node, 0), Want::either)},
                    with_byte_order(attributes(), node)
                        .number(Key::size, TREE_INT_CST_LOW(TREE_OPERAND(node, 1)))
                        .number(Key::offset, TREE_INT_CST_LOW(TREE_OPERAND(node, 2)))
                        .finish());
    case REALPART_EXPR:
    case IMAGPART_EXPR:
    case VIEW_CONVERT_EXPR:
      return derive(node, {convert(TREE_OPERAND(node, 0), want == Want::place ? want : Want::either)});
    case INDIRECT_REF:
      return emit(Kind::indirect_ref, TREE_TYPE(node), {value(TREE_OPERAND(node, 0))}, {}, true).result();
    case MEM_REF:
      return emit(Kind::mem_ref, TREE_TYPE(node),
                  {value(TREE_OPERAND(node, 0)), value(TREE_OPERAND(node, 1))},
                  with_byte_order(attributes(), node).finish(), true)
          .result();
    case ADDR_EXPR:
      return emit(Kind::addr_expr, TREE_TYPE(node), {convert(TREE_OPERAND(node, 0), Want::place)}).result();
    case MODIFY_EXPR:
    case INIT_EXPR: return store(node, want);
    case PREINCREMENT_EXPR:
    case PREDECREMENT_EXPR:
    case POSTINCREMENT_EXPR:
    case POSTDECREMENT_EXPR: return step(node, want);

    case NOP_EXPR:
    case CONVERT_EXPR:
    case NON_LVALUE_EXPR:
    case PAREN_EXPR: return conversion(node, want);
    case COND_EXPR: return conditional(node, want);
    case COMPOUND_EXPR: return comma(node, want);
    case TRUTH_ANDIF_EXPR:
    case TRUTH_ORIF_EXPR: return short_circuit(node);
    case CALL_EXPR: return is_assumption(node) ? (assumption(node), Value()) : call(node);
    case ANNOTATE_EXPR: return annotation(node);
    case C_MAYBE_CONST_EXPR:
      statement(C_MAYBE_CONST_EXPR_PRE(node));
      return convert(C_MAYBE_CONST_EXPR_EXPR(node), want);

    case SAVE_EXPR: return saved(node);
    case TARGET_EXPR: return target(node, want);
    case COMPOUND_LITERAL_EXPR: return compound_literal(node);
    case CLEANUP_POINT_EXPR: return cleanup_point(node, want);
    case TRY_FINALLY_EXPR:
    case TRY_CATCH_EXPR: return protected_region(node, want);

    case STATEMENT_LIST:
      return keeps_everything_ && want != Want::nothing ? enclosed_statements(node, want)
                                                        : statements(node, want);
    case BIND_EXPR: return bind(node, want);
    case DECL_EXPR: declare(DECL_EXPR_DECL(node)); return {};
    case TRANSACTION_EXPR:
      return container(node, TRANSACTION_EXPR_BODY(node), want,
                       attributes()
                           .flag(Key::outer, TRANSACTION_EXPR_OUTER(node))
                           .flag(Key::relaxed, TRANSACTION_EXPR_RELAXED(node))
                           .finish());
    default: break;
  }
  const std::optional<Kind> kind = kinds_[TREE_CODE(node)];
  if (is_arithmetic_[TREE_CODE(node)]) return arithmetic(node);
  if (control(node)) return {};
  if (Value result; cxx(node, want, result)) return result;
  return kind && is_directive(*kind) && EXPR_P(node) ? directive(node) : opaque(node);
}

}  // namespace optree::plugin
