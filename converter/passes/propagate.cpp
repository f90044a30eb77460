// One walk keeps the latest write of each variable. A load takes its value if every path to the load passes
// that write and no other after it:
//   - a write stops being certain at the end of the conditional code that it lies in,
//   - and at a label that a jump from before it, or from later code, can reach;
//   - a loop around the load, but not around the write, must not write the variable.
#include <algorithm>

#include "optree/views.h"
#include "passes/integer.h"
#include "passes/locals.h"

namespace optree {
namespace passes {
namespace {

/// Whether all of its body has run when what follows it runs.
bool is_block(Op op) {
  return op.is(Kind::bind_expr) || op.is(Kind::compound_expr) || op.is(Kind::cleanup_point_expr) ||
         op.is(Kind::expr_stmt) || op.is(Kind::nop_expr) || op.is(Kind::convert_expr);
}

/// Null where the write leaves nothing to reuse.
Value stored_value(Op write) {
  const Value value = Store(write) ? write.operand(1) : Value();
  const bool is_dummy =
      value && (value.producer().is(Kind::void_cst) || value.attributes().has(Key::clobber));
  return value && !is_dummy && !value.is_place() ? value : Value();
}

class Propagator {
 public:
  explicit Propagator(Module& module) : editor_(module), flow_(module), locals_(module), faults_(module) {}

  Changes run() {
    const Arithmetic arithmetic = Arithmetic::of(editor_.module());
    for (const Op definition : editor_.module().definitions()) {
      if (!definition.is(Kind::function_decl)) continue;
      flow_.analyze(definition);
      if (flow_.returns_twice()) continue;
      locals_.analyze(flow_, arithmetic);
      faults_ = arithmetic.faults.in(definition);
      latest_.assign(locals_.size(), none);
      writes_.clear();
      for (const Op op : flow_.operations()) enter(op);
      while (!open_.empty()) leave();
    }
    return std::move(changes_);
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  struct Write {
    Value value;
    std::uint32_t number;
    std::uint32_t variable;
    std::uint32_t earlier;  ///< The variable's latest write before this one.
    bool is_certain = true;
  };
  /// An operation whose body the walk is in.
  struct Open {
    Op op;
    std::uint32_t first_write;
    std::uint32_t hidden_writes = 0;  ///< Of a branch: how many its first arm has, while the second runs.
  };

  void enter(Op op) {
    const Extent& extent = flow_[op];
    while (!open_.empty() && flow_[open_.back().op].last < extent.first) leave();
    // A label anywhere in a loop leads to all of it.
    const bool is_target = !op.first_child() || Loop(op) || op.is(Kind::opaque);
    if (is_target && extent.has_targets()) doubt_after(extent.has_backward_jump ? 0 : extent.first_jump);
    if (op.is(Kind::else_) && Branch(op.parent()) && op.first_child() && !extent.has_targets())
      hide_first_arm();
    if (Loop(op)) loops_.push_back(op);
    if (op.first_child() || Loop(op)) open_.push_back({op, static_cast<std::uint32_t>(writes_.size())});

    if (op.is(Kind::load)) return forward(op);
    const std::uint32_t variable = locals_.index(written_variable(op));
    if (variable == Locals::untracked) return;
    certain_.push_back(writes_.size());
    writes_.push_back({stored_value(op), extent.first, variable, latest_[variable]});
    latest_[variable] = certain_.back();
  }

  void leave() {
    const Open closed = open_.back();
    open_.pop_back();
    if (Loop(closed.op)) loops_.pop_back();
    if (!is_block(closed.op)) doubt_after(flow_[closed.op].first);
    for (std::uint32_t index = 0; index < closed.hidden_writes; ++index)
      latest_[writes_[closed.first_write + index].variable] = none;
  }

  void doubt_after(std::uint32_t number) {
    for (; !certain_.empty() && writes_[certain_.back()].number > number; certain_.pop_back())
      writes_[certain_.back()].is_certain = false;
  }

  /// The second arm of a branch does not see what the first wrote.
  void hide_first_arm() {
    // Each branch around a write would handle it again.
    constexpr std::size_t most_hidden = 256;
    Open& branch = open_.back();
    if (writes_.size() - branch.first_write > most_hidden) return;
    branch.hidden_writes = writes_.size() - branch.first_write;
    for (std::size_t index = writes_.size(); index-- > branch.first_write;)
      latest_[writes_[index].variable] = writes_[index].earlier;
  }

  /// Null if the load's value is not certain.
  Value certain_value(Op load) const {
    const std::uint32_t variable = locals_.index(load.operand(0));
    if (variable == Locals::untracked || latest_[variable] == none || flow_[load].in_cleanup) return {};
    const Write& write = writes_[latest_[variable]];
    const auto loop = std::partition_point(loops_.begin(), loops_.end(),
                                           [&](Op each) { return flow_[each].first < write.number; });
    const bool may_change = loop != loops_.end() && locals_.is_written_in(variable, flow_[*loop]);
    return write.is_certain && !may_change ? write.value : Value();
  }

  /// The model lets no jump bypass a result on the way into a statement that uses it.
  bool can_use(Value value, Op load) const {
    if (!editor_.is_visible(value, Position::before(load))) return false;
    const std::uint32_t number = flow_[value.producer()].first;
    const auto statement = std::partition_point(
        open_.begin(), open_.end(), [&](const Open& each) { return flow_[each.op].first < number; });
    if (statement == open_.end()) return true;
    return !flow_[statement->op].has_backward_jump && flow_[statement->op].first_jump > number;
  }

  /// A constant is copied, so that it needs no path to the load. Null if the value is not one.
  Value copy_constant(Value value, Op load) {
    const std::optional<Integer> integer = constant_value(value);
    if (integer && integer->width() == width_of(load.type()) &&
        value.type().is_pointer() == load.type().is_pointer())
      return constant_before(editor_, load, load.type(), *integer);
    if (!value.producer().is(Kind::real_cst) || value.type().stripped() != load.type().stripped()) return {};
    const NewOp copy = at_location_of(load, Kind::real_cst, load.type(), value.attributes().id());
    return editor_.create(Position::before(load), copy).result();
  }

  /// A compiler that is given the value may fold such an operation, and then never checks it.
  bool feeds_checked_operation(Op op) const {
    while (faults_.are_checked() && op.result() && op.result().has_one_use()) {
      op = op.result().uses().front().user();
      if (faults_.can_show_in(op)) return true;
      if (info(op.kind()).effect != Effect::pure) break;
    }
    return false;
  }

  void forward(Op load) {
    const Value value = certain_value(load);
    if (value && feeds_checked_operation(load)) return;
    // A store between types that are only alike converts.
    if (!value || width_of(load.operand(0).type()) != width_of(load.type())) return;
    Value replacement = copy_constant(value, load);
    if (!replacement && value.type().stripped() == load.type().stripped() && can_use(value, load))
      replacement = value;
    if (!replacement) return;
    changes_.push_back({"replaced load", load.operand(0).name(), load.nearest_location()});
    replace(editor_, load, replacement);
  }

  Editor editor_;
  Flow flow_;
  Locals locals_;
  Faults faults_;
  Changes changes_;
  std::vector<Write> writes_;
  std::vector<std::uint32_t> latest_;   ///< By variable.
  std::vector<std::uint32_t> certain_;  ///< The writes that are, in order.
  std::vector<Open> open_;
  std::vector<Op> loops_;
};

}  // namespace
}  // namespace passes

Changes propagate(Module& module) { return passes::Propagator(module).run(); }

}  // namespace optree
