// What the queries find beyond plain calls and variables, and how they say that something may be missing.
#include "query/project.h"

using namespace optree::test;

namespace {

const std::string lines_and_accesses = R"j(map("\(.line) \(.access)") | join(","))j";

}  // namespace

TEST_CASE("atomic operations read and write, and take no address") {
  const Project project;
  project.add_input("atomic.c");
  CHECK(project.json("uses cnt", lines_and_accesses) == "\"3 read-write,4 write,5 read\"");
  project.add("b.c",
              R"(int n, seen; _Atomic struct big { long a, b, c; } big; struct big copy; _Atomic float real;
void f(void) { __sync_fetch_and_add(&n, 1);
  __atomic_compare_exchange_n(&n, &seen, 1, 0, 5, 5);
  __sync_lock_release(&n);
  copy = big;
  big = copy;
  real *= 2; })");
  CHECK(project.json("uses n", lines_and_accesses) == "\"2 read-write,3 read-write,4 write\"");
  CHECK(project.json("uses seen", lines_and_accesses) == "\"3 read-write\"");
  CHECK(project.json("uses big", lines_and_accesses) == "\"5 read,6 write\"");
  CHECK(project.json("uses real", lines_and_accesses) == "\"7 read-write\"");
}

TEST_CASE("a constructor writes each field at its initializer") {
  const Project project;
  project.add("member_init.cpp", project.must("cat \"$SOURCE/tests/cases/member_init.cpp\""));
  CHECK(project.json("uses 'Ticket::*' --access write", R"j(map("\(.line) \(.name)") | join(","))j") ==
        "\"6 Ticket::serial,7 Ticket::owner,8 Ticket::note,11 Ticket::tries\"");
}

TEST_CASE("the discarded read of a volatile record is a use of it") {
  const Project project;
  project.add("a.c",
              "union status { unsigned word; }; struct dev { union status st; };\nvoid ack(volatile struct "
              "dev *d) { d->st; }");
  CHECK(project.ask("uses dev::st") == "a.c:2: read of dev::st in ack\n");
}

TEST_CASE("a constant that optimization folds away is still found, or said to be missing") {
  const Project project;
  project.add_input("folded_constants.c", GENERATE("-O0", "-Os", "-O2"));
  CHECK(project.json("uses limit", lines_and_accesses) == "\"3 read\"");
  CHECK(project.json("uses fp", lines_and_accesses) == "\"8 read\"");
  CHECK(project.json("uses ops", "map(.line) | unique") == "[6]");
  const Outcome field = project.run("optree uses ops::size x");
  CHECK_THAT(field.out + field.err, contains("folded_constants.c:6:") && !contains("no uses"));
}

TEST_CASE("an enumerator is found in C, where GCC has replaced it, and an equal literal is not") {
  const Project project;
  project.add_input("unnamed_enum.c");
  CHECK(project.ask("uses BUSY") ==
        R"(unnamed_enum.c:4: read of BUSY in start [folded by GCC; read from the source]
unnamed_enum.c:5: read of BUSY in is_busy [folded by GCC; read from the source]
)");
  CHECK(project.run("optree uses BUSY x").err.empty());
  CHECK(project.json("uses BUSY", "map(.kind) | unique") == R"(["enumerator"])");
}

TEST_CASE("a word that is not the enumerator is no use of it, and a doubtful one is named") {
  const Project project;
  project.add("a.c", R"(enum { ON = 1 }; struct s { int ON; };
int f(struct s *p) { /* ON */ return p->ON + "ON"[0]; }
int g(int ON) { return ON; }
int h(int n) { switch (n) {
#if 0
  case ON: return 1;
#else
  case ON: return 2;
#endif
  } return 0; })");
  const Outcome outcome = project.run("optree uses --json ::ON x | jq -c 'map(.line)'");
  CHECK(outcome.out == "[8]\n");
  CHECK_THAT(outcome.err, contains("the name also stands at a.c:6:8\n"));
}

