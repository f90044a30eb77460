#include "dump/lowering.h"

#include <algorithm>
#include <vector>

#include "code/loops.h"
#include "dump/generic.h"
#include "optree/editor.h"
#include "optree/jumps.h"

namespace optree::dump {
namespace {

bool has_own_effect(Op op) {
  if (op.is(Kind::call_expr) && op.operand(0) && op.operand(0).is(RegisterKind::function_decl)) {
    const Attributes callee = op.operand(0).attributes();
    if ((callee.gcc_attribute("const") || callee.gcc_attribute("pure")) && !callee.flag(Key::noreturn))
      return false;
  }
  const Effect effect = info(op.kind()).effect;
  return (effect != Effect::pure && effect != Effect::traps && effect != Effect::reads) ||
         op.is(Kind::bind_expr) || op.is(Kind::save_expr) || op.attributes().flag(Key::volatile_);
}

bool is_zero(Value value) {
  return value && value.producer().is(Kind::integer_cst) &&
         value.producer().attributes().text(Key::value) == "0";
}

class Lowering {
 public:
  Lowering(Module& module, bool has_markers)
      : editor_(module, Checks::none), has_markers_(has_markers), has_effects_(module.id_limit()) {}

  void lower(Op definition) {
    jump_targets_ = JumpTargets(definition);
    std::vector<Op> finished;
    walk(
        definition, [&](Op op) { return enter(op); }, [&](Op op) { leave(op, finished); });
    // Inner ones come first, and nothing is erased while the walk is under way.
    for (const Op op : finished) replace(op);
  }

 private:
  /// A loop or switch, with the labels that its jumps have asked for.
  struct Target {
    Op op;
    Op function;
    Value break_label = {};
    Value continue_label = {};
  };

  bool enter(Op op) {
    if (op.is(Kind::function_decl)) functions_.push_back(op);
    if (is_lowered(op)) targets_.try_emplace(op.id().index, Target{op, functions_.back()});
    if (op.is(Kind::break_stmt) || op.is(Kind::continue_stmt)) resolve(op);
    return true;
  }

  void leave(Op op, std::vector<Op>& finished) {
    if (op.is(Kind::function_decl)) functions_.pop_back();
    const auto has_effects = [&](Value operand) {
      return !operand.is_register() && has_effects_[operand.id().index];
    };
    if (has_own_effect(op) || std::any_of(op.operands().begin(), op.operands().end(), has_effects))
      has_effects_[op.id().index] = true;
    if (has_effects_[op.id().index]) has_effects_[op.parent().id().index] = true;
    if (is_lowered(op) || destinations_.contains(op.id().index)) finished.push_back(op);
  }

  static bool is_lowered(Op op) {
    return is_loop_statement(op) || is_directive_loop(op) || op.is(Kind::switch_stmt);
  }

  Target& target_of(Op op) { return targets_.at(op.id().index); }

  void resolve(Op jump) {
    if (!jump_targets_[jump]) return;
    Target& target = target_of(jump_targets_[jump]);
    destinations_[jump.id().index] =
        use(target, jump.is(Kind::break_stmt) ? target.break_label : target.continue_label);
  }

  Value new_label(const Target& target) {
    return editor_.add_register(target.function, {RegisterKind::label_decl});
  }
  Value use(const Target& target, Value& label) { return label ? label : label = new_label(target); }

  Op add(Position position, Kind kind, std::initializer_list<Value> operands = {}, ListId attributes = {}) {
    return editor_.create(position, {.kind = kind, .attributes = attributes, .location = location_},
                          operands);
  }

  void place(Position position, Value label) {
    if (label) add(position, Kind::label_expr, {label});
  }

  void move_body(Op owner, Position position) {
    while (owner.first_child() && !owner.first_child().is(Kind::yield))
      editor_.move(owner.first_child(), position);
  }

  /// GCC drops a loop's body or step if it is one statement without side effects.
  void move_statement(Op role, Position position) {
    const Node statement = Node::body_of(role);
    const std::size_t index = statement.op.id().index;
    const bool has_effects =
        index < has_effects_.size() ? has_effects_[index] : !statement.is_empty_statement();
    const bool is_volatile = statement.form != Node::Form::operation || role.last_child().is(Kind::load);
    if (statement.form == Node::Form::list || (is_volatile ? has_effects_[role.id().index] : has_effects))
      move_body(role, position);
  }

