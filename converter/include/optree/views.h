// Typed views of the common kinds. A view of an operation of another kind, or of a null one, is false:
//   if (const Call call{op}) use(call.function(), call.arguments());
// Only a true view may be asked for its parts.
#pragma once

#include <charconv>
#include <cstddef>
#include <optional>
#include <string_view>

#include "optree/operation.h"

namespace optree {

/// What all views share.
template <Kind... kinds>
class View {
 public:
  explicit View(Op op) : op_((op.is(kinds) || ...) ? op : Op()) {}
  /// Views the operation whose result it is.
  explicit View(Value value) : View(value ? value.producer() : Op()) {}

  explicit operator bool() const { return static_cast<bool>(op_); }
  Op op() const { return op_; }

 private:
  Op op_;
};

/// The value before the conversions, parentheses and `save_expr` that lead to it.
inline Value without_conversions(Value value) {
  using Conversion =
      View<Kind::nop_expr, Kind::convert_expr, Kind::non_lvalue_expr, Kind::paren_expr, Kind::save_expr>;
  while (const Conversion conversion{value}) {
    if (!conversion.op().operand(0)) break;
    value = conversion.op().operand(0);
  }
  return value;
}

/// The object of which a place is a field, element or other part: a register, a dereference, a temporary.
inline Value whole_object(Value place) {
  while (place.producer() && info(place.producer().kind()).result == Result::derived)
    place = place.producer().operand(0);
  return place;
}

class Call : public View<Kind::call_expr, Kind::aggr_init_expr> {
  struct OperandAt {
    Op op;
    Value operator()(std::size_t index) const { return op.operand(index); }
  };

 public:
  using View::View;

  /// The name of GCC's internal function; empty for any other call.
  std::string_view internal() const { return op().attributes().text(Key::internal); }
  /// A function's register, or a pointer to a function. Null for an internal function.
  Value callee() const { return internal().empty() ? op().operand(0) : Value(); }
  /// The function that is called directly, also through a cast of its address; otherwise null.
  Value function() const {
    Value target = without_conversions(callee());
    if (const View<Kind::addr_expr> address{target}) target = address.op().operand(0);
    return target && target.is(RegisterKind::function_decl) ? target : Value();
  }
  bool is_virtual() const { return static_cast<bool>(dispatch()); }
  /// The method that a virtual call names, of which an override may run; otherwise null.
  Value virtual_method() const { return is_virtual() ? dispatch().operand(2) : Value(); }
  /// The place that an `aggr_init_expr` initializes; null for a `call_expr`.
  Value initialized() const { return op().is(Kind::aggr_init_expr) ? op().operand(1) : Value(); }
  /// Null if the call passes none.
  Value static_chain() const {
    return op().attributes().flag(Key::static_chain) ? op().operand(op().operands().size() - 1) : Value();
  }
  /// The index of the first argument among the operands.
  std::size_t first_argument() const { return initialized() ? 2 : callee() ? 1 : 0; }
  /// In the order of the parameters, so a method's begin with `this`. Where an `aggr_init_expr` calls a
  /// constructor, the first is a dummy that stands for the address of initialized().
  detail::Sequence<OperandAt> arguments() const {
    return {{op()}, op().operands().size() - (static_chain() ? 1 : 0), first_argument()};
  }

 private:
  Op dispatch() const { return View<Kind::obj_type_ref>(without_conversions(callee())).op(); }
};

class Loop : public View<Kind::while_stmt, Kind::do_stmt, Kind::for_stmt, Kind::loop_expr> {
 public:
  using View::View;

  /// The role that computes the condition; null for a `loop_expr`.
  Op test() const { return role(Kind::cond); }
  /// Null if the loop has none.
  Value condition() const { return test() ? test().yielded() : Value(); }
  /// The operation whose body is the repeated statement.
  Op body() const { return op().is(Kind::loop_expr) ? op() : role(Kind::do_); }
  /// The role that runs after each pass; null except for a `for_stmt`.
  Op step() const { return role(Kind::step); }
  /// Whether the condition is tested before the first pass.
  bool tests_first() const { return op().is(Kind::while_stmt) || op().is(Kind::for_stmt); }

 private:
  Op role(Kind kind) const { return op().is(Kind::loop_expr) ? Op() : op().child(kind); }
};

/// `if` and `?:`.
class Branch : public View<Kind::cond_expr, Kind::if_stmt> {
 public:
  using View::View;

  /// Null for `if consteval`.
  Value condition() const { return op().operand(0); }
  Op then_arm() const { return op().first_child(); }
  /// Has an empty body where the source has no `else`.
  Op else_arm() const { return op().last_child(); }
};

class FieldAccess : public View<Kind::component_ref> {
 public:
  using View::View;

  Value object() const { return op().operand(0); }
  /// The `p` of `p->field`; null where the object is not reached through a pointer.
  Value pointer() const {
    return object().producer().is(Kind::indirect_ref) ? object().producer().operand(0) : Value();
  }
  /// The struct, union or class that has the field, without typedefs and qualifiers.
  Type record() const {
    const Type stated = op().attributes().type(Key::type);
    return (stated ? stated : object().type()).stripped();
  }
  /// The index into the record's fields.
  std::size_t member() const { return op().attributes()[Key::member].number(); }
  /// The field's name, type, offset and so on.
  Attributes field() const { return record().fields()[member()].record(); }
  /// Empty for an anonymous member or a base.
  std::string_view name() const { return op().attributes().text(Key::field); }
  bool is_bit_field() const { return field().has(Key::width); }
};

/// An assignment, an initialization, or a declaration with an initializer.
class Store : public View<Kind::modify_expr, Kind::init_expr, Kind::decl_expr> {
 public:
  explicit Store(Op op) : View(op.is(Kind::decl_expr) && !op.operand(1) ? Op() : op) {}

  Value place() const { return op().operand(0); }
  /// Null where the body of an `init_expr` does the work.
  Value value() const { return op().operand(1); }
  bool initializes() const { return !op().is(Kind::modify_expr); }
  bool is_volatile() const {
    return op().attributes().flag(Key::volatile_) || place().type().has_qualifier(Key::volatile_);
  }
};

/// An integer or pointer constant, `sizeof` or `alignof`.
class IntegerConstant : public View<Kind::integer_cst, Kind::sizeof_expr, Kind::alignof_expr> {
 public:
  using View::View;

  /// In decimal, exact at any width.
  std::string_view text() const { return op().attributes().text(Key::value); }
  bool is_zero() const { return text().find_first_not_of("-0") == std::string_view::npos; }
  /// The value as a built-in integer; nothing if it does not fit.
  template <typename Integer = std::int64_t>
  std::optional<Integer> value() const {
    const std::string_view digits = text();
    Integer parsed{};
    const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), parsed);
    return failure == std::errc() ? std::optional(parsed) : std::nullopt;
  }
};

}  // namespace optree
