// calls and uses, through the command.
#include "query/project.h"

using namespace optree::test;

TEST_CASE("calls finds built-ins, casts, each call in a macro, and taken addresses") {
  const Project project;
  project.add("a.c", R"(#include <string.h>
#define TWICE(p) (memcpy(p, p + 1, 1), memcpy(p, p + 2, 1))
void *(*table[])(void *, const void *, size_t) = {memcpy};
void f(char *p, size_t n) { __builtin_memcpy(p, p + 9, n);
  TWICE(p);
  ((void (*)(char *, char *, size_t))memcpy)(p, p, n);
  table[0](p, p, n); })");
  CHECK(project.ask("calls --to memcpy") == R"(a.c:3: table takes the address of memcpy
a.c:4: f calls memcpy
a.c:5: f calls memcpy [macro TWICE]
a.c:5: f calls memcpy [macro TWICE]
a.c:6: f calls memcpy
)");
  CHECK_THAT(project.ask("calls --from f"), contains("a.c:7: f calls through the pointer table\n"));
}

TEST_CASE("calls on a line that is too long for columns are each reported") {
  const Project project;
  project.add("a.c", "void h(void); void f(void) {" + std::string(5000, ' ') + "h(); h(); h(); }");
  CHECK(project.must("optree calls --to h x | wc -l") == "3\n");
}

TEST_CASE("an entity is one across units by its linkage, and a header's finding is reported once") {
  const Project project;
  project.write("h.h", "void shared(void);\nstatic inline void wrap(void) { shared(); }\n");
  project.must("mkdir sub");
  project.add("a.c", "#include \"h.h\"\nstatic void own(void) {}\nvoid a(void) { own(); wrap(); }");
  project.add("sub/b.c", "#include \"../h.h\"\nstatic void own(void) {}\nvoid b(void) { own(); wrap(); }");
  project.add("c.cpp", "extern \"C\" void shared();\nvoid c() { shared(); }");
  CHECK(project.ask("calls --to shared") == "c.cpp:2: c calls shared\nh.h:2: wrap calls shared\n");
  CHECK(project.ask("calls --to wrap") == "a.c:3: a calls wrap\nsub/b.c:3: b calls wrap\n");
  CHECK_THAT(project.refusal("calls --to own"),
             contains("ambiguous; give one of these:\n  a.c:2:own\n  sub/b.c:2:own"));
  CHECK(project.ask("calls --to b.c:own") == "sub/b.c:3: b calls own\n");
  CHECK(project.ask("calls --to a.c:2:own") == "a.c:3: a calls own\n");
  CHECK(project.ask("calls --each --to own") == "a.c:3: a calls own\nsub/b.c:3: b calls own\n");
  CHECK_THAT(project.refusal("calls --to shaerd"), contains("the nearest: shared\n"));
  CHECK_THAT(project.refusal("calls --to c.cpp:own"), contains("is not declared there"));
}

TEST_CASE("equal sources in two folders each have their findings") {
  const Project project;
  project.must("mkdir a b");
  for (const std::string folder : {"a", "b"})
    project.add(folder + "/main.c", "void h(void); int main(void) { h(); }");
  CHECK(project.ask("calls --to h") == "a/main.c:1: main calls h\nb/main.c:1: main calls h\n");
}

TEST_CASE("different sources with one relative path each have their findings, which name the export") {
  const Project project;
  const std::string source =
      "struct s { T v; }; int puts(const char *);\nstatic int n;\nint main(void) { puts(\"\"); n += N; }";
  project.add_in("p", source, "-DT=int -DN=1");
  project.add_in("q", source, "-DT=long -DN=2");
  const auto twice = [](const std::string& start, const std::string& end) {
    return start + "as in x/p.optree.json" + end + start + "as in x/q.optree.json" + end;
  };
  CHECK(project.ask("calls --to puts") == twice("main.c:3: main calls puts [", "]\n"));
  CHECK(project.ask("uses n") == twice("main.c:3: read-write of n in main [", "]\n"));
  CHECK(project.must("optree layout s x | grep 'as in'") == twice("main.c:1:8: struct s, ", "\n"));
  CHECK_THAT(project.ask("decls"), contains(twice("main.c:2: variable: int n [static; ", "]\n")));
  CHECK(project.must("optree decls x | grep -c 'struct s'") == "2\n");
}

