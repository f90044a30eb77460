// Each C++ entity has a name of its own, and diff sees each fact of a declaration.
#include <set>

#include "optree/lookup.h"
#include "support/catch.h"
#include "support/version.h"

using namespace optree;
using namespace optree::test;

namespace {

std::multiset<std::string> signatures_of(const Module& module, std::string_view name) {
  std::multiset<std::string> found;
  for (const Value global : module.globals()) {
    if (global.name() == name) found.emplace(global.attributes().text(Key::signature));
  }
  return found;
}

std::string distinction_of(const std::string& source, std::string_view name = "f") {
  const Module module = export_cxx(source, "-std=c++20");
  return std::string(find_function(module, name).attributes().text(Key::distinction));
}

/// What diff says when the macro X changes its text.
std::string difference(const std::string& source, const std::string& before, const std::string& after) {
  const Workspace workspace;
  workspace.write("old.cpp", "#define X " + before + '\n' + source);
  workspace.write("new.cpp", "#define X " + after + "\n\n" + source);
  workspace.compile("old.cpp", "-std=c++20");
  workspace.compile("new.cpp", "-std=c++20");
  return workspace.run("optree diff old.cpp.json new.cpp.json").out;
}

using Names = std::multiset<std::string>;

}  // namespace

TEST_CASE("an argument that names a function or a subobject is spelled in full") {
  const Module pointers = export_case("template_pointers.cpp", "-std=c++17");
  CHECK(signatures_of(pointers, "call") == Names{"call<&h(double)>()", "call<&h(int)>()"});
  CHECK(signatures_of(pointers, "addr") ==
        Names{"addr<&W<char>::m()>()", "addr<&W<int>::m()>()", "addr<&mk<char>()>()", "addr<&mk<int>()>()"});
  CHECK(signatures_of(pointers, "p") == Names{"p()", "p<>()"});
  CHECK(type_named(pointers, "V<>").attributes().flag(Key::empty_pack));
  const Module parts = export_cxx(
      "struct { int a, b; } s; template <int*> int get(); int n = get<&s.a>() + get<&s.b>();", "-std=c++20");
  CHECK(signatures_of(parts, "get") == Names{"get<&s.a>()", "get<&s.b>()"});
}

TEST_CASE("local classes, lambdas and unnamed types are counted, not placed") {
  CHECK(signatures_of(export_case("local_classes.cpp"), "sz") ==
        Names{"sz<f(int)::L#2>()", "sz<f(int)::L>()"});
  const Module module = export_cxx(R"(
    #define TWO [] { return 1; }() + [] { return 2; }()
    int f() { return TWO; } auto g = [] {}; struct S { int n = [] { return 1; }(); struct { void m(); } a, b; struct { void m(); } c; };
    struct { void m(); } single;)");
  CHECK(signatures_of(module, "operator()") ==
        Names{"S::n::(lambda 1)::operator()() const", "f()::(lambda 1)::operator()() const",
              "f()::(lambda 2)::operator()() const", "g::(lambda 1)::operator()() const"});
  CHECK(signatures_of(module, "m") ==
        Names{"(unnamed single)::m()", "S::(unnamed 1)::m()", "S::(unnamed 2)::m()"});
}

#ifdef __x86_64__
TEST_CASE("each version of a function has its own signature, and their dispatcher leads to the default one") {
  const Module module = export_cxx(R"(
    __attribute__((target("default"))) int f() { return 1; } __attribute__((target("avx2"))) int f() { return 2; }
    int g() { return f(); })");
  CHECK(find_function(module, "f()").attributes().text(Key::version) != "avx2");
  CHECK(signatures_of(module, "f").count("f() [avx2]") == 1);
  std::string dispatched;
  for (const Value global : find_globals(module, "f")) {
    if (global.attributes().text(Key::special) == "dispatcher")
      dispatched += global.attributes().global(Key::origin).attributes().text(Key::version);
  }
  CHECK(dispatched == "default");
}
#endif

TEST_CASE(
    "the distinction keeps apart what two units spell alike, and ignores how a declaration is written") {
  const std::string use = " int g() { return f<int>(1); }";
  const std::string plain = distinction_of("template <class T> int f(T);" + use);
  CHECK(plain ==
        distinction_of("typedef int I; struct {} x;\ntemplate <typename U> I f(const U other);" + use));
  std::set<std::string> all = {plain};
  for (const char* other : {"template <class T> long f(T);", "template <class T> int f(int);",
                            "template <class T> auto f(T t) -> decltype(t + 1);",
                            "template <class T> auto f(T t) -> decltype(t + 2);",
                            "template <class T> requires (sizeof(T) > 1) int f(T);",
                            "template <class T> requires (sizeof(T) > 2) int f(T);",
                            "template <class T> [[gnu::abi_tag(\"a\")]] int f(T);",
                            "inline namespace _v { template <class T> int f(T); }"}) {
    INFO(other);
    CHECK(all.insert(distinction_of(other + use)).second);
  }
  CHECK(distinction_of("int f(int);").empty());
}

