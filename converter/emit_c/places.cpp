// Places as lvalues, and addresses.
#include "emit_c/function_writer.h"
#include "emit_c/literals.h"
#include "optree/stack.h"

namespace optree::emit {
namespace {

Code plus_bytes(const Code& pointer, const Code& bytes) {
  return bytes.text == "0" ? pointer : binary(cast_to("char *", pointer), "+", bytes);
}

Type record_of(Op component) {
  const Type stated = component.attributes().type(Key::type);
  return stated ? stated : component.operand(0).type();
}

/// Whether it is part of an object, and not of a value.
bool has_address(Value value) { return value.is_place() || value.is_register(); }

}  // namespace

Code complex_part(const Code& whole, Type type, bool is_real) {
  if (is_bit_precise(type.element())) return suffix(whole, is_real ? ".real" : ".imag");
  return prefix(is_real ? "__real__ " : "__imag__ ", whole);
}

Attributes bit_field_of(Value place) {
  const Op op = place.producer();
  if (!op.is(Kind::component_ref)) return {};
  const Attributes field = record_of(op).fields()[op.attributes()[Key::member].number()].record();
  return field.has(Key::width) ? field : Attributes();
}

/// An lvalue for a place; for a part of a value, an expression that selects it.
Expression FunctionWriter::place(Value value) {
  if (value.is_register()) return typed({name_of_register(value)}, value.type());
  const Op op = value.producer();
  if (!value.is_place() && info(op.kind()).result != Result::derived)
    refuse("it uses a value that was not computed");
  return with_enough_stack([&] { return derived_place(op); });
}

Expression FunctionWriter::derived_place(Op op) {
  const Value base = op.operand(0);
  switch (op.kind()) {
    case Kind::string_cst: {
      const Code literal = {string_literal(op, true, unit_.conventions().has_unsigned_wchar)};
      const Type unit = op.type().element();
      const bool is_plain = types_.identity(unit) ==
                            types_.identity(unit.size() == 8    ? "char"
                                            : unit.size() == 16 ? "unsigned short"
                                                                : types_.integer_name(32, unit.is_signed()));
      return is_plain ? typed(literal, op.type()) : dereference({literal}, op.type());
    }
    case Kind::indirect_ref:
      if (base.type().layout().flag(Key::can_alias_all) && op.type().size())
        return reinterpreted(take(base).code, op.type());
      return dereference(take(base), op.type());
    case Kind::mem_ref: {
      const auto offset = small_constant(op.operand(1));
      if (!offset) refuse("its offset is not constant");
      return reinterpreted(plus_bytes(take(base).code, {std::to_string(*offset)}), op.type(),
                           op.attributes().text(Key::byte_order));
    }
    case Kind::component_ref: return component(op);
    case Kind::array_ref: return element(op);
    case Kind::bit_field_ref: return bits(op);
    case Kind::view_convert_expr: return view(op);
    case Kind::realpart_expr: return typed(complex_part(whole(base).code, base.type(), true), op.type());
    case Kind::imagpart_expr: return typed(complex_part(whole(base).code, base.type(), false), op.type());
    default: break;
  }
  if (info(op.kind()).rule == Rule::conversion) return view(op);
  if (info(op.kind()).operands.starts_with('p')) {
    auto copy = op.is(Kind::modify_expr) ? schedule_.take(op.id().index) : std::nullopt;
    return copy ? std::move(*copy) : place(base);
  }
  if (!op.is(Kind::compound_expr)) refuse("it chooses a place");
  return place(op.yielded());
}

/// What a part is selected from.
Expression FunctionWriter::whole(Value value) {
  if (auto known = schedule_.take(value.id().index)) return cast(std::move(*known), value.type());
  return value.is_place() ? place(value) : operand(value);
}

Expression FunctionWriter::address(Value value) {
  if (value.is(RegisterKind::label_decl)) return {prefix("&&", {name_of_register(value)})};
  const Identity type = types_.identity_of_pointer_to(value.type());
  if (!has_address(value) || is_copied_literal(value.producer())) {
    // The copy lives as long as the function, since its address may leave the block that makes it.
    if (is_variable(value.type())) refuse("a value of variable size would need a temporary");
    const Expression copied = take(value);
    if (value.type().is(TypeKind::array_type)) return {prefix("&", copied.code)};
    const Code name = {lasting_temporary(
        [&](const std::string& given) { return types_.declare_plain(value.type(), given); })};
    schedule_.add(Shape::expression, name.text + " = " + copied.code.item());
    return {prefix("&", name), Identity::unknown, name};
  }
  Expression object = place(value);
  if (object.inverse) return {std::move(object.inverse), type, std::move(object.code)};
  return {prefix("&", object.code), type, object.code};
}

// An array or a function stands for its address where that has the type that is wanted.
Expression FunctionWriter::address_of(Op op) {
  const Value object = op.operand(0);
  const Op user = only_user(op.result());
  const bool is_converted = user.is(Kind::nop_expr) || user.is(Kind::convert_expr);
  if (object.is(RegisterKind::function_decl))
    return {place(object).code, types_.identity_of_pointer_to(object.type())};
  const bool decays = object.type() && object.type().is(TypeKind::array_type) &&
                      !is_variable(object.type().element()) && op.type().is_pointer() &&
                      (is_converted || !op.type().pointee().is(TypeKind::array_type));
  if (!decays) return address(object);
  return {whole(object).code, types_.identity_of_pointer_to(object.type().element())};
}

Expression FunctionWriter::dereference(Expression pointer, Type type) {
  if (pointer.type != types_.identity_of_pointer_to(type))
    pointer = {cast_to(types_.pointer_to(type), pointer.code)};
  Code object = pointer.inverse ? std::move(pointer.inverse) : prefix("*", pointer.code);
  return {std::move(object), types_.identity(type), std::move(pointer.code)};
}

/// What lies at `pointer`, whatever its alignment and declared type.
Expression FunctionWriter::reinterpreted(const Code& pointer, Type type, std::string_view byte_order) {
  if (!type.size() || type.size() == 8) return dereference({pointer}, type);
  return {suffix(cast_to(types_.unaligned(type, byte_order) + " *", pointer), "->value"),
          types_.identity(type), cast_to(types_.pointer_to(type), pointer)};
}

Expression FunctionWriter::component(Op op) {
  const Value base = op.operand(0);
  const Type record = record_of(op);
  const auto member = static_cast<std::size_t>(op.attributes()[Key::member].number());
  const Attributes field = record.fields()[member].record();
  const std::string name = types_.field_name(record, member);
  Code code;
  if (!is_variable(record)) {
    const bool is_own = types_.identity(record) == types_.identity(base.type());
    const Expression object = is_own ? whole(base) : dereference({address(base).code}, record);
    code = object.code.text.starts_with('*') && object.inverse ? suffix(object.inverse, "->" + name)
                                                               : suffix(object.code, '.' + name);
  } else if (field.has(Key::width) || record.layout().has(Key::byte_order)) {
    schedule_.add_effects(Effects::reading(Effects::memory));
    code = suffix(cast_to(types_.with_bounds(record) + " *", address(base).code), "->" + name);
    if (op.operand(1)) take(op.operand(1));
  } else {
    if (!op.operand(1) && !field.has(Key::offset)) refuse("its offset is unknown");
    const Code start = address(base).code;
    return reinterpreted(
        plus_bytes(start, op.operand(1) ? operand(op.operand(1)).code
                                        : Code{std::to_string(field[Key::offset].number() / 8)}),
        op.type());
  }
  if (!field.has(Key::width)) return typed(std::move(code), op.type());
  // C computes with a wide bit-field in its own width, so its value must be cast before any use.
  const bool is_promoted = field[Key::width].number() < 32 && !is_bit_precise(field.type(Key::type));
  return {std::move(code), is_promoted ? types_.identity("int") : Identity::unknown};
}

Expression FunctionWriter::element(Op op) {
  Value array = op.operand(0);
  if (op.operand(2)) {
    const Code start = address(array).code;
    const Code index = operand(op.operand(1)).code;
    return dereference({plus_bytes(start, binary(index, "*", operand(op.operand(2)).code))}, op.type());
  }
  const Op view = array.producer();
  const Type viewed = view.is(Kind::view_convert_expr) ? view.operand(0).type() : Type();
  if (viewed && viewed.is(TypeKind::vector_type) &&
      types_.identity(viewed.element()) == types_.identity(op.type()))
    array = view.operand(0);
  Expression base = whole(array);
  const Expression index = take(op.operand(1));
  return typed(subscript(base.code, index.code), op.type());
}

Expression FunctionWriter::bits(Op op) {
  const Value base = op.operand(0);
  const std::int64_t size = op.attributes()[Key::size].number();
  const std::int64_t offset = op.attributes()[Key::offset].number();
  const bool is_element = base.type().is(TypeKind::vector_type) && size > 0 && offset % size == 0 &&
                          base.type().element().size() == size &&
                          types_.identity(base.type().element()) == types_.identity(op.type());
  if (is_element) return typed(subscript(whole(base).code, {std::to_string(offset / size)}), op.type());
  if (offset % 8 != 0 || op.type().size() != size || is_odd(op.type()))
    refuse("it does not cover whole bytes");
  const Code pointer = plus_bytes(address(base).code, {std::to_string(offset / 8)});
  const std::string_view byte_order = op.attributes().text(Key::byte_order);
  if (size > 8 && byte_order.empty() && base.type().layout().has(Key::byte_order))
    refuse("it does not say in which order it reads a record of another byte order");
  return reinterpreted(pointer, op.type(), byte_order);
}

Expression FunctionWriter::view(Op op) {
  const Value base = op.operand(0);
  const Type from = base.type();
  const Type to = op.type();
  if (types_.identity(from) == types_.identity(to) && from.precision() == to.precision()) return whole(base);
  const auto is_castable = [](Type type) {
    return type.is(TypeKind::vector_type) || (type.is_integral() && type.precision() == type.size());
  };
  if (!base.is_place() && is_castable(from) && is_castable(to) && from.size() == to.size())
    return cast(cast(take(base), from), to);
  if (is_odd(to) || is_odd(from)) refuse("it views the bits of a bit-field");
  return reinterpreted(address(base).code, to);
}

// p + i * 4 on an `int *`   becomes   p + i, which points to p[i]
Expression FunctionWriter::displaced(Expression pointer, Type type, Value bytes, bool backwards) {
  const auto constant = small_constant(bytes);
  Expression offset = operand(bytes);
  const Type pointee = type.is_pointer() ? type.pointee() : Type();
  const std::int64_t unit = pointee && !is_variable(pointee) ? pointee.size().value_or(0) / 8 : 0;
  std::int64_t factor = constant ? *constant : offset.count ? offset.factor : 1;
  if (unit == 0 || factor % unit != 0 || factor == INT64_MIN) {
    const Code moved = binary(cast_to("char *", pointer.code), backwards ? "-" : "+", offset.code);
    return cast({moved}, type);
  }
  factor /= backwards ? -unit : unit;
  const Code times = {std::to_string(factor < 0 ? -factor : factor)};
  const Code steps =
      constant ? times
      : times.text != "1"
          ? binary(cast_to(types_.integer_name(type.size().value_or(64), false), offset.count), "*", times)
      : offset.count ? offset.count
                     : offset.code;
  const Code start = cast(std::move(pointer), type).code;
  if (factor < 0)
    return {binary(start, "-", steps), types_.identity(type),
            constant ? subscript(start, prefix("-", steps)) : Code()};
  return {binary(start, "+", steps), types_.identity(type), subscript(start, steps)};
}

}  // namespace optree::emit