TEST_CASE("a source that is compiled twice, and a header that spells its own path, have each finding once") {
  const Project project;
  project.write("h.h", "int puts(const char *);\nstatic inline void say(void) { puts(__FILE__); }\n");
  const std::string source = "#include <h.h>\nstatic int n;\nvoid f(int a) { if (a > 2) n += a * 3; say(); }";
  project.write("one.c", source);
  project.compile_in("p", "../one.c -I..");
  project.compile_in("q", "../one.c -I\"$PWD\"/.. -O2 -g -fPIC -DPIC");
  CHECK(project.ask("calls") == "../h.h:2: say calls puts\n../one.c:3: f calls say\n");
  CHECK(project.ask("uses n") == "../one.c:3: read-write of n in f\n");
}

TEST_CASE("a large source is one source though optimization rewrites its code") {
  const Project project;
  std::string source = "void h(int); static const int k = 3;\nvoid f(int a) { h(a + k * 2); }\n";
  for (int index = 0; index < 40; ++index) source += "int v" + std::to_string(index) + ";\n";
  project.write("one.c", source);
  project.compile_in("p", "../one.c");
  project.compile_in("q", "../one.c -O2");
  CHECK(project.ask("calls") == "../one.c:2: f calls h\n");
}

TEST_CASE("headers with one name keep their functions apart, and one header is never ambiguous") {
  const Project project;
  for (const std::string name : {"a", "b"}) {
    project.write(name + "/util.h",
                  "void to_a(void), to_b(void);\nstatic inline void init(void) { to_" + name + "(); }\n");
    project.add(name + ".c", "#include \"" + name + "/util.h\"\nvoid in_" + name + "(void) { init(); }");
    project.add(name + "/x.handler.c", "void h(void); static void g(void) { h(); }");
  }
  CHECK_THAT(project.ask("draw --calls --function in_a"), contains("to_a") && !contains("to_b"));
  CHECK_THAT(project.refusal("calls --to init"), contains("a/util.h:2:init\n  b/util.h:2:init"));
  CHECK(project.ask("calls --to h") == "a/x.handler.c:1: g calls h\nb/x.handler.c:1: g calls h\n");
  project.add("c.c", "#include \"a/util.h\"\nvoid in_c(void) { init(); }", "-Dto_a=other");
  CHECK(project.ask("calls --from a/util.h:init") ==
        "a/util.h:2: init calls to_a [as in a.c]\na/util.h:2: init calls other [macro to_a; as in c.c]\n");
}

TEST_CASE("an access to a thread_local is a use of the variable, and no call") {
  const Project project;
  project.add("a.cpp",
              R"(extern thread_local int t; int g(); struct K { K(); int v; }; static thread_local K k;
int f() { t = 3;
  t += k.v;
  return t; }
int *p() { return &t; })");
  CHECK(project.must("optree uses --json t x | jq -j '.[] | \"\\(.line) \\(.access),\"'") ==
        "2 write,3 read-write,4 read,5 address,");
  CHECK_THAT(project.ask("uses k"), contains("a.cpp:3: read of k in f\n"));
  CHECK(project.ask("calls") == "a.cpp:1: __tls_init calls K::K\n");
}

