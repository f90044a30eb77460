// Making, changing and moving operations. Each edit leaves every operand on exactly its value's use list,
// and makes all its checks before its first change.
#include "optree/editor.h"

#include <string>
#include <utility>

#include "model/edit_check.h"
#include "model/links.h"
#include "model/ranks.h"

namespace optree {

bool Editor::is_visible(Value value, Position position) const {
  const EditCheck check(storage_, "tell what is visible");
  check.position(position);
  check.live(value);
  const Ranks ranks(storage_);
  return ranks.is_visible(value, ranks.gap(position));
}

Op Editor::create(Position position, const NewOp& op, std::span<const Value> operands) {
  if (is_checked_) {
    const EditCheck check(storage_, "create an operation");
    check.position(position);
    check.ids(op.type, op.attributes, op.location);
    for (const Value value : operands) check.operand(value, position);
  }
  const Op created = add_operation(position, op, operands);
  note_inserted(created, created);
  if (is_checked_ && !op.location && op.kind != Kind::yield && info(op.kind).body != Body::role)
    borrow_location(created);
  return created;
}

Op Editor::add_operation(Position position, const NewOp& op, std::span<const Value> operands) {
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

// A definition lies where its register is declared. Code takes the caret of a neighbour, whose range would
// mislead.
void Editor::borrow_location(Op op) {
  if (!op.parent().parent()) {
    if (op.operand(0)) node(op.id()).location = op.operand(0).location_id();
    return;
  }
  const Op lender = op.next() ? op.next() : op.previous() ? op.previous() : op.parent();
  const Location found = lender.nearest_location();
  set_location(op, add_location({.file = found.file, .caret = found.caret, .macro = found.macro}),
               static_cast<bool>(found));
}

// A builder does not pay for ranks. The next checked edit makes them anew.
void Editor::note_inserted(Op first, Op last) {
  if (!is_checked_) storage_.ranks.clear();
  if (!storage_.ranks.empty()) Ranks(storage_).insert(first, last);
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

// A null operand is a gap that a builder fills later; verify() rejects one that stays.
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
  const EditCheck check(storage_, "set an operand");
  if (is_checked_) check.live(op);
  if (index >= op.operands().size())
    check.refuse(std::string(name_of(op.kind())) + " has no operand " + std::to_string(index));
  if (is_checked_) check.operand(value, Position::before(op));
  const std::uint32_t use = node(op.id()).first_operand + index;
  unlink_use(use);
  link_use(use, value);
}

void Editor::set_operands(Op op, std::span<const Value> operands) {
  if (is_checked_) {
    const EditCheck check(storage_, "set operands");
    check.siblings(op, op);
    for (const Value value : operands) check.operand(value, Position::before(op));
  }
  drop_operands(op);
  add_operands(op, operands);
}

void Editor::replace_all_uses(Value from, Value to, Op except) {
  const auto is_replaced = [&](Use use) {
    return use.user() != except && !(from.is_register() && is_declaration(use));
  };
  if (is_checked_) {
    const EditCheck check(storage_, "replace uses");
    check.live(from);
    check.live(to);
    for (const Use use : from.uses()) {
      if (is_replaced(use)) check.operand(to, Position::before(use.user()));
    }
  }
  if (from == to) return;
  for (Use next = from.uses().front(); next;) {
    const Use use = std::exchange(next, next.next());
    if (!is_replaced(use)) continue;
    unlink_use(use.id().index);
    link_use(use.id().index, to);
  }
}

void Editor::set_attributes(Op op, ListId attributes) {
  if (is_checked_) {
    const EditCheck check(storage_, "set attributes");
    check.live(op);
    check.ids({}, attributes, {});
  }
  node(op.id()).attributes = attributes;
}

void Editor::set_location(Op op, LocationId location, bool is_near) {
  if (is_checked_) {
    const EditCheck check(storage_, "set a location");
    check.live(op);
    check.ids({}, {}, location);
  }
  node(op.id()).location = location;
  node(op.id()).is_near = is_near;
}

void Editor::set_place(Op op, bool is_place) {
  if (is_checked_) EditCheck(storage_, "mark a place").live(op);
  node(op.id()).is_place = is_place;
}

void Editor::set_type(Op op, TypeId type) {
  if (is_checked_) {
    const EditCheck check(storage_, "set a type");
    check.siblings(op, op);
    check.ids(type, {}, {});
    if (!type && op.result() && !op.result().uses().empty()) check.refuse_used(op.result().uses().front());
  }
  node(op.id()).type = type;
  if (!type) node(op.id()).is_place = false;
}

void Editor::relink(Op op, Position position) {
  detail::unlink(storage_.nodes, node(op.parent().id()).first_child, op.id().index);
  node(op.id()).parent = position.parent.id().index;
  detail::link(storage_.nodes, node(position.parent.id()).first_child, op.id().index,
               position.next.id().index);
}

void Editor::move(Op first, Op last, Position position) {
  const EditCheck check(storage_, "move an operation");
  if (is_checked_) {
    check.siblings(first, last);
    check.position(position);
  }
  if (position.next == first) return;
  if (is_checked_) check.move(first, last, position);
  for (Op next = first, moved; moved != last;) relink(moved = std::exchange(next, next.next()), position);
  note_inserted(first, last);
}

}  // namespace optree
