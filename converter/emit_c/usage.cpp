#include "emit_c/usage.h"

#include <algorithm>

namespace optree::emit {
namespace {

bool is_store(Op op) { return info(op.kind()).rule == Rule::store || info(op.kind()).rule == Rule::step; }

/// The operation whose value a `yield` gives.
Op receiver_of(Op yield) {
  return info(yield.parent().kind()).body == Body::role ? yield.parent().parent() : yield.parent();
}

/// Whether it is the body of an OpenMP construct, and may start with declarations.
bool is_region(Op op) {
  const Op construct = op.parent();
  if (!op.is(Kind::do_) || !construct.first_child().is(Kind::clauses)) return false;
  return !construct.attributes().flag(Key::combined) && !construct.is(Kind::omp_sections);
}

bool reads_volatile_aggregate(Op op) {
  Value operand = op.operand(0);
  // An arm of `?:` copies the record even from the end of a comma or a block.
  while (op.is(Kind::yield) && receiver_of(op).is(Kind::cond_expr) && operand.producer() &&
         operand.producer().yielded())
    operand = operand.producer().yielded();
  return operand && operand.type() && operand.type().is_record() && is_volatile_place(operand) &&
         !is_transparent(op) && !op.is(Kind::addr_expr) && !operand.producer().is(Kind::modify_expr);
}

}  // namespace

bool is_transparent(Op op) {
  switch (op.kind()) {
    case Kind::integer_cst:
    case Kind::real_cst:
    case Kind::complex_cst:
    case Kind::vector_cst:
    case Kind::string_cst:
    case Kind::constructor:
    case Kind::indirect_ref:
    case Kind::mem_ref: return true;
    default:
      return info(op.kind()).result == Result::derived ||
             (info(op.kind()).rule == Rule::conversion && op.result() && op.result().is_place());
  }
}

bool is_returned_store(Op op) {
  return op && info(op.kind()).rule == Rule::store && op.operand(1) &&
         op.operand(0).is(RegisterKind::result_decl) && op.next().is(Kind::return_expr) && op.result() &&
         only_user(op.result()) == op.next();
}

Op only_user(Value value) { return value.has_one_use() ? value.uses().front().user() : Op(); }

bool is_openmp_loop(Op op) {
  return op.is(Kind::omp_for) || op.is(Kind::omp_simd) || op.is(Kind::omp_distribute) ||
         op.is(Kind::omp_taskloop) || op.is(Kind::omp_loop) || op.is(Kind::omp_tile) ||
         op.is(Kind::omp_unroll);
}

bool is_volatile_place(Value value) {
  for (; value && value.is_place(); value = value.producer().operand(0)) {
    if (value.type().has_qualifier(Key::volatile_)) return true;
    if (!value.producer() || !is_transparent(value.producer())) break;
  }
  return false;
}

bool is_discarded_read(Op op) {
  Value result = op.result();
  if (!result || !result.is_place() || !op.type().is_record() || !op.type().size() || is_store(op))
    return false;
  if (op.type().has_qualifier(Key::volatile_)) return result.uses().empty();
  // In `(0, v).part;` the record has lost its qualifier, and GCC reads all of it.
  if (info(op.kind()).rule != Rule::conversion || !is_volatile_place(op.operand(0))) return false;
  while (only_user(result) && info(only_user(result).kind()).result == Result::derived)
    result = only_user(result).result();
  return result.uses().empty();
}

Usage::Usage(const Module& module) : module_(module), facts_(module.id_limit()) {
  number(module.root());
  // An operation comes before its body, and a body is taken from its end, so users come before what they use.
  for (std::vector<Op> rest = {module.root()}; !rest.empty();) {
    const Op op = rest.back();
    rest.pop_back();
    count(op);
    for (const Op child : op.body()) rest.push_back(child);
  }
}

void Usage::number(Op root) {
  std::uint32_t position = 0;
  std::vector<Faults> faults = {Faults(module_)};
  const auto enter = [&](Op op) {
    if (op.is(Kind::function_decl)) faults.push_back(faults.back().in(op));
    at(op).may_fault = faults.back().can_show_in(op);
    at(op).first = ++position;
    if (op != root) at(op).function = op.is(Kind::function_decl) ? op.id() : at(op.parent()).function;
    if (op != root) at(op).region = is_region(op) ? op.id() : at(op.parent()).region;
    for (std::size_t index = 0; index < op.operands().size(); ++index) {
      if (op.operand(index).is_register()) note_register_use(op, index);
    }
    return true;
  };
  walk(root, enter, [&](Op op) {
    at(op).last = position;
    if (op.is(Kind::function_decl)) faults.pop_back();
  });
}

void Usage::note_register_use(Op user, std::size_t index) {
  const Value used = user.operand(index);
  Facts& facts = at(used);
  facts.first = std::min(facts.first, at(user).first);
  facts.last = at(user).first;
  if (!facts.first_user) facts.first_user = user.id();
  facts.is_captured |= at(user).function != at(used.owner()).function;
  const bool is_access = user.is(Kind::load) || user.is(Kind::save_expr) ||
                         (index == 0 && (is_store(user) || user.is(Kind::decl_expr)));
  facts.escapes |= facts.is_captured || !is_access || (user.result() && user.result().is_place()) ||
                   !used.is_place() || used.type().is_aggregate() ||
                   used.type().has_qualifier(Key::volatile_);
}

bool Usage::matters(Op op) const {
  if (is_used(op.result()) || op.attributes().flag(Key::volatile_) || reads_volatile_aggregate(op))
    return true;
  if (op.is(Kind::load) && op.operand(0).type().has_qualifier(Key::volatile_)) return true;
  if (may_fault(op) && !is_transparent(op)) return true;
  if (op.is(Kind::yield)) {
    const Op receiver = receiver_of(op);
    return !receiver.result() || is_used(receiver.result()) || info(receiver.kind()).effect != Effect::pure;
  }
  if (op.is(Kind::save_expr) && op.operand(1)) return true;
  // The conditions of an OpenMP loop have no user.
  if (op.parent().is(Kind::cond) && is_openmp_loop(op.parent().parent()) && op.result() &&
      op.result().uses().empty())
    return true;
  const KindInfo& kind = info(op.kind());
  const bool is_inert =
      kind.effect == Effect::pure || kind.effect == Effect::traps || kind.effect == Effect::reads;
  return !is_inert || op.first_child() || kind.body == Body::role;
}

void Usage::count(Op op) {
  if (is_discarded_read(op)) ++at(op).uses;
  at(op).is_dead = !matters(op);
  if (at(op).is_dead || (op.is(Kind::return_expr) && is_returned_store(op.previous()))) return;
  const bool is_repeated = is_transparent(op)
                               ? !is_single(op.result())
                               : op.is(Kind::yield) && op.parent().result() &&
                                     op.parent().result().is_place() && !is_single(op.parent().result());
  const bool gives_place_again = is_store(op) && is_used(op.result()) && op.result().is_place();
  for (std::size_t index = 0; index < op.operands().size(); ++index) {
    const Value operand = op.operand(index);
    if (is_returned_store(op) && index == 0) continue;
    ++at(operand).uses;
    at(operand).is_far |=
        is_repeated || (gives_place_again && index == 0) || operand.owner().parent() != op.parent();
  }
}

bool Usage::stays_after(Value variable, Op declaration) const {
  return at(variable).first >= at(declaration).first && at(variable).last <= at(declaration.parent()).last;
}

bool Usage::stays_inside(Value variable, Op op) const {
  return at(variable).first >= at(op).first && at(variable).last <= at(op).last;
}

}  // namespace optree::emit
