// Erases what Liveness does not reach, last first, so that each user goes before what it uses.
#include "passes/liveness.h"

namespace optree {
namespace passes {
namespace {

std::string_view erasure_of(Value declaration) {
  if (declaration.is(RegisterKind::function_decl)) return "erased function";
  if (declaration.is(RegisterKind::label_decl)) return "erased label";
  return declaration.is_global() ? "erased global" : "erased local";
}

class Eraser {
 public:
  explicit Eraser(Module& module) : liveness_(module), editor_(module) {}

  Changes run() {
    const Op root = editor_.module().root();
    for (Op op = root; op;)
      op = sort_out(op) && op.first_child() ? op.first_child() : op.after_subtree(root.id());
    for (; !dead_.empty(); dead_.pop_back()) {
      const Op op = dead_.back();
      if (op.result() && !op.result().uses().empty())
        editor_.replace_all_uses(op.result(), assigned_value(op));
      editor_.erase(op);
    }
    for (const Op op : without_result_) editor_.set_type(op, {});
    editor_.erase_registers(dead_registers_);
    for (const Op block : declaring_blocks_) forget_erased_globals(block);
    return std::move(changes_);
  }

 private:
  /// It does nothing when run, so it stays exactly as long as the code around it.
  bool is_remark(Op op) const {
    if (op.is(Kind::decl_expr) && !op.operand(0)) {
      const Value global = op.attributes().global(Key::global);
      return !global || liveness_.is_needed(global);
    }
    return op.is(Kind::predict_expr) || op.is(Kind::debug_begin_stmt) || op.is(Kind::using_stmt);
  }

  /// Returns whether the operation stays.
  bool sort_out(Op op) {
    if (!liveness_.is_live(op) && !is_remark(op)) {
      dead_.push_back(op);
      if (is_definition(op)) return false;
      changes_.push_back(change_to(op, "erased operation"));
      for (const Op inner : op.subtree()) {
        for (const Value inner_register : inner.registers()) report(inner_register);
      }
      return false;
    }
    if (Liveness::may_lose_result(op) && !liveness_.is_needed(op.result())) without_result_.push_back(op);
    if (op.is(Kind::bind_expr) && op.attributes().has(Key::declares)) declaring_blocks_.push_back(op);
    for (const Value inner_register : op.registers()) {
      if (liveness_.is_needed(inner_register) || inner_register.is(RegisterKind::parm_decl) ||
          inner_register.is(RegisterKind::result_decl))
        continue;
      dead_registers_.push_back(inner_register);
      report(inner_register);
    }
    return true;
  }

  void report(Value erased) { changes_.push_back({erasure_of(erased), erased.name(), erased.location()}); }

  void forget_erased_globals(Op block) {
    AttributeBuilder entries(editor_);
    for (const Attribute entry : block.attributes().items(Key::declares)) {
      if (!entry.record().has(Key::global) || entry.record().global(Key::global))
        entries.id(Key::declares, entry.record().id());
    }
    AttributeBuilder attributes(editor_, block.attributes());
    editor_.set_attributes(
        block, attributes.remove(Key::declares).id(Key::declares, entries.finish_list()).finish());
  }

  const Liveness liveness_;
  Editor editor_;
  Changes changes_;
  std::vector<Op> dead_;
  std::vector<Op> without_result_;
  std::vector<Op> declaring_blocks_;
  std::vector<Value> dead_registers_;
};

}  // namespace
}  // namespace passes

Changes erase_unused(Module& module) { return passes::Eraser(module).run(); }

}  // namespace optree
