// Operators. GENERIC computes in the type of the result, where C would first widen to `int`.
#include <algorithm>

#include "emit_c/function_writer.h"
#include "emit_c/literals.h"

namespace optree::emit {
namespace {

/// Whether the result lies in the operands' range, so that it needs no cutting to size.
bool stays_in_range(Op op) {
  return op.is(Kind::bit_and_expr) || op.is(Kind::bit_ior_expr) || op.is(Kind::bit_xor_expr) ||
         op.is(Kind::rshift_expr) || op.is(Kind::trunc_mod_expr);
}

/// GCC turns `x - 1` into `x + -1`. This gives the 1 back, or 0 for any other addend.
std::int64_t negated_addend(std::optional<std::int64_t> addend, Type type) {
  if (!addend || !type.is_integral() || type.precision() < 8 || type.precision() > 64) return 0;
  const std::uint64_t mask = UINT64_MAX >> (64 - type.precision());
  const std::uint64_t negated = -static_cast<std::uint64_t>(*addend) & mask;
  return negated <= std::min<std::uint64_t>(mask / 4, 0xffff) ? static_cast<std::int64_t>(negated) : 0;
}

bool is_vector(Type type) { return type.is(TypeKind::vector_type); }

/// Whether each element of a vector constant is `number`.
bool is_filled_with(Value vector, std::int64_t number) {
  const Op op = vector.producer();
  if (!op.is(Kind::vector_cst)) return false;
  for (const Value element : op.operands()) {
    if (small_constant(element) != number) return false;
  }
  return true;
}

}  // namespace

std::string_view symbol_of(Kind kind) {
  switch (kind) {
    case Kind::plus_expr: return "+";
    case Kind::minus_expr:
    case Kind::negate_expr: return "-";
    case Kind::mult_expr: return "*";
    case Kind::trunc_div_expr:
    case Kind::exact_div_expr:
    case Kind::rdiv_expr: return "/";
    case Kind::trunc_mod_expr: return "%";
    case Kind::lshift_expr: return "<<";
    case Kind::rshift_expr: return ">>";
    case Kind::bit_ior_expr: return "|";
    case Kind::bit_xor_expr: return "^";
    case Kind::bit_and_expr: return "&";
    case Kind::bit_not_expr:
    case Kind::conj_expr: return "~";
    case Kind::lt_expr: return "<";
    case Kind::le_expr: return "<=";
    case Kind::gt_expr: return ">";
    case Kind::ge_expr: return ">=";
    case Kind::eq_expr: return "==";
    case Kind::ne_expr: return "!=";
    default: return {};
  }
}

Expression FunctionWriter::operation(Op op) {
  const Value first = op.operand(0);
  if (const std::string_view symbol = symbol_of(op.kind()); !symbol.empty())
    return info(op.kind()).rule == Rule::comparison ? comparison(op, symbol) : arithmetic(op, symbol);
  if (info(op.kind()).rule == Rule::comparison) return unordered(op);
  if (info(op.kind()).rule == Rule::conversion) return conversion(op);
  if (info(op.kind()).rule == Rule::logic) return logic(op);
  if (info(op.kind()).effect == Effect::traps) return rounded_division(op);
  switch (op.kind()) {
    case Kind::load: return load(op);
    case Kind::addr_expr: return address_of(op);
    case Kind::float_expr:
    case Kind::fix_trunc_expr:
    case Kind::unary_plus_expr: return conversion(op);
    case Kind::annotate_expr: return take(first);
    case Kind::complex_expr: return complex(op);
    case Kind::va_arg_expr: return next_argument(op, types_.declare_plain(op.type()));
    case Kind::pointer_plus_expr: return displaced(take(first), op.type(), op.operand(1));
    case Kind::pointer_diff_expr: return distance(op);
    case Kind::min_expr:
    case Kind::max_expr: {
      if (is_vector(op.type())) refuse("its operands are vectors");
      const Code left = pinned(first).code;
      const Code right = pinned(op.operand(1)).code;
      return computed(ternary(binary(left, op.is(Kind::min_expr) ? "<" : ">", right), left, right),
                      op.type());
    }
    case Kind::abs_expr:
    case Kind::absu_expr: return absolute(op);
    case Kind::lrotate_expr:
    case Kind::rrotate_expr: return rotation(op);
    case Kind::vec_cond_expr:
    case Kind::vec_perm_expr: return vector_operation(op);
    default: refuse("C has nothing like it");
  }
}

/// The result of an operator whose operands have this type.
Expression FunctionWriter::computed(Code code, Type type) {
  return {std::move(code), is_narrow(type) ? types_.identity("int") : types_.identity(type)};
}

Expression FunctionWriter::arithmetic(Op op, std::string_view symbol) {
  const Type type = op.type();
  // GCC masks the bits of a pointer without converting it.
  const std::string_view forced = type.is_pointer() ? types_.integer_name(type)
                                  : is_narrow(type) && !type.is_signed() && type.precision() > 8 &&
                                          (symbol == "*" || symbol == "<<" || type.precision() == 31)
                                      ? "unsigned"
                                      : "";
  const auto side = [&](Value value, bool is_left) {
    Expression taken =
        is_left || info(op.kind()).rule != Rule::shift ? fitted(take(value), type) : operand(value);
    return !forced.empty() && (is_left || type.is_pointer()) ? Expression{cast_to(forced, taken.code)}
                                                             : taken;
  };
  const Expression left = side(op.operand(0), true);
  const auto constant = op.operand(1) ? small_constant(op.operand(1)) : std::nullopt;
  if (op.is(Kind::exact_div_expr) && op.operand(0).producer().is(Kind::pointer_diff_expr) && left.count &&
      constant == left.factor)
    return cast({left.count, types_.identity(types_.integer_name(type.precision(), true))}, type);
  Expression right = op.operand(1) ? side(op.operand(1), false) : Expression();
  if (const std::int64_t subtracted = op.is(Kind::plus_expr) ? negated_addend(constant, type) : 0) {
    symbol = "-";
    right = integer(std::to_string(subtracted), type);
  }
  Expression result =
      computed(right.code ? binary(left.code, symbol, right.code) : prefix(symbol, left.code), type);
  if (!forced.empty()) result.type = Identity::unknown;
  // C would go on in `int` or `float`.
  const Type part = type.is(TypeKind::complex_type) ? type.element() : type;
  if (!type.is_integral() && !is_vector(type) && part.size() < 32) return cast({result.code}, type);
  if (!type.is_integral()) return cast(std::move(result), type);
  if (stays_in_range(op) && forced.empty()) {
    result.is_truth = left.is_truth && right.is_truth;
    return result;
  }
  const auto factor = op.is(Kind::negate_expr) ? -1 : op.is(Kind::mult_expr) ? constant : std::nullopt;
  if (factor && types_.is_pointer_sized(type) &&
      !__builtin_mul_overflow(*factor, left.count ? left.factor : 1, &result.factor))
    result.count = left.count ? left.count : left.code;
  return is_narrow(type) || is_odd(type) ? wrapped(std::move(result), type) : result;
}

// (p - q) / 4 on two `int *`   becomes   p - q
Expression FunctionWriter::distance(Op op) {
  const Type pointer = op.operand(0).type();
  const Expression left = take(op.operand(0));
  const Expression right = take(op.operand(1));
  const Identity signed_size = types_.identity(types_.integer_name(pointer.size().value_or(64), true));
  const bool are_alike =
      pointer.is_pointer() && left.type == types_.identity(pointer) && right.type == left.type;
  const std::int64_t unit = are_alike ? pointer.pointee().size().value_or(0) / 8 : 0;
  const Code elements = binary(left.code, "-", right.code);
  if (unit == 1) return cast({elements, signed_size}, op.type());
  Expression bytes = cast(
      {binary(cast_to("char *", left.code), "-", cast_to("char *", right.code)), signed_size}, op.type());
  if (unit != 0 && only_user(op.result()).is(Kind::exact_div_expr)) {
    bytes.count = elements;
    bytes.factor = unit;
  }
  return bytes;
}

Expression FunctionWriter::comparison(Op op, std::string_view symbol) {
  const Type type = op.operand(0).type();
  const Code left = operand(op.operand(0)).code;
  const bool is_null =
      type.is_pointer() && small_constant(op.operand(1)) == 0 && (symbol == "==" || symbol == "!=");
  Code code = binary(left, symbol, is_null ? Code{"0"} : fitted(take(op.operand(1)), type).code);
  return is_vector(op.type()) ? Expression{std::move(code)} : truth(std::move(code));
}

Expression FunctionWriter::logic(Op op) {
  const auto side = [&](Value value) {
    const Expression taken = take(value);
    return taken.is_truth ? taken.code : binary(taken.code, "!=", {"0"});
  };
  if (is_vector(op.type())) refuse("its operands are vectors");
  if (op.is(Kind::truth_not_expr)) return truth(prefix("!", take(op.operand(0)).code));
  const Code left = side(op.operand(0));
  return truth(binary(left,
                      op.is(Kind::truth_and_expr)  ? "&"
                      : op.is(Kind::truth_or_expr) ? "|"
                                                   : "^",
                      side(op.operand(1))));
}

Expression FunctionWriter::unordered(Op op) {
  if (is_vector(op.type())) refuse("its operands are vectors");
  if (op.is(Kind::ltgt_expr)) {
    const Code left = pinned(op.operand(0)).code;
    const Code right = pinned(op.operand(1)).code;
    return truth(binary(binary(left, "<", right), "||", binary(left, ">", right)));
  }
  const std::string_view opposite = op.is(Kind::unlt_expr)   ? "greaterequal"
                                    : op.is(Kind::unle_expr) ? "greater"
                                    : op.is(Kind::ungt_expr) ? "lessequal"
                                    : op.is(Kind::unge_expr) ? "less"
                                    : op.is(Kind::uneq_expr) ? "lessgreater"
                                                             : "unordered";
  const std::string left = operand(op.operand(0)).code.item();
  const Code test =
      invoke("__builtin_is" + std::string(opposite), left + ", " + operand(op.operand(1)).code.item());
  return truth(op.is(Kind::unordered_expr) ? test : prefix("!", test));
}

Expression FunctionWriter::absolute(Op op) {
  const Type type = op.type();
  if (type.is(TypeKind::real_type))
    return typed(
        invoke("__builtin_fabs" + std::string(real_suffix(type)), operand(op.operand(0)).code.item()), type);
  if (!type.is_integral()) refuse("its operand is not a number");
  const Expression value = pinned(op.operand(0));
  const Code converted = fitted(value, type).code;
  return wrapped(computed(ternary(binary(value.code, "<", {"0"}), prefix("-", converted), converted), type),
                 type);
}

Expression FunctionWriter::rotation(Op op) {
  const Type type = op.type();
  if (!type.is_integral() || is_odd(type)) refuse("its operand is not a standard integer");
  const Code value = cast_to(is_bit_precise(type) ? types_.bit_precise_name(type.precision(), false)
                                                  : types_.integer_name(type.precision(), false),
                             pinned(op.operand(0)).code);
  const Code count = pinned(op.operand(1)).code;
  const auto constant = small_constant(op.operand(1));
  const Code width = {std::to_string(type.precision())};
  const Code rest = is_bit_precise(type) ? binary(binary(width, "-", count), "%", width)
                    : constant
                        ? Code{std::to_string(-static_cast<std::uint64_t>(*constant) % type.precision())}
                        : binary(prefix("-", count), "&", {std::to_string(type.precision() - 1)});
  const bool is_left = op.is(Kind::lrotate_expr);
  return cast(
      {binary(binary(value, "<<", is_left ? count : rest), "|", binary(value, ">>", is_left ? rest : count))},
      type);
}

// GCC only makes these of sizes, which are unsigned.
Expression FunctionWriter::rounded_division(Op op) {
  const Type type = op.type();
  const bool rounds_down = op.is(Kind::floor_div_expr) || op.is(Kind::floor_mod_expr);
  if (!type.is_integral() || type.is_signed() || (!rounds_down && !op.is(Kind::ceil_div_expr)))
    refuse("C has no such rounding");
  if (rounds_down) return arithmetic(op, op.is(Kind::floor_div_expr) ? "/" : "%");
  const Code left = pinned(op.operand(0)).code;
  const Code right = pinned(op.operand(1)).code;
  return computed(binary(binary(left, "/", right), "+", binary(binary(left, "%", right), "!=", {"0"})), type);
}

Expression FunctionWriter::vector_operation(Op op) {
  if (op.is(Kind::vec_perm_expr)) {
    std::string arguments;
    // Only what __builtin_shufflevector made has a mask or a result of another size than its operands.
    const Value mask = op.operand(2);
    const bool lists_indexes =
        mask.producer().is(Kind::vector_cst) &&
        (mask.type().size() != op.type().size() || op.operand(0).type().size() != op.type().size());
    for (const Value each : op.operands()) {
      if (!lists_indexes || each != mask) append_item(arguments, operand(each).code.item());
    }
    if (!lists_indexes) return typed(invoke("__builtin_shuffle", arguments), op.type());
    for (const Value index : mask.producer().operands()) append_item(arguments, take(index).code.item());
    return cast({invoke("__builtin_shufflevector", arguments)}, op.type());
  }
  // A comparison of vectors gives -1 or 0 in each element, which is how C writes this choice.
  const Op test = op.operand(0).producer();
  const bool is_comparison =
      test && info(test.kind()).rule == Rule::comparison && test.operand(0).type().size() == op.type().size();
  if (!is_comparison) refuse("its mask is not a comparison of vectors of its size");
  const Code mask = take(op.operand(0)).code;
  if (is_filled_with(op.operand(1), -1) && is_filled_with(op.operand(2), 0)) return cast({mask}, op.type());
  if (is_filled_with(op.operand(1), 0) && is_filled_with(op.operand(2), -1))
    return cast({prefix("~", mask)}, op.type());
  if (!op.type().element().is_integral()) refuse("it chooses between floating vectors");
  const Code held = schedule_.hold(op.type(), cast({mask}, op.type())).code;
  const Code chosen = binary(operand(op.operand(1)).code, "&", held);
  return typed(binary(chosen, "|", binary(operand(op.operand(2)).code, "&", prefix("~", held))), op.type());
}

}  // namespace optree::emit
