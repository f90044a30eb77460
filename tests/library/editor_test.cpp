#include "optree/optree.h"
#include "support/catch.h"
#include "support/pages.h"

using namespace optree;
using namespace optree::test;

namespace {

/// An export with an editor, and short ways to its parts.
struct Edited {
  explicit Edited(std::string_view source) : module(export_c(source)) {}

  Op first(Kind kind) const { return find_all(module.root(), kind).at(0); }
  Op last(Kind kind) const { return find_all(module.root(), kind).back(); }
  Value local(std::string_view name) const { return find_in_scope(last(Kind::bind_expr), name); }

  /// The message of an edit that must be refused and change nothing.
  template <typename Edit>
  std::string refusal(Edit edit) {
    const std::string before = serialize(module);
    try {
      edit();
    } catch (const Error& error) {
      return serialize(module) == before ? error.what() : "the module changed";
    }
    return "it was not refused";
  }

  /// What the module prints as a program.
  std::string output() const {
    for (const Violation& violation : verify(module)) throw Error(violation.message);
    if (serialize(parse(serialize(module))) != serialize(module)) throw Error("reloading changes the file");
    const Workspace workspace;
    workspace.write("edited.c", emit_c(module));
    return workspace.must("gcc -w edited.c && ./a.out");
  }

  Module module;
  Editor editor{module};
};

constexpr std::string_view sample = R"(int printf(const char *, ...);
static int twice(int a) { return a * 2; }
static int thrice(int a) { return a * 3; }
int main(void) {
  int n = 0;
  { static int calls; int step = ++calls; again: n += step; if (n % 4) goto again; }
  printf("%d", n ? twice(n) : 0);
})";

}  // namespace

TEST_CASE("an edit that would leave a dangling use is refused and changes nothing") {
  Edited it(sample);
  Editor& editor = it.editor;
  const Op product = it.first(Kind::mult_expr);
  const Op branch = it.last(Kind::cond_expr);
  const Value call = Branch(branch).then_arm().yielded();
  CHECK(it.refusal([&] { editor.erase(product); }) ==
        "cannot erase an operation: modify_expr at unit.c:2:36 still uses the result of mult_expr at "
        "unit.c:2:36");
  CHECK_THAT(it.refusal([&] { editor.erase(it.first(Kind::label_expr)); }),
             contains("goto_expr at unit.c:6"));
  CHECK_THAT(it.refusal([&] { editor.erase_register(it.local("n")); }),
             contains("still uses var_decl \"n\""));
  CHECK_THAT(it.refusal([&] { editor.erase_register(it.module.global("@twice")); }), contains("still uses"));
  CHECK_THAT(it.refusal([&] { editor.set_type(product, {}); }), contains("still uses"));
  CHECK_THAT(it.refusal([&] { editor.move(product, Position::end_of(product.parent())); }),
             contains("no longer see"));
  CHECK_THAT(it.refusal([&] { editor.move(product, Position::start_of(product.parent())); }),
             contains("not visible"));
  CHECK_THAT(it.refusal([&] { editor.move(branch, Position::start_of(branch.first_child())); }),
             contains("lies in what is moved"));
  CHECK_THAT(it.refusal([&] { editor.set_operand(product, 0, product.result()); }), contains("not visible"));
  CHECK_THAT(it.refusal([&] { editor.set_operand(product, 0, it.local("n")); }), contains("not visible"));
  CHECK_THAT(it.refusal([&] { editor.replace_all_uses(branch.result(), call); }), contains("not visible"));
  CHECK_THAT(it.refusal([&] { editor.clone(product, Position::before(branch)); }), contains("not visible"));
  CHECK_THAT(it.refusal([&] { editor.move_register(it.local("n"), it.last(Kind::bind_expr)); }),
             contains("no longer see"));
  CHECK_THAT(
      it.refusal([&] { editor.replace_with_body(it.last(Kind::bind_expr), it.last(Kind::bind_expr)); }),
      contains("\"step\""));
}

TEST_CASE("null, erased and foreign handles are refused") {
  Edited it(sample);
  const Edited other(sample);
  Editor& editor = it.editor;
  const Op product = it.first(Kind::mult_expr);
  const Op erased = editor.clone(product, Position::before(product));
  editor.erase(erased);
  CHECK_THAT(it.refusal([&] { editor.erase(erased); }), contains("has been erased"));
  CHECK_THAT(it.refusal([&] { editor.set_operand(product, 0, erased.result()); }),
             contains("has been erased"));
  CHECK_THAT(it.refusal([&] { editor.create(Position::before(erased), {Kind::void_cst}); }),
             contains("has been erased"));
  CHECK_THAT(it.refusal([&] { editor.erase(other.first(Kind::return_expr)); }), contains("another module"));
  CHECK_THAT(it.refusal([&] { editor.set_operand(product, 0, other.module.global("@twice")); }),
             contains("another module"));
  CHECK_THAT(it.refusal([&] { editor.erase({}); }), contains("is null"));
  CHECK_THAT(it.refusal([&] { editor.create(Position::after({}), {Kind::void_cst}); }), contains("is null"));
  CHECK_THAT(it.refusal([&] { editor.erase(it.module.root()); }), contains("the module itself"));
  CHECK_THAT(it.refusal([&] { editor.create(Position::end_of(product), {Kind::void_cst}); }),
             contains("has no body"));
  CHECK_THAT(it.refusal([&] { editor.set_operand(product, 2, product.operand(0)); }),
             contains("no operand 2"));
}

