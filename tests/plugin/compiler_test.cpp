// Where GCC does something else than its trees suggest, and what its newer versions add.
#include <algorithm>

#include "optree/editor.h"
#include "optree/io.h"
#include "optree/verify.h"
#include "support/catch.h"
#include "support/version.h"

using namespace optree;
using namespace optree::test;

namespace {

Op call_of(Op root, std::string_view name) {
  std::vector<Op> calls = find_all(root, Kind::call_expr);
  std::erase_if(calls,
                [&](Op call) { return !call.operand(0).is_register() || call.operand(0).name() != name; });
  return calls.at(0);
}

bool has_signature(const Module& module, std::string_view signature) {
  return std::any_of(module.globals().begin(), module.globals().end(),
                     [&](Value global) { return global.attributes().text(Key::signature) == signature; });
}

/// The modifiers of all clauses, in order.
std::string modifiers_in(Op root) {
  std::string words;
  for (const Op clause : find_all(root, Kind::omp_clause)) {
    for (const Attribute word : clause.attributes().items(Key::modifiers)) (words += word.text()) += ' ';
  }
  return words;
}

}  // namespace

TEST_CASE("a compile that ends before its unit starts removes the export from before") {
  const Workspace workspace;
  const std::string compile = "gcc -fplugin=optree.so -c a.c -o sub/a.o ";
  const std::string failing = GENERATE(as<std::string>(), "rm a.c; ", "flag=-march=none; ");
  workspace.write("a.c", "int x;");
  workspace.must("mkdir sub && " + compile + "&& gcc -fplugin=optree.so -E a.c -o sub/a.i");
  REQUIRE(workspace.has("sub/a.optree.json"));
  CHECK(workspace.run(failing + compile + "$flag").status != 0);
  CHECK(!workspace.has("sub/a.optree.json"));
}

TEST_CASE("a failed compile leaves a file that is no export") {
  const Workspace workspace;
  workspace.write("a.c", "#include \"missing.h\"\n");
  workspace.write("data.json", "[1]");
  CHECK(workspace.run("gcc -fplugin=optree.so -fplugin-arg-optree-out=data.json -c a.c").status != 0);
  CHECK(workspace.read("data.json") == "[1]");
}

TEST_CASE("a body in GIMPLE gets a note, and keeps the passes from erasing what it may use") {
  const Workspace workspace;
  workspace.write("a.c", "static int hidden;\nint __GIMPLE f() { int x; x = hidden; return x; }");
  CHECK_THAT(workspace.run("gcc -fplugin=optree.so -fgimple -Werror -c a.c").err,
             contains("note: optree: the body of 'f' is not GENERIC"));
  CHECK_THAT(workspace.must("optree transform a.optree.json -o -"), contains("\"@hidden\""));
}

