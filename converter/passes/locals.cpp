#include "passes/locals.h"

#include <algorithm>

namespace optree::passes {
namespace {

/// `va_start` names it, and does not take its value.
bool precedes_ellipsis(Value parameter) {
  return parameter.is(RegisterKind::parm_decl) &&
         !(parameter.next() && parameter.next().is(RegisterKind::parm_decl)) &&
         parameter.owner().operand(0).type().layout().flag(Key::variadic);
}

bool is_plain_scalar(Value variable, const Arithmetic& arithmetic) {
  if (!variable.is(RegisterKind::var_decl) && !variable.is(RegisterKind::parm_decl)) return false;
  const Type type = variable.type();
  if (type.is_aggregate() || is_volatile(type) || precedes_ellipsis(variable)) return false;
  if (arithmetic.has_excess_precision && !type.is_integral() && !type.is_pointer()) return false;
  const Attributes attributes = variable.attributes();
  return !attributes.has(Key::asm_name) && !attributes.has(Key::no_storage) && !attributes.has(Key::elided) &&
         has_plain_attributes(variable);
}

bool is_plain_access(Use use) {
  const Op user = use.user();
  const bool gives_place = user.result() && user.result().is_place() && !user.result().uses().empty();
  return use.index() == 0 && (user.is(Kind::load) || written_variable(user)) && !user.first_child() &&
         !gives_place && !user.attributes().has(Key::volatile_) && !user.attributes().has(Key::elided);
}

}  // namespace

Value written_variable(Op op) {
  const bool writes =
      op.is(Kind::modify_expr) || op.is(Kind::init_expr) || op.is(Kind::decl_expr) || is_step(op);
  return writes && op.operand(0) && op.operand(0).is_register() ? op.operand(0) : Value();
}

void Locals::analyze(const Flow& flow, const Arithmetic& arithmetic) {
  first_writes_.assign(1, 0);
  writes_.clear();
  for (const Op op : flow.operations()) {
    for (const Value variable : op.registers()) {
      if (is_plain_scalar(variable, arithmetic)) track(variable, flow);
    }
  }
}

void Locals::track(Value variable, const Flow& flow) {
  const Extent& owner = flow[variable.owner()];
  const std::uint32_t definition = is_definition(variable.owner()) ? owner.first : owner.definition;
  for (const Use use : variable.uses()) {
    const Extent& user = flow[use.user()];
    const bool writes = !use.user().is(Kind::load);
    if (!is_plain_access(use) || user.definition != definition || user.in_barrier ||
        (writes && user.in_cleanup))
      return writes_.resize(first_writes_.back());
    if (writes) writes_.push_back(user.first);
  }
  std::sort(writes_.begin() + first_writes_.back(), writes_.end());
  indexes_[variable.id().index] = size();
  first_writes_.push_back(writes_.size());
}

bool Locals::is_written_in(std::uint32_t variable, const Extent& extent) const {
  const auto end = writes_.begin() + first_writes_[variable + 1];
  const auto found = std::lower_bound(writes_.begin() + first_writes_[variable], end, extent.first);
  return found != end && *found <= extent.last;
}

}  // namespace optree::passes
