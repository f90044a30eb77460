#include "passes/flow.h"

#include <algorithm>

#include "optree/jumps.h"
#include "passes/semantics.h"

namespace optree::passes {
namespace {

bool may_return_twice(Value value) {
  return value && value.is(RegisterKind::function_decl) &&
         (value.attributes().flag(Key::returns_twice) || value.name().starts_with("__builtin_setjmp"));
}

void add_jump(Extent& target, std::uint32_t from) {
  target.first_jump = std::min(target.first_jump, from);
  target.last_jump = std::max(target.last_jump, from);
  target.has_backward_jump |= from > target.first;
}

void add_jump_from_anywhere(Extent& target) {
  add_jump(target, 0);
  add_jump(target, UINT32_MAX);
}

}  // namespace

void Flow::analyze(Op definition) {
  number(definition);
  for (std::size_t index = operations_.size(); index-- > 1;) {
    const Op op = operations_[index];
    if (op.is(Kind::label_expr)) find_jumps(op);
    add_to_parent(op);
  }
}

void Flow::number(Op definition) {
  operations_.clear();
  returns_twice_ = false;
  const JumpTargets targets(definition);
  for (const Op op : definition.subtree()) {
    operations_.push_back(op);
    const Op parent = op.parent();
    const Extent& outer = at(parent);
    Extent& extent = at(op) = {};
    extent.first = extent.last = operations_.size();
    extent.definition = is_definition(parent) ? outer.first : outer.definition;
    extent.in_barrier = outer.in_barrier || is_barrier(op);
    extent.in_cleanup = outer.in_cleanup || op.is(Kind::cleanup);
    extent.is_pinned = is_definition(op) || op.is(Kind::array_bound);
    if (op.is(Kind::break_stmt) || op.is(Kind::continue_stmt))
      extent.outermost_target = (*this)[targets[op]].first;
    if (op.is(Kind::case_label_expr)) add_jump(extent, (*this)[targets[op]].first);
    if (op.is(Kind::opaque)) add_jump_from_anywhere(extent);
    if (op != definition) returns_twice_ |= may_return_twice(op.operand(0));
  }
}

void Flow::find_jumps(Op label) {
  Extent& target = at(label);
  for (const Use use : label.operand(0).uses()) {
    const Op user = use.user();
    if (user.is(Kind::label_expr) || user.is(Kind::decl_expr)) continue;
    const bool is_jump = user.is(Kind::goto_expr) || user.is(Kind::asm_expr);
    const bool is_plain = at(user).definition == target.definition && !at(user).in_cleanup;
    is_jump&& is_plain ? add_jump(target, at(user).first) : add_jump_from_anywhere(target);
  }
}

void Flow::add_to_parent(Op op) {
  const Op parent = op.parent();
  const Extent& inner = at(op);
  Extent& outer = at(parent);
  outer.last = std::max(outer.last, inner.last);
  outer.first_jump = std::min(outer.first_jump, inner.first_jump);
  outer.last_jump = std::max(outer.last_jump, inner.last_jump);
  outer.has_backward_jump |= inner.has_backward_jump;
  outer.is_pinned |= inner.is_pinned;
  outer.outermost_target = std::min(outer.outermost_target, inner.outermost_target);
}

}  // namespace optree::passes
