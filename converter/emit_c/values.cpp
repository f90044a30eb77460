// Values as expressions: constants, conversions and initializers.
#include <algorithm>

#include "emit_c/function_writer.h"
#include "emit_c/literals.h"
#include "optree/stack.h"

namespace optree::emit {
namespace {

constexpr std::size_t widest_list = 90;

/// Where the value that a constructor reads from its operand number `index` waits.
Schedule::Slot element_slot(Op constructor, std::size_t index) {
  return (index + 1) << 32 | constructor.id().index;
}

bool is_arithmetic(Type type) { return type.is_integral() || type.is(TypeKind::real_type); }

bool holds_all_of(Type wide, Type narrow) {
  if (!narrow.is_integral()) return false;
  return wide.is_signed() == narrow.is_signed() ? wide.precision() >= narrow.precision()
                                                : wide.is_signed() && wide.precision() > narrow.precision();
}

/// Whether the value only goes into a bit-field of its own width, which cuts it to size anyway.
bool is_cut_by_store(Value value) {
  const Op user = only_user(value);
  return user.is(Kind::modify_expr) &&
         bit_field_of(user.operand(0)).number(Key::width) == value.type().precision();
}

/// The items of an initializer, on as few lines as fit.
class ItemList {
 public:
  void add(const std::string& item) {
    const bool breaks =
        item.find('\n') != std::string::npos || text_.size() - line_start_ + item.size() > widest_list;
    if (!text_.empty()) text_ += breaks ? ",\n" : ", ";
    if (breaks) line_start_ = text_.size();
    is_long_ |= breaks;
    text_ += item;
  }

  std::string text(bool indents) const {
    if (!is_long_) return '{' + text_ + '}';
    std::string result = "{\n  ";
    for (const char letter : text_) letter == '\n' && indents ? result += "\n  " : result += letter;
    return result + "\n}";
  }

