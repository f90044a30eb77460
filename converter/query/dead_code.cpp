#include "query/dead_code.h"

#include "optree/views.h"
#include "passes/integer.h"

namespace optree {
namespace {

using passes::Integer;

/// C++ is not folded, so `sizeof(int) == 2` and a `constexpr` flag are still operations there.
class Evaluator {
 public:
  std::optional<bool> truth(Value value) {
    const Op op = value ? value.producer() : Op();
    if (op.is(Kind::truth_andif_expr) || op.is(Kind::truth_orif_expr)) {
      const bool decisive = op.is(Kind::truth_orif_expr);
      const std::optional<bool> right = --budget_ > 0 ? truth(op.yielded()) : std::nullopt;
      const std::optional<bool> left = right == decisive || budget_ <= 0 ? right : truth(op.operand(0));
      return left == decisive ? left : left && budget_ > 0 ? right : std::nullopt;
    }
    if (op.is(Kind::cleanup_point_expr) && --budget_ > 0) return truth(op.yielded());
    const std::optional<Integer> number = integer(value);
    return number ? std::optional(!number->is_zero()) : std::nullopt;
  }

 private:
  std::optional<Integer> integer(Value value) {
    if (!value || value.is_register() || --budget_ <= 0) return std::nullopt;
    if (const std::optional<Integer> constant = passes::constant_value(value)) return constant;
    const Op op = value.producer();
    if (op.is(Kind::truth_andif_expr) || op.is(Kind::truth_orif_expr)) {
      const std::optional<bool> known = truth(value);
      const std::optional<passes::Width> width = passes::width_of(op.type());
      return known && width ? std::optional(Integer(*known ? 1 : 0, *width)) : std::nullopt;
    }
    if (op.is(Kind::load)) return integer(initializer_of_constant(op.operand(0)));
    // The kernel's unlikely(x) and its relatives have the value of x.
    const Call call(op);
    if (call && call.function() && call.function().name() == "__builtin_expect" && !call.arguments().empty())
      return integer(call.arguments()[0]);
    return passes::fold(op, false, [&](Value operand) { return integer(operand); });
  }

  static Value initializer_of_constant(Value place) {
    const bool is_constant = place.is(RegisterKind::var_decl) && place.type().has_qualifier(Key::const_) &&
                             !place.type().has_qualifier(Key::volatile_) &&
                             !place.attributes().flag(Key::weak);
    if (!is_constant) return {};
    if (place.is_global()) return place.definition() ? place.definition().yielded() : Value();
    const Op declaration = place.uses().front().user();
    return declaration.is(Kind::decl_expr) ? declaration.operand(1) : Value();
  }

  int budget_ = 256;
};

/// Whether a `goto` or a `switch` around it can jump into the code.
bool can_be_entered(Op code) {
  bool found = false;
  std::size_t switches = 0;
  const auto is_switch = [](Op op) { return op.is(Kind::switch_stmt) || op.is(Kind::switch_expr); };
  walk(
      code,
      [&](Op op) {
        switches += is_switch(op) ? 1 : 0;
        found |= (op.is(Kind::label_expr) && !op.operand(0).attributes().flag(Key::artificial)) ||
                 (op.is(Kind::case_label_expr) && switches == 0);
        return !found;
      },
      [&](Op op) { switches -= is_switch(op) ? 1 : 0; });
  return found;
}

/// Whether its parent never runs this child.
bool is_skipped(Op child) {
  const Op parent = child.parent();
  bool skips = false;
  if (const Branch branch{parent}) {
    skips = Evaluator().truth(branch.condition()) == std::optional(child == branch.else_arm());
  } else if (const Loop loop{parent}; loop && loop.tests_first() && child != loop.test()) {
    skips = Evaluator().truth(loop.condition()) == std::optional(false);
  } else if (parent.is(Kind::truth_andif_expr) || parent.is(Kind::truth_orif_expr)) {
    skips = Evaluator().truth(parent.operand(0)) == std::optional(parent.is(Kind::truth_orif_expr));
  }
  return skips && !can_be_entered(Loop(parent) ? parent : child);
}

}  // namespace

bool DeadCode::holds(Op op) {
  states_.resize(module_.id_limit());
  std::vector<Op> unknown;
  for (; op.parent() && states_[op.id().index] == State::unknown; op = op.parent()) unknown.push_back(op);
  bool is_dead = states_[op.id().index] == State::dead;
  for (auto each = unknown.rbegin(); each != unknown.rend(); ++each) {
    is_dead = is_dead || is_skipped(*each);
    states_[each->id().index] = is_dead ? State::dead : State::live;
  }
  return is_dead;
}

}  // namespace optree
