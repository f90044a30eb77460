// Decides from the outside in, so that each operation is moved or erased once. Then erases, from the inside
// out, the statements that follow a jump.
#include "optree/views.h"
#include "passes/flow.h"
#include "passes/integer.h"
#include "passes/semantics.h"

namespace optree {
namespace passes {
namespace {

bool is_jump(Op op) {
  return op.is(Kind::goto_expr) || op.is(Kind::return_expr) || op.is(Kind::break_stmt) ||
         op.is(Kind::continue_stmt);
}

bool gives_truth(Op op) {
  return op && (info(op.kind()).rule == Rule::comparison || info(op.kind()).rule == Rule::logic);
}

/// The value of a body that holds nothing but a constant and its `yield`.
std::optional<Integer> sole_constant(Op body) {
  const Value yielded = body.yielded();
  if (!yielded) return std::nullopt;
  const bool is_sole =
      body.first_child() == body.last_child() ||
      (IntegerConstant(body.first_child()) && body.first_child().next() == body.last_child());
  return is_sole ? constant_value(yielded) : std::nullopt;
}

class BranchFolder {
 public:
  explicit BranchFolder(Module& module) : editor_(module), flow_(module), never_ends_(module.id_limit()) {}

  Changes run() {
    for (const Op definition : editor_.module().definitions()) {
      if (!is_definition(definition)) continue;
      definition_ = definition;
      flow_.analyze(definition);
      for (Op op = definition; op;) op = fold(op) ? resume_ : next_outside_barriers(op, definition);
      walk(
          definition, [](Op op) { return !is_barrier(op); }, [&](Op op) { erase_unreached_in(op); });
    }
    return std::move(changes_);
  }

 private:
  bool is_erasable(Op op) const { return !flow_[op].is_entered() && !flow_[op].is_pinned; }

  /// Returns whether the operation is gone; the walk then goes on at `resume_`.
  bool fold(Op op) {
    if (const Branch branch{op}) return fold_branch(branch);
    if (const Loop loop{op}) return fold_loop(loop);
    if (op.is(Kind::truth_andif_expr) || op.is(Kind::truth_orif_expr)) return fold_short_circuit(op);
    if (is_switch(op)) erase_other_cases(op);
    return false;
  }

  bool keep_only(Op op, Op body, std::string_view action) {
    changes_.push_back(change_to(op, action));
    const bool is_empty = !body.first_child() || body.first_child().is(Kind::yield);
    resume_ = is_empty ? op.after_subtree(definition_.id()) : body.first_child();
    const Value condition = op.operand(0);
    editor_.replace_with_body(op, body);
    erase_if_spare(editor_, condition);
    return true;
  }

  bool fold_branch(Branch branch) {
    const std::optional<Integer> condition =
        branch.condition() ? constant_value(branch.condition()) : std::nullopt;
    if (!condition) return false;
    const Op taken = condition->is_zero() ? branch.else_arm() : branch.then_arm();
    if (!is_erasable(condition->is_zero() ? branch.then_arm() : branch.else_arm())) return false;
    return (!branch.op().result() || fit_result(branch.op(), taken)) &&
           keep_only(branch.op(), taken, "folded branch");
  }

  /// Makes what the arm yields able to stand for the branch's result, if it can.
  bool fit_result(Op op, Op arm) {
    const Value yielded = arm.yielded();
    if (flow_[arm].is_entered()) return false;
    if (!yielded) return op.result().uses().empty();
    if (yielded.is_place() != op.result().is_place()) return false;
    if (yielded.type().stripped() == op.type().stripped()) return true;
    if (yielded.is_place() || !width_of(op.type())) return false;
    yield_instead(arm, at_location_of(op, Kind::nop_expr, op.type()), {yielded});
    return true;
  }

  void yield_instead(Op body, const NewOp& op, std::initializer_list<Value> operands) {
    const Op yield = body.last_child();
    editor_.set_operand(yield, 0, editor_.create(Position::before(yield), op, operands).result());
  }