TEST_CASE("C++ enumerators are found by their scope") {
  const Project project;
  project.add("a.cpp",
              "enum class A { X }; enum class B { X };\nA a() { return A::X; }\nB b() { return B::X; }");
  CHECK(project.ask("uses B::X") == "a.cpp:3: read of B::X in b\n");
  CHECK_THAT(project.refusal("uses X"), contains("ambiguous"));
}

TEST_CASE("no uses means none: sizeof, offsetof and a source that is gone are said to hide some") {
  const Project project;
  project.add("a.c", R"(#include <stddef.h>
struct s { int used, measured, idle; }; int table[4], spare;
#define COUNT(a) (sizeof a / sizeof *a)
int f(struct s *p) { return p->used + offsetof(struct s, measured); }
int g(void) { return COUNT(table); })");
  for (const std::string name : {"s::idle", "spare"})
    CHECK(project.run("optree uses " + name + " x").err == "optree: no uses\n");
  CHECK(project.run("optree uses s::used x").err.empty());
  CHECK_THAT(project.run("optree uses s::measured x").err,
             contains("may be missing") && contains("a.c:4:") && !contains("no uses"));
  CHECK_THAT(project.run("optree uses table x").err,
             contains("may be missing") && contains("a.c:5:") && !contains("no uses"));
  project.must("rm a.c");
  CHECK_THAT(project.run("optree uses spare x").err,
             contains("a.c could not be searched") && !contains("no uses"));
}

TEST_CASE("uses finds where a type is named, also through a typedef that a unit lacks") {
  const Project project;
  project.write("h.h", "struct job { int n; };\n");
  project.add("a.c",
              "#include \"h.h\"\ntypedef struct job job_t;\nstruct list { job_t *first; };\nint f(void *p) { "
              "return ((job_t *)p)->n; }");
  project.add("b.c", "#include \"h.h\"\nvoid g(void) {\n  struct job one; }\nint job;");
  const std::string found =
      "a.c:2: mention of job in job_t\na.c:3: mention of job in list\na.c:4: mention of job in f\nb.c:3: "
      "mention of job in g\n";
  CHECK(project.ask("uses 'struct job'") == found);
  CHECK(project.json("uses job_t", "map(.line)") == "[2,3,4,3]");
  CHECK(project.ask("uses job").empty());
}

TEST_CASE("calls and variables that only assembly names are found, and marked") {
  const Project project;
  project.add_input("assembly.c", "-fsyntax-only");
  CHECK(project.ask("calls") ==
        "assembly.c:3: PendSV calls switch_context [read from assembly]\nassembly.c:4: op calls "
        "switch_context [read from assembly]\n");
  CHECK(project.ask("uses current") == "assembly.c:3: address of current in PendSV [read from assembly]\n");
  project.add("b.c", R"c(void far(void) {}
void f(void) { __asm__("again: call undeclared@PLT # call far\n jmp again; jne switch_context; call *%rax; jmp op"); }
__asm__(".globl entry\nentry: call f");)c",
              "-fsyntax-only");
  CHECK(project.ask("calls --from f") == R"(b.c:2: f calls undeclared [read from assembly]
b.c:2: f calls through a pointer [read from assembly]
b.c:2: f calls op [read from assembly]
)");
  CHECK(project.ask("calls --to f") == "b.c: (asm at file scope) calls f [read from assembly]\n");
}

TEST_CASE("calls --to takes a macro, with or without a call in it") {
  const Project project;
  project.add("a.c", R"(void take(int), log(void); int n;
#define LOCK(m) take(m)
#define GUARDED() (LOCK(1), log())
#define BUMP(x) ((x)++)
void f(void) { LOCK(0);
  GUARDED();
  BUMP(n);
  take(2); })");
  CHECK(project.ask("calls --to LOCK") ==
        "a.c:5: f calls take [macro LOCK]\na.c:6: f calls take [macro GUARDED, through LOCK]\n");
  CHECK(project.ask("calls --to BUMP") == "a.c:7: f expands BUMP [macro BUMP]\n");
}

