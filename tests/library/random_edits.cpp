// usage: random_edits SEED COUNT EXPORT...
// Makes COUNT random edits, spread over the exports, and tries many more that must be refused.
#include <array>
#include <cstdio>
#include <random>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "optree/io.h"
#include "tree_audit.h"

namespace optree::test {
namespace {

constexpr std::array<const char*, 11> edit_names = {
    "create", "set_operand",       "set_operands", "replace_all_uses", "move",          "clone",
    "erase",  "replace_with_body", "add_register", "move_register",    "erase_register"};

struct Tally {
  std::array<std::size_t, edit_names.size()> made = {};
  std::array<std::size_t, edit_names.size()> refused = {};
  std::size_t audits = 0;
};

class RandomEditor {
 public:
  RandomEditor(Module& module, std::mt19937& random, Tally& tally)
      : module_(module), editor_(module), random_(random), tally_(tally) {}

  /// A small module is audited after every attempt, which also shows that a refusal changes nothing.
  void run(std::size_t count) {
    const std::size_t period = module_.id_limit() < 100 ? 1 : module_.id_limit() / 20;
    std::uint64_t hash = audit(module_);
    for (std::size_t attempts = 1; count > 0; ++attempts) {
      const bool is_made = attempt(below(edit_names.size()));
      count -= is_made ? 1 : 0;
      if (attempts % period != 0 && count > 0) continue;
      const std::uint64_t before = std::exchange(hash, audit(module_));
      ++tally_.audits;
      if (period == 1 && !is_made && hash != before)
        throw std::logic_error("a refused edit changed the tree");
    }
  }

 private:
  std::size_t below(std::size_t limit) { return random_() % limit; }
  Value node(std::size_t index) const { return module_.value({static_cast<std::uint32_t>(index)}); }

  /// Now and then an erased one.
  Op any_op() {
    for (;;) {
      const Value found = node(below(module_.id_limit()));
      if (!found.is_register() && (!found.is_erased() || below(16) == 0)) return found.owner();
    }
  }

  /// Edits of what lies far apart would nearly all be refused.
  Op op_near(Op op) {
    for (std::size_t steps = below(8); steps > 0 && !op.is_erased(); --steps) {
      const std::array ways = {op.previous(), op.previous(), op.next(), op.first_child(), op.parent()};
      if (const Op way = ways[below(ways.size())]; way && way.parent()) op = way;
    }
    return below(16) == 0 ? any_op() : op;
  }

  Value value_near(Op op) {
    const Op source = op_near(op);
    const std::array values = {source.result(), source.result(), source.operand(0),
                               source.registers().front()};
    return values[below(values.size())];
  }

  Position position_near(Op op) {
    const Op anchor = op_near(op);
    if (anchor.is_erased()) return Position::before(anchor);
    const std::array positions = {Position::before(anchor), Position::after(anchor),
                                  Position::start_of(anchor), Position::end_of(anchor)};
    return positions[below(positions.size())];
  }

  Op last_from(Op op) {
    for (std::size_t more = below(4); more > 0 && op.next(); --more) op = op.next();
    return op;
  }

  bool attempt(std::size_t edit) {
    must_succeed_ = false;
    try {
      edit < 4   ? edit_operands(edit, any_op())
      : edit < 8 ? edit_tree(edit, any_op())
                 : edit_registers(edit, any_op());
    } catch (const Error& error) {
      if (must_succeed_) throw std::logic_error(std::string("a sound edit was refused: ") + error.what());
      return ++tally_.refused[edit], false;
    }
    return ++tally_.made[edit], true;
  }

  void edit_operands(std::size_t edit, Op op) {
    const Value value = value_near(op);
    const bool is_visible = !op.is_erased() && is_plainly_visible(value, Position::before(op));
    must_succeed_ = is_visible && (edit == 0 || edit == 2 || (edit == 1 && !op.operands().empty()));
    const TypeId type = module_.types()[0].id();
    if (edit == 0)
      editor_.create(Position::before(op), {below(4) == 0 ? Kind::bind_expr : Kind::nop_expr, type}, {value});
    if (edit == 1) editor_.set_operand(op, op.operands().empty() ? 0 : below(op.operands().size()), value);
    if (edit == 2) editor_.set_operands(op, std::vector<Value>(1 + below(3), value));
    if (edit == 3) editor_.replace_all_uses(value_near(op), value, below(4) == 0 ? op : Op());
  }

  void edit_tree(std::size_t edit, Op op) {
    // Cloning and erasing whole functions would soon leave nothing like the export.
    if (edit != 4 && !op.is_erased() && below(64) != 0) {
      while (op.first_child() && op.first_child().first_child()) op = op_near(op.last_child());
    }
    ValueMap values;
    if (edit == 4) editor_.move(op, last_from(op), position_near(op));
    if (edit == 5) editor_.clone(op, below(4) == 0 ? last_from(op) : op, position_near(op), values);
    if (edit == 6) editor_.erase(op);
    if (edit == 7) {
      const Op owner = op.parent() ? op.parent() : op;
      editor_.replace_with_body(info(owner.kind()).body == Body::role ? owner.parent() : owner, owner);
    }
  }

  void edit_registers(std::size_t edit, Op op) {
    must_succeed_ = edit == 8 && !op.is_erased();
    if (edit == 8)
      editor_.add_register(op, {RegisterKind::var_decl, editor_.intern("added"), module_.types()[0].id()});
    if (edit == 9) editor_.move_register(value_near(op), op_near(op));
    if (edit == 10) editor_.erase_register(below(2) == 0 ? op.registers().front() : value_near(op));
  }

  Module& module_;
  Editor editor_;
  std::mt19937& random_;
  Tally& tally_;
  bool must_succeed_ = false;
};

/// Without checks, an erased operation can be put on a use list.
void require_audit_can_fail(const std::string& path) {
  Module module = load(path);
  Editor editor(module, Checks::none);
  const Op erased = editor.create(Position::end_of(module.root()), {Kind::nop_expr});
  editor.erase(erased);
  editor.set_operands(erased, std::array{module.globals().front()});
  try {
    audit(module);
  } catch (const std::logic_error&) {
    return;
  }
  throw Error("the audit missed a wrong use list");
}

void run(unsigned seed, std::size_t count, const std::vector<std::string>& paths) {
  require_audit_can_fail(paths.front());
  std::mt19937 random(seed);
  Tally tally;
  for (std::size_t turn = 0; count > 0; ++turn) {
    Module module = load(paths[turn % paths.size()]);
    const std::size_t share = std::min({count, 2 * module.id_limit(), std::size_t{20000}});
    RandomEditor(module, random, tally).run(share);
    count -= share;
  }
  for (std::size_t edit = 0; edit < edit_names.size(); ++edit) {
    std::printf("%s: %zu made, %zu refused\n", edit_names[edit], tally.made[edit], tally.refused[edit]);
    if (tally.made[edit] == 0 || tally.refused[edit] == 0)
      throw Error("an edit was not both made and refused");
  }
  std::printf("%zu audits passed\n", tally.audits);
}

}  // namespace
}  // namespace optree::test

int main(int count, char** arguments) try {
  if (count < 4) throw optree::Error("usage: random_edits SEED COUNT EXPORT...");
  optree::test::run(std::stoul(arguments[1]), std::stoul(arguments[2]), {arguments + 3, arguments + count});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