TEST_CASE("a clone has its own values, registers and labels, and shares its statics") {
  Edited it(sample);
  CHECK(it.output() == "8");
  const Op block = it.last(Kind::bind_expr);
  const Op copy = it.editor.clone(block, Position::after(block));
  CHECK(copy.registers().front() != block.registers().front());
  CHECK(find_all(copy, Kind::goto_expr).at(0).operand(0) ==
        find_all(copy, Kind::label_expr).at(0).operand(0));
  CHECK(copy.location() == block.location());
  CHECK(it.output() == "16");
}

TEST_CASE("a function is cloned under a new name, and its callers are redirected") {
  Edited it(sample);
  const Value twice = it.module.global("@twice");
  const Op original = twice.definition();
  CHECK_THAT(it.refusal([&] { it.editor.clone(original, Position::after(original)); }),
             contains("defined twice"));
  ValueMap values;
  values.set(twice, it.editor.add_global(
                        {RegisterKind::function_decl, it.editor.intern("again"), twice.type().id(),
                         AttributeBuilder(it.editor, twice.attributes()).remove(Key::symbol).finish()}));
  const Op copy = it.editor.clone(original, original, Position::after(original), values);
  const Op product = find_all(copy, Kind::mult_expr).at(0);
  it.editor.set_operand(product, 1, product.operand(0));
  it.editor.replace_all_uses(twice, values[twice]);
  it.editor.erase_register(twice);
  CHECK(original.is_erased());
  CHECK_FALSE(it.module.global("@twice"));
  CHECK(it.output() == "16");
}

TEST_CASE("a value can be wrapped, and the new operations borrow a location") {
  Edited it(sample);
  const Op branch = it.last(Kind::cond_expr);
  Builder build(it.editor, Position::after(branch));
  const Op call = build.call(it.module.global("@thrice"), {branch.result()});
  it.editor.replace_all_uses(branch.result(), call.result(), call);
  CHECK(call.is_near());
  CHECK(call.location().caret.line == 7);
  CHECK(it.output() == "24");
}

TEST_CASE("the builder makes locals, stores and calls of new declarations") {
  Edited it(sample);
  Builder build(it.editor, Position::start_of(definition_of(it.module, "main").first_child()));
  const Type number = build.int_type();
  const Value letter = build.local("letter", number, build.integer(number, 'a'));
  build.store(letter, build.compute(Kind::plus_expr, number, {build.load(letter), build.integer(number, 1)}));
  build.call(build.function("putchar", build.function_type(number, {number})), {build.load(letter)});
  build.call(build.function("printf", {}), {build.string("\"%%\n")});
  CHECK(it.output() == "b\"%\n8");
}

TEST_CASE("erasing a register keeps the order of what else its block declares") {
  Edited it("void f(void) { int a, b; typedef int t; int c; }");
  it.editor.erase_register(it.local("a"));
  CHECK(it.first(Kind::bind_expr).attributes().items(Key::declares)[0].record().number(Key::position) == 1);
}

TEST_CASE("visibility stays exact through many insertions at one place") {
  Edited it(sample);
  const Op product = it.first(Kind::mult_expr);
  std::vector<Value> chain = {product.operand(0)};
  while (chain.size() < 20000)
    chain.push_back(Builder(it.editor, Position::before(product))
                        .compute(Kind::negate_expr, product.type(), {chain.back()}));
  CHECK(std::adjacent_find(chain.begin(), chain.end(), [&](Value earlier, Value later) {
          return it.editor.is_visible(later, Position::after(earlier.producer()));
        }) == chain.end());
}

TEST_CASE("100,000 random edits of real exports keep the use lists right under the sanitizers") {
  const Workspace workspace;
  workspace.must(R"(printf '#define STB_IMAGE_IMPLEMENTATION\n#include "stb_image.h"\n' > image.c
      gcc -fplugin=optree.so -w -fopenmp -fsyntax-only -fplugin-arg-optree-out=exports/ -I/usr/include/stb \
        image.c "$SOURCE"/tests/cases/*.c "$SOURCE"/tests/cases/*.cpp)");
  CHECK_THAT(workspace.must("random_edits 1 100000 $(find exports -name '*.json' | sort)"),
             contains("audits passed"));
}

TEST_CASE("the tutorial's transcripts are what its programs do") {
  const Workspace workspace;
  workspace.must("cp \"$SOURCE/docs/examples/stack.c\" .");
  const std::string page = "docs/tutorial.md";
  workspace.must(block(workspace, page, 2));
  CHECK(block(workspace, page, 4) == workspace.must("cat \"$SOURCE/docs/examples/null_check.cpp\""));
  const Outcome checked = workspace.run("ln -s \"$(command -v null_check)\" \"$(command -v trace)\" .\n" +
                                        block(workspace, page, 5));
  CHECK(checked.status == 1);
  CHECK(checked.out == block(workspace, page, 6));
  CHECK(block(workspace, page, 7) == workspace.must("cat \"$SOURCE/docs/examples/trace.cpp\""));
  CHECK(workspace.must("set -e\n" + block(workspace, page, 8)) == block(workspace, page, 9));
}

TEST_CASE("the tutorial's checker follows copies, casts and offsets, and accepts each form of test") {
  const Workspace workspace;
  workspace.write("unit.c", R"(#include <assert.h>
#include <stdlib.h>
void copied(void) { int *p = malloc(8), *q = p; q[1] = 0; }
void direct(void) { *(int *)malloc(4) = 0; }
void late(void) { int *p = malloc(4); *p = 0; if (!p) abort(); }
void assigned(void) { int *p; if ((p = malloc(4)) != NULL) *p = 0; }
void asserted(void) { int *p = malloc(4); assert(p); *p = 0; }
void replaced(int *q) { int *p = malloc(4); p = q; *p = 0; })");
  workspace.compile("unit.c");
  CHECK(workspace.must("null_check unit.c.json | grep warning | cut -d: -f2") == "3\n4\n5\n");
}