TEST_CASE("a star in a name stands for any text, but not in an operator or a parameter") {
  const Project project;
  project.add(
      "a.cpp",
      R"(struct V { V operator*(V); void lock_a(), lock_b(); }; void put(char *), put(char **), spin_lock();
void f(V v, char *p) { v.lock_a(); v.lock_b(); spin_lock(); v * v; put(p); put(&p); })");
  CHECK(project.json("calls --to '*lock*'", "length") == "3");
  CHECK(project.json("calls --to 'V::lock_*'", "length") == "2");
  CHECK(project.json("calls --to 'operator*'", "length") == "1");
  CHECK(project.json("calls --to 'put(char *)'", "length") == "1");
  CHECK(project.json("decls --name 'lock_*'", "map(.name)") == R"(["V::lock_a","V::lock_b"])");
  CHECK_THAT(project.refusal("calls --to 'none*'"), contains("no function"));
}

TEST_CASE("a call in a branch that is constantly false is marked, unless a jump can reach it") {
  const std::string name = GENERATE("a.c", "a.cpp");
  const Project project;
  project.add(name, R"(int g(void); enum { DEBUG = 0 };
void f(int n) { if (DEBUG) g();
  if (sizeof(char) == 1) g();
  else g();
  while (0) g();
  do g(); while (0);
  if (n) goto in;
  if (0) { in: g(); }
  if (__builtin_expect(!!(DEBUG && n), 0)) g(); })");
  CHECK(project.json("calls --to g", "map(select(.dead) | .line)") == "[2,4,5,9]");
  CHECK_THAT(project.ask("calls --to g"), contains(":2: f calls g [dead: its branch is constantly false]\n"));
}

TEST_CASE("text has C++ names as people write them, and JSON has the signatures") {
  const Project project;
  project.add("a.cpp", R"(#include <map>
#include <string>
namespace { void one(std::string); }
void two(int), two(const std::map<std::string, int> &);
void f(std::map<std::string, int> &m, std::string &s) { m.clear();
  one({});
  two(m); })");
  const std::string text = project.ask("calls --from f");
  CHECK_THAT(text, contains("a.cpp:5: f calls std::map<std::string, int>::clear\n") &&
                       contains("a.cpp:6: f calls one\n") &&
                       contains("a.cpp:7: f calls two(const std::map<std::string, int> &)\n"));
  CHECK_THAT(project.json("calls --to one", ".[0].callee"),
             contains("one(std::basic_string<char, std::char_traits<char>"));
}

TEST_CASE("a call graph goes through the library's templates and to the overrides of a virtual call") {
  const Project project;
  project.add_input("factory_ctor.cpp");
  project.add("v.cpp",
              "struct B { virtual void run(); }; void leaf();\nstruct D : B { void run() override { leaf(); "
              "} };\nD d; void start(B &b) { b.run(); }");
  CHECK(project.must("optree draw --calls --function open_all x | grep -c 'through the library'") == "3\n");
  CHECK_THAT(project.ask("draw --calls --function open_all"), contains("Port::Port"));
  CHECK_THAT(project.ask("draw --calls --function start"), contains("D::run") && contains("leaf"));
}

TEST_CASE("a record without a tag has the name of its typedef in each answer") {
  const Project project;
  project.add_input("unnamed_struct.c");
  for (const std::string name : {"regs_t", "'*'"})
    CHECK(project.json("layout " + name, "map(.name)") == R"(["regs_t"])");
  CHECK(project.json("uses b", "map(.name)") == R"(["regs_t::b"])");
}

TEST_CASE("decls tells which classes derive from a class, in whichever unit") {
  const Project project;
  project.write("base.h", "struct Base {};\n");
  project.add("a.cpp", "#include \"base.h\"\nstruct Left : Base {}; struct Leaf : Left {};");
  project.add("b.cpp", "#include \"base.h\"\nstruct Right : virtual Base {};");
  CHECK(project.ask("decls --name Base") == "base.h:1: type: struct Base { } [derived: Left, Right]\n");
}

