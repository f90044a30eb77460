// A value's depth is the number of loops around it. Each computation goes straight to the least depth that
// its operands allow, and takes along the constants and loads that it uses.
//
// A loop may run its body no times, so a hoisted operation must be defined for all operands, unless the loop
// was sure to run it first. Signed arithmetic is made so by doing it unsigned:
//   while (c) s += a * b;   becomes   t = (int)((unsigned)a * (unsigned)b); while (c) s += t;
#include <algorithm>
#include <array>

#include "optree/views.h"
#include "passes/integer.h"
#include "passes/locals.h"

namespace optree {
namespace passes {
namespace {

enum class Safety { never, always, if_unsigned, if_sure };

/// GCC's name for the unsigned type of a signed one's size; empty if it has none.
std::string_view unsigned_name(Type type) {
  static constexpr std::array<std::array<std::string_view, 2>, 6> names = {{
      {"signed char", "unsigned char"},
      {"short int", "short unsigned int"},
      {"int", "unsigned int"},
      {"long int", "long unsigned int"},
      {"long long int", "long long unsigned int"},
      {"__int128", "__int128 unsigned"},
  }};
  for (const auto& [name, twin] : names) {
    if (type.stripped().name() == name && type.size() == type.precision()) return twin;
  }
  return {};
}

/// The size of what such a pointer points to may be fixed inside the loop.
bool has_variable_size(Type type) {
  for (; type; type = type.is_pointer()    ? type.pointee()
                      : type.is_function() ? type.returns()
                                           : type.element()) {
    if (type.layout().flag(Key::variable)) return true;
  }
  return false;
}

bool is_word(Value value) {
  return value && !value.is_place() && !value.is_register() && width_of(value.type());
}

Safety safety_of_overflow(Op op, const Arithmetic& arithmetic) {
  if (!op.type().is_signed() || arithmetic.wraps) return Safety::always;
  const auto has_own_width = [&](Value operand) { return width_of(operand.type()) == width_of(op.type()); };
  const bool is_uniform = has_own_width(op.operand(0)) &&
                          (!op.operand(1) || op.is(Kind::lshift_expr) || has_own_width(op.operand(1)));
  return is_uniform && !unsigned_name(op.type()).empty() ? Safety::if_unsigned : Safety::if_sure;
}

Safety safety_of(Op op, const Arithmetic& arithmetic) {
  const auto operands = op.operands();
  if (op.first_child() || operands.empty() || !is_word(op.result()) ||
      !std::all_of(operands.begin(), operands.end(), is_word))
    return Safety::never;
  switch (op.kind()) {
    case Kind::plus_expr:
    case Kind::minus_expr:
    case Kind::mult_expr:
    case Kind::negate_expr: return safety_of_overflow(op, arithmetic);
    case Kind::abs_expr: return arithmetic.wraps ? Safety::always : Safety::if_sure;
    case Kind::pointer_plus_expr:
    case Kind::pointer_diff_expr: return Safety::if_sure;
    case Kind::truth_andif_expr:
    case Kind::truth_orif_expr: return Safety::never;
    default: break;
  }
  if (info(op.kind()).effect == Effect::traps) return has_safe_divisor(op) ? Safety::always : Safety::if_sure;
  switch (info(op.kind()).rule) {
    case Rule::shift: {
      const std::optional<Integer> count = constant_value(op.operand(1));
      if (!count || count->bits() >= width_of(op.type())->precision) return Safety::if_sure;
      return op.is(Kind::lshift_expr) ? safety_of_overflow(op, arithmetic) : Safety::always;
    }
    case Rule::arithmetic:
    case Rule::comparison:
    case Rule::conversion:
    case Rule::logic: return Safety::always;
    default: return Safety::never;
  }
}

/// As macros write `do … while (0)`.
bool never_repeats(Loop loop) {
  const std::optional<Integer> condition = loop.condition() ? constant_value(loop.condition()) : std::nullopt;
  return condition && condition->is_zero();
}

class Hoister {
 public:
  explicit Hoister(Module& module)
      : editor_(module), flow_(module), locals_(module), depths_(module.id_limit()) {}

  Changes run() {
    const Arithmetic of_unit = Arithmetic::of(editor_.module());
    for (const Op definition : editor_.module().definitions()) {
      const Op::Subtree all = definition.subtree();
      if (std::none_of(all.begin(), all.end(), [](Op op) { return Loop(op) && !never_repeats(Loop(op)); }))
        continue;
      flow_.analyze(definition);
      if (flow_.returns_twice()) continue;
      arithmetic_ = of_unit.in(definition);
      locals_.analyze(flow_, arithmetic_);
      levels_.clear();
      for (const Op op : flow_.operations()) visit(op);
    }
    return std::move(changes_);
  }

 private:
  /// A loop, or a definition, out of which nothing goes.
  struct Level {
    Op op;
    std::uint32_t least_depth;  ///< For what lies in it.
  };
  struct Depth {
    std::uint32_t now = 0;
    std::uint32_t least = 0;  ///< Less than `now` for a constant or load that could go further out.
  };

