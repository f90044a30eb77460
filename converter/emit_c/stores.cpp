// Loads, stores and temporaries.
#include <algorithm>

#include "emit_c/function_writer.h"
#include "emit_c/literals.h"

namespace optree::emit {
namespace {

bool is_one(Value amount) {
  return small_constant(amount) == 1 || (amount.producer().is(Kind::real_cst) &&
                                         amount.producer().attributes().text(Key::value) == "0x1p+0");
}

/// The value that an operation gives unchanged; null if it is not of that sort.
Value passed_on_by(Op op) {
  if (op.is(Kind::compound_expr)) return op.yielded();
  return op.is(Kind::view_convert_expr) || (op && info(op.kind()).rule == Rule::conversion) ? op.operand(0)
                                                                                            : Value();
}

bool gives_place(Op op) { return op.result() && op.result().is_place(); }

}  // namespace

bool is_copied_literal(Op op) {
  if (!op.is(Kind::compound_literal_expr) || !op.type().is_record() || !op.operand(1) || op.first_child() ||
      !op.operand(0).has_one_use())
    return false;
  const Op user = only_user(op.result());
  const bool stores_it =
      (user.is(Kind::modify_expr) || user.is(Kind::decl_expr)) && user.operand(1) == op.result();
  return stores_it || user.is(Kind::call_expr) || user.is(Kind::constructor);
}

/// The bit of Effects that stands for a place.
std::uint64_t FunctionWriter::storage_of(Value place) const {
  if (std::find(induction_variables_.begin(), induction_variables_.end(), place) !=
      induction_variables_.end())
    return 0;
  const bool is_private =
      place.is_register() && usage_.is_private(place) && !place.attributes().has(Key::asm_name);
  return is_private ? std::uint64_t{2} << place.id().index % 63 : Effects::memory;
}

Expression FunctionWriter::load(Op op) {
  if (const auto old = substitutes_.find(op.id().index); old != substitutes_.end()) return old->second;
  const Value source = op.operand(0);
  const bool is_volatile = op.attributes().flag(Key::volatile_) ||
                           source.type().has_qualifier(Key::volatile_) ||
                           source.type().has_qualifier(Key::atomic);
  schedule_.access(is_volatile ? Effects::calling() : Effects::reading(storage_of(source)));
  Expression read = whole(source);
  return {usage_.is_used(op.result()) ? std::move(read.code) : cast_to("void", read.code), read.type};
}

void FunctionWriter::store(Op op) {
  if (is_returned_store(op)) return;
  if (!op.operand(1)) return run_body(op);
  const Op source = op.operand(1).producer();
  if (source.is(Kind::constructor) && source.attributes().flag(Key::clobber)) return drop(op.operand(0));
  if (gives_place(op) && usage_.is_used(op.result()) && is_volatile_place(op.operand(0)) &&
      op.type().is_record() && !is_variable(op.type()))
    return store_through_copy(op);
  Expression stored = assignment(op.operand(0), op.operand(1));
  if (gives_place(op) || !usage_.is_used(op.result()))
    return schedule_.add(Shape::expression, std::move(stored.code.text));
  define(op, std::move(stored));
}

// What uses the value of an assignment must not read the volatile record back:
//   a = v = b   becomes   t = b; v = t; a = t
void FunctionWriter::store_through_copy(Op op) {
  const Expression copy = schedule_.hold(op.type(), assignable(op.operand(1), op.type()));
  schedule_.access(Effects::storing(Effects::memory));
  schedule_.add(Shape::expression, place(op.operand(0)).code.text + " = " + copy.code.text);
  schedule_.define_name(op.id().index, copy);
}

Code FunctionWriter::copy_of_array(Value destination, Value source) {
  const Type type = destination.type();
  const bool is_string = source.producer().is(Kind::string_cst);
  // A call would not be a volatile access, so the array is assigned as the only field of a struct.
  if (is_volatile_place(destination) && (is_string || source.producer().is(Kind::constructor))) {
    const std::string holder = types_.unaligned(type, {});
    const std::string copy = schedule_.new_temporary();
    const std::string value =
        "({ " + holder + ' ' + copy + " = {" + initializer(source, type) + "}; " + copy + "; })";
    return {prefix("*", cast_to("volatile " + holder + " *", place(destination).code)).text + " = " + value,
            Precedence::assignment};
  }
  const std::string from = is_string
                               ? '(' + types_.declare_plain(type) + "){" + initializer(source, type) + '}'
                               : take(source).code.item();
  return invoke("__builtin_memmove", "(void *)" + place(destination).code.at(Precedence::unary) + ", " +
                                         from + ", " + std::to_string(type.size().value_or(0) / 8));
}

Expression FunctionWriter::assignment(Value destination, Value source) {
  const Type type = destination.type();
  schedule_.access(Effects::storing(storage_of(destination)));
  if (is_variable(type)) return {copy_of_variable_size(destination, source)};
  if (type.is(TypeKind::array_type)) return {copy_of_array(destination, source)};
  const Code value = assignable(source, type).code;
  const Effects so_far = schedule_.take_effects();
  const Expression target = place(destination);
  const bool is_plain_place = schedule_.effects().writes == 0;
  schedule_.add_effects(so_far);
  // x = x + y   becomes   x += y
  const std::string& left = target.code.text;
  const bool updates = value.left_length == left.size() && value.text.starts_with(left) && is_plain_place &&
                       value.precedence >= Precedence::bit_or && value.precedence != Precedence::equality &&
                       value.precedence != Precedence::relation && !type.has_qualifier(Key::atomic);
  std::string text = updates ? value.text : left + " = " + value.item();
  if (updates) text.insert(text.find(' ', left.size() + 1), "=");
  return {{std::move(text), Precedence::assignment}, target.type};
}

// No temporary can hold such a value, so the store that follows computes it.
void FunctionWriter::defer_argument(Op op) {
  Op last = op;
  while (last.next() && only_user(last.result()) == last.next()) {
    const Op outer = last.next().is(Kind::yield) ? last.parent() : last.next();
    if (passed_on_by(outer) != last.result()) break;
    last = outer;
  }
  const Op user = only_user(last.result());
  bool is_next =
      user.is(Kind::modify_expr) && user.parent() == last.parent() && !usage_.is_used(user.result());
  for (Op between = last.next(); is_next && between != user; between = between.next())
    is_next = info(between.kind()).effect <= Effect::reads && !between.first_child();
  if (!is_next) refuse("its value has a variable size and is not stored at once");
}

Code FunctionWriter::copy_of_variable_size(Value destination, Value source) {
  schedule_.add_effects(Effects::calling());
  const std::string type = schedule_.new_temporary();
  while (!source.is_place() && passed_on_by(source.producer())) source = passed_on_by(source.producer());
  const Op producer = source.producer();
  const Code from = producer.is(Kind::va_arg_expr) ? next_argument(producer, type).code
                                                   : prefix("*", cast_to(type + " *", address(source).code));
  const Code to = prefix("*", cast_to(type + " *", address(destination).code));
  return {"({ typedef " + types_.with_bounds(destination.type()) + ' ' + type + "; " + to.text + " = " +
          from.text + "; (void)0; })"};
}

void FunctionWriter::step(Op op) {
  const Value target = op.operand(0);
  const Value amount = op.operand(1);
  const Type type = target.type();
  const bool is_prefix = op.is(Kind::preincrement_expr) || op.is(Kind::predecrement_expr);
  const bool is_down = op.is(Kind::predecrement_expr) || op.is(Kind::postdecrement_expr);
  const std::uint64_t storage = storage_of(target);
  schedule_.access({storage, storage, storage});
  const bool is_fixed_pointer = type.is_pointer() && !is_variable(type.pointee());
  const bool is_unit = is_fixed_pointer ? small_constant(amount) == type.pointee().size().value_or(8) / 8
                                        : !type.is_pointer() && is_one(amount);
  Expression object = place(target);
  if (is_unit && !type.is(TypeKind::boolean_type)) {
    const std::string_view symbol = is_down ? "--" : "++";
    Expression stepped = {is_prefix ? prefix(symbol, object.code) : suffix(object.code, symbol), object.type};
    return gives_place(op) || !usage_.is_used(op.result())
               ? schedule_.add(Shape::expression, stepped.code.text)
               : define(op, std::move(stepped));
  }
  if (bit_field_of(target)) refuse("it steps a bit-field by more than one");
  if (!target.is_register()) {
    const std::string pointer = schedule_.new_temporary();
    schedule_.add(Shape::declaration,
                  types_.declare(type, '*' + pointer) + " = " + prefix("&", object.code).text + ';');
    object.code = prefix("*", {pointer});
  }
  const Expression before = schedule_.hold(type, object);
  Expression after = type.is_pointer()
                         ? displaced(before, type, amount, is_down)
                         : Expression{binary(before.code, is_down ? "-" : "+", operand(amount).code)};
  if (type.is_integral()) after = wrapped(std::move(after), type);
  after = schedule_.hold(type, after);
  schedule_.add(Shape::expression, object.code.text + " = " + after.code.text);
  if (op.result() && !gives_place(op)) schedule_.define_name(op.id().index, is_prefix ? after : before);
}

void FunctionWriter::save(Op op) {
  if (!op.operand(0)) return run_body(op);
  const Value kept = op.operand(1);
  if (!kept) return define(op, take(op.operand(0)));
  schedule_.add(Shape::expression, assignment(kept, op.operand(0)).code.text);
  schedule_.define_name(op.id().index, place(kept));
}

void FunctionWriter::temporary_object(Op op) {
  if (op.child(Kind::cleanup)) refuse("it has a cleanup");
  if (is_copied_literal(op)) return define(op, take(op.operand(1)));
  const Op body = op.is(Kind::target_expr) ? op.child(Kind::init) : op;
  run_body(body);
  schedule_.begin(op);
  const Value initial = op.is(Kind::target_expr) ? body.yielded() : op.operand(1);
  if (initial) schedule_.add(Shape::expression, assignment(op.operand(0), initial).code.text);
}

}  // namespace optree::emit
