#include "tree_audit.h"

#include <stdexcept>
#include <vector>

namespace optree::test {
namespace {

void require(bool holds, const char* rule) {
  if (!holds) throw std::logic_error(rule);
}

class Audit {
 public:
  explicit Audit(const Module& module) : counts_(module.id_limit()), is_in_tree_(module.id_limit()) {
    for (const Op op : module.root().subtree()) check_operation(op);
    for (const Value value : values_) check_uses(value);
  }
  std::uint64_t hash() const { return hash_; }

 private:
  void mix(std::uint64_t word) { hash_ = (hash_ ^ word) * 0x100000001b3; }

  void check_operation(Op op) {
    require(!op.is_erased(), "the tree holds an erased operation");
    is_in_tree_[op.id().index] = true;
    mix(op.id().index), mix(op.parent().id().index), mix(op.attributes().id().index),
        mix(op.type().id().index);
    Op previous;
    for (const Op child : op.body()) {
      require(child.parent() == op && child.previous() == previous, "the links of a body disagree");
      previous = child;
    }
    require(op.last_child() == previous, "a body does not know its last operation");
    for (const Value operand : op.operands()) {
      require(is_plainly_visible(operand, Position::before(op)), "an operand is not visible");
      ++counts_[operand.id().index];
      mix(operand.id().index);
    }
    if (op.result()) values_.push_back(op.result());
    for (const Value inner_register : op.registers()) {
      require(inner_register.owner() == op && !inner_register.is_erased(), "a register is erased or astray");
      values_.push_back(inner_register);
    }
  }

  // A list without a cycle holds no link twice, so with the right length it holds every operand.
  void check_uses(Value value) {
    std::uint32_t count = 0;
    mix(value.id().index);
    for (const Use use : value.uses()) {
      require(++count <= counts_[value.id().index], "a use list is too long");
      require(is_in_tree_[use.user().id().index] && use.value() == value &&
                  use.user().operand(use.index()) == value,
              "a use list holds what is no use of its value");
      mix(use.id().index);
    }
    require(count == counts_[value.id().index], "a use list is too short");
  }

  std::vector<std::uint32_t> counts_;
  std::vector<bool> is_in_tree_;
  std::vector<Value> values_;
  std::uint64_t hash_ = 0;
};

}  // namespace

bool is_plainly_visible(Value value, Position position) {
  if (!value || value.is_erased() || (!value.is_register() && !value.type())) return false;
  const Op owner = value.owner();
  for (; position.parent; position = Position::before(position.parent)) {
    if (value.is_register()) {
      if (position.parent == owner) return true;
    } else if (position.parent == owner.parent()) {
      Op later = owner.next();
      while (later && later != position.next) later = later.next();
      return later == position.next;
    } else if (position.parent.is(Kind::function_decl) || position.parent.is(Kind::var_decl)) {
      return false;
    }
  }
  return false;
}

std::uint64_t audit(const Module& module) { return Audit(module).hash(); }

}  // namespace optree::test
