// Checks what depends on position. Operations are numbered in preorder, so that "contains" and "precedes"
// are comparisons of numbers.
#include <algorithm>

#include "model/text.h"
#include "optree/jumps.h"
#include "verify/checks.h"

namespace optree {
namespace {

class VisibilityCheck {
 public:
  VisibilityCheck(const Module& module, Findings& findings)
      : module_(module), findings_(findings), jump_targets_(module.root()), spans_(module.id_limit()) {}

  void run() {
    walk(
        module_.root(), [&](Op op) { return enter(op), true; }, [&](Op op) { leave(op); });
    for (Target& target : targets_) {
      if (target.op.operand(0)) find_jumps(target);
    }
    for (const Op op : module_.root().subtree()) {
      for (std::size_t index = 0; index < op.operands().size(); ++index) check_operand(op, index);
      if (op.is(Kind::save_expr) && op.operand(1)) check_kept(op);
      for (const Value value : op.registers()) {
        if (value.is(RegisterKind::label_decl)) check_label(value);
      }
    }
    if (!findings_.empty() || targets_.empty()) return;
    for (const Op op : module_.root().subtree()) {
      if (op.result() && !op.result().uses().empty()) check_not_bypassed(op);
    }
  }

 private:
  /// The numbers of an operation and of the last one inside it, and of its function.
  struct Span {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    std::uint32_t function = 0;
    std::uint32_t targets_before = 0;  ///< How many targets precede it.
  };
  /// A label or case, with the numbers of the first and last jump to it.
  struct Target {
    Op op;
    std::uint32_t first_jump = UINT32_MAX;
    std::uint32_t last_jump = 0;
    bool takes_computed_jumps = false;

    void add_jump(std::uint32_t number) {
      first_jump = std::min(first_jump, number);
      last_jump = std::max(last_jump, number);
    }
  };
  /// What encloses the current operation, within its function.
  struct Context {
    std::uint32_t function = 0;
    bool in_expression = false;
  };

  const Span& span(Op op) const { return spans_[op.id().index]; }

  void enter(Op op) {
    Context context = contexts_.empty() ? Context() : contexts_.back();
    spans_[op.id().index] = {++count_, 0, context.function, static_cast<std::uint32_t>(targets_.size())};
    check_enclosure(op);
    if (op.is(Kind::label_expr))
      targets_.push_back({.op = op, .takes_computed_jumps = !context.in_expression});
    if (op.is(Kind::case_label_expr) && jump_targets_[op])
      targets_.emplace_back(Target{op}).add_jump(span(jump_targets_[op]).first);
    if (op.is(Kind::goto_expr) && !op.operand(0).is_register()) computed_jumps_.push_back(count_);
    if (op.is(Kind::function_decl) || op.is(Kind::var_decl)) context = {count_};
    context.in_expression |= static_cast<bool>(op.result());
    contexts_.push_back(context);
  }

  void leave(Op op) {
    spans_[op.id().index].last = count_;
    contexts_.pop_back();
  }

  void check_enclosure(Op op) {
    const char* wanted = op.is(Kind::case_label_expr) ? "switch"
                         : op.is(Kind::break_stmt)    ? "loop or switch"
                         : op.is(Kind::continue_stmt) ? "loop"
                         : op.is(Kind::exit_expr)     ? "loop_expr"
                                                      : nullptr;
    if (wanted == nullptr || jump_targets_[op]) return;
    const bool is_named = !op.is(Kind::case_label_expr) && op.attributes().has(Key::name);
    findings_.add(op, "is not in a {}{}", wanted,
                  is_named ? " called " + in_quotes(op.attributes().text(Key::name)) : "");
  }

  void find_jumps(Target& target) const {
    const Value label = target.op.operand(0);
    for (const Use use : label.uses()) {
      const Op user = use.user();
      if (user.is(Kind::goto_expr) || user.is(Kind::asm_expr)) target.add_jump(span(user).first);
      // A computed goto may not enter a statement expression.
      if (!user.is(Kind::addr_expr) || !target.takes_computed_jumps) continue;
      const auto first =
          std::lower_bound(computed_jumps_.begin(), computed_jumps_.end(), span(label.owner()).first);
      const auto end = std::upper_bound(first, computed_jumps_.end(), span(label.owner()).last);
      if (first == end) continue;
      target.add_jump(*first);
      target.add_jump(end[-1]);
    }
  }

  void check_operand(Op user, std::size_t index) {
    const Value value = user.operand(index);
    const Span& use = span(user);
    const Span& owner = span(value.owner());
    // A nested function sees the registers of its parent, but no results.
    const bool visible = value.is_register()
                             ? owner.first < use.first && use.first <= owner.last
                             : owner.last < use.first && use.first <= span(value.owner().parent()).last &&
                                   owner.function == use.function;
    if (!visible) findings_.add(user, "operand {} is not visible here", index);
  }

  /// A use before it would make the saved value depend on itself.
  void check_kept(Op saved) {
    for (const Use use : saved.operand(1).uses()) {
      const bool is_own = use.user() == saved && use.index() == 1;
      if (!is_own && span(use.user()).first <= span(saved).last)
        return findings_.add(saved, "the place that keeps its value is used before it");
    }
  }

  void check_label(Value label) {
    Op placed;
    Op jump;
    for (const Use use : label.uses()) {
      if (use.user().is(Kind::goto_expr)) jump = use.user();
      if (!use.user().is(Kind::label_expr) && !use.user().is(Kind::case_label_expr)) continue;
      if (placed) findings_.add(use.user(), "label {} is placed twice", in_quotes(label.name()));
      placed = use.user();
    }
    if (jump && !placed) findings_.add(jump, "label {} is never placed", in_quotes(label.name()));
  }

  /// The stretch from a definition to its last use may be entered only through the definition. It grows to
  /// take in each later jump back into it, and each sibling as a whole, since that may be a loop.
  void check_not_bypassed(Op definition) {
    const Span& scope = span(definition.parent());
    const Op after = definition.next();
    std::size_t next_target = span(after).targets_before;
    if (next_target == targets_.size() || span(targets_[next_target].op).first > scope.last) return;
    std::uint32_t end = 0;
    for (const Use use : definition.result().uses()) end = std::max(end, span(use.user()).first);
    for (Op sibling = after; sibling && span(sibling).first <= end; sibling = sibling.next()) {
      // Operands are read before their user's body is entered.
      if (span(sibling).first == end) break;
      for (; next_target < targets_.size() && span(targets_[next_target].op).first <= span(sibling).last;
           ++next_target) {
        const Target& target = targets_[next_target];
        if (target.first_jump < span(after).first || target.last_jump > scope.last) {
          return findings_.add(definition, "a jump reaches a use of its result without passing it");
        }
        end = std::max(end, target.last_jump);
      }
    }
  }

  const Module& module_;
  Findings& findings_;
  const JumpTargets jump_targets_;
  std::vector<Span> spans_;
  std::vector<Context> contexts_;
  std::vector<Target> targets_;
  std::vector<std::uint32_t> computed_jumps_;
  std::uint32_t count_ = 0;
};

}  // namespace

void check_visibility(const Module& module, Findings& findings) { VisibilityCheck(module, findings).run(); }

}  // namespace optree
