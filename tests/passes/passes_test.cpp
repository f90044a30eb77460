// In tests/inputs/passes, a pass must change each function named changes_… and none named leaves_….
// erase-unused must erase each global named unused_… and none named kept_….
#include "optree/passes.h"

#include <map>

#include "optree/editor.h"
#include "optree/lookup.h"
#include "optree/print.h"
#include "optree/verify.h"
#include "optree/views.h"
#include "passes/integer.h"
#include "support/catch.h"
#include "support/pages.h"

using namespace optree;
using namespace optree::test;

namespace {

void run(Module& module, std::string_view passes) {
  for (const Pass& pass : passes_named(passes)) {
    pass.run(module);
    for (const Violation& violation : verify(module)) FAIL(pass.name << ": " << violation.message);
  }
}

std::map<std::string, std::string> print_functions(const Module& module, std::string_view prefix) {
  std::map<std::string, std::string> printed;
  for (const Value global : module.globals()) {
    if (global.name().starts_with(prefix))
      printed[std::string(global.name())] = print(module, {.function = std::string(global.key())});
  }
  return printed;
}

std::size_t count_globals(const Module& module, std::string_view prefix) {
  return std::count_if(module.globals().begin(), module.globals().end(),
                       [&](Value global) { return global.name().starts_with(prefix); });
}

void check_pass(const std::string& pass, const std::string& suffix, std::string_view preparation = {}) {
  const Workspace workspace;
  const std::string file = pass + suffix;
  workspace.must("cp \"$SOURCE/tests/inputs/passes/" + file + "\" .");
  Module module = workspace.compile(file, "-fopenmp -DWITH_OPENMP");
  if (!preparation.empty()) run(module, preparation);
  const auto to_change = print_functions(module, "changes_");
  const auto to_leave = print_functions(module, "leaves_");
  const std::size_t kept = count_globals(module, "kept_");
  REQUIRE((!to_change.empty() && !to_leave.empty()));
  run(module, pass);
  std::string result;
  for (const auto& [name, text] : print_functions(module, "changes_")) {
    CHECK(text != to_change.at(name));
    result += text;
  }
  // The golden files hold the trees of GCC 12.
  const bool has_golden_trees = module.unit().text(Key::gcc).starts_with("12.");
  for (const auto& [name, text] : print_functions(module, "leaves_")) {
    // Later versions turn that shift into a comparison, and add an unread flag to that function.
    if (has_golden_trees || (name != "leaves_negative_shift" && name != "leaves_named_result"))
      CHECK(text == to_leave.at(name));
  }
  if (has_golden_trees) CHECK(result == golden("passes/" + file + ".txt", result));
  CHECK(count_globals(module, "kept_") == kept);
  CHECK(count_globals(module, "unused_") == 0);
}

std::size_t count_after(std::string_view passes, Kind kind, std::string_view source,
                        const std::string& flags) {
  Module module = export_c(source, flags);
  run(module, passes);
  return find_all(module.root(), kind).size();
}

/// What C defines for 5-bit operands, computed in `int`.
std::optional<int> by_the_standard(Kind kind, int a, int b, bool is_signed) {
  const bool divides = kind == Kind::trunc_div_expr || kind == Kind::trunc_mod_expr;
  const bool shifts = kind == Kind::lshift_expr || kind == Kind::rshift_expr;
  if ((divides && (b == 0 || a / b > (is_signed ? 15 : 31))) || (shifts && (b < 0 || b >= 5)))
    return std::nullopt;
  if (kind == Kind::lshift_expr && a < 0) return std::nullopt;
  const int exact = kind == Kind::plus_expr        ? a + b
                    : kind == Kind::minus_expr     ? a - b
                    : kind == Kind::mult_expr      ? a * b
                    : kind == Kind::trunc_div_expr ? a / b
                    : kind == Kind::trunc_mod_expr ? a % b
                    : kind == Kind::lshift_expr    ? a << b
                    : kind == Kind::rshift_expr    ? a >> b
                                                   : a < b;
  if (!is_signed) return exact & 31;
  return exact < -16 || exact > 15 ? std::nullopt : std::optional(exact);
}

}  // namespace

TEST_CASE("propagate replaces only the loads whose value is certain") {
  check_pass("propagate", GENERATE(".c", ".cpp"));
}

TEST_CASE("fold-constants computes only what is defined") {
  check_pass("fold-constants", GENERATE(".c", ".cpp"), "propagate");
}

TEST_CASE("fold-branches erases only what nothing can reach") {
  check_pass("fold-branches", GENERATE(".c", ".cpp"), "propagate,fold-constants");
}

TEST_CASE("hoist-invariants moves only what is invariant and safe") { check_pass("hoist-invariants", ".c"); }

TEST_CASE("erase-unused erases only what cannot be observed") {
  check_pass("erase-unused", GENERATE(".c", ".cpp"));
}