TEST_CASE("top-level asm keeps its place among the functions") {
  const Module module = export_c(R"(asm("# 1"); asm("# 2"); void f(void) {} void g(void) {} asm("# 3");)");
  std::string order;
  for (const Op op : module.definitions())
    order += op.is(Kind::asm_expr) ? op.attributes().text(Key::text) : op.operand(0).name();
  CHECK(order == "# 1# 2fg# 3");
}

TEST_CASE("a folded read of bit-fields has the byte order of its record") {
  const Module module = export_c(R"(
    struct __attribute__((scalar_storage_order("big-endian"))) s { unsigned a : 3, b : 9; };
    int f(struct s *p) { return p->b == 5; })");
  CHECK(find_all(module.root(), Kind::bit_field_ref).at(0).attributes().text(Key::byte_order) == "big");
}

TEST_CASE("a store whose left side is found inside a comma stays in that comma") {
  const Module module = export_c("int a[9], i, f(void), g(void); void h(void) { a[i] = (g(), f()); }");
  CHECK(kinds_in(find_all(module.root(), Kind::compound_expr).at(0)) ==
        "call_expr load array_ref call_expr modify_expr yield");
}

TEST_CASE("the arguments that a built-in function only looks at are elided in C++") {
  const Module module = export_cxx(R"(int f(), g(), k(); char* h();
    long all() { return __builtin_constant_p(f()) + __builtin_object_size(h(), 0) + __builtin_abs(k()); })");
  CHECK(call_of(module.root(), "f").attributes().flag(Key::elided));
  CHECK(call_of(module.root(), "h").attributes().flag(Key::elided));
  CHECK(!call_of(module.root(), "k").attributes().flag(Key::elided));
}

TEST_CASE("a type that is used before it is finished gets all that comes later") {
  const Module module = export_cxx(R"(
    enum class E : int; E early() { return E{1}; }
    enum class E : int { one = 1 }; E late() { return (E)E::one; }
    struct S; extern S table[3]; auto address() { return &table; } struct S { int x; };
    int read() { return table[1].x + sizeof table; }
    extern int open[]; void bound() { extern int open[5]; })",
                                   "-std=c++17");
  CHECK(find_all(definition_of(module, "late"), Kind::integer_cst).at(0).attributes().text(Key::name) ==
        "one");
  CHECK(module.global("@table").type().size() == 3 * 32);
  CHECK(module.global("@open").type().length() == 5);
}

TEST_CASE("instantiations that differ only in the type of a value have different signatures") {
  const Module module = export_cxx(R"(struct A { int i; }; struct B { int i; };
    template <auto> void t() {} template <long> void u() {}
    void all() { t<1>(); t<1L>(); t<A{1}>(); t<B{1}>(); u<1>(); })",
                                   "-std=c++20");
  for (const char* signature : {"t<1>()", "t<(long)1>()", "t<A{1}>()", "t<B{1}>()", "u<1>()"})
    CHECK(has_signature(module, signature));
}

TEST_CASE("constexpr marks a local too") {
  const std::string source = "int f(void) { constexpr int a = 1; const int b = 2; return a + b; }";
  const Module module = gcc_major() >= 13 ? export_c(source, "-std=gnu2x") : export_cxx(source);
  const std::vector<Op> declarations = find_all(module.root(), Kind::decl_expr);
  CHECK(declarations.at(0).operand(0).attributes().flag(Key::constexpr_));
  CHECK(!declarations.at(1).operand(0).attributes().flag(Key::constexpr_));
}

TEST_CASE("continue in an OpenMP loop stays there, inside a loop that declares its condition") {
  const Module module = export_cxx(R"(int next(); void f(int n) { for (; int x = next(); ++n) {
    #pragma omp for
    for (int i = 0; i < 9; ++i) { if (i == x) continue; next(); } } })",
                                   "-fopenmp");
  const Op loop = find_all(module.root(), Kind::omp_for).at(0);
  for (const Op jump : find_all(loop, Kind::goto_expr)) {
    for (const Use use : jump.operand(0).uses()) CHECK(use.user().enclosing(Kind::omp_for) == loop);
  }
  CHECK(find_all(loop, Kind::goto_expr).size() + find_all(loop, Kind::continue_stmt).size() == 1);
}

TEST_CASE("a variable of an inner block is the named return value from GCC 14, on the paths that return it") {
  const Module module = export_cxx(R"(struct T { T(); T(const T&); ~T(); }; bool found();
    T f() { { T t; if (found()) return t; } return T(); })");
  const std::vector<Op> returns = find_all(definition_of(module, "f"), Kind::return_expr);
  const auto is_elided = [](Op op) {
    return find_all(op.parent(), Kind::aggr_init_expr).back().attributes().flag(Key::elided);
  };
  CHECK(is_elided(returns.at(0)) == (gcc_major() >= 14));
  CHECK(!is_elided(returns.at(1)));
  const Op cleanup = find_all(definition_of(module, "f"), Kind::cleanup_stmt).at(0).child(Kind::cleanup);
  CHECK(!cleanup.attributes().flag(Key::elided));
  CHECK(cleanup.last_child().is(Kind::cond_expr) == (gcc_major() >= 14));
}

