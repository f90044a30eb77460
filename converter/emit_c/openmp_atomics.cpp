// `omp atomic`. GCC has folded the new value, so it may no longer have a form that the directive accepts.
#include <algorithm>

#include "emit_c/function_writer.h"
#include "emit_c/literals.h"

namespace optree::emit {
namespace {

bool is_conversion(Op op) {
  return op && op.operand(0) &&
         (info(op.kind()).rule == Rule::conversion || op.is(Kind::float_expr) || op.is(Kind::fix_trunc_expr));
}

Value unconverted(Value value) {
  while (is_conversion(value.producer())) value = value.producer().operand(0);
  return value;
}

/// Whether two places are spelled alike from the same values.
bool is_same(Value one, Value other) {
  for (; one != other; one = one.producer().operand(0), other = other.producer().operand(0)) {
    const Op left = one.producer();
    const Op right = other.producer();
    if (!left || !right || left.kind() != right.kind() || left.attributes() != right.attributes() ||
        !left.operand(0))
      return false;
    const bool has_same_index = left.operand(1) == right.operand(1) ||
                                (left.operand(1) && right.operand(1) && small_constant(left.operand(1)) &&
                                 small_constant(left.operand(1)) == small_constant(right.operand(1)));
    if (!has_same_index || info(left.kind()).effect != Effect::pure) return false;
  }
  return true;
}

/// Whether `op` reads what the atomic operation changes.
bool reads_target(Op op, Op atomic) {
  if (!op.is(Kind::load)) return false;
  const Value address = unconverted(atomic.operand(0));
  const Op read = op.operand(0).producer();
  if (read.is(Kind::indirect_ref) && is_same(unconverted(read.operand(0)), address)) return true;
  return address.producer().is(Kind::addr_expr) && is_same(op.operand(0), address.producer().operand(0));
}

std::size_t count_reads(Op atomic) {
  const auto body = atomic.subtree();
  return std::count_if(body.begin(), body.end(), [&](Op op) { return reads_target(op, atomic); });
}

/// The operator of `x = x op e` or `x = e op x`, if the operation has that form and C's conversions agree.
Op update_of(Op atomic, Type target) {
  const Op update = unconverted(atomic.yielded()).producer();
  if (!update || update.parent() != atomic || update.operands().size() != 2 ||
      symbol_of(update.kind()).empty())
    return {};
  const bool is_plain = info(update.kind()).rule != Rule::comparison && !update.is(Kind::trunc_mod_expr) &&
                        !is_odd(update.type()) && !target.is(TypeKind::boolean_type) && !target.is_pointer();
  const bool is_direct = std::any_of(update.operands().begin(), update.operands().end(), [&](Value each) {
    const Op converted = each.producer();
    return reads_target(is_conversion(converted) ? converted.operand(0).producer() : converted, atomic);
  });
  const bool needs_sign = update.is(Kind::rshift_expr) || update.is(Kind::trunc_div_expr);
  const bool has_targets_type =
      update.type().size() == target.size() && update.type().is_signed() == target.is_signed();
  const bool is_wide_enough = update.type().is_integral() == target.is_integral()
                                  ? update.type().size() >= target.size()
                                  : target.is_integral();
  const Op stored = atomic.yielded().producer();
  const bool converts_once = stored == update || stored.operand(0) == update.result();
  return is_plain && is_direct && converts_once && is_wide_enough && (!needs_sign || has_targets_type)
             ? update
             : Op();
}

std::string memory_order(Op op, Key key) {
  std::string order = checked_word(op.attributes().has(key) ? op.attributes().text(key) : "relaxed");
  std::transform(order.begin(), order.end(), order.begin(),
                 [](char letter) { return letter == '_' ? letter : letter - 'a' + 'A'; });
  return "__ATOMIC_" + order;
}

}  // namespace

void FunctionWriter::atomic(Op op) {
  const Value address = op.operand(0);
  if (!address.type().is_pointer()) refuse("its operand is not an address");
  const Type type = address.type().pointee();
  schedule_.settle(Effects::anything());
  const Code target = dereference(take(address), type).code;
  const std::string captured = result_variable(op);
  const std::size_t reads = count_reads(op);
  const Op update = reads == 1 ? update_of(op, type) : Op();
  if (op.is(Kind::omp_atomic_read) ? captured.empty() : !op.yielded()) refuse("it has no value");
  if (reads > 0 && !update) return atomic_loop(op, target, captured);
  std::string form = "read";
  std::string text = captured + " = " + target.text + ';';
  if (op.yielded()) {
    const std::string change = target.text + " = " + atomic_value(op, update, target).item() + ';';
    form = !captured.empty() ? "capture" : update ? "update" : "write";
    if (!update && op.is(Kind::omp_atomic_capture_new)) refuse("it captures a value that it only writes");
    text =
        captured.empty()
            ? change
            : "{ " + (op.is(Kind::omp_atomic_capture_old) ? text + ' ' + change : change + ' ' + text) + " }";
  }
  const std::string_view order = op.attributes().text(Key::order);
  schedule_.begin(op);
  schedule_.add(Shape::directive, "#pragma omp atomic " + form +
                                      (order.empty() || order == "relaxed" ? "" : ' ' + checked_word(order)));
  schedule_.add(Shape::statement, std::move(text));
}

/// The right side of the directive's assignment. All of it but the target is computed beforehand.
Code FunctionWriter::atomic_value(Op op, Op update, const Code& target) {
  const bool is_left = update && reads_target(unconverted(update.operand(0)).producer(), op);
  const Value other = update ? update.operand(is_left ? 1 : 0) : op.yielded();
  const Op read = update ? unconverted(update.operand(is_left ? 0 : 1)).producer() : Op();
  for (const Op each : op.body()) {
    if (update && each == update) break;
    if (each != read && !(read && is_conversion(each) && each.operand(0) == read.result())) run(each);
  }
  schedule_.begin(op);
  schedule_.settle(Effects::reading(Effects::memory));
  Code value = operand(other).code;
  if (!update) return value;
  const Code whole = {value.at(Precedence::unary), Precedence::unary};
  return binary(is_left ? target : whole, symbol_of(update.kind()), is_left ? whole : target);
}

// What GCC itself makes of an update that no instruction does.
void FunctionWriter::atomic_loop(Op op, const Code& target, const std::string& captured) {
  const Type type = op.operand(0).type().pointee();
  if (type.size() > 64 || type.is(TypeKind::complex_type))
    refuse("its update has neither OpenMP's form nor the size of a register");
  const std::string before = schedule_.new_temporary();
  const std::string after = schedule_.new_temporary();
  const std::string address = prefix("&", target).text;
  Block body =
      schedule_
          .nested([&] {
            for (const Op each : op.subtree()) {
              if (info(each.kind()).effect > Effect::declares && each != op)
                refuse("its update has side effects and is not in OpenMP's form");
              if (reads_target(each, op)) substitutes_[each.id().index] = typed({before}, type);
            }
            run_body(op);
            schedule_.add(Shape::expression, after + " = " + assignable(op.yielded(), type).code.item());
          })
          .lines;
  Block lines = braced("do", std::move(body));
  lines.back().text += " while (!__atomic_compare_exchange(" + address + ", &" + before + ", &" + after +
                       ", 0, " + memory_order(op, Key::order) + ", " + memory_order(op, Key::fail_order) +
                       "));";
  lines.push_front(
      schedule_.line(Shape::expression, "__atomic_load(" + address + ", &" + before + ", __ATOMIC_RELAXED)"));
  for (const std::string& name : {after, before})
    lines.push_front(schedule_.line(Shape::declaration, types_.declare_plain(type, name) + ';'));
  if (!captured.empty())
    lines.push_back(schedule_.line(
        Shape::expression, captured + " = " + (op.is(Kind::omp_atomic_capture_old) ? before : after)));
  schedule_.add(std::move(lines));
}

}  // namespace optree::emit
