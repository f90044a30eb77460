#include <sstream>

#include "optree/json.h"
#include "optree/optree.h"
#include "support/catch.h"

using namespace optree;
using namespace optree::test;

namespace {

Op first(const Module& module, Kind kind) { return find_all(module.root(), kind).at(0); }

/// A warning at the first operation of a kind.
std::string warning_at(Kind kind, std::string_view source) {
  const Workspace workspace;
  workspace.write("unit.c", source);
  const Module module = workspace.compile("unit.c");
  std::ostringstream out;
  Diagnostics(module, out, workspace.path("")).warning(first(module, kind), "here");
  return out.str();
}

}  // namespace

TEST_CASE("a module goes to nlohmann's JSON and back unchanged") {
  const Module module = export_case("string_bytes.c");
  const nlohmann::json document = module;
  CHECK(document["unit"]["language"] == "c");
  CHECK(serialize(document.get<Module>()) == serialize(module));
  CHECK(serialize(nlohmann::ordered_json(module).get<Module>()) == serialize(module));
  CHECK_THROWS_AS(nlohmann::json::object().get<Module>(), Error);
}

TEST_CASE("a call's view tells direct, indirect, virtual and constructor calls apart") {
  const Module module = export_cxx(R"(struct S { S(int); virtual int area(int); };
      int g(int, int);
      int direct() { return g(1, 2); }
      int indirect(int (*p)()) { return p(); }
      int dynamic(S* s) { return s->area(3); }
      void temporary() { S(4); })");
  const auto call_in = [&](std::string_view name, Kind kind = Kind::call_expr) {
    return Call(find_all(definition_of(module, name), kind).at(0));
  };
  CHECK(call_in("direct").function() == find_function(module, "g"));
  CHECK(IntegerConstant(call_in("direct").arguments()[1]).value() == 2);
  CHECK((!call_in("indirect").function() && call_in("indirect").arguments().empty()));
  CHECK(is_named(call_in("dynamic").virtual_method(), "S::area"));
  const Call constructor = call_in("temporary", Kind::aggr_init_expr);
  CHECK((constructor.initialized().is_place() && constructor.arguments().size() == 2));
  CHECK_FALSE(Call(first(module, Kind::return_expr)));
  CHECK_FALSE(Call(Op()));
}

TEST_CASE("the views of loops, branches, fields, stores and constants give their parts") {
  const Module module = export_c(R"(struct s { int a; unsigned b : 3; };
      void f(struct s *p) { for (int i = 0; i < p->a; i++) if (i) p->b = 1; }
      unsigned long big = -1;)");
  const Loop loop{first(module, Kind::for_stmt)};
  CHECK(info(loop.condition().producer().kind()).rule == Rule::comparison);
  CHECK(kinds_in(loop.step()) == "integer_cst postincrement_expr");
  const Branch branch{loop.body().last_child()};
  CHECK(branch.else_arm().body().empty());
  const Store store{branch.then_arm().last_child()};
  const FieldAccess field{store.place()};
  CHECK((field.name() == "b" && field.is_bit_field() && field.member() == find_field(field.record(), "b")));
  CHECK(field.pointer().producer().operand(0).name() == "p");
  CHECK(whole_object(store.place()).producer().is(Kind::indirect_ref));
  CHECK(Store(first(module, Kind::decl_expr)).initializes());
  const IntegerConstant big{definition_of(module, "big").yielded()};
  CHECK((!big.value() && big.value<std::uint64_t>() == UINT64_MAX));
}

TEST_CASE("look-up finds overloads, types and the innermost variable") {
  const Module module = export_cxx(R"(namespace n { int f(int); int f(char); struct t {}; }
      int x;
      int other() { static int x; return x; }
      int shadowed(int x) { { int x = 1; x++; } return x; })");
  CHECK(find_globals(module, "n::f").size() == 2);
  CHECK(find_globals(module, "n::f(char)").size() == 1);
  CHECK(GlobalIndex(module).find("f").size() == 2);
  CHECK_FALSE(find_function(module, "x"));
  CHECK(find_types(module, "struct n::t").size() == 1);
  CHECK(find_types(module, "union n::t").empty());
  const Op step = first(module, Kind::postincrement_expr);
  CHECK(find_in_scope(step, "x") == step.operand(0));
  CHECK(find_in_scope(definition_of(module, "shadowed"), "x").is(RegisterKind::parm_decl));
  CHECK(find_in_scope(definition_of(module, "other"), "x").attributes().text(Key::linkage) == "none");
  CHECK(find_in_scope(module.root(), "x").attributes().text(Key::linkage) == "external");
}

TEST_CASE("a diagnostic marks the same characters as GCC's, however the file is saved") {
  const std::string source = GENERATE(as<std::string>(), "int f(int a) { return a / 0; }\n",
                                      "\xef\xbb\xbfint f(int a) { return a / 0; }\r\n",
                                      "int f(int a) {\r\n\treturn /* \u65e5\u672c\t\u00e9 */ a / 0; }");
  const Workspace workspace;
  workspace.write("unit.c", source);
  // GCC gives this warning no range, and shows a byte order mark.
  const std::string by_gcc =
      workspace.must("sed -i '1s/^\xef\xbb\xbf//' unit.c; gcc -fsyntax-only unit.c 2>&1 | tail -n 2");
  std::string own = warning_at(Kind::trunc_div_expr, source);
  own.replace(own.find("~~^~~"), 5, "  ^");
  CHECK_THAT(own, contains(by_gcc));
}

TEST_CASE("a diagnostic names its function, and each macro at its definition") {
  CHECK(warning_at(
            Kind::mult_expr,
            "#define MUL(a, b) a * b\n#define SQUARE(x) MUL(x, x)\nint f(int n) { return SQUARE(n); }\n") ==
        R"(unit.c: In function 'f':
unit.c:3:23: warning: here
    3 | int f(int n) { return SQUARE(n); }
      |                       ^
unit.c:1:19: note: in expansion of macro 'MUL'
    1 | #define MUL(a, b) a * b
      |                   ^
unit.c:2:19: note: in expansion of macro 'SQUARE'
    2 | #define SQUARE(x) MUL(x, x)
      |                   ^
)");
}

TEST_CASE("a range may span lines") {
  CHECK_THAT(
      warning_at(Kind::call_expr, "int g(int, int);\nint f(void) {\n  return g(1,\n           2);\n}\n"),
      contains(
          "    3 |   return g(1,\n      |          ^~~~\n    4 |            2);\n      |            ~~\n"));
}

TEST_CASE("a diagnostic escapes control characters, cuts long lines and does without a missing source") {
  CHECK_THAT(warning_at(Kind::mult_expr, "int f(int a) { /*\x1b*/ return a * a; }"),
             contains("/*\\x1b*/ return a * a; }\n      |                                ~~^~~\n"));
  CHECK(warning_at(Kind::mult_expr,
                   "int f(int a) {" + std::string(900, ' ') + "return a * a; }" + std::string(900, ' '))
            .size() < 500);
  CHECK(warning_at(Kind::mult_expr, "#line 7 \"gone.c\"\nint f(int a) { return a * a; }") ==
        "gone.c: In function 'f':\ngone.c:7:25: warning: here\n");
}