  std::uint32_t depth() const { return levels_.size(); }
  Depth& depth_of(Value value) {
    if (value.id().index >= depths_.size()) depths_.resize(editor_.module().id_limit());
    return depths_[value.id().index];
  }

  void visit(Op op) {
    const Extent& extent = flow_[op];
    while (!levels_.empty() && flow_[levels_.back().op].last < extent.first) levels_.pop_back();
    const bool is_sure = op.parent() == sure_body_;
    const Effect effect = info(op.kind()).effect;
    if (op != sure_body_ &&
        (op.first_child() || effect > Effect::reads || op.attributes().has(Key::volatile_)))
      sure_body_ = {};
    if (is_definition(op) || (Loop(op) && !never_repeats(Loop(op)))) return open(op);
    if (!op.result()) return;
    depth_of(op.result()) = {depth(), depth()};
    if (levels_.back().least_depth == depth() || extent.in_barrier || extent.in_cleanup) return;
    if (IntegerConstant(op)) {
      depth_of(op.result()).least = levels_.back().least_depth;
    } else if (op.is(Kind::load)) {
      depth_of(op.result()).least = least_depth_of_load(op);
    } else {
      consider(op, is_sure);
    }
  }

  void open(Op op) {
    const bool is_closed = is_definition(op) || flow_[op].is_entered();
    levels_.push_back({op, is_closed ? depth() + 1 : levels_.back().least_depth});
    if (!is_closed) sure_body_ = op.is(Kind::loop_expr) ? op : op.first_child();
  }

  std::uint32_t least_depth_of_load(Op load) const {
    const std::uint32_t variable = locals_.index(load.operand(0));
    if (variable == Locals::untracked) return depth();
    const auto changes_it = [&](const Level& level) {
      return flow_[level.op].first < flow_[load.operand(0).owner()].first ||
             locals_.is_written_in(variable, flow_[level.op]);
    };
    return std::partition_point(levels_.begin() + levels_.back().least_depth, levels_.end(), changes_it) -
           levels_.begin();
  }

  void consider(Op op, bool is_sure) {
    std::uint32_t target = levels_.back().least_depth;
    for (const Value operand : op.operands()) {
      if (operand.is_register()) return;
      target = std::max(target, depth_of(operand).least);
    }
    Safety safety = target < depth() ? safety_of(op, arithmetic_) : Safety::never;
    if (safety == Safety::never || has_variable_size(op.type())) return;
    if (safety != Safety::always && arithmetic_.faults.are_checked()) return;
    if (safety == Safety::if_sure && !is_sure) return;
    if (safety == Safety::if_sure) target = depth() - 1;
    if (is_sure && target == depth() - 1) safety = Safety::always;

    changes_.push_back(change_to(op, "hoisted operation"));
    for (const Value operand : op.operands()) {
      if (depth_of(operand).now > target) move(operand.producer(), target);
    }
    move(op, target);
    if (safety == Safety::if_unsigned) make_unsigned(op);
  }

  void move(Op op, std::uint32_t target) {
    editor_.move(op, Position::before(levels_[target].op));
    Depth& moved = depth_of(op.result());
    moved = {target, IntegerConstant(op) || op.is(Kind::load) ? moved.least : target};
  }

  void make_unsigned(Op op) {
    const ListId attributes = AttributeBuilder(editor_, op.type().layout())
                                  .text(Key::name, unsigned_name(op.type()))
                                  .boolean(Key::signed_, false)
                                  .finish();
    const Type type = editor_.module().type(editor_.intern_type(TypeKind::integer_type, attributes));
    const auto add = [&](Kind kind, Type result, std::span<const Value> operands) {
      return editor_.create(Position::before(op), at_location_of(op, kind, result), operands).result();
    };
    std::vector<Value> operands(op.operands().begin(), op.operands().end());
    for (Value& operand : std::span(operands).first(op.is(Kind::lshift_expr) ? 1 : operands.size())) {
      const Op source = operand.producer();
      if (const std::optional<Integer> constant = constant_value(operand)) {
        operand = constant_before(editor_, op, type, Integer(constant->bits(), *width_of(type)));
      } else if (source.is(Kind::nop_expr) && source.operand(0) &&
                 source.operand(0).type().stripped() == type) {
        operand = source.operand(0);
      } else {
        operand = add(Kind::nop_expr, type, {&operand, 1});
      }
    }
    const Value computed = add(op.kind(), type, operands);
    const Value converted = add(Kind::nop_expr, op.type(), {&computed, 1});
    const Depth hoisted = depth_of(op.result());
    depth_of(converted) = hoisted;
    replace(editor_, op, converted);
  }

  Editor editor_;
  Flow flow_;
  Locals locals_;
  Arithmetic arithmetic_;
  Changes changes_;
  std::vector<Level> levels_;
  std::vector<Depth> depths_;
  Op sure_body_;  ///< The part of the innermost loop that runs first, while nothing in it has had an effect.
};

}  // namespace
}  // namespace passes

Changes hoist_invariants(Module& module) { return passes::Hoister(module).run(); }

}  // namespace optree
