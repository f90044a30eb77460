// Copying operations. What is to be copied is listed first, so that the copy may go inside its original.
#include <unordered_set>
#include <vector>

#include "model/edit_check.h"
#include "model/text.h"
#include "optree/editor.h"

namespace optree {

class Editor::Cloner {
 public:
  Cloner(Editor& editor, ValueMap& values) : editor_(editor), values_(values) {}

  Op run(Op first, Op last, Position position) {
    for (Op top = first; top != last.next(); top = top.next()) {
      walk(
          top, [&](Op op) { return list(op, top); }, [](Op) {});
    }
    if (editor_.is_checked_) check(position);
    for (const Value label : labels_) copy_register(label, label.owner());
    for (const Op op : originals_)
      copy(op, op.parent() == first.parent() ? position : Position::end_of(copy_of(op.parent())));
    editor_.note_inserted(copy_of(first), copy_of(last));
    return copy_of(first);
  }

 private:
  bool is_copied(Value value) const { return listed_.contains(value.owner().id().index); }
  bool is_shared(Value value) const { return !is_copied(value) && values_[value] == value; }
  Op copy_of(Op op) const { return copies_.at(op.id().index); }

  /// Returns whether its body is copied.
  bool list(Op op, Op top) {
    originals_.push_back(op);
    listed_.insert(op.id().index);
    const Value declared = op.operand(0);
    if (op.is(Kind::label_expr) && declared && declared.is_register() && !is_copied(declared))
      place_label(declared);
    if (!is_definition(op) || !declared || !is_shared(declared)) return true;
    if (op.is(Kind::function_decl) || !top.parent().parent())
      check_.refuse(in_quotes(declared.name()) + " would be defined twice; map it to a new register");
    return false;
  }

  /// A label that an earlier clone with the same map has placed needs yet another copy.
  void place_label(Value label) {
    const Value mapped = values_[label];
    if (editor_.is_checked_) check_.live(mapped);
    for (const Use use : mapped.uses()) {
      if (use.user().is(Kind::label_expr)) return labels_.push_back(label);
    }
  }

  void check(Position position) const {
    for (const Value label : labels_) check_.operand(label, position);
    for (const Op op : originals_) {
      for (const Value value : op.operands()) {
        if (is_copied(value)) continue;
        check_.operand(values_[value], position);
        if (!values_[value].is_register() && value.is_register()) require_outermost(op);
      }
    }
  }

  /// A nested function sees the registers around it, but no results.
  void require_outermost(Op user) const {
    for (Op op = user.parent(); op && listed_.contains(op.id().index); op = op.parent()) {
      if (is_definition(op)) check_.refuse("a definition cannot use a result from outside it");
    }
  }

  void copy_register(Value original, Op owner) {
    const TextId name = editor_.node(original.id()).name;
    values_.set(original,
                editor_.append_register(owner, {original.register_kind(), name, original.type().id(),
                                                original.attributes().id(), original.location_id()}));
  }

  void copy(Op op, Position position) {
    NewOp made{op.kind(),
               op.type().id(),
               op.attributes().id(),
               op.location_id(),
               op.result() && op.result().is_place(),
               op.is_near()};
    operands_.clear();
    if (op.is(Kind::var_decl) && op.operand(0) && is_shared(op.operand(0))) {
      made.kind = Kind::decl_expr;
      made.attributes = AttributeBuilder(editor_).id(Key::global, op.operand(0).id()).finish();
    } else {
      for (const Value value : op.operands()) operands_.push_back(values_[value]);
    }
    const Op copied = copies_[op.id().index] = editor_.add_operation(position, made, operands_);
    if (op.result()) values_.set(op.result(), copied.result());
    if (made.kind != op.kind()) return;
    for (const Value inner_register : op.registers()) copy_register(inner_register, copied);
  }

  Editor& editor_;
  ValueMap& values_;
  const EditCheck check_{editor_.storage_, "clone an operation"};
  std::vector<Op> originals_;
  std::vector<Value> labels_;
  std::vector<Value> operands_;
  std::unordered_set<std::uint32_t> listed_;
  std::unordered_map<std::uint32_t, Op> copies_;
};

Op Editor::clone(Op op, Position position) {
  ValueMap values;
  return clone(op, op, position, values);
}

Op Editor::clone(Op first, Op last, Position position, ValueMap& values) {
  if (is_checked_) {
    const EditCheck check(storage_, "clone an operation");
    check.siblings(first, last);
    check.position(position);
  }
  return Cloner(*this, values).run(first, last, position);
}

}  // namespace optree
