// The walk over bodies, and the operations that have one.
#include "emit_c/function_writer.h"
#include "emit_c/literals.h"
#include "model/text.h"
#include "optree/stack.h"

namespace optree::emit {
namespace {

bool reads_aggregate(Op op) {
  if (is_transparent(op) || op.is(Kind::addr_expr)) return false;
  const bool has_destination = info(op.kind()).operands.starts_with('p') || op.is(Kind::decl_expr);
  for (const Value operand : op.operands().drop(has_destination ? 1 : 0)) {
    if (operand.is_place() && !operand.producer().is(Kind::string_cst)) return true;
  }
  return false;
}

/// Whether the rest of a body, from `op` on, is like the `return 0` that GCC adds to `main`.
bool is_constant_return(Op op) {
  return op.is(Kind::integer_cst) && is_returned_store(op.next()) && !op.next().next().next();
}

/// Whether the lines are one `if` statement and nothing else.
bool is_lone_if(const Block& lines) {
  return lines.front().shape == Shape::open && lines.front().text.starts_with("if (") &&
         lines.back().shape == Shape::close && lines.front().origin == lines.back().origin;
}

}  // namespace

void FunctionWriter::run_body(Op body) {
  with_enough_stack([&] {
    for (Op op = body.first_child(); op; op = op.next()) {
      run(op);
      // A tail call is written together with its `return`.
      if (op.is(Kind::call_expr) && op.attributes().flag(Key::must_tail) && op.next()) op = return_after(op);
    }
  });
}

void FunctionWriter::run(Op op) {
  if (usage_.is_dead(op)) return;
  schedule_.begin(op);
  perform(op);
  if (!is_discarded_read(op)) return;
  schedule_.begin(op);
  drop(op.result());
}

void FunctionWriter::perform(Op op) {
  // An aggregate is read by its user, so what writes memory cannot wait for a place among the operands.
  if (reads_aggregate(op)) schedule_.settle(Effects::reading(Effects::memory));
  if (op.is(Kind::constructor)) return capture_elements(op);
  if (is_transparent(op) || statement(op) || jump(op) || directive(op)) return;
  if (!op.result()) refuse("C has nothing like it");
  if (is_variable(op.type()) && op.is(Kind::va_arg_expr)) return defer_argument(op);
  if (is_variable(op.type()) && info(op.kind()).rule == Rule::conversion && op.operand(0) &&
      !op.operand(0).is_place())
    return;
  // A call may look at what a fault leaves, or set the mode that rounding depends on.
  if (usage_.may_fault(op) ||
      (unit_.conventions().rounds_by_mode && !op.is(Kind::load) && !op.type().is_integral()))
    schedule_.add_effects(Effects::reading(Effects::memory));
  Expression value = operation(op);
  // It stays the statement that it was, of which GCC computes as much as it did.
  if (usage_.may_fault(op) && !usage_.is_used(op.result()) && !op.is(Kind::load))
    return schedule_.add(Shape::expression, cast_to("void", value.code).text);
  define(op, std::move(value));
}

/// Returns whether `op` is one of these.
bool FunctionWriter::statement(Op op) {
  switch (op.kind()) {
    case Kind::yield:
    case Kind::predict_expr:
    case Kind::debug_begin_stmt: break;
    case Kind::opaque: refuse("the tree code " + in_quotes(op.attributes().text(Key::code)) + " is unknown");
    case Kind::function_decl: schedule_.add(function_definition(op)); break;
    case Kind::var_decl: static_local(op); break;
    case Kind::decl_expr: declare(op); break;
    case Kind::array_bound: bound(op); break;
    case Kind::bind_expr: block(op); break;
    case Kind::compound_expr: sequence(op, op); break;
    case Kind::try_finally_expr: cleanup(op); break;
    case Kind::cond_expr: conditional(op); break;
    case Kind::truth_andif_expr:
    case Kind::truth_orif_expr: short_circuit(op); break;
    case Kind::modify_expr:
    case Kind::init_expr: store(op); break;
    case Kind::preincrement_expr:
    case Kind::predecrement_expr:
    case Kind::postincrement_expr:
    case Kind::postdecrement_expr: step(op); break;
    case Kind::save_expr: save(op); break;
    case Kind::target_expr:
    case Kind::compound_literal_expr: temporary_object(op); break;
    case Kind::call_expr: call(op); break;
    case Kind::asm_expr: assembly(op); break;
    default:
      if (info(op.kind()).rule != Rule::conversion || op.result()) return false;
      run_body(op);
      if (op.operand(0)) drop(op.operand(0));
  }
  return true;
}

/// What a body that has just been run yields; nothing if that is not needed.
Expression FunctionWriter::yielded(Op body) {
  if (!body.yielded() || usage_.is_dead(body.last_child())) return {};
  schedule_.begin(body.last_child());
  const Op receiver = info(body.kind()).body == Body::role ? body.parent() : body;
  if (!receiver.result()) return operand(body.yielded());
  if (receiver.result().is_place()) refuse("it chooses a place");
  if (!usage_.is_used(receiver.result()) && info(receiver.kind()).effect == Effect::pure)
    return read_unused_yield(body, receiver), Expression();
  return receiver.type().is_aggregate() ? assignable(body.yielded(), receiver.type())
                                        : fitted(take(body.yielded()), receiver.type());
}

// Such a yield is only alive because it reads a volatile record.
// GCC copies the chosen record whatever its size, but reads a discarded one only if it fits a register.
void FunctionWriter::read_unused_yield(Op body, Op receiver) {
  if (!receiver.is(Kind::cond_expr) || is_variable(receiver.type())) return drop(body.yielded());
  schedule_.hold(receiver.type(), take(body.yielded()));
}

FunctionWriter::Outcome FunctionWriter::outcome(Op body) {
  Expression value;
  Schedule::Part part = schedule_.nested([&] {
    run_body(body);
    value = yielded(body);
  });
  return {std::move(part.lines), std::move(value), part.effects};
}

/// The lines of a body that the caller puts in braces.
Block FunctionWriter::statements(Op body) {
  braced_body_ = body;
  return schedule_.nested([&] { run_body(body); }).lines;
}

Block FunctionWriter::braced(std::string head, Block body) {
  body.push_front(schedule_.line(Shape::open, head.empty() ? "{" : std::move(head) + " {"));
  body.push_back(schedule_.line(Shape::close, "}"));
  return body;
}

/// Declares the temporary to which the statements of `op` assign its value; empty if nobody needs that.
std::string FunctionWriter::result_variable(Op op) {
  if (!usage_.is_used(op.result())) return {};
  if (op.type().is(TypeKind::array_type) || is_variable(op.type()))
    refuse("its value is an array or has a variable size");
  std::string name = schedule_.new_temporary();
  schedule_.add({schedule_.line(Shape::declaration, types_.declare_plain(op.type(), name) + ';')});
  schedule_.define_name(op.id().index, typed({name}, op.type()));
  return name;
}

Block FunctionWriter::assigning(Outcome arm, const std::string& variable) {
  if (arm.value.code)
    arm.lines.push_back(schedule_.line(Shape::expression, variable + " = " + arm.value.code.item()));
  return std::move(arm.lines);
}

/// Writes `body` among the statements around `op`, to which it gives its value.
void FunctionWriter::sequence(Op op, Op body) {
  run_body(body);
  if (!op.result() || op.result().is_place()) return;
  if (!usage_.is_used(op.result())) return void(yielded(body));
  if (!body.yielded()) return void(result_variable(op));
  if (is_variable(op.type())) return defer_argument(op);
  Expression value = yielded(body);
  define(op, std::move(value));
}

void FunctionWriter::block(Op op) {
  const bool has_braces = op.parent() == braced_body_ && (!op.next() || is_constant_return(op.next())) &&
                          (!op.previous() || op.parent().is(Kind::function_decl));
  if (has_braces) braced_body_ = op;
  if (op.registers().empty() && !(op.result() && op.result().is_place())) return sequence(op, op);
  const std::string result = result_variable(op);
  const Names::Scope scope(names_);
  Block lines;
  for (const Value local : op.registers()) declare_early(local, lines);
  braced_body_ = op;
  append(lines, assigning(outcome(op), result));
  const bool is_loop_with_declaration = !lines.empty() && lines.front().origin == op.last_child() &&
                                        lines.front().text.starts_with("for (") &&
                                        lines.back().origin == op.last_child();
  schedule_.add(has_braces || is_loop_with_declaration ? std::move(lines) : braced("", std::move(lines)));
}

void FunctionWriter::conditional(Op op) {
  // An assumption never runs, and only promises what a correct program does anyway.
  if (op.attributes().flag(Key::implicit) && small_constant(op.operand(0)) == 0 && !op.result())
    return run_body(op.child(Kind::else_));
  const Code condition = take(op.operand(0)).code;
  const auto arm = [&](Kind role) { return outcome(braced_body_ = op.child(role)); };
  Outcome chosen = arm(Kind::then);
  Outcome otherwise = arm(Kind::else_);
  if (chosen.value.code && otherwise.value.code && chosen.lines.empty() && otherwise.lines.empty()) {
    schedule_.add_effects(chosen.effects |= otherwise.effects);
    const Identity type = is_narrow(op.type()) ? types_.identity("int") : types_.identity(op.type());
    return define(op, {ternary(condition, chosen.value.code, otherwise.value.code), type});
  }
  const std::string result = result_variable(op);
  // A condition that can fault counts as a read of memory, and GCC computes it only in an `if`.
  const bool may_fault =
      (schedule_.effects().reads & Effects::memory) != 0 && schedule_.effects().writes == 0;
  if (chosen.lines.empty() && otherwise.lines.empty() && result.empty() && !may_fault)
    return schedule_.discard({condition});
  schedule_.add(
      if_statement(condition, assigning(std::move(chosen), result), assigning(std::move(otherwise), result)));
}

Block FunctionWriter::if_statement(const Code& condition, Block chosen, Block otherwise) {
  if (chosen.empty() && !otherwise.empty())
    return braced("if (" + prefix("!", condition).text + ')', std::move(otherwise));
  Block lines = braced("if (" + condition.item() + ')', std::move(chosen));
  if (otherwise.empty()) return lines;
  if (is_lone_if(otherwise)) {
    otherwise.front().text.insert(0, "} else ");
    otherwise.back().origin = schedule_.current();
  } else {
    otherwise = braced("} else", std::move(otherwise));
  }
  otherwise.front().shape = Shape::reopen;
  lines.pop_back();
  append(lines, std::move(otherwise));
  return lines;
}

void FunctionWriter::short_circuit(Op op) {
  const bool is_and = op.is(Kind::truth_andif_expr);
  const Expression left = take(op.operand(0));
  Outcome right = outcome(op);
  if (right.value.code && right.lines.empty()) {
    schedule_.add_effects(right.effects);
    return define(op, truth(binary(left.code, is_and ? "&&" : "||", right.value.code)));
  }
  const std::string result = result_variable(op);
  Code condition = left.code;
  if (!result.empty()) {
    schedule_.add(Shape::expression,
                  result + " = " + (left.is_truth ? left.code : binary(left.code, "!=", {"0"})).item());
    condition = {result};
    if (right.value.code && !right.value.is_truth) right.value.code = binary(right.value.code, "!=", {"0"});
  }
  schedule_.add(braced("if (" + (is_and ? condition : prefix("!", condition)).item() + ')',
                       assigning(std::move(right), result)));
}

}  // namespace optree::emit
