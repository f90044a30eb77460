#include "emit_c/schedule.h"

namespace optree::emit {
namespace {

// These keep lines readable, and the work on each operation constant.
constexpr std::size_t longest_expression = 160;
constexpr std::size_t most_waiting = 64;

}  // namespace

Effects& Effects::operator|=(const Effects& other) {
  reads |= other.reads;
  writes |= other.writes;
  stores |= other.stores;
  return *this;
}

void Schedule::begin(Op op) {
  current_ = op;
  body_.effects = {};
}

template <typename Predicate>
void Schedule::store_if(Predicate must_go) {
  std::erase_if(body_.waiting, [&](Slot slot) {
    const auto found = values_.find(slot);
    if (found == values_.end() || !found->second.is_waiting) return true;
    if (must_go(found->second.effects)) store(found->second);
    return !found->second.is_waiting;
  });
}

void Schedule::store(Known& known) {
  if (is_constant) refuse("a static initializer is not constant in C");
  if (known.type.is(TypeKind::array_type) || is_variable(known.type))
    refuse("an array or a record of variable size would need a temporary");
  const std::string name = new_temporary();
  body_.lines.push_back(line(Shape::declaration, types_.declare_plain(known.type, name) + " = " +
                                                     known.expression.code.item() + ';'));
  known = {{.code = {name}, .type = types_.identity(known.type), .is_truth = known.expression.is_truth},
           {},
           known.type,
           false};
}

void Schedule::settle(const Effects& effects) {
  if (!effects.is_none()) store_if([&](const Effects& waiting) { return waiting.conflicts_with(effects); });
}

void Schedule::access(const Effects& effects) {
  store_if([&](const Effects& waiting) { return (waiting.stores & (effects.reads | effects.writes)) != 0; });
  add_effects(effects);
}

void Schedule::define(Slot slot, Type type, Expression expression, bool is_single) {
  const Effects effects = std::exchange(body_.effects, {});
  settle(effects);
  if (body_.waiting.size() >= most_waiting && !is_constant) settle(Effects::anything());
  const bool is_fixed = effects.is_none() && expression.code.precedence == Precedence::atom;
  // A long string is better left where it is.
  const bool may_be_string = effects.is_none() && type.is_pointer() && !current_.is(Kind::pointer_plus_expr);
  const bool is_long = expression.code.text.size() > longest_expression && !may_be_string && !keeps_whole &&
                       !is_variable(type);
  Known& known = values_[slot] = {std::move(expression), effects, type, !is_fixed};
  if (is_fixed) return;
  if (is_constant) {
    known.is_waiting = is_single;
  } else if (!is_single || is_long) {
    store(known);
  } else if (!effects.is_none()) {
    body_.waiting.push_back(slot);
  }
}

std::optional<Expression> Schedule::take(Slot slot) {
  const auto found = values_.find(slot);
  if (found == values_.end()) return std::nullopt;
  if (!found->second.is_waiting) return found->second.expression;
  add_effects(found->second.effects);
  return std::move(values_.extract(found).mapped().expression);
}

void Schedule::pin(Slot slot) {
  const auto found = values_.find(slot);
  if (found == values_.end() || !found->second.is_waiting) return;
  Known& known = found->second;
  if (known.expression.code.precedence != Precedence::atom || known.effects.writes != 0) store(known);
}

Expression Schedule::hold(Type type, const Expression& expression) {
  settle(body_.effects);
  Known known = {expression, {}, type, true};
  store(known);
  return std::move(known.expression);
}

void Schedule::discard(const Expression& expression) {
  if (body_.effects.writes != 0) add(Shape::expression, expression.code.text);
}

void Schedule::add(Shape shape, std::string text) {
  if (is_constant) refuse("a static initializer is not constant in C");
  settle(shape == Shape::expression || shape == Shape::declaration ? body_.effects : Effects::anything());
  body_.lines.push_back(line(shape, std::move(text)));
}

void Schedule::add(Block lines) {
  if (lines.empty()) return;
  if (is_constant) refuse("a static initializer is not constant in C");
  settle(Effects::anything());
  append(body_.lines, std::move(lines));
}

}  // namespace optree::emit
