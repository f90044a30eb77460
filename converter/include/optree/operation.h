// Handles to operations, values and uses. They only read; Editor makes every change.
// A null handle is false, and is() answers false for it. Any other question to it throws Error.
#pragma once

#include <cstddef>
#include <string_view>

#include "optree/type.h"

namespace optree {

class Op;

/// One operand of one operation.
class Use : public detail::Handle<UseId> {
 public:
  using Handle::Handle;

  inline Value value() const;
  inline Op user() const;
  /// Which of the user's operands it is.
  std::size_t index() const {
    const std::uint32_t user = link().user;
    return id_.index - storage_->nodes[user].first_operand;
  }
  Use next() const { return {storage_, {link().next}}; }

 private:
  const detail::UseLink& link() const {
    if (!id_) detail::refuse_null("a use");
    return storage_->uses[id_.index];
  }
};

/// An operation's result or one of its inner registers. Defined once; knows its uses.
class Value : public detail::Handle<ValueId> {
 public:
  using Handle::Handle;

  Type type() const { return {storage_, node().type}; }
  /// Whether it denotes an object, as an lvalue does, instead of the object's contents.
  bool is_place() const { return node().is_place; }
  bool is_erased() const { return node().is_erased; }
  /// The operation whose result or register it is.
  inline Op owner() const;
  /// The operation whose result it is; null for a register.
  inline Op producer() const;
  /// In the order in which they were made.
  detail::Chain<Use, detail::Next> uses() const {
    return detail::Chain<Use, detail::Next>({storage_, {node().first_use}});
  }
  bool has_one_use() const { return !uses().empty() && !uses().front().next(); }
  Attributes attributes() const { return {storage_, node().attributes}; }
  Location location() const { return storage_->location(node().location); }
  LocationId location_id() const { return node().location; }

  bool is_register() const { return node().is_register; }
  bool is(RegisterKind kind) const { return id_ && is_register() && register_kind() == kind; }
  bool is_global() const { return is_register() && node().parent == 0; }

  // The rest are for registers.

  RegisterKind register_kind() const { return static_cast<RegisterKind>(node().kind); }
  std::string_view name() const { return storage_->text(node().name); }
  /// The name with its C++ scopes and template arguments.
  std::string_view qualified_name() const;
  /// A global's key in the file, such as "@main".
  std::string_view key() const { return storage_->text(node().key); }
  /// The `function_decl` or `var_decl` that defines it, or null. Walks the use list.
  Op definition() const;
  /// The owner's next register.
  Value next() const { return {storage_, {node().next}}; }

 private:
  const detail::Node& node() const {
    if (!id_) detail::refuse_null("a value");
    return storage_->nodes[id_.index];
  }
};

class Op : public detail::Handle<OpId> {
  struct OperandAt {
    const detail::Storage* storage = nullptr;
    std::uint32_t first = 0;
    Value operator()(std::size_t index) const { return {storage, {storage->uses[first + index].value}}; }
  };
  struct NextWithin {
    OpId root;
    Op operator()(Op op) const { return op.first_child() ? op.first_child() : op.after_subtree(root); }
  };

 public:
  using Handle::Handle;
  using Operands = detail::Sequence<OperandAt>;
  using Children = detail::Chain<Op, detail::Next>;
  using Registers = detail::Chain<Value, detail::Next>;
  using Subtree = detail::Chain<Op, NextWithin>;

  Kind kind() const { return static_cast<Kind>(node().kind); }
  /// False for a null handle, so that `value.producer().is(Kind::load)` needs no test.
  bool is(Kind wanted) const { return id_ && kind() == wanted; }
  bool is_erased() const { return node().is_erased; }
  Attributes attributes() const { return {storage_, node().attributes}; }

  /// Null if it has none.
  Value result() const { return {storage_, node().type ? ValueId{id_.index} : ValueId()}; }
  /// The result's type; null if it has none.
  Type type() const { return {storage_, node().type}; }
  Operands operands() const { return {{storage_, node().first_operand}, node().operand_count}; }
  /// Null past the last operand.
  Value operand(std::size_t index) const {
    return index < node().operand_count ? operands()[index] : Value();
  }
  Registers registers() const { return Registers({storage_, {node().first_register}}); }

  Op parent() const { return at(node().parent); }
  Op next() const { return at(node().next); }
  Op previous() const { return parent() && parent().first_child() != *this ? at(node().previous) : Op(); }
  Op first_child() const { return at(node().first_child); }
  Op last_child() const { return first_child() ? at(first_child().node().previous) : Op(); }
  Children body() const { return Children(first_child()); }
  /// The first child of a kind, such as the role Kind::then; null if there is none.
  Op child(Kind wanted) const;
  /// The value of the `yield` that ends the body; null if there is none.
  Value yielded() const { return last_child().is(Kind::yield) ? last_child().operand(0) : Value(); }

  /// The operation and all that it contains, in preorder. Needs no stack.
  Subtree subtree() const { return Subtree(*this, {id_}); }
  /// What follows in a preorder walk of `root` that skips this operation's body.
  Op after_subtree(OpId root) const {
    for (Op op = *this; op.id_ != root; op = op.parent()) {
      if (op.next()) return op.next();
    }
    return {};
  }
  /// The nearest ancestor of a kind; null if there is none. Takes time in proportion to the depth.
  Op enclosing(Kind wanted) const;

  /// Empty for role children, `yield`, and constants that GCC gives no place.
  Location location() const { return storage_->location(node().location); }
  LocationId location_id() const { return node().location; }
  /// Whether the location is borrowed from the code around it, as an implicit call's is.
  bool is_near() const { return node().is_near; }
  /// Its location, or else that of a user or an ancestor.
  Location nearest_location() const;

 private:
  const detail::Node& node() const {
    if (!id_) detail::refuse_null("an operation");
    return storage_->nodes[id_.index];
  }
  Op at(std::uint32_t index) const { return {storage_, {index}}; }
};

inline Value Use::value() const { return {storage_, {link().value}}; }
inline Op Use::user() const { return {storage_, {link().user}}; }
inline Op Value::owner() const { return {storage_, {is_register() ? node().parent : id_.index}}; }
inline Op Value::producer() const { return is_register() ? Op() : Op(storage_, {id_.index}); }

inline Value Attribute::global() const {
  const Value found = holds(Shape::global) ? Value(storage_, as<ValueId>()) : Value();
  return found && !found.is_erased() ? found : Value();
}
inline Value Attributes::global(Key key) const { return find(key, Shape::global).global(); }

/// Calls `enter(op)` before and `leave(op)` after the body of `root` and of each operation in it.
/// Needs no stack. `enter` returns whether to visit the body.
template <typename Enter, typename Leave>
void walk(Op root, Enter enter, Leave leave) {
  for (Op op = root;;) {
    if (enter(op) && op.first_child()) {
      op = op.first_child();
      continue;
    }
    for (leave(op); op != root && !op.next(); leave(op)) op = op.parent();
    if (op == root) return;
    op = op.next();
  }
}

}  // namespace optree
