// The targets of `break`, `continue` and `case`.
#include "optree/jumps.h"

#include "optree/editor.h"
#include "optree/verify.h"
#include "support/catch.h"

namespace optree::test {
namespace {

/// For each operation with a target, "LINE>LINE".
std::string targets_in(const Module& module) {
  const JumpTargets targets(module.root());
  std::string text;
  for (const Op op : module.root().subtree()) {
    if (const Op target = targets[op])
      text +=
          std::to_string(op.location().caret.line) + '>' + std::to_string(target.location().caret.line) + ' ';
  }
  return text;
}

/// A function to which a test adds statements that GCC 12 cannot parse.
struct Sketch {
  Module module = export_c("void f(void) {}");
  Editor editor{module, Checks::none};
  Op function = definition_of(module, "f");

  Op add(Op parent, Kind kind, const std::string& name = "") {
    const ListId list = name.empty() ? ListId() : AttributeBuilder(editor).text(Key::name, name).finish();
    return editor.create(Position::end_of(parent), {.kind = kind, .attributes = list});
  }
  /// Returns the loop's body.
  Op add_loop(Op parent, const std::string& name = "") {
    const Op loop = add(parent, Kind::while_stmt, name);
    add(loop, Kind::cond);
    return add(loop, Kind::do_);
  }
};

TEST_CASE("a jump belongs to the nearest loop or switch, and in a loop's header to the one around it") {
  const Module module = export_c(R"(void f(int a) {
    while (a) {
      switch (a) {
        case 1: break;
        default: continue;
      }
      for (; a; ({ if (a) break; }))
        continue;
    }
    #pragma omp for
    for (int i = 0; i < a; i++) {
      continue;
    }
  })",
                                 "-fopenmp");
  CHECK(targets_in(module) == "4>3 4>3 5>3 5>2 8>7 7>2 12>10 ");
}

TEST_CASE("a named jump passes other statements, but no switch takes a continue and none leaves a function") {
  Sketch sketch;
  const Op outer = sketch.add_loop(sketch.function, "outer");
  const Op choice = sketch.add(outer, Kind::switch_stmt, "choice");
  const Op inner = sketch.add_loop(choice);
  const Op nested = sketch.add(inner, Kind::function_decl);
  const std::pair<Op, Op> cases[] = {{sketch.add(inner, Kind::break_stmt, "outer"), outer.parent()},
                                     {sketch.add(inner, Kind::continue_stmt, "outer"), outer.parent()},
                                     {sketch.add(inner, Kind::break_stmt, "choice"), choice},
                                     {sketch.add(inner, Kind::continue_stmt, "choice"), {}},
                                     {sketch.add(outer, Kind::break_stmt, "choice"), {}},
                                     {sketch.add(nested, Kind::break_stmt, "outer"), {}},
                                     {sketch.add(nested, Kind::break_stmt), {}}};
  const JumpTargets targets(sketch.function);
  for (const auto& [jump, target] : cases) CHECK(targets[jump] == target);
}

TEST_CASE("the targets of jumps out of 200,000 nested switches are found without a search") {
  Sketch sketch;
  const Op body = sketch.add_loop(sketch.function, "outer");
  std::vector<Op> jumps;
  for (Op parent = body; jumps.size() < 400'000;) {
    parent = sketch.add(parent, Kind::switch_stmt);
    jumps.push_back(sketch.add(parent, Kind::continue_stmt));
    jumps.push_back(sketch.add(parent, Kind::break_stmt, "outer"));
  }
  const JumpTargets targets(sketch.function);
  CHECK(std::all_of(jumps.begin(), jumps.end(), [&](Op jump) { return targets[jump] == body.parent(); }));
}

}  // namespace
}  // namespace optree::test