TEST_CASE("a name is found as a programmer writes it, also in a unit without the typedef") {
  const Project project;
  project.write("h.h",
                R"(namespace lib { inline namespace v2 { void f(); struct S { int m; int size() const; }; }
namespace detail { void g(); } void g(); }
void two(unsigned), two(long), take(const lib::S &), take(lib::S *, ...);
)");
  project.add("a.cpp", R"(#include "h.h"
#include <string>
typedef lib::S alias; void use(const std::string &s), use(std::string &&);
void a(std::string &s, alias *p) { lib::f(); lib::g(); lib::detail::g();
  two(1U); use(s); s.size(); take(*p);
  two(1L); take(p); p->m = 1; })");
  project.add("b.cpp", "#include \"h.h\"\nint b(lib::S s) { return s.size(); }");
  const auto places = [&](const std::string& name) {
    return project.must("optree calls --each --to '" + name + "' x | cut -d: -f1,2");
  };
  for (const std::string name : {"lib::f", "::lib::f()", "lib::g"}) CHECK(places(name) == "a.cpp:4\n");
  for (const std::string name :
       {"two(unsigned)", "use(const std::string &)", "use(std::string const& text)", "std::string::size",
        "std::basic_string<char>::size()", "take(const alias &)"})
    CHECK(places(name) == "a.cpp:5\n");
  for (const std::string name : {"two(long int)", "take(struct lib::S *const, ...)"})
    CHECK(places(name) == "a.cpp:6\n");
  CHECK(places("alias::size") == "b.cpp:2\n");
  CHECK_THAT(project.refusal("calls --to 'use(std::string &)'"), contains("no function"));
  CHECK_THAT(project.refusal("calls --to other::f"), contains("no function"));
  CHECK_THAT(project.ask("uses lib::S::m"), contains("a.cpp:6: write of lib::v2::S::m"));
  CHECK_THAT(project.ask("layout lib::S"), contains("struct lib::v2::S {"));
}

TEST_CASE("an empty name is refused, and does not list everything") {
  const Project project;
  project.add("a.c", "void f(void) { f(); }");
  for (const std::string question : {"calls --to ''", "calls --from ''", "decls --file ''"})
    CHECK_THAT(project.refusal(question), contains("needs a name"));
}

TEST_CASE("a vtable takes the address of a method once, whatever its variants and thunks") {
  const Project project;
  project.add(
      "a.cpp",
      "struct A { virtual ~A(); }; struct B { virtual ~B(); };\nstruct D : A, B { ~D(); }; D::~D() {}");
  CHECK(project.ask("calls --to D::~D") == "a.cpp:2: vtable of D takes the address of D::~D\n");
}

TEST_CASE("calls shows implicit calls once for all variants, and no elided ones") {
  const Project project;
  project.add("a.cpp", R"(void note();
struct T { T(int) { note(); } T(const T &); ~T(); };
T make() { return T(1); }
T named() { T t(2);
  return t; }
void use() { make();
  T kept(3);
})");
  CHECK(project.ask("calls --to note") == "a.cpp:2: T::T(int) calls note\n");
  CHECK(project.ask("calls --to 'T::T(const T&)'").empty());
  CHECK(project.ask("calls --to T::~T") == R"(a.cpp:5: named calls T::~T [implicit; on an exception]
a.cpp:6: use calls T::~T [implicit; at the end of the full expression]
a.cpp:8: use calls T::~T [implicit; at the end of the scope]
)");
}

TEST_CASE("a virtual call counts for an override that its own unit does not know") {
  const Project project;
  const std::string base = "struct B { virtual void f(int); virtual void f(long); };\n";
  project.add("a.cpp", base + "void g(B &b) { b.f(1);\n b.f(1L); }");
  project.add("b.cpp", base + "struct M : B {}; struct D : M { void f(int) override; };");
  CHECK(project.ask("calls --to D::f") == "a.cpp:2: g calls B::f(int) [virtual; may reach D::f]\n");
}

TEST_CASE("a template's instantiations go by one name, and an operator by its own") {
  const Project project;
  project.add(
      "a.cpp",
      R"(namespace n { template <class T> struct V { void put(T) {} bool operator<(V) { return 0; } }; }
void f(n::V<int> a, n::V<char> b) { a.put(1);
  b.put(1); a < a; })");
  CHECK(project.must("optree calls --to V::put x | wc -l") == "2\n");
  CHECK(project.must("optree calls --to 'n::V<char>::put' x | cut -d: -f2") == "3\n");
  CHECK(project.must("optree calls --to 'operator<' x | wc -l") == "1\n");
}