TEST_CASE("a tag that GCC adds when it mangles a name is no part of the distinction") {
  const std::string source =
      "struct [[gnu::abi_tag(\"a\")]] S {}; template <class> struct Box {}; Box<S>* f()";
  CHECK(distinction_of(source + ';') == distinction_of(source + " { return 0; }"));
}

TEST_CASE("diff notices a change in each fact of a declaration") {
  const auto [source, before, after,
              says] = GENERATE(table<const char*, const char*, const char*, const char*>({
      {"void f(int = X);", "1", "2", "changed function f(int)"},
      {"inline void f(int X) {}", "", "= 2", "changed function f(int)"},
      {"void a(int), a(long), b(int), b(long); void f(void (*)(int) = X);", "a", "b", "changed function f("},
      {"struct P { int x, y; }; void f(P = X);", "{.x = 1}", "{.y = 1}", "changed function f(P)"},
      {"struct S { int n = X; };", "1", "2", "changed type struct S"},
      {"struct S X {};", "", "final", "changed type struct S"},
      {"struct B { virtual void f(); }; struct D : B { void f() X; };", "", "override",
       "changed function D::f()"},
      {"struct B { virtual void f() X; };", "", "final", "changed function B::f()"},
      {"X int n = 1;", "", "constinit", "changed variable n"},
      {"struct A; struct B; class S { friend X; };", "A", "B", "changed type class S"},
      {"struct B { int n; }; struct D : B { X: using B::n; };", "public", "private", "changed type struct D"},
      {"struct B { B(int); }; struct D : B { X; };", "", "using B::B", "changed type struct D"},
      {"namespace a { int n; } namespace b { X; }", "", "using a::n", "added using a::n in b"},
      {"namespace a {} namespace b {} namespace c = X;", "a", "b", "changed namespace c"},
      {"X namespace a {}", "", "inline", "added namespace a"},
      {"inline namespace X { void f(); }", "_v1", "_v2", "changed function f()"},
      {"X void f();", "", "[[deprecated]]", "changed function f()"},
      {"void f(X int n);", "", "[[maybe_unused]]", "changed function f(int)"},
      {"struct S { ~S() X; };", "", "noexcept(false)", "changed function S::~S()"},
      {"extern \"C\" { void a() {} void b() {} } _Pragma(X)", "\"weak c = a\"", "\"weak c = b\"",
       "changed function c"},
      {"template <int*> int get(); struct { int a, b; } s; int f() { return get<&s.X>(); }", "a", "b",
       "changed function f()"},
  }));
  INFO(source);
  CHECK_THAT(difference(source, before, after), contains(says));
  CHECK(difference(source, after, after) == "same\n");
}

TEST_CASE("a noexcept that only one side has evaluated is no change") {
  CHECK(difference(
            R"(template <class T> struct Box { void put() noexcept(sizeof(T) > 1); }; extern Box<int> box;
                      struct Quiet { ~Quiet(); }; static_assert(sizeof box && X);)",
            "true", "noexcept(box.put()) && noexcept(((Quiet*)0)->~Quiet())") == "same\n");
}

#ifdef __x86_64__
TEST_CASE("an export of format 1 and one of format 2 differ only where their sources do") {
  // The stored exports hold the trees of that version.
  if (gcc_major() != 12) return;
  const auto [name, flags] = GENERATE(table<std::string, std::string>(
      {{"declarations.cpp", "-std=c++20"}, {"declarations.c", "-fshort-enums"}}));
  const Workspace workspace;
  const std::string stored = "$SOURCE/tests/inputs/version1/" + name;
  workspace.must("cp " + stored + " .");
  workspace.compile(name, flags);
  CHECK(workspace.run("optree diff " + stored + ".json " + name + ".json").out == "same\n");
  workspace.must("sed -i 's/{ return [24]; }/{ return 9; }/' " + name);
  workspace.compile(name, flags);
  CHECK_THAT(workspace.run("optree diff " + name + ".json " + stored + ".json").out,
             contains("0 added, 0 removed, 1 changed"));
}
#endif