TEST_CASE("print and draw find a function in a folder, and print shows each version once") {
  const Project project;
  project.write("h.h", "static inline int size(void) { return N; }\n");
  for (const auto& [name, number] : {std::pair("a.c", "-DN=1"), {"b.c", "-DN=1"}, {"c.c", "-DN=2"}})
    project.add(name, "#include \"h.h\"", number);
  CHECK(project.must("optree print --function size x | grep -o 'integer_cst .'") ==
        "integer_cst 1\ninteger_cst 2\n");
  const Outcome picture = project.run("optree draw --function size x");
  CHECK_THAT(picture.out, contains("return_expr"));
  CHECK_THAT(picture.err, contains("has another"));
  CHECK_THAT(project.refusal("print"), contains("needs --function"));
}

TEST_CASE("a long chain of typedefs takes little memory and time") {
  std::string source = "typedef int t0;\n";
  constexpr int links = 20000;
  for (int link = 1; link < links; ++link)
    source += "typedef t" + std::to_string(link - 1) + " t" + std::to_string(link) + ";\n";
  const Project project;
  project.add("a.c", source, "-fsyntax-only");
  // The limits are far above what linear work needs, and far below what the square does.
  CHECK(project.must("ulimit -v 1000000 -t 20; optree decls x | wc -l; optree diff x x") ==
        std::to_string(links) + "\nsame\n");
}

TEST_CASE("the atomic operations of the C and C++ libraries read and write") {
  const Project project;
  project.add("a.c", R"(#include <stdatomic.h>
atomic_int n;
void f(int old) { atomic_store(&n, 1);
  atomic_load(&n);
  atomic_exchange(&n, 2);
  atomic_compare_exchange_strong(&n, &old, 3); })");
  project.add("b.cpp",
              "#include <atomic>\nstd::atomic<int> m;\nint g() { m = 1;\n ++m;\n m.store(2);\n return m; }");
  CHECK(project.json("uses ::n", "map(.access)") == R"(["write","read","read-write","read-write"])");
  CHECK(project.json("uses ::m", "map(select(.line > 2) | .access)") ==
        R"(["write","read-write","write","read"])");
}

TEST_CASE("a word is not taken for a read of the enumerator where it may be something else") {
  const std::string code =
      GENERATE("int f(void) { enum { ON = 9 }; return ON; }", "const char *f(void) { return TEXT(ON); }",
               "void f(void) { IGNORE(ON); }", "void f(void) { void (*p)(int ON) = 0; }",
               "void f(int r) { __asm__(\"\" : [ON] \"=r\"(r)); }", "void f(void) { // \\\n ON\n}");
  const Project project;
  project.add("a.c", "#define TEXT(x) #x\n#define IGNORE(x)\nenum state { OFF, ON } s;\n" + code);
  CHECK(project.json("uses a.c:3:ON", "length") == "0");
}

TEST_CASE("a use that may have been folded away is never answered with none") {
  const std::string code =
      GENERATE("enum { K } e; int f(void) {\n { int K = 3; }\n return K; }",
               "enum { K } e; int f(void) {\n int r = K;\n int K = 2; return r + K; }",
               "int K; int f(void) { return 0 && K; }",
               "enum { AK, K } e;\n#define PASTE(a, b) a##b\nint f(void) { return PASTE(, K); }");
  const Project project;
  project.add("a.c", code, "-O2");
  const Outcome outcome = project.run("optree uses a.c:1:::K x");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out + outcome.err, contains("some uses may be missing") || contains("read of K"));
}

TEST_CASE("a call that GCC has folded away is noted, and a pattern finds the calls of macros") {
  const Project project;
  project.add("a.c",
              "int log_it(void), work(int);\n#define RUN_ONCE() work(1)\nint f(void) { RUN_ONCE();\n  return "
              "0 && log_it(); }");
  const Outcome folded = project.run("optree calls --to log_it x");
  CHECK(folded.out.empty());
  CHECK_THAT(folded.err, contains("some calls may be missing") && contains("a.c:4:15"));
  CHECK(project.run("optree calls --to work x").err.empty());
  CHECK(project.json("calls --to 'RUN_*'", "map(.callee)") == R"(["work"])");
}
