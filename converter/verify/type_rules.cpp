// Checks the types of operands and results. GENERIC mixes types that share a representation, such as `long`
// and an enum of its width, so the rules compare representations.
#include <algorithm>

#include "model/text.h"
#include "verify/checks.h"

namespace optree {
namespace {

enum class Family { integer, real, fixed, complex, vector, pointer, record, array, function, other };

Family family(Type type) {
  if (!type) return Family::other;
  if (type.is_integral() || type.is(TypeKind::offset_type)) return Family::integer;
  if (type.is_pointer() || type.is(TypeKind::nullptr_type)) return Family::pointer;
  if (type.is_record()) return Family::record;
  if (type.is_function()) return Family::function;
  switch (type.stripped().kind()) {
    case TypeKind::real_type: return Family::real;
    case TypeKind::fixed_point_type: return Family::fixed;
    case TypeKind::complex_type: return Family::complex;
    case TypeKind::vector_type: return Family::vector;
    case TypeKind::array_type: return Family::array;
    default: return Family::other;
  }
}

bool is_word(Type type) { return family(type) == Family::integer || family(type) == Family::pointer; }
bool is_scalar(Type type) { return family(type) <= Family::pointer; }

/// A bit-field's value has a narrower type than it is declared with, and either may stand for the other.
bool is_bit_field_type(Type type) {
  return type.is(TypeKind::integer_type) &&
         (type.stripped().name().empty() || type.size() != type.precision());
}

bool alike(Type a, Type b) {
  if (!a || !b) return false;
  if (a.stripped() == b.stripped()) return true;
  if (is_word(a) && is_word(b)) {
    return a.size() == b.size() || is_bit_field_type(a) || is_bit_field_type(b) ||
           family(a) == Family::pointer;
  }
  return family(a) == family(b) && (!is_scalar(a) || a.size() == b.size());
}

Type operand_type(Op op, std::size_t index) { return op.operand(index) ? op.operand(index).type() : Type(); }

std::string_view unless(bool holds, std::string_view fault) { return holds ? std::string_view() : fault; }

std::string_view check_constant(Op op) {
  const Attribute value = op.attributes()[Key::value];
  if (op.is(Kind::real_cst)) {
    const bool is_number =
        !value.text().empty() &&
        value.text().find_first_not_of("0123456789abcdefinpsxE+-.()") == std::string_view::npos;
    return unless(family(op.type()) == Family::real && is_number, "needs a floating type and value");
  }
  return unless(is_word(op.type()) && (!value || is_decimal_integer(value.text())),
                "needs an integer or pointer type and a decimal value");
}

std::string_view check_call(Op op) {
  if (op.attributes().has(Key::internal)) return {};
  Type callee = operand_type(op, 0);
  if (callee && callee.is_pointer() && !op.operand(0).is_place()) callee = callee.pointee();
  if (family(callee) != Family::function) return "needs a function or a pointer to one as its first operand";
  const auto arguments = op.operands().drop(1);
  return unless(std::all_of(arguments.begin(), arguments.end(),
                            [](Value argument) {
                              return argument.is_place() ? !is_scalar(argument.type())
                                                         : !argument.is_register();
                            }),
                "its arguments must be values");
}

bool is_packed_run(std::string_view text) {
  for (std::size_t end = text.find(' '); end != std::string_view::npos; end = text.find(' ')) {
    if (!is_decimal_integer(text.substr(0, end))) return false;
    text.remove_prefix(end + 1);
  }
  return is_decimal_integer(text);
}

/// Each element must lie inside the type, and together they must take all operands.
std::string_view check_constructor(Op op) {
  std::size_t taken = 0;
  for (const Attribute item : op.attributes().items(Key::elements)) {
    const Attributes element = item.record();
    const auto member = element.number(Key::member);
    if (op.type().is_record() ? !member || static_cast<std::size_t>(*member) >= op.type().fields().size()
                              : !element.has(Key::index)) {
      return "an element lies outside its type";
    }
    if (!element.has(Key::packed)) ++taken;
    if (element.has(Key::packed) && !is_packed_run(element.text(Key::packed)))
      return "a packed run must be integers";
  }
  return unless(taken == op.operands().size(), "its elements and operands differ in number");
}

std::string_view check_field(Op op) {
  const Type stated = op.attributes().type(Key::type);
  const Type record = stated ? stated : operand_type(op, 0);
  const auto member = static_cast<std::size_t>(op.attributes()[Key::member].number());
  if (family(record) != Family::record || member >= record.fields().size())
    return "its operand has no such member";
  const Attributes field = record.fields()[member].record();
  if (field.text(Key::name) != op.attributes().text(Key::field)) return "its field and member disagree";
  // A bit-field is read as an integer of its width.
  const bool fits =
      field.has(Key::width) ? family(op.type()) == Family::integer : alike(field.type(Key::type), op.type());
  return unless(fits, "its type is not the field's");
}

std::string_view check_assembly(Op op) {
  const Attributes attributes = op.attributes();
  const std::size_t outputs = attributes.items(Key::outputs).size();
  const std::size_t values = outputs + attributes.items(Key::inputs).size();
  if (op.operands().size() - values != static_cast<std::size_t>(attributes[Key::labels].number()) ||
      values > op.operands().size()) {
    return "its operands and constraints differ in number";
  }
  for (std::size_t index = 0; index < op.operands().size(); ++index) {
    if (op.operand(index).is(RegisterKind::label_decl) != (index >= values))
      return "its labels must be its last operands";
  }
  return {};
}

/// An arm that throws or never returns yields nothing.
std::string_view check_yields(Op op) {
  const auto fits = [&](Op body) {
    const Value yielded = body.yielded();
    if (!yielded || !op.result()) return !yielded;
    return alike(yielded.type(), op.type()) &&
           (op.result().is_place() ? yielded.is_place() : !yielded.is_place() || !is_scalar(yielded.type()));
  };
  if (op.is(Kind::cond_expr) && !is_scalar(operand_type(op, 0))) return "its condition must be a scalar";
  const bool all_fit =
      info(op.kind()).body == Body::roles ? std::all_of(op.body().begin(), op.body().end(), fits) : fits(op);
  return unless(all_fit, "what it yields does not fit its result");
}

std::string_view fault_of(Op op) {
  const Type result = op.type();
  const Type first = operand_type(op, 0);
  const Type second = operand_type(op, 1);
  switch (info(op.kind()).rule) {
    case Rule::any: return {};
    case Rule::address: return unless(is_word(result), "its result must be a pointer");
    case Rule::arithmetic:
      return unless(is_scalar(result) && alike(first, result) && (!second || alike(second, result)),
                    "its operands must have its result's type");
    case Rule::assembly: return check_assembly(op);
    case Rule::call: return check_call(op);
    case Rule::comparison:
      // Reflections have an opaque type.
      return unless((is_scalar(first) || (first && first.is(TypeKind::opaque_type))) &&
                        alike(first, second) && is_scalar(result),
                    "its operands must be scalars of one type");
    case Rule::constant: return check_constant(op);
    case Rule::constructor: return check_constructor(op);
    case Rule::conversion: return unless(!result || first || op.first_child(), "needs an operand");
    case Rule::declare:
      return unless(!op.operand(0) || (op.operand(0).is_register() && (!second || alike(first, second))),
                    "needs a register, and an initializer of its type");
    case Rule::dereference: return unless(family(first) == Family::pointer, "its operand must be a pointer");
    case Rule::distance:
      return unless(is_word(first) && is_word(second) && family(result) == Family::integer,
                    "takes two pointers to an integer");
    case Rule::element:
      return unless(first && alike(first.element(), result) && family(second) == Family::integer,
                    "takes an array and an integer to an element");
    case Rule::field: return check_field(op);
    case Rule::jump:
      return unless(
          op.operand(0).is(RegisterKind::label_decl) || (is_word(first) && !op.operand(0).is_place()),
          "needs a label or an address");
    case Rule::load:
      return unless(!result.is_aggregate() && alike(first, result), "must give the scalar type of its place");
    case Rule::logic:
      return unless(is_scalar(first) && is_scalar(result), "its operands and result must be scalars");
    case Rule::offset:
      return unless(family(first) == Family::pointer && family(second) == Family::integer && is_word(result),
                    "takes a pointer and an integer to a pointer");
    case Rule::shift:
      return unless(
          alike(first, result) && (family(second) == Family::integer || family(second) == Family::vector),
          "shifts its result's type by an integer");
    case Rule::step:
      return unless(is_scalar(first) && is_scalar(second) && alike(first, result),
                    "must give the scalar type of its place");
    case Rule::store:
      return unless(!second || alike(first, second), "the value does not have the place's type");
    case Rule::yields: return check_yields(op);
  }
  return {};
}

}  // namespace

void check_types(const Module& module, Findings& findings) {
  for (const Op op : module.root().subtree()) {
    const std::string_view fault = fault_of(op);
    if (!fault.empty()) findings.add(op, "{}", fault);
  }
}

}  // namespace optree