  void replace(Op op) {
    location_ = op.location_id();
    if (is_directive_loop(op))
      return place(Position::end_of(op.child(Kind::do_)), target_of(op).continue_label);
    if (is_loop_statement(op)) {
      replace_loop(target_of(op));
    } else if (op.is(Kind::switch_stmt)) {
      const Op lowered = add(Position::before(op), Kind::switch_expr, {op.operand(0)}, op.attributes().id());
      move_body(op, Position::end_of(lowered));
      place(Position::end_of(lowered), target_of(op).break_label);
    } else {
      if (op.is(Kind::continue_stmt)) {
        add(Position::before(op), Kind::predict_expr, {},
            AttributeBuilder(editor_).text(Key::predictor, "continue").boolean(Key::taken, false).finish());
      }
      add(Position::before(op), Kind::goto_expr, {destinations_[op.id().index]});
    }
    // What was dropped may hold a saved value that is used later, so it is only put out of the way.
    editor_.move(op, Position::end_of(discarded()));
  }

  // for (; c; s) b   becomes   goto entry; top: b; continue: s; entry: if (c) goto top; else goto break;
  // break:
  void replace_loop(Target& loop) {
    const Op op = loop.op;
    const Position here = Position::before(op);
    const Op before = op.previous();
    const Value condition = op.child(Kind::cond).yielded();
    const bool tests_first = !op.is(Kind::do_stmt);
    const bool is_tested = condition && !condition.producer().is(Kind::integer_cst);
    const bool has_step = op.is(Kind::for_stmt) && op.child(Kind::step).first_child();
    const Value top = is_zero(condition) ? Value() : new_label(loop);
    const Value entry = is_tested && has_step ? new_label(loop) : Value();
    if (tests_first && !top) add(here, Kind::goto_expr, {use(loop, loop.break_label)});
    if (tests_first && is_tested)
      add(here, Kind::goto_expr, {entry ? entry : use(loop, loop.continue_label)});
    place(here, top);
    move_statement(op.child(Kind::do_), here);
    place(here, loop.continue_label);
    if (has_step) move_statement(op.child(Kind::step), here);
    place(here, entry);
    if (is_tested) {
      move_body(op.child(Kind::cond), here);
      branch(here, condition, top, use(loop, loop.break_label));
    } else if (top) {
      add(here, Kind::goto_expr, {top});
    }
    place(here, loop.break_label);
    if (op.previous() != before || has_markers_) return;
    const ListId zero = AttributeBuilder(editor_).text(Key::value, "0").finish();
    add(here, Kind::nop_expr, {editor_.create(here, {Kind::integer_cst, size_type(), zero}).result()});
  }

  void branch(Position position, Value condition, Value if_true, Value if_false) {
    const Op test = add(position, Kind::cond_expr, {condition});
    add(Position::end_of(add(Position::end_of(test), Kind::then)), Kind::goto_expr, {if_true});
    add(Position::end_of(add(Position::end_of(test), Kind::else_)), Kind::goto_expr, {if_false});
  }

  /// The type of the zero in GCC's empty statement.
  TypeId size_type() {
    const std::int64_t bits =
        editor_.module().unit()[Key::target].record().number(Key::pointer_size).value_or(64);
    AttributeBuilder attributes(editor_);
    attributes.text(Key::name, "sizetype").number(Key::size, bits).number(Key::align, bits);
    return editor_.intern_type(TypeKind::integer_type,
                               attributes.number(Key::precision, bits).boolean(Key::signed_, false).finish());
  }

  Op discarded() {
    if (!discarded_)
      discarded_ = editor_.create(Position::start_of(editor_.module().root()), {Kind::bind_expr});
    return discarded_;
  }

  Editor editor_;
  const bool has_markers_;
  std::vector<bool> has_effects_;  ///< By index, as before the lowering.
  std::unordered_map<std::uint32_t, Target> targets_;
  std::unordered_map<std::uint32_t, Value> destinations_;
  JumpTargets jump_targets_;
  std::vector<Op> functions_;
  LocationId location_;
  Op discarded_;
};

}  // namespace

void lower_control_flow(Module& module, bool has_markers) {
  Lowering lowering(module, has_markers);
  for (const Op definition : module.definitions()) {
    if (definition.is(Kind::function_decl)) lowering.lower(definition);
  }
}

}  // namespace optree::dump