TEST_CASE("uses tells reads, writes and addresses apart, and a shadowing local is another variable") {
  const std::string name = GENERATE("a.c", "a.cpp");
  const Project project;
  project.add(name, R"(int g, t[4]; void out(int *);
int f(void) { g = 1;
  g += 2;
  g++;
  out(&g);
  t[g] = 0;
  *(t + 1) = 2;
  __asm__("" : "+r"(g));
  { int g = 5; return g; } })");
  CHECK(project.must("optree uses --json g x | jq -j '.[] | \"\\(.line) \\(.access),\"'") ==
        "2 write,3 read-write,4 read-write,5 address,6 read,8 read-write,");
  CHECK(project.must("optree uses --json t x | jq -j '.[] | \"\\(.line) \\(.access),\"'") ==
        "6 write,7 write,");
  CHECK(project.must("optree uses --json f::g x | jq -j '.[] | \"\\(.line) \\(.access),\"'") ==
        "9 write,9 read,");
}

TEST_CASE("uses recovers a bit-field from a bit range, and no neighbour") {
  const Project project;
  project.must("cp \"$SOURCE/tests/cases/packed_bitfield.c\" p.c");
  project.add("p.c", project.read("p.c"));
  CHECK(project.ask("uses hdr::ver") ==
        "p.c:4: read of hdr::ver in is_v1\np.c:7: write of hdr::ver in main\n");
  CHECK(project.ask("uses hdr::len") == "p.c:7: write of hdr::len in main\n");
  project.add("m.c", R"(struct o { int n; struct { unsigned a : 3, b : 4, c : 1; } in; char x, y; };
int f(struct o *p) { return p->in.a == 1 && p->in.c; }
int g(struct o *p) { return p->x == 1 && p->y == 2; })",
              "-O2");
  CHECK(project.ask("uses o.in.c") == "m.c:2: read of o::in::c in f\n");
  CHECK(project.ask("uses o.in.b").empty());
  CHECK(project.ask("uses o::y") == "m.c:3: read of o::y in g\n");
}

TEST_CASE("a field is found through a typedef, an anonymous union or a derived class") {
  const Project project;
  project.write("h.h", "struct s { union { int u; }; int v; };\n");
  project.add("a.c",
              "#include \"h.h\"\ntypedef struct s s_t; s_t one = {.v = 1};\nint f(s_t *p) { return p->u; }");
  project.add("b.c",
              "#include \"h.h\"\nvoid g(struct s *p) { p->v = 2; }\nstruct { int n; } cfg; int h(void) { "
              "return cfg.n; }");
  project.add("c.cpp", "struct B { int x; }; struct D : B {};\nint B::*m = &B::x;\nvoid k(D d) { d.x = 1; }");
  CHECK(project.ask("uses s_t::v") == "a.c:2: write of s::v in one\nb.c:2: write of s::v in g\n");
  CHECK(project.ask("uses 'struct s::u'") == "a.c:3: read of s::u in f\n");
  CHECK(project.ask("uses cfg.n") == "b.c:3: read of cfg::n in h\n");
  CHECK(project.ask("uses D::x") == "c.cpp:2: address of B::x in m\nc.cpp:3: write of B::x in k\n");
  CHECK_THAT(project.refusal("uses s::w"), contains("the nearest: s::u, s::v"));
}

TEST_CASE("a lambda's use of what it captures by reference is a use of that variable") {
  const Project project;
  project.add("a.cpp",
              "int f() { int sum = 0;\nauto add = [&] {\n  sum += 2; };\nauto own = [sum]() mutable {\n  sum "
              "= 3; };\n}");
  const std::string found = project.ask("uses sum");
  CHECK_THAT(found, contains("a.cpp:3: read-write of f::sum"));
  CHECK_THAT(found, !contains("a.cpp:5: write"));
}

TEST_CASE("the queries go through a very deep tree") {
  const Project project;
  std::string source = "int g; int h(int); int f(int x) {\n";
  constexpr int arms = 3000;
  for (int arm = 0; arm < arms; ++arm) source += "if (x == " + std::to_string(arm) + ") g += h(x); else\n";
  project.add("a.c", source + "; }", "-fsyntax-only");
  CHECK(project.must(
            "ulimit -s 256; optree calls --to h x | wc -l; optree uses g x | wc -l; optree diff x x") ==
        "3000\n3000\nsame\n");
}
