#include "model/faults.h"

#include <algorithm>

#include "model/words.h"

namespace optree {
namespace {

bool reads_floating_status(const Module& module) {
  const auto names = {"@fetestexcept", "@fegetexceptflag", "@feenableexcept"};
  return std::any_of(names.begin(), names.end(), [&](std::string_view key) {
    return module.global(key) && !module.global(key).uses().empty();
  });
}

bool is_floating(Type type) {
  if (type && (type.is(TypeKind::complex_type) || type.is(TypeKind::vector_type))) type = type.element();
  return type && type.is(TypeKind::real_type);
}

/// Whether it rounds, converts or compares floating values. To move one or to change its sign raises nothing.
bool may_raise_flag(Op op) {
  const Rule rule = info(op.kind()).rule;
  if (!op.result() || !op.operand(0) || op.operand(0).is_place()) return false;
  const Type from = op.operand(0).type();
  if (!is_floating(from)) return op.is(Kind::float_expr);
  if (rule == Rule::conversion) return from.stripped() != op.type().stripped();
  return (rule == Rule::arithmetic && op.operand(1)) || rule == Rule::comparison ||
         op.is(Kind::fix_trunc_expr);
}

/// What `-ftrapv`, `-fnon-call-exceptions` or a sanitizer can catch.
bool may_overflow_or_miss(Op op) {
  const Rule rule = info(op.kind()).rule;
  if (op.is(Kind::load)) return !op.operand(0).is_register();
  return rule == Rule::arithmetic || rule == Rule::shift || rule == Rule::step || rule == Rule::offset ||
         rule == Rule::dereference || rule == Rule::element;
}

}  // namespace

Faults::Faults(const Module& module)
    : are_checked_(reads_floating_status(module)),
      floats_trap_(module.unit().text(Key::optimization) != "fast") {
  for (const Attribute flag : module.unit().items(Key::flags)) {
    if (flag.text().starts_with("-f")) apply(flag.text().substr(2));
  }
}

/// `option` is spelled without its "-f".
void Faults::apply(std::string_view option) {
  are_checked_ |=
      option.starts_with("sanitize=") ||
      is_one_of(option, {"trapv", "non-call-exceptions", "rounding-math", "signaling-nans", "trapping-math"});
  if (is_one_of(option, {"no-trapping-math", "fast-math", "unsafe-math-optimizations"})) floats_trap_ = false;
  if (is_one_of(option, {"no-fast-math", "no-unsafe-math-optimizations"})) floats_trap_ = true;
}

Faults Faults::in(Op definition) const {
  Faults own = *this;
  if (!definition.is(Kind::function_decl)) return own;
  for (const Attribute attribute : definition.operand(0).attributes().items(Key::attributes)) {
    if (attribute.record().text(Key::name) != "optimize") continue;
    for (const Attribute argument : attribute.record().items(Key::arguments)) {
      // One argument can list several options.
      for (std::string_view rest = argument.record().text(Key::text); !rest.empty();) {
        const std::string_view option = rest.substr(0, rest.find(','));
        own.apply(option.substr(option.starts_with("-f") ? 2 : 0));
        rest.remove_prefix(std::min(option.size() + 1, rest.size()));
      }
    }
  }
  return own;
}

bool Faults::can_show_in(Op op) const {
  if (may_raise_flag(op)) return floats_trap_ || are_checked_;
  if (are_checked_ && may_overflow_or_miss(op)) return true;
  return info(op.kind()).effect == Effect::traps && !has_safe_divisor(op);
}

bool has_safe_divisor(Op division) {
  const Op divisor = division.operand(1).producer();
  const std::string_view value = divisor.attributes().text(Key::value);
  return divisor && info(divisor.kind()).rule == Rule::constant && divisor.type().is_integral() &&
         value != "0" && value != "-1";
}

}  // namespace optree
