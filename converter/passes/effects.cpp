#include "passes/effects.h"

#include <algorithm>

#include "optree/stack.h"
#include "optree/views.h"
#include "passes/flow.h"

namespace optree::passes {
namespace {

/// Whether it finds a place or its address, without reading or writing there.
bool only_locates(Op op) { return info(op.kind()).result == Result::derived || op.is(Kind::addr_expr); }

bool has_any(Attributes attributes, std::initializer_list<Key> keys) {
  return std::any_of(keys.begin(), keys.end(), [&](Key key) { return attributes.has(key); });
}

}  // namespace

bool Effects::has_volatile_part(Type type) {
  if (!type) return false;
  if (volatility_[type.id().index] == Volatility::unknown) {
    const auto fields = type.fields();
    const bool found = is_volatile(type) || with_enough_stack([&] {
                         return has_volatile_part(type.element()) ||
                                std::any_of(fields.begin(), fields.end(), [&](Attribute field) {
                                  return has_volatile_part(field.record().type(Key::type));
                                });
                       });
    volatility_[type.id().index] = found ? Volatility::some : Volatility::none;
  }
  return volatility_[type.id().index] == Volatility::some;
}

bool Effects::touches_volatile(Op op) {
  // A statement that only names a volatile aggregate reads it.
  const Value result = op.result();
  if (result && result.is_place() && result.uses().empty() && has_volatile_part(result.type())) return true;
  if (only_locates(op)) return false;
  const auto operands = op.operands();
  return op.attributes().has(Key::volatile_) ||
         std::any_of(operands.begin(), operands.end(), [&](Value operand) {
           return operand.is_place() && (has_volatile_part(operand.type()) ||
                                         (operand.producer() && is_volatile(whole_object(operand).type())));
         });
}

Value Effects::changed_local(Op op) const {
  const bool is_store = Store(op) || is_step(op) || op.is(Kind::compound_literal_expr);
  if (!is_store || op.first_child() || !op.operand(1)) return {};
  // C++ may build the right side in the place itself.
  if (is_cxx_ && op.operand(1).type().is_aggregate()) return {};
  const Value object = whole_object(op.operand(0));
  return object.is_register() && !object.is_global() ? object : Value();
}

bool Effects::is_observable(Op op, const Arithmetic& arithmetic) {
  if (touches_volatile(op) || arithmetic.faults.can_show_in(op)) return true;
  switch (info(op.kind()).effect) {
    case Effect::pure:
    case Effect::declares:
    case Effect::traps: return false;
    case Effect::reads: return op.is(Kind::save_expr) && op.operand(1);
    case Effect::writes:
      return !changed_local(op) && !(op.is(Kind::decl_expr) && !op.operand(1) && !op.first_child());
    case Effect::jumps: return !op.is(Kind::label_expr) && !is_switch(op);
    case Effect::calls:
    case Effect::barrier: break;
  }
  return true;
}

bool Effects::is_exposed_global(Value global) {
  const Attributes attributes = global.attributes();
  const std::string_view linkage = attributes.text(Key::linkage);
  if (linkage != "internal" && linkage != "none") return true;
  if (has_any(attributes, {Key::section, Key::weak, Key::virtual_, Key::variant, Key::builtin})) return true;
  // The compiler calls these by itself.
  if (attributes.has(Key::special) && attributes.text(Key::special) != "guard") return true;
  if (global.is(RegisterKind::function_decl)) return is_cxx_ && attributes.has(Key::artificial);
  return linkage == "internal" && has_volatile_part(global.type());
}

bool Effects::is_exposed(Value declaration) {
  if (!has_plain_attributes(declaration) ||
      has_any(declaration.attributes(), {Key::asm_name, Key::no_storage, Key::elided}))
    return true;
  if (declaration.is_global()) return is_exposed_global(declaration);
  if (!declaration.is_place()) return false;
  // In C++ an aggregate parameter can be the caller's object.
  const bool is_shared =
      is_cxx_ && declaration.is(RegisterKind::parm_decl) && declaration.type().is_aggregate();
  return declaration.is(RegisterKind::result_decl) || is_shared || has_volatile_part(declaration.type());
}

}  // namespace optree::passes