TEST_CASE("a clobber says whether a life begins or ends, from GCC 14") {
  const Module module = export_cxx("struct T { int n; T() {} ~T() {} } t;");
  std::string marks;
  for (const Op op : find_all(module.root(), Kind::constructor)) marks += op.attributes().text(Key::lifetime);
  CHECK((marks.find("object_end") != std::string::npos) == (gcc_major() >= 14));
}

TEST_CASE("an inline function of an imported module has its body") {
  const Workspace workspace;
  workspace.write("m.cpp", "export module m;\nexport inline int next(int x) { return x + 1; }\n");
  workspace.write("main.cpp", "import m;\nint main() { return next(1); }\n");
  workspace.compile("m.cpp", "-std=c++20 -fmodules-ts");
  const Module module = workspace.compile("main.cpp", "-std=c++20 -fmodules-ts");
  CHECK(definition_of(module, "next").attributes().text(Key::stage) == "original");
  CHECK(find_all(definition_of(module, "next"), Kind::plus_expr).size() == 1);
}

TEST_CASE("an assumption is not evaluated") {
  if (gcc_major() < 13) return;  // GCC 13 adds it.
  const std::string source = "int g(void); void f(void) { __attribute__((assume(g()))); }";
  for (const Module& module : {export_c(source), export_cxx(source)}) {
    const Op call = call_of(module.root(), "g");
    CHECK(call.attributes().flag(Key::elided));
    CHECK(call.enclosing(Kind::cond_expr).operand(0).attributes().text(Key::value) == "0");
  }
}

TEST_CASE("a contract is a check with its kind, semantic and text") {
  if (gcc_major() < 13) return;  // GCC 13 adds them.
  const bool is_standard = gcc_major() >= 16;
  const std::string source =
      is_standard ? "int f(const int x) pre(x > 0) post(r : r > 1) { contract_assert(x != 3); return x; }"
                  : "int f(const int x) [[pre: x > 0]] [[post r: r > 1]] { [[assert: x != 3]]; return x; }";
  const auto checks = [&](const std::string& flags) {
    const Module module =
        export_cxx(source, (is_standard ? "-std=c++26" : "-std=c++23") + (" -fcontracts " + flags));
    std::vector<std::string> found;
    for (const Op op : find_all(module.root(), Kind::if_stmt)) {
      if (!op.attributes().has(Key::contract)) continue;
      std::string& text = found.emplace_back();
      for (const Key key : {Key::contract, Key::semantic, Key::text})
        (text += op.attributes().text(key)) += ';';
      text += op.enclosing(Kind::cond_expr) ? "never" : "";
    }
    std::sort(found.begin(), found.end());
    return found;
  };
  CHECK(checks("") ==
        std::vector<std::string>{"assert;enforce;x != 3;", "post;enforce;r > 1;", "pre;enforce;x > 0;"});
  for (const std::string& check :
       checks(is_standard ? "-fcontract-evaluation-semantic=ignore" : "-fcontract-build-level=off"))
    CHECK(check.ends_with("never"));
}

TEST_CASE("the verifier finds the loop that a jump names") {
  Module module = export_c("void f(int n) { switch (n) { default: while (n--) continue; } }");
  Editor editor(module, Checks::none);
  const auto name = [&](Kind kind, std::string_view text) {
    editor.set_attributes(find_all(module.root(), kind).at(0),
                          AttributeBuilder(editor).text(Key::name, text).finish());
  };
  name(Kind::switch_stmt, "outer");
  name(Kind::continue_stmt, "outer");
  CHECK_THAT(verify(module).at(0).message, contains("is not in a loop called"));
  name(Kind::while_stmt, "outer");
  CHECK(verify(module).empty());
}

