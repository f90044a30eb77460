// Edits of operations. Each leaves every operand on exactly its value's use list.
#include "optree/editor.h"

#include <string>

#include "model/links.h"
#include "optree/error.h"

namespace optree {

Op Editor::create(Position position, const NewOp& op, std::span<const Value> operands) {
  const OpId id{storage_.nodes.size()};
  storage_.nodes.push_back({.kind = static_cast<std::uint8_t>(op.kind),
                            .is_place = op.is_place,
                            .is_near = op.is_near,
                            .parent = position.parent.id().index,
                            .type = op.type,
                            .attributes = op.attributes,
                            .location = op.location});
  detail::link(storage_.nodes, node(position.parent.id()).first_child, id.index, position.next.id().index);
  const Op created = module_.op(id);
  if (!operands.empty()) add_operands(created, operands);
  return created;
}

void Editor::add_operands(Op op, std::span<const Value> operands) {
  detail::Node& user = node(op.id());
  user.first_operand = storage_.uses.size();
  user.operand_count = operands.size();
  for (const Value value : operands) {
    storage_.uses.push_back({.user = op.id().index});
    link_use(storage_.uses.size() - 1, value);
  }
}

// A null operand is a gap that its maker fills later; verify() rejects one that stays.
void Editor::link_use(std::uint32_t use, Value value) {
  storage_.uses[use].value = value.id().index;
  if (value) detail::link(storage_.uses, node(value.id()).first_use, use);
}

void Editor::unlink_use(std::uint32_t use) {
  const ValueId value{storage_.uses[use].value};
  if (value) detail::unlink(storage_.uses, node(value).first_use, use);
}

void Editor::drop_operands(Op op) {
  detail::Node& user = node(op.id());
  for (std::uint32_t index = 0; index < user.operand_count; ++index) unlink_use(user.first_operand + index);
  user.operand_count = 0;
}

void Editor::set_operand(Op op, std::size_t index, Value value) {
  if (index >= op.operands().size()) {
    throw Error(std::string(name_of(op.kind())) + " has no operand " + std::to_string(index));
  }
  const std::uint32_t use = node(op.id()).first_operand + index;
  unlink_use(use);
  link_use(use, value);
}

void Editor::set_operands(Op op, std::span<const Value> operands) {
  drop_operands(op);
  add_operands(op, operands);
}

void Editor::set_location(Op op, LocationId location, bool is_near) {
  node(op.id()).location = location;
  node(op.id()).is_near = is_near;
}

void Editor::move(Op op, Position position) {
  if (position.next == op) return;
  detail::unlink(storage_.nodes, node(op.parent().id()).first_child, op.id().index);
  node(op.id()).parent = position.parent.id().index;
  detail::link(storage_.nodes, node(position.parent.id()).first_child, op.id().index,
               position.next.id().index);
}

void Editor::erase(Op op) {
  const auto mark = [&](bool erased) {
    for (const Op inner : op.subtree()) {
      node(inner.id()).is_erased = erased;
      for (const Value inner_register : inner.registers()) node(inner_register.id()).is_erased = erased;
    }
  };
  const auto require_unused = [&](Value value) {
    for (const Use use : value.uses()) {
      if (use.user().is_erased()) continue;
      mark(false);
      throw Error("cannot erase " + std::string(name_of(op.kind())) + ": " +
                  std::string(name_of(use.user().kind())) + " still uses a value of it");
    }
  };
  mark(true);
  for (const Op inner : op.subtree()) {
    if (inner.result()) require_unused(inner.result());
    for (const Value inner_register : inner.registers()) require_unused(inner_register);
  }
  for (const Op inner : op.subtree()) drop_operands(inner);
  detail::unlink(storage_.nodes, node(op.parent().id()).first_child, op.id().index);
}

}  // namespace optree
