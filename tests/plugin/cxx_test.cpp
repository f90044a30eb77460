// What the plugin makes of C++. The first tests assert the fact at the top of each C++ file in tests/cases.
#include <set>

#include "optree/print.h"
#include "optree/spell.h"
#include "support/catch.h"

using namespace optree;
using namespace optree::test;

namespace {

std::vector<Op> calls_of(Op root, std::string_view name) {
  std::vector<Op> calls;
  for (const Op op : root.subtree()) {
    const bool is_call = op.is(Kind::call_expr) || op.is(Kind::aggr_init_expr);
    if (is_call && op.operand(0).is_register() && op.operand(0).name() == name) calls.push_back(op);
  }
  return calls;
}

/// The variable whose address a call gets as its first argument.
Value object_of(Op call) {
  Value value = call.operand(1);
  while (!value.is_register()) value = value.producer().operand(0);
  return value;
}

std::vector<Value> globals_with(const Module& module, Key key, std::string_view text) {
  std::vector<Value> found;
  for (const Value global : module.globals()) {
    if (global.attributes().text(key) == text) found.push_back(global);
  }
  return found;
}

Attributes signed_as(const Module& module, std::string_view signature) {
  return globals_with(module, Key::signature, signature).at(0).attributes();
}

}  // namespace

TEST_CASE("bases have their offsets, and a conversion to one adds its offset unless the pointer is null") {
  const Module module = export_case("base_offsets.cpp");
  const Type both = type_named(module, "Both");
  CHECK(both.size() == 40 * 8);
  std::string layout;
  for (const Attribute base : both.attributes().items(Key::bases)) {
    layout += std::string(base.record().flag(Key::virtual_) ? "virtual " : "") +
              std::string(base.record().type(Key::type).name()) + '@' +
              std::to_string(base.record()[Key::offset].number() / 8) + ' ';
  }
  CHECK(layout == "Left@0 Right@16 virtual Root@32 ");
  CHECK(both.fields()[2].record().text(Key::name) == "own");
  CHECK(both.fields()[2].record().number(Key::offset) == 28 * 8);
  const Op choice = find_all(definition_of(module, "as_right"), Kind::cond_expr).at(0);
  const Op base = find_all(choice.child(Kind::then), Kind::component_ref).at(0);
  CHECK(both.fields()[base.attributes()[Key::member].number()].record().number(Key::offset) == 16 * 8);
  CHECK(find_all(choice.child(Kind::else_), Kind::integer_cst).at(0).attributes().text(Key::value) == "0");
}

TEST_CASE("a conditional temporary is armed in its arm and destroyed at the end of the full expression") {
  const Module module = export_case("conditional_temporary.cpp");
  const Op run = definition_of(module, "run");
  const Op destructor = calls_of(run, "~Flag").at(0);
  CHECK(destructor.enclosing(Kind::cleanup).attributes().text(Key::when) == "full-expression");
  const Op arm = destructor.enclosing(Kind::target_expr).enclosing(Kind::truth_andif_expr);
  REQUIRE(arm);
  CHECK(arm.enclosing(Kind::cleanup_point_expr) == calls_of(run, "note").at(0).parent());
}

TEST_CASE("each implicit destructor call says on what and when it runs") {
  const Module module = export_case("implicit_dtor.cpp");
  const std::vector<Op> calls = calls_of(definition_of(module, "work"), "~Tag");
  REQUIRE(calls.size() == 3);
  CHECK(object_of(calls[0]).attributes().text(Key::holds) == "target_expr");
  CHECK(calls[0].parent().attributes().text(Key::when) == "full-expression");
  CHECK((calls[0].is_near() && calls[0].location().caret.line == 8));
  CHECK((object_of(calls[1]).name() == "inner" && object_of(calls[2]).name() == "outer"));
  for (const Op call : {calls[1], calls[2]}) {
    CHECK(call.parent().attributes().text(Key::when) == "scope");
    CHECK(!find_all(call.enclosing(Kind::cleanup_stmt).child(Kind::do_), Kind::return_expr).empty());
  }
}

TEST_CASE("a struct that a typedef names keeps its member's symbol") {
  const Module module = export_case("typedef_linkage.cpp");
  CHECK(signed_as(module, "Point::get()").text(Key::symbol) == "_ZN5Point3getEv");
}

TEST_CASE("a function that cannot be mangled is exported without a symbol") {
  const Module module = export_case("unmangleable.cpp");
  CHECK(!signed_as(module, "next<int>(int)").has(Key::symbol));
}