 private:
  std::string text_;
  std::size_t line_start_ = 0;
  bool is_long_ = false;
};

}  // namespace

void FunctionWriter::define(Op op, Expression expression) {
  if (!usage_.is_used(op.result())) return schedule_.discard(expression);
  schedule_.define(op.id().index, op.type(), std::move(expression), usage_.is_single(op.result()));
}

/// The value, in whatever type C gives it. A place is read.
Expression FunctionWriter::take(Value value) {
  if (auto known = schedule_.take(value.id().index)) return std::move(*known);
  const Op op = value.producer();
  if (op.is(Kind::integer_cst))
    return integer(op.attributes().text(Key::value), op.type(), op.attributes().text(Key::name));
  if (op.is(Kind::real_cst)) return typed(real_literal(op, unit_.conventions().allows_decimal), op.type());
  if (op.is(Kind::complex_cst)) return complex(op);
  if (op.is(Kind::vector_cst) || op.is(Kind::constructor))
    return typed({'(' + types_.declare_plain(op.type()) + ')' + braces(op), Precedence::postfix}, op.type());
  if (value.is_place() && !op.is(Kind::string_cst))
    schedule_.add_effects(is_volatile_place(value) ? Effects::calling() : Effects::reading(Effects::memory));
  Expression read = place(value);
  return {std::move(read.code), read.type};
}

/// The value in its own type, or in `int` where C would widen it at once.
Expression FunctionWriter::operand(Value value) { return fitted(take(value), value.type()); }

Expression FunctionWriter::fitted(Expression expression, Type type) {
  return is_narrow(type) ? expression : cast(std::move(expression), type);
}

/// An operand that may be spelled several times.
Expression FunctionWriter::pinned(Value value) {
  schedule_.pin(value.id().index);
  const Op op = value.producer();
  const bool may_have_effects = op && is_transparent(op) && !op.operands().empty();
  return may_have_effects ? schedule_.hold(value.type(), operand(value)) : operand(value);
}

void FunctionWriter::drop(Value value) {
  if (value.type() && (!value.is_register() || value.is_place())) {
    const Expression unused = take(value);
    schedule_.discard({cast_to("void", unused.code)});
  }
}

/// The value as the right side of an assignment to a `type`.
Expression FunctionWriter::assignable(Value value, Type type) {
  if (is_arithmetic(type) && is_arithmetic(value.type())) return take(value);
  if (type.is_record() && types_.identity(type) != types_.identity(value.type())) {
    schedule_.add_effects(Effects::reading(Effects::memory));
    return reinterpreted(address(value).code, type);
  }
  if (type.is_pointer() && small_constant(value) == 0) return typed({"0"}, type);
  return cast(take(value), type);
}

Expression FunctionWriter::cast(Expression expression, Type type) {
  if (expression.type == types_.identity(type) || type.is_aggregate()) return expression;
  return {.code = cast_to(types_.declare_plain(type), expression.code),
          .type = types_.identity(type),
          .is_truth = expression.is_truth};
}

/// Cuts an integer to the precision of `type`.
Expression FunctionWriter::wrapped(Expression expression, Type type) {
  const bool is_boolean = type.is(TypeKind::boolean_type);
  if (expression.is_truth && (is_boolean || (is_odd(type) && type.precision() > 1)))
    return fitted(std::move(expression), type);
  if (is_boolean && !type.is_signed()) return truth(cast_to("_Bool", binary(expression.code, "&", {"1"})));
  if (!is_odd(type)) return cast(std::move(expression), type);
  const std::int64_t held_in = type.precision() <= 32 ? 32 : type.precision() <= 64 ? 64 : 128;
  const std::string_view bits = types_.integer_name(held_in, false);
  const Code spare = {std::to_string(held_in - type.precision())};
  const Code raised = binary(cast_to(bits, expression.code), "<<", spare);
  const std::string_view holder = types_.integer_name(type);
  if (type.is_signed()) return typed(binary(cast_to(holder, raised), ">>", spare), type);
  if (held_in == 128) return typed(binary(raised, ">>", spare), type);
  const Code mask =
      integer_literal(std::to_string((type.precision() < 64 ? 1ULL << type.precision() : 0) - 1), holder);
  return typed(binary(cast(std::move(expression), type).code, "&", mask), type);
}

Expression FunctionWriter::conversion(Op op) {
  const Value source = op.operand(0);
  if (!source) refuse("it converts nothing to a value");
  const Type from = source.type();
  const Type to = op.type();
  if (to.is_aggregate()) return assignable(source, to);
  Expression value = from.is_integral() || from.is_pointer() ? take(source) : operand(source);
  value.is_truth |= from.is(TypeKind::boolean_type) && !from.is_signed();
  if (op.is(Kind::paren_expr) && !to.is_integral())
    return typed(invoke("__builtin_assoc_barrier", value.code.item()), to);
  // A string literal needs no cast to become `const`.
  if (value.code.text.starts_with('"') && value.code.precedence == Precedence::atom && to.is_pointer() &&
      types_.identity(to.pointee()) == types_.identity("char"))
    return typed(std::move(value.code), to);
  if (!to.is_integral()) return cast(std::move(value), to);
  if (from.is_integral() && is_odd(to) && is_cut_by_store(op.result())) return {std::move(value.code)};
  if (!from.is_integral() && is_odd(to)) value = cast(std::move(value), to);
  if (!holds_all_of(to, from) && to.precision() != to.size()) return wrapped(std::move(value), to);
  // What is added to a pointer is extended just as this would extend it.
  const bool is_offset = types_.is_pointer_sized(to) && from.is_integral() && from.size() <= to.size();
  const bool is_scaled = value.count && from.precision() == to.precision();
  Code count = !is_offset ? Code() : is_scaled ? value.count : value.code;
  const std::int64_t factor = is_scaled ? value.factor : 1;
  Expression result = cast(std::move(value), to);
  result.count = std::move(count);
  result.factor = factor;
  return result;
}

Expression FunctionWriter::integer(std::string_view decimal, Type type, std::string_view enumerator) {
  const Identity plain = types_.identity("int");
  if (std::string name = enumerator.empty() ? "" : types_.enumerator(type, enumerator); !name.empty())
    return {{std::move(name)}, plain};
  if (type.is(TypeKind::nullptr_type)) return typed({"nullptr"}, type);
  if (type.is_pointer()) {
    const std::string_view holder =
        decimal == "0" ? "int" : types_.integer_name(type.size().value_or(64), decimal.starts_with('-'));
    return cast({integer_literal(decimal, holder)}, type);
  }
  if (!builtin_name(type.stripped()).empty()) {
    if (decimal.size() > 18) refuse("C has no constant of its type and size");
    return cast({integer_literal(decimal, "long long")}, type);
  }
  if (!is_narrow(type)) return typed(integer_literal(decimal, types_.integer_name(type)), type);
  const int letter =
      types_.integer_name(type) == "char" && decimal.size() <= 3 ? std::stoi(std::string(decimal)) : 0;
  if (letter >= ' ' && letter <= '~' && letter != '\'' && letter != '\\')
    return {{{'\'', static_cast<char>(letter), '\''}}, plain};
  return {
      .code = integer_literal(decimal, "int"), .type = plain, .is_truth = decimal == "0" || decimal == "1"};
}

Expression FunctionWriter::complex(Op op) {
  const Type part = op.type().element();
  const Code real = cast(take(op.operand(0)), part).code;
  const Code imaginary = cast(take(op.operand(1)), part).code;
  if (is_bit_precise(part))
    return typed({'(' + types_.declare_plain(op.type()) + "){" + real.item() + ", " + imaginary.item() + '}',
                  Precedence::postfix},
                 op.type());
  if (!part.is_integral())
    return typed(invoke("__builtin_complex", real.item() + ", " + imaginary.item()), op.type());
  return cast({binary(real, "+", binary(imaginary, "*", {"1i"}))}, op.type());
}

// A constructor is spelled by its user, but it reads the records among its operands now.
void FunctionWriter::capture_elements(Op constructor) {
  for (std::size_t index = 0; index < constructor.operands().size(); ++index) {
    const Value element = constructor.operand(index);
    if (!element.is_place() || !element.type().is_record()) continue;
    schedule_.settle(Effects::reading(Effects::memory));
    Expression read = take(element);
    schedule_.define(element_slot(constructor, index), element.type(), std::move(read),
                     usage_.is_single(constructor.result()));
  }
}

std::string FunctionWriter::initializer(Value value, Type type) {
  const Op op = value.producer();
  if (op.is(Kind::string_cst)) return string_literal(op, false, unit_.conventions().has_unsigned_wchar);
  const bool has_braces = op.is(Kind::constructor) || op.is(Kind::vector_cst);
  if (has_braces && (type.is(TypeKind::array_type) || types_.identity(type) == types_.identity(op.type())))
    return braces(op);
  if (type.is(TypeKind::array_type)) refuse("an array is initialized from another");
  return assignable(value, type).code.item();
}

std::string FunctionWriter::braces(Op op) {
  const Type type = op.type();
  if (is_variable(type)) refuse("it builds an object of variable size");
  ItemList items;
  std::size_t taken = 0;
  const auto next_operand = [&](Type wanted) {
    const Value value = op.operand(taken);
    if (auto read = schedule_.take(element_slot(op, taken++))) return read->code.item();
    if (type.is(TypeKind::vector_type) && value.type().is(TypeKind::vector_type)) refuse("it joins vectors");
    return with_enough_stack([&] { return initializer(value, wanted); });
  };
  ++initializer_depth_;
  while (op.is(Kind::vector_cst) && taken < op.operands().size()) items.add(next_operand(type.element()));
  std::int64_t next = 0;
  for (const Attribute item : op.attributes().items(Key::elements)) {
    const Attributes element = item.record();
    if (type.is_record()) {
      const auto member = static_cast<std::size_t>(element[Key::member].number());
      const std::string name = types_.field_name(type, member);
      const std::string value = next_operand(type.fields()[member].record().type(Key::type));
      if (!name.empty()) items.add('.' + name + " = " + value);
      continue;
    }
    if (!type.element()) refuse("its type has no elements");
    const std::int64_t index = element[Key::index].number();
    const std::int64_t last = element.number(Key::last).value_or(index);
    std::string designator =
        index == next && last == index
            ? ""
            : '[' + std::to_string(index) + (last == index ? "" : " ... " + std::to_string(last)) + "] = ";
    next = last + (element.has(Key::packed) ? 0 : 1);
    if (!element.has(Key::packed)) items.add(designator + next_operand(type.element()));
    for (std::string_view run = element.text(Key::packed); !run.empty(); ++next) {
      const std::size_t length = std::min(run.find(' '), run.size());
      items.add(std::exchange(designator, {}) + integer(run.substr(0, length), type.element()).code.text);
      run.remove_prefix(std::min(length + 1, run.size()));
    }
  }
  return items.text(--initializer_depth_ < deepest_indentation);
}

}  // namespace optree::emit
