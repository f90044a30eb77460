// Erasing operations. All that is to go is marked first, so that a use by anything unmarked is one that
// would dangle. Erased nodes keep their storage: a stale handle reads as erased, never as something else.
#include <string>

#include "model/edit_check.h"
#include "model/links.h"
#include "optree/editor.h"

namespace optree {
namespace {

/// A use by an operation that stays; null if there is none.
Use remaining_use(Value value, bool counts_declarations = true) {
  for (const Use use : value.uses()) {
    if (!use.user().is_erased() && (counts_declarations || !is_declaration(use))) return use;
  }
  return {};
}

Use remaining_use(Op root, bool checks_labels) {
  for (const Op op : root.subtree()) {
    if (const Use use = op.result() ? remaining_use(op.result()) : Use()) return use;
    for (const Value inner_register : op.registers()) {
      if (const Use use = remaining_use(inner_register)) return use;
    }
    if (!checks_labels || !op.is(Kind::label_expr) || !op.operand(0)) continue;
    if (const Use jump = remaining_use(op.operand(0), false)) return jump;
  }
  return {};
}

}  // namespace

void Editor::mark_erased(Op root, bool is_erased) {
  for (const Op op : root.subtree()) {
    node(op.id()).is_erased = is_erased;
    for (const Value inner_register : op.registers()) node(inner_register.id()).is_erased = is_erased;
  }
}

void Editor::mark_for_erasing(std::span<const Op> roots, std::span<const Value> inner_registers) {
  const auto mark = [&](bool is_erased) {
    for (const Op root : roots) mark_erased(root, is_erased);
    for (const Value inner_register : inner_registers) node(inner_register.id()).is_erased = is_erased;
  };
  mark(true);
  Use dangling;
  for (const Op root : roots) dangling = dangling ? dangling : remaining_use(root, is_checked_);
  for (const Value inner_register : inner_registers)
    dangling = dangling ? dangling : remaining_use(inner_register);
  if (!dangling) return;
  mark(false);
  EditCheck(storage_, inner_registers.empty() ? "erase an operation" : "erase a register")
      .refuse_used(dangling);
}

void Editor::remove_marked(Op root) {
  for (const Op op : root.subtree()) drop_operands(op);
  detail::unlink(storage_.nodes, node(root.parent().id()).first_child, root.id().index);
}

void Editor::erase(Op op) {
  if (is_checked_) EditCheck(storage_, "erase an operation").siblings(op, op);
  mark_for_erasing({&op, 1});
  remove_marked(op);
}

// The kept operations stay in the same order among all others, so their ranks hold.
void Editor::replace_with_body(Op op, Op body) {
  const EditCheck check(storage_, "replace an operation with its body");
  check.siblings(op, op);
  check.live(body);
  const bool has_roles = info(op.kind()).body == Body::roles;
  if (has_roles ? body.parent() != op : body != op) check.refuse("the body is not the operation's");
  if (is_definition(op) || info(op.kind()).body == Body::role)
    check.refuse("the body of " + std::string(name_of(op.kind())) + " cannot stand alone");
  for (const Op owner : {op, body}) {
    for (const Value inner_register : owner.registers()) {
      if (!inner_register.uses().empty()) check.refuse_used(inner_register.uses().front());
    }
  }
  const Value yielded = body.yielded();
  const Use result_use = op.result() ? op.result().uses().front() : Use();
  if (result_use && !yielded) check.refuse_used(result_use);
  std::vector<Op> dropped;
  for (Op role = has_roles ? op.first_child() : Op(); role; role = role.next()) {
    if (role != body) dropped.push_back(role);
  }
  mark_for_erasing(dropped);

  while (body.first_child() && body.first_child() != (yielded ? body.last_child() : Op()))
    relink(body.first_child(), Position::before(op));
  while (const Use use = op.result() ? op.result().uses().front() : Use()) {
    unlink_use(use.id().index);
    link_use(use.id().index, yielded);
  }
  mark_erased(op, true);
  remove_marked(op);
}

}  // namespace optree
