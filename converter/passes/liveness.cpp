#include "passes/liveness.h"

#include <algorithm>
#include <cctype>
#include <utility>

namespace optree::passes {
namespace {

bool is_name_character(char character) {
  const auto byte = static_cast<unsigned char>(character);
  return std::isalnum(byte) != 0 || byte == '_' || byte >= 0x80;
}

}  // namespace

Liveness::Liveness(const Module& module)
    : module_(module),
      effects_(module),
      arithmetic_(Arithmetic::of(module)),
      is_live_(module.id_limit()),
      is_needed_(module.id_limit()),
      has_consumer_(module.id_limit()),
      next_store_(module.id_limit()) {
  add_roots();
  for (follow_all(); !faulting_.empty(); follow_all()) {
    const Op op = faulting_.back();
    faulting_.pop_back();
    keep_consumer(op);
  }
}

void Liveness::follow_all() {
  while (!new_operations_.empty() || !new_registers_.empty()) {
    const auto follow_last = [&](auto& pending) {
      const auto last = pending.back();
      pending.pop_back();
      follow(last);
    };
    new_operations_.empty() ? follow_last(new_registers_) : follow_last(new_operations_);
  }
}

// GCC generates no code for `a / b;`, so `int unused = a / b;` only traps as long as it keeps its store.
void Liveness::keep_consumer(Op op) {
  while (op.result() && !op.result().uses().empty() && info(op.kind()).effect < Effect::writes &&
         !has_consumer_[op.id().index]) {
    has_consumer_[op.id().index] = true;
    need(op.result());
    const auto uses = op.result().uses();
    const auto live = std::find_if(uses.begin(), uses.end(), [&](Use use) { return is_live(use.user()); });
    op = (live != uses.end() ? *live : uses.front()).user();
    if (op.is(Kind::yield))
      op = info(op.parent().kind()).body == Body::role ? op.parent().parent() : op.parent();
    keep(op);
  }
}

void Liveness::add_roots() {
  is_live_[module_.root().id().index] = true;
  // A body that the export does not hold may use any global.
  const auto definitions = module_.definitions();
  const bool has_hidden_code = std::any_of(definitions.begin(), definitions.end(), [](Op op) {
    return op.attributes().text(Key::stage) == "lowered";
  });
  for (const Value global : module_.globals()) {
    if (has_hidden_code || effects_.is_exposed(global)) need(global);
    if (is_needed(global)) continue;
    const std::string_view symbol = global.attributes().text(Key::symbol);
    unnamed_.emplace(symbol, global);
    if (symbol != global.name() && !global.attributes().has(Key::function))
      unnamed_.emplace(global.name(), global);
  }
  // The compiler calls these by name for plain code.
  for (const std::string_view name : {"memcpy", "memmove", "memset", "memcmp"}) need_named(name);
  for (const Op definition : module_.definitions()) {
    if (!is_definition(definition)) keep_all(definition);
  }
  for (const Type type : module_.types()) {
    need_mentioned(type.attributes());
    for (const Attribute field : type.attributes().items(Key::fields)) need_mentioned(field.record());
  }
}

bool Liveness::may_lose_result(Op op) {
  return (op.is(Kind::cond_expr) || op.is(Kind::bind_expr) || op.is(Kind::compound_expr)) && op.result() &&
         !op.result().is_place() && !op.type().is_aggregate();
}

void Liveness::keep(Op op) {
  if (is_live(op)) return;
  is_live_[op.id().index] = true;
  new_operations_.push_back(op);
}

void Liveness::keep_yields(Op op) {
  const auto keep_yield = [&](Op body) {
    if (body.yielded()) keep(body.last_child());
  };
  info(op.kind()).body == Body::roles ? void(std::for_each(op.body().begin(), op.body().end(), keep_yield))
                                      : keep_yield(op);
}

void Liveness::keep_all(Op root) {
  for (const Op op : root.subtree()) {
    keep(op);
    need(op.result());
    for (const Value inner_register : op.registers()) need(inner_register);
  }
}

void Liveness::need(Value value) {
  while (value && !is_needed(value)) {
    is_needed_[value.id().index] = true;
    if (value.is_register()) return new_registers_.push_back(value);
    const Op producer = value.producer();
    value = assigned_value(producer);
    if (!value) keep(producer);
    if (may_lose_result(producer)) keep_yields(producer);
  }
}

void Liveness::need_named(std::string_view name) {
  if (name.empty()) return;
  const auto [first, end] = unnamed_.equal_range(name);
  for (auto each = first; each != end; ++each) need(each->second);
  unnamed_.erase(first, end);
}

void Liveness::need_words(std::string_view text) {
  for (auto start = text.begin(); start != text.end();) {
    const auto end = std::find_if_not(start, text.end(), is_name_character);
    need_named({start, end});
    start = std::find_if(end, text.end(), is_name_character);
  }
}

/// The globals in the arguments of GCC's attributes, such as those of `cleanup`, `alias` and `malloc`.
void Liveness::need_mentioned(Attributes attributes) {
  for (const Attribute attribute : attributes.items(Key::attributes)) {
    for (const Attribute argument : attribute.record().items(Key::arguments)) {
      need(argument.record().global(Key::global));
      need_named(argument.record().text(Key::name));
      need_named(argument.record().text(Key::text));
    }
  }
}

void Liveness::follow(Op op) {
  keep(op.parent());
  for (const Value operand : op.operands()) need(operand);
  if (op.is(Kind::vec_init_expr) || op.is(Kind::default_argument)) need(op.attributes().global(Key::global));
  if (op.is(Kind::asm_expr)) need_words(op.attributes().text(Key::text));
  if (!op.first_child()) return;
  const Body body = info(op.kind()).body;
  if (body == Body::roles) {
    for (const Op role : op.body()) keep(role);
  }
  if (body != Body::role && !may_lose_result(op)) keep_yields(op);
  if (is_definition(op)) scan(op);
}

void Liveness::follow(Value inner_register) {
  keep(inner_register.owner());
  for (const Use use : inner_register.uses()) {
    if (is_declaration(use)) keep(use.user());
  }
  for (OpId store = next_store_[inner_register.id().index]; store; store = next_store_[store.index])
    keep(module_.op(store));
  const Attributes attributes = inner_register.attributes();
  need_mentioned(attributes);
  need(attributes.global(Key::origin));
  need_named(attributes.text(Key::alias));
  need_named(attributes.text(Key::symbol));
  need_named(attributes.text(Key::asm_name));
  constexpr std::string_view builtin = "__builtin_";
  if (inner_register.name().starts_with(builtin)) need_named(inner_register.name().substr(builtin.size()));
}

/// Finds what is observable in a live definition. One that it contains is scanned if that becomes live.
void Liveness::scan(Op definition) {
  const Arithmetic arithmetic = arithmetic_.in(definition);
  bool has_opaque = false;
  for (Op op = definition; op;) {
    const bool is_nested = op != definition && is_definition(op);
    if (is_barrier(op)) {
      keep_all(op);
      has_opaque |= std::any_of(op.subtree().begin(), op.subtree().end(),
                                [](Op each) { return each.is(Kind::opaque); });
    } else if (!is_nested) {
      for (const Value inner_register : op.registers()) scan_register(inner_register);
      const Value local = effects_.changed_local(op);
      if ((local && is_needed(local)) || effects_.is_observable(op, arithmetic)) {
        keep(op);
        if (arithmetic.faults.can_show_in(op)) faulting_.push_back(op);
      } else if (local) {
        next_store_[op.id().index] = std::exchange(next_store_[local.id().index], op.id());
      }
    }
    op = is_nested ? op.after_subtree(definition.id()) : next_outside_barriers(op, definition);
  }
  if (has_opaque) keep_all(definition);
}

void Liveness::scan_register(Value inner_register) {
  if (effects_.is_exposed(inner_register)) need(inner_register);
  if (inner_register.is(RegisterKind::parm_decl)) need_mentioned(inner_register.attributes());
  if (!inner_register.is(RegisterKind::label_decl)) return;
  Op placed;
  bool has_address = false;
  for (const Use use : inner_register.uses()) {
    if (!is_declaration(use)) need(inner_register);
    if (use.user().is(Kind::label_expr)) placed = use.user();
    has_address |= use.user().is(Kind::addr_expr);
  }
  // A computed goto cannot enter an expression, so one around the label must stay an expression.
  for (Op op = has_address ? placed : Op(); op && !(op.result() && is_needed(op.result())); op = op.parent())
    need(op.result());
}

}  // namespace optree::passes