  bool fold_short_circuit(Op op) {
    const std::optional<Width> width = width_of(op.type());
    const std::optional<Integer> left = constant_value(op.operand(0));
    const bool decider = op.is(Kind::truth_orif_expr);
    const auto decides = [&](std::optional<Integer> side) { return side && side->is_zero() != decider; };
    if (!width || !Integer::parse("1", *width) || flow_[op].is_entered()) return false;
    if ((decides(left) || decides(sole_constant(op))) && is_erasable(op)) {
      changes_.push_back(change_to(op, "folded branch"));
      resume_ = op.after_subtree(definition_.id());
      replace(editor_, op, constant_before(editor_, op, op.type(), Integer(decider ? 1 : 0, *width)));
      return true;
    }
    const Value right = op.yielded();
    if (!left || decides(left) || !right || !width_of(right.type())) return false;
    if (const std::optional<Integer> known = constant_value(right)) {
      const Integer truth(known->is_zero() ? 0 : 1, *width);
      editor_.set_operand(op.last_child(), 0, constant_before(editor_, op.last_child(), op.type(), truth));
      erase_if_spare(editor_, right);
    } else if (!gives_truth(right.producer()) || right.type().stripped() != op.type().stripped()) {
      const Value zero =
          constant_before(editor_, op.last_child(), right.type(), Integer(0, *width_of(right.type())));
      yield_instead(op, at_location_of(op, Kind::ne_expr, op.type()), {right, zero});
    }
    return keep_only(op, op, "folded branch");
  }

  bool fold_loop(Loop loop) {
    const std::optional<Integer> condition = loop.test() ? sole_constant(loop.test()) : std::nullopt;
    if (!condition || !condition->is_zero()) return false;
    const Op op = loop.op();
    if (!loop.tests_first()) {
      return !flow_[loop.body()].is_left() && !op.attributes().has(Key::name) &&
             keep_only(op, loop.body(), "folded loop");
    }
    if (!is_erasable(op)) return false;
    changes_.push_back(change_to(op, "folded loop"));
    resume_ = op.after_subtree(definition_.id());
    editor_.erase(op);
    return true;
  }

  /// Leaves only the case that a constant selects. The statements of the others are then unreached.
  void erase_other_cases(Op switch_op) {
    const std::optional<Integer> selector = constant_value(switch_op.operand(0));
    if (!selector) return;
    std::vector<Op> cases;
    Op chosen;
    for (Op op = switch_op.first_child(); op;
         op = is_switch(op) ? op.after_subtree(switch_op.id()) : next_outside_barriers(op, switch_op)) {
      if (!op.is(Kind::case_label_expr)) continue;
      cases.push_back(op);
      const Attributes range = op.attributes();
      if (!range.has(Key::low)) {
        if (!chosen) chosen = op;
        continue;
      }
      const auto low = Integer::parse(range.text(Key::low), selector->width());
      const auto high = range.has(Key::high) ? Integer::parse(range.text(Key::high), selector->width()) : low;
      if (!low || !high) return;
      if (!(*selector < *low) && !(*high < *selector)) chosen = op;
    }
    for (const Op each : cases) {
      if (each == chosen) continue;
      changes_.push_back(change_to(each, "erased case"));
      editor_.erase(each);
    }
  }

  bool never_ends(Op op) const {
    const auto is_marked = [&](Op body) {
      return body.id().index < never_ends_.size() && never_ends_[body.id().index];
    };
    if (const Branch branch{op}) return is_marked(branch.then_arm()) && is_marked(branch.else_arm());
    return is_jump(op) || ((op.is(Kind::bind_expr) || op.is(Kind::compound_expr)) && is_marked(op));
  }

  void erase_unreached_in(Op body) {
    if (!body.first_child() || is_barrier(body) || info(body.kind()).body == Body::roles) return;
    const bool opens_switch =
        is_switch(body) || (body.is(Kind::bind_expr) && is_switch(body.parent()) && !body.previous());
    bool is_reached = !opens_switch;
    unreached_.clear();
    for (const Op op : body.body()) {
      is_reached |= flow_[op].is_entered();
      if (!is_reached) unreached_.push_back(op);
      is_reached &= !never_ends(op);
    }
    never_ends_[body.id().index] = !is_reached;
    for (; !unreached_.empty(); unreached_.pop_back()) {
      const Op op = unreached_.back();
      // A label further on can lead into the scope of a declaration.
      const bool is_needed =
          op.is(Kind::decl_expr) || op.is(Kind::yield) || (op.result() && !op.result().uses().empty());
      if (is_needed || !is_erasable(op)) continue;
      changes_.push_back(change_to(op, "erased unreached operation"));
      editor_.erase(op);
    }
  }

  Editor editor_;
  Flow flow_;
  Changes changes_;
  Op definition_;
  Op resume_;
  std::vector<bool> never_ends_;  ///< By body: control does not reach its end.
  std::vector<Op> unreached_;
};

}  // namespace
}  // namespace passes

Changes fold_branches(Module& module) { return passes::BranchFolder(module).run(); }

}  // namespace optree