TEST_CASE("a statement that C and C++ share has the same operations in both") {
  const std::string source = R"(int g(int);
    void f(int a, int *p) {
      int x = a + g(1);
      while (x != a) { x = g(x); if (x == a) break; else continue; }
      do ++x; while (x != a);
      for (x = 0; x != a; x++) *p = x;
      switch (a) { case 1: g(x); break; default: goto out; }
    out:
      (void)g(x);
      return;
    })";
  const Module c = export_c(source);
  const Module cxx = export_cxx(source);
  const auto shared_kinds = [](const Module& module) {
    std::string kinds;
    for (const Op op : definition_of(module, "f").subtree()) {
      const Kind kind = op.is(Kind::if_stmt)        ? Kind::cond_expr
                        : op.is(Kind::convert_expr) ? Kind::nop_expr
                                                    : op.kind();
      if (kind != Kind::bind_expr) (kinds += name_of(kind)) += ' ';
    }
    return kinds;
  };
  CHECK(shared_kinds(cxx) == shared_kinds(c));
}

TEST_CASE("signatures tell overloads apart and do not depend on how a unit spells a type") {
  const std::string common =
      "namespace n { template <class T, int N = 2> struct Box {}; inline namespace __v1 { struct S; } }\n";
  const Module first = export_cxx(common + R"(using Count = unsigned long; using B = n::Box<Count>;
    struct n::S { void f(const B&) const &; void f(const int); void f(int (S::*)(char)); S(); ~S(); operator const char *(); };)");
  const Module second =
      export_cxx(common + "struct n::S { void f(n::Box<unsigned long, 1 + 1> const& box) const &; };");
  std::set<std::string_view> signatures;
  for (const Value global : first.globals()) signatures.insert(global.attributes().text(Key::signature));
  CHECK(signatures == std::set<std::string_view>{"n::S::S()", "n::S::~S()", "n::S::f(int)",
                                                 "n::S::f(int (n::S::*)(char))",
                                                 "n::S::f(const n::Box<unsigned long, 2> &) const &",
                                                 "n::S::operator const char *()"});
  CHECK(signatures.contains(second.global("@f").attributes().text(Key::signature)));
  CHECK(type_named(first, "n::Box<unsigned long, 2>")
            .attributes()
            .items(Key::template_arguments)[1]
            .record()
            .text(Key::value) == "2");
}

TEST_CASE("members keep their access and specifiers") {
  const Module module =
      export_cxx(R"(class C { int hidden; static int shared; protected: virtual void v() = 0;
    public: C() = default; C(const C&) = delete; explicit C(int); static void s(); enum class E : char { a }; using T = int; };)");
  CHECK(type_named(module, "C").fields()[1].record().text(Key::access) == "private");
  CHECK(module.global("@shared").attributes().flag(Key::static_));
  const Attributes method = signed_as(module, "C::v()");
  CHECK((method.text(Key::access) == "protected" && method.flag(Key::virtual_) && method.flag(Key::pure) &&
         method.number(Key::slot) == 0));
  CHECK(signed_as(module, "C::C()").flag(Key::defaulted));
  CHECK(signed_as(module, "C::C(const C &)").flag(Key::deleted));
  CHECK(signed_as(module, "C::C(int)").flag(Key::explicit_));
  CHECK(signed_as(module, "C::s()").flag(Key::static_));
  CHECK(type_named(module, "C::E").attributes().flag(Key::scoped));
  CHECK(spell(type_named(module, "C::T").wrapped()) == "int");
}

TEST_CASE("a virtual call names its method and slot, and variants and thunks name their origin") {
  const Module module =
      export_cxx(R"(struct A { virtual ~A(); long a; }; struct B { virtual void x(); virtual int y(int); };
    struct C : A, B { ~C(); int y(int) override; }; C::~C() {} int C::y(int n) { return n; }
    int call(B& b) { return b.y(1); })");
  const Op callee = find_all(definition_of(module, "call"), Kind::obj_type_ref).at(0);
  CHECK((callee.operand(2).qualified_name() == "B::y" && callee.attributes().number(Key::slot) == 1));
  const Attributes thunk = globals_with(module, Key::symbol, "_ZThn16_N1C1yEi").at(0).attributes();
  CHECK(thunk.global(Key::origin) == definition_of(module, "C::y").operand(0));
  CHECK(thunk[Key::thunk].record().number(Key::offset) == -16 * 8);
  const Attributes deleting = globals_with(module, Key::symbol, "_ZN1CD0Ev").at(0).attributes();
  CHECK(deleting.text(Key::variant) == "deleting");
  CHECK(deleting.global(Key::origin).qualified_name() == "C::~C");
  for (const char* symbol : {"_ZTV1C", "_ZTI1C", "_ZTS1C"})
    CHECK(globals_with(module, Key::symbol, symbol).at(0).definition().yielded());
}

TEST_CASE("dynamic and thread-local initializers are functions of their own") {
  const Module module = export_cxx(
      "int make(); int eager = make(); thread_local int lazy = make(); int use() { return lazy; }");
  std::set<std::string_view> callers;
  for (const Op call : calls_of(module.root(), "make"))
    callers.insert(call.enclosing(Kind::function_decl).operand(0).attributes().text(Key::special));
  CHECK(callers == std::set<std::string_view>{"initializer", "tls_initializer"});
  CHECK(globals_with(module, Key::special, "tls_wrapper").at(0).attributes().global(Key::origin).name() ==
        "lazy");
}