TEST_CASE("all pairs of 5-bit integers fold as C defines") {
  for (const Kind kind : {Kind::plus_expr, Kind::minus_expr, Kind::mult_expr, Kind::trunc_div_expr,
                          Kind::trunc_mod_expr, Kind::lshift_expr, Kind::rshift_expr, Kind::lt_expr}) {
    for (int all = 0; all < 2 * 32 * 32; ++all) {
      const passes::Width width{5, all >= 32 * 32};
      const passes::Integer a(all, width);
      const passes::Integer b(all / 32, width);
      const auto folded = passes::evaluate(kind, width, a, b, false);
      const auto wanted = by_the_standard(kind, std::stoi(a.text()), std::stoi(b.text()), width.is_signed);
      if ((folded ? folded->text() : "") != (wanted ? std::to_string(*wanted) : ""))
        FAIL(a.text() << ' ' << name_of(kind) << ' ' << b.text());
    }
  }
  CHECK_FALSE(passes::Integer::parse("340282366920938463463374607431768211456", {128, false}));
}

TEST_CASE("signed overflow folds only where the options define it") {
  const std::string source = "int f(void) { int a = 2147483647; return a + 1; }";
  CHECK(count_after("all", Kind::plus_expr, source, "-fwrapv") == 0);
  CHECK(count_after("all", Kind::plus_expr, source, "-fwrapv -fno-wrapv") == 1);
  CHECK(count_after("all", Kind::plus_expr, source, "-fwrapv -ftrapv") == 1);
}

TEST_CASE("constants fold in the target's widths") {
  Module module = export_c("unsigned long f(void) { unsigned long a = 0; return a - 1; }", "-m32");
  run(module, "all");
  CHECK(IntegerConstant(find_all(module.root(), Kind::integer_cst).back()).text() == "4294967295");
}

TEST_CASE("an unused operation stays where the program can see it fail") {
  const std::string source = "void f(int *p, int a) { int x = *p * a; }";
  CHECK(count_after("erase-unused", Kind::mult_expr, source, "") == 0);
  CHECK(count_after("erase-unused", Kind::mult_expr, source, "-ftrapv") == 1);
  CHECK(count_after("erase-unused", Kind::indirect_ref, source, "-fnon-call-exceptions") == 1);
}

TEST_CASE("unused floating arithmetic is erased only where its flags do not count") {
  const std::string source = "void f(double a) { double x = a * a, y = -a; }";
  CHECK(count_after("erase-unused", Kind::mult_expr, source, "") == 1);
  CHECK(count_after("erase-unused", Kind::negate_expr, source, "") == 0);
  CHECK(count_after("erase-unused", Kind::mult_expr, source, "-fno-trapping-math") == 0);
}

TEST_CASE("no pass looks past an opaque operation") {
  Module module = export_c(
      "void mark(void); unsigned g;"
      "void f(unsigned n) { unsigned x = 1, unread = 2; while (n--) { if (0) mark(); g = x ^ 3; } }");
  Editor editor(module);
  const Op call = find_all(module.root(), Kind::call_expr).front();
  editor.create(
      Position::before(call),
      {.kind = Kind::opaque, .attributes = AttributeBuilder(editor).text(Key::code, "new_expr").finish()});
  for (const Pass& pass : all_passes()) CHECK(pass.run(module).empty());
}

TEST_CASE("sums, chains and nests of great length go through all passes") {
  const Workspace workspace;
  workspace.must(R"(awk 'BEGIN {
      printf "int g; int sum(void) { int a = 1, b = 2; return a"; for (i = 0; i < 9999; i++) printf " + b + a"; print "; }"
      print "int chain(void) { int c = 2999;"; for (i = 0; i < 3000; i++) print "if (c == " i ") g = " i "; else"
      print "g = -1; return 0; }" }' > long.c)");
  Module module = workspace.compile("long.c");
  REQUIRE(find_all(module.root(), Kind::plus_expr).size() == 2 * 9999);
  run(module, "all");
  CHECK(kinds_in(definition_of(module, "sum")) == "bind_expr integer_cst modify_expr return_expr");
  CHECK(find_all(definition_of(module, "chain"), Kind::cond_expr).empty());
}

TEST_CASE("the transcript on the passes' page is what transform reports") {
  const Workspace workspace;
  workspace.write("unit.c", block(workspace, "docs/passes.md", 1));
  workspace.compile("unit.c");
  CHECK(workspace.must(block(workspace, "docs/passes.md", 2)) == block(workspace, "docs/passes.md", 3));
}

TEST_CASE("transform reports as JSON, keeps its report out of a piped export, and refuses bad arguments") {
  const Workspace workspace;
  workspace.write("unit.c", "static int spare;\nint f(void) { return 1; }\n");
  workspace.compile("unit.c");
  CHECK(
      workspace.must("optree transform unit.c.json --passes erase-unused --json --list -o out.json | jq -c "
                     "'.[0] | [.counts, .changes]'") ==
      R"([{"erased global":1},[{"action":"erased global","subject":"spare","file":"unit.c","line":1,"column":12}]])"
      "\n");
  CHECK(workspace.must("optree transform - -o - < unit.c.json") == workspace.read("out.json"));
  const Outcome unknown = workspace.run("optree transform unit.c.json --passes propagate,inline -o new.json");
  CHECK(unknown.status == 2);
  CHECK_THAT(unknown.err, contains("no pass \"inline\"; choose from propagate,"));
  CHECK_FALSE(workspace.has("new.json"));
  CHECK(workspace.run("optree transform unit.c.json -o unit.c").status == 2);
}