TEST_CASE("what C++23 and C++26 add is exported") {
  if (gcc_major() < 16) return;  // GCC 16 has all of it.
  const Module module = export_cxx(R"(
    struct P { int a, b, c; explicit operator bool() const { return a; }
      int get(this const P& self) { return self.a; } static int operator()(int n) { return n; } };
    int use(auto);
    template <class... T> auto second(T... t) { return t...[1]; }
    template <class T> int rest(T p) { auto [x, ...others] = p; return (x + ... + others); }
    int expanded(P p) {
      template for (auto x : {1, 2L, 3.0}) { if (x == 2) continue; if (x == 3) break; p.a += x; }
      template for (auto [a, b, c] : {p, p}) p.b += a;
      return p.a;
    }
    int all(int n) {
      if (auto [a, b, c] = P{n, 2, 3}) n += b;
      while (auto [a, b, c] = P{n, 2, 3}) --n;
      auto down = [](this auto self, int k) -> int { return k ? self(k - 1) : 0; };
      return P{}.get() + P{}(1) + second(1, 2) + rest(P{}) + down(2) + auto(n) + 1.5f32;
    }
    const unsigned char bytes[] = {
      #embed __FILE__ limit(200)
    };
    template <auto> void reflected() {}
    consteval bool is_int(decltype(^^int) type) { return type == ^^int; }
    void both() { reflected<^^int>(); reflected<^^P::a>(); })",
                                   "-std=c++26 -freflection");
  std::string types;
  for (const Op op : find_all(definition_of(module, "expanded"), Kind::decl_expr)) {
    if (op.operand(0) && op.operand(0).name() == "x") (types += op.operand(0).type().name()) += ';';
  }
  CHECK(types == "int;long int;double;");
  CHECK(module.global("@bytes").type().length() == 200);
  CHECK(find_all(definition_of(module, "is_int"), Kind::void_cst).at(0).attributes().type(Key::type).name() ==
        "int");
  CHECK((has_signature(module, "reflected<^^int>()") && has_signature(module, "reflected<^^P::a>()")));
}

TEST_CASE("newer OpenMP clauses keep their modifiers and iterators") {
  if (gcc_major() < 16) return;  // GCC 16 has all of them.
  const Module module = export_c(R"(int base(void); void f(int n, int *a) {
    #pragma omp target update to(present : n)
    #pragma omp target enter data map(always, present, to : n)
    #pragma omp taskwait depend(inout : omp_all_memory)
    #pragma omp target update from(iterator(i = 0 : 4) : a[i])
    #pragma omp dispatch novariants(n)
    n = base(); })",
                                 "-fopenmp");
  CHECK(modifiers_in(module.root()) == "present always_present_to inout omp_all_memory ");
  const std::vector<Op> parts = find_all(module.root(), Kind::part);
  CHECK(std::count_if(parts.begin(), parts.end(),
                      [](Op op) { return op.attributes().text(Key::name) == "iterator"; }) == 1);
}

TEST_CASE("a directive without a kind keeps its clauses and statements") {
  if (gcc_major() < 15) return;  // GCC 15 adds these.
  const Workspace workspace;
  workspace.write("a.c", R"(#include <omp.h>
    void g(void); void f(void) { omp_interop_t object;
    #pragma omp interop init(targetsync : object)
    #pragma omp metadirective when(construct = {parallel} : single) otherwise(task)
    g(); })");
  CHECK_THAT(workspace.run("gcc -fplugin=optree.so -fopenmp -c a.c").err, contains("'omp_metadirective'"));
  const Module module = load(workspace.path("a.optree.json"));
  CHECK(verify(module).empty());
  CHECK(modifiers_in(module.root()) == "targetsync ");
  CHECK(call_of(find_all(module.root(), Kind::omp_single).at(0), "g").enclosing(Kind::opaque));
  CHECK(call_of(find_all(module.root(), Kind::omp_task).at(0), "g").enclosing(Kind::opaque));
}
