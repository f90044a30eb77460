#include "optree/jumps.h"

#include <string_view>
#include <vector>

#include "code/loops.h"

namespace optree {
namespace {

/// The statement whose jumps may lie inside `op`; null if there is none.
Op statement_opened_by(Op op) {
  if (op.is(Kind::do_) && (is_loop_statement(op.parent()) || is_directive_loop(op.parent())))
    return op.parent();
  return is_switch(op) || op.is(Kind::loop_expr) ? op : Op();
}

bool is_function_or_variable(Op op) { return op.is(Kind::function_decl) || op.is(Kind::var_decl); }

/// The statements that enclose the current operation of a walk.
class Enclosure {
 public:
  void enter(Op op) {
    if (is_function_or_variable(op)) levels_.push_back({.definition = op});
    const Op statement = statement_opened_by(op);
    if (!statement) return;
    Level level = levels_.back();
    if (is_switch(statement)) level.of_case = statement;
    if (statement.is(Kind::loop_expr)) level.of_exit = statement;
    if (op.is(Kind::do_)) level.of_continue = statement;
    if (op.is(Kind::do_) || op.is(Kind::switch_stmt)) level.of_break = statement;
    if (has_name(statement)) named_[statement.attributes().text(Key::name)].push_back(levels_.size());
    levels_.push_back(level);
  }

  void leave(Op op) {
    const Op statement = statement_opened_by(op);
    if (statement || is_function_or_variable(op)) levels_.pop_back();
    if (statement && has_name(statement)) named_[statement.attributes().text(Key::name)].pop_back();
  }

  Op target_of(Op op) {
    switch (op.kind()) {
      case Kind::break_stmt:
      case Kind::continue_stmt:
        if (op.attributes().has(Key::name)) return named_target_of(op);
        return op.is(Kind::break_stmt) ? levels_.back().of_break : levels_.back().of_continue;
      case Kind::exit_expr: return levels_.back().of_exit;
      case Kind::case_label_expr: return levels_.back().of_case;
      default: return {};
    }
  }

 private:
  /// The targets of each kind of jump inside one statement.
  struct Level {
    Op definition = {};
    Op of_break = {};
    Op of_continue = {};
    Op of_exit = {};
    Op of_case = {};
  };

  static bool has_name(Op statement) {
    return (is_loop_statement(statement) || statement.is(Kind::switch_stmt)) &&
           statement.attributes().has(Key::name);
  }

  Op named_target_of(Op jump) {
    const std::vector<std::size_t>& open = named_[jump.attributes().text(Key::name)];
    if (open.empty()) return {};
    const Level& level = levels_[open.back()];
    const bool fits = jump.is(Kind::break_stmt) || level.of_break == level.of_continue;
    return fits && level.definition == levels_.back().definition ? level.of_break : Op();
  }

  std::vector<Level> levels_ = std::vector<Level>(1);
  std::unordered_map<std::string_view, std::vector<std::size_t>> named_;  ///< Indices into `levels_`.
};

}  // namespace

JumpTargets::JumpTargets(Op root) {
  Enclosure enclosure;
  const auto enter = [&](Op op) {
    if (const Op target = enclosure.target_of(op)) targets_.emplace(op.id().index, target);
    enclosure.enter(op);
    return true;
  };
  walk(root, enter, [&](Op op) { enclosure.leave(op); });
}

Op JumpTargets::operator[](Op op) const {
  const auto found = targets_.find(op.id().index);
  return found == targets_.end() ? Op() : found->second;
}

}  // namespace optree
