#include "passes/integer.h"

#include <fmt/format.h>

#include <algorithm>

#include "code/wide.h"
#include "optree/views.h"
#include "passes/semantics.h"

namespace optree::passes {
namespace {

constexpr unsigned widest = 128;

/// Sum, difference or product. `exact` gives the low 128 bits, and says whether that lost any.
template <typename Exact>
std::optional<Integer> ring(Integer left, Integer right, bool wraps, Exact exact) {
  SignedBits result = 0;
  const bool overflows =
      exact(static_cast<SignedBits>(left.bits()), static_cast<SignedBits>(right.bits()), &result);
  const Integer wrapped(result, left.width());
  const bool is_defined =
      wraps || !left.width().is_signed || (!overflows && wrapped.bits() == static_cast<Bits>(result));
  return is_defined ? std::optional(wrapped) : std::nullopt;
}

std::optional<Integer> negate(Integer operand, bool wraps) {
  return evaluate(Kind::minus_expr, operand.width(), Integer(0, operand.width()), operand, wraps);
}

Bits magnitude(Integer value) { return value.is_negative() ? -value.bits() : value.bits(); }

std::optional<Integer> divide(Kind kind, Integer left, Integer right) {
  // The least number divided by -1 traps even where overflow wraps.
  const bool by_minus_one = right.is_negative() && magnitude(right) == 1;
  if (right.is_zero() || (by_minus_one && !negate(left, false))) return std::nullopt;
  const bool is_negative = left.is_negative() != right.is_negative();
  const Bits rest = magnitude(left) % magnitude(right);
  bool rounds_away = false;
  switch (kind) {
    case Kind::floor_div_expr:
    case Kind::floor_mod_expr: rounds_away = rest != 0 && is_negative; break;
    case Kind::ceil_div_expr:
    case Kind::ceil_mod_expr: rounds_away = rest != 0 && !is_negative; break;
    case Kind::round_div_expr:
    case Kind::round_mod_expr: rounds_away = rest >= magnitude(right) - rest; break;
    default: break;
  }
  if (kind == Kind::exact_div_expr && rest != 0) return std::nullopt;
  const Bits size = magnitude(left) / magnitude(right) + (rounds_away ? 1 : 0);
  const Bits quotient = is_negative ? -size : size;
  return Integer(name_of(kind).ends_with("mod_expr") ? left.bits() - quotient * right.bits() : quotient,
                 left.width());
}

std::optional<Integer> shift(Kind kind, Integer value, Integer count, bool wraps) {
  const Width width = value.width();
  if (count.is_negative() || count.bits() >= width.precision) return std::nullopt;
  const auto by = static_cast<unsigned>(count.bits());
  if (kind == Kind::rshift_expr)
    return Integer(value.is_negative() ? ~(~value.bits() >> by) : value.bits() >> by, width);
  if (kind == Kind::lshift_expr) {
    const Integer shifted(value.bits() << by, width);
    const bool is_exact =
        !value.is_negative() && !shifted.is_negative() && shifted.bits() >> by == value.bits();
    return wraps || !width.is_signed || is_exact ? std::optional(shifted) : std::nullopt;
  }
  if (by == 0) return value;
  const Bits bits = Integer(value.bits(), {width.precision, false}).bits();
  const unsigned left = kind == Kind::lrotate_expr ? by : width.precision - by;
  return Integer(bits << left | bits >> (width.precision - left), width);
}

std::optional<bool> decide(Kind kind, Integer left, Integer right) {
  switch (kind) {
    case Kind::truth_and_expr: return !left.is_zero() && !right.is_zero();
    case Kind::truth_or_expr: return !left.is_zero() || !right.is_zero();
    case Kind::truth_xor_expr: return left.is_zero() != right.is_zero();
    default: break;
  }
  if (left.width() != right.width()) return std::nullopt;
  switch (kind) {
    case Kind::lt_expr: return left < right;
    case Kind::le_expr: return !(right < left);
    case Kind::gt_expr: return right < left;
    case Kind::ge_expr: return !(left < right);
    case Kind::eq_expr: return left == right;
    case Kind::ne_expr: return left != right;
    default: return std::nullopt;
  }
}

}  // namespace

std::optional<Width> width_of(Type type) {
  if (!type || !(type.is_integral() || type.is_pointer())) return std::nullopt;
  const std::int64_t precision = type.is_pointer() ? type.size().value_or(0) : type.precision();
  if (precision < 1 || precision > widest) return std::nullopt;
  return Width{static_cast<unsigned>(precision), type.is_signed()};
}

Integer::Integer(Bits bits, Width width) : width_(width) {
  const unsigned spare = widest - width.precision;
  bits_ = width.is_signed ? static_cast<Bits>(static_cast<SignedBits>(bits << spare) >> spare)
                          : bits << spare >> spare;
}

std::optional<Integer> Integer::parse(std::string_view text, Width width) {
  const std::optional<mpz_class> number = parse_wide(text);
  if (!number || mpz_sizeinbase(number->get_mpz_t(), 2) > widest) return std::nullopt;
  const Integer value(low_bits(*number), width);
  const bool fits = value.bits() == low_bits(*number) && value.is_negative() == (*number < 0);
  return fits ? std::optional(value) : std::nullopt;
}

std::string Integer::text() const { return fmt::format("{}{}", is_negative() ? "-" : "", magnitude(*this)); }

bool Integer::lies_in(Type type) const {
  const auto bound = [&](Key key) {
    return type.layout().has(key) ? parse(type.layout().text(key), width_).value_or(*this) : *this;
  };
  return !(*this < bound(Key::min)) && !(bound(Key::max) < *this);
}

bool Integer::operator<(const Integer& other) const {
  return is_negative() != other.is_negative() ? is_negative() : bits_ < other.bits_;
}

std::optional<Integer> constant_value(Value value) {
  // Without a limit, a long chain of assignments would be followed once from each of its links.
  constexpr int longest_chain = 16;
  const Type type = value.type();
  for (int link = 0; link < longest_chain && value && !value.is_place(); ++link) {
    const Op op = value.producer();
    if (const IntegerConstant constant{op}) {
      const std::optional<Width> width = width_of(type);
      if (!width || op.attributes().flag(Key::overflow)) return std::nullopt;
      return Integer::parse(constant.text(), *width);
    }
    const bool is_block = op.is(Kind::compound_expr) || op.is(Kind::bind_expr);
    value = is_block ? op.yielded() : op.is(Kind::save_expr) ? op.operand(0) : assigned_value(op);
    if (value && width_of(value.type()) != width_of(type)) break;
  }
  return std::nullopt;
}

std::optional<Integer> evaluate(Kind kind, Width result, Integer operand, bool wraps) {
  switch (kind) {
    case Kind::nop_expr:
    case Kind::convert_expr:
    case Kind::non_lvalue_expr:
    case Kind::paren_expr:
    case Kind::unary_plus_expr: return Integer(operand.bits(), result);
    case Kind::absu_expr: return Integer(magnitude(operand), result);
    case Kind::truth_not_expr: return Integer::parse(operand.is_zero() ? "1" : "0", result);
    default: break;
  }
  if (operand.width() != result) return std::nullopt;
  switch (kind) {
    case Kind::negate_expr: return negate(operand, wraps);
    case Kind::abs_expr: return operand.is_negative() ? negate(operand, wraps) : operand;
    case Kind::bit_not_expr: return Integer(~operand.bits(), result);
    default: return std::nullopt;
  }
}

std::optional<Integer> evaluate(Kind kind, Width result, Integer left, Integer right, bool wraps) {
  if (const std::optional<bool> holds = decide(kind, left, right))
    return Integer::parse(*holds ? "1" : "0", result);
  if (left.width() != result) return std::nullopt;
  if (info(kind).rule == Rule::shift) return shift(kind, left, right, wraps);
  if (right.width() != result) return std::nullopt;
  if (info(kind).effect == Effect::traps && kind != Kind::rdiv_expr) return divide(kind, left, right);
  switch (kind) {
    case Kind::plus_expr:
      return ring(left, right, wraps,
                  [](auto a, auto b, auto* out) { return __builtin_add_overflow(a, b, out); });
    case Kind::minus_expr:
      return ring(left, right, wraps,
                  [](auto a, auto b, auto* out) { return __builtin_sub_overflow(a, b, out); });
    case Kind::mult_expr:
      return ring(left, right, wraps,
                  [](auto a, auto b, auto* out) { return __builtin_mul_overflow(a, b, out); });
    case Kind::min_expr: return std::min(left, right);
    case Kind::max_expr: return std::max(left, right);
    case Kind::bit_and_expr: return Integer(left.bits() & right.bits(), result);
    case Kind::bit_ior_expr: return Integer(left.bits() | right.bits(), result);
    case Kind::bit_xor_expr: return Integer(left.bits() ^ right.bits(), result);
    default: return std::nullopt;
  }
}

namespace {

/// An address has no arithmetic here: only whether two constants are equal, and casts between pointers.
bool is_foldable(Op op) {
  const Type operand = op.operand(0).type();
  if (op.type().is_pointer()) {
    return op.is(Kind::nop_expr) && op.type().is(TypeKind::pointer_type) && operand.is_pointer() &&
           width_of(operand) == width_of(op.type());
  }
  return !operand.is_pointer() || op.is(Kind::eq_expr) || op.is(Kind::ne_expr);
}

}  // namespace

std::optional<Integer> fold(Op op, bool wraps, const std::function<std::optional<Integer>(Value)>& value_of) {
  const std::size_t count = op.operands().size();
  if (!op.result() || op.result().is_place() || op.first_child() || count < 1 || count > 2)
    return std::nullopt;
  const std::optional<Integer> left = value_of(op.operand(0));
  const std::optional<Integer> right = left && count == 2 ? value_of(op.operand(1)) : left;
  const std::optional<Width> width = right ? width_of(op.type()) : std::nullopt;
  if (!width || !is_foldable(op)) return std::nullopt;
  // Whether a conversion to a boolean truncates or tests depends on who reads it.
  if (op.type().is(TypeKind::boolean_type) && info(op.kind()).rule == Rule::conversion && left->bits() > 1)
    return std::nullopt;
  const std::optional<Integer> value = count == 1 ? evaluate(op.kind(), *width, *left, wraps)
                                                  : evaluate(op.kind(), *width, *left, *right, wraps);
  return value && value->lies_in(op.type()) ? value : std::nullopt;
}

Value constant_before(Editor& editor, Op op, Type type, Integer value) {
  const ListId attributes = AttributeBuilder(editor).text(Key::value, value.text()).finish();
  return editor.create(Position::before(op), at_location_of(op, Kind::integer_cst, type, attributes))
      .result();
}

}  // namespace optree::passes