TEST_CASE("a named return value is destroyed only on an exception, and is not copied") {
  const Module module = export_cxx(
      "struct T { T(); T(const T&); ~T(); }; T make() { T t; return t; } T other(T& a, bool b) { T t; if (b) "
      "return a; return t; }");
  std::vector<Op> destructors = calls_of(definition_of(module, "make"), "~T");
  std::erase_if(destructors, [](Op call) { return object_of(call).name() != "t"; });
  REQUIRE(destructors.size() == 2);
  CHECK(destructors[0].attributes().flag(Key::elided));
  CHECK((!destructors[1].attributes().flag(Key::elided) &&
         destructors[1].parent().attributes().text(Key::when) == "exception"));
  CHECK(calls_of(definition_of(module, "make"), "T").at(1).attributes().flag(Key::elided));
  for (const Op call : calls_of(definition_of(module, "other"), "T"))
    CHECK(!call.attributes().flag(Key::elided));
}

TEST_CASE("exceptions, captures, bindings and unevaluated operands have their operations") {
  const Module module = export_cxx(R"(struct E { int code, more; }; int g(int);
    int f(E e, int E::*member) noexcept {
      auto [code, more] = e;
      auto add = [&, first = code](int n) { return first + e.more + n; };
      try { throw E{sizeof(g(1)), e.*member}; } catch (const E& caught) { return add(more); } catch (...) {}
      return f(e, &E::more);
    })",
                                   "-std=c++17");
  const Op function = definition_of(module, "f");
  CHECK(find_all(function, Kind::throw_expr).at(0).attributes().type(Key::type).name() == "E");
  CHECK(find_all(function, Kind::handler).at(0).attributes().type(Key::type).name() == "E");
  CHECK(!find_all(function, Kind::handler).at(1).attributes().has(Key::type));
  CHECK(!find_all(function, Kind::must_not_throw_expr).empty());
  CHECK(calls_of(function, "g").empty());
  CHECK(find_all(function, Kind::ptrmem_cst).at(0).attributes().text(Key::field) == "more");
  std::set<std::string_view> expanded;
  for (const Op op : module.root().subtree()) expanded.insert(op.attributes().text(Key::variable_name));
  CHECK(expanded == std::set<std::string_view>{"", "code", "e", "first", "more"});
}

TEST_CASE("sizeof keeps its value and its operand's type") {
  const Module module =
      export_cxx("unsigned long f(long (&a)[3], unsigned long n) { return n + sizeof a + sizeof(short); }");
  const std::vector<Op> sizes = find_all(module.root(), Kind::sizeof_expr);
  REQUIRE(sizes.size() == 2);
  CHECK((sizes[0].attributes().text(Key::value) == "24" &&
         spell(sizes[0].attributes().type(Key::type)) == "long[3]"));
  CHECK((sizes[1].attributes().text(Key::value) == "2" &&
         spell(sizes[1].attributes().type(Key::type)) == "short"));
}

TEST_CASE("a default member initializer reads the object under initialization") {
  const Module module = export_cxx(
      "struct A { int i; int j = i; }; struct B { long pad; A a; }; int f(int n) { B b{0, {n}}; return "
      "b.a.j; }");
  for (const Value local : definition_of(module, "f").registers())
    CHECK(local.attributes().text(Key::holds) != "placeholder_expr");
  CHECK(print(module).find(".i") != std::string::npos);
}

TEST_CASE("a coroutine's actor and destroy functions are defined and name the coroutine") {
  const Workspace workspace;
  workspace.must("cp \"$SOURCE/tests/inputs/coroutine.cpp\" .");
  const Module module = workspace.compile("coroutine.cpp", "-std=c++20");
  for (const char* special : {"coroutine_actor", "coroutine_destroy"}) {
    const Value helper = globals_with(module, Key::special, special).at(0);
    CHECK(helper.definition());
    CHECK(helper.attributes().global(Key::origin).name() == "prefixes");
  }
}

TEST_CASE("a declared reduction on a reference keeps its initializer and combiner") {
  const Module module = export_cxx(R"(
#pragma omp declare reduction(sum : int : omp_out += omp_in) initializer(omp_priv = 0)
int f(int& u) {
#pragma omp simd reduction(sum : u)
  for (int i = 0; i < 9; i++) u += i;
  return u;
})",
                                   "-fopenmp");
  std::set<std::string_view> parts;
  for (const Op part : find_all(module.root(), Kind::part)) parts.insert(part.attributes().text(Key::name));
  CHECK(parts == std::set<std::string_view>{"init", "merge", "placeholder"});
}

TEST_CASE("print shows C++ names as a programmer writes them") {
  const std::string text = print(export_case("implicit_dtor.cpp"), {.function = "work"});
  CHECK_THAT(text, contains("call_expr @Tag::~Tag()"));
  CHECK_THAT(text, contains("call_expr @peek(const Tag &)"));
  CHECK_THAT(text, !contains("__dt"));
}
