#include "dump/constants.h"
#include "optree/raw_dump.h"
#include "support/catch.h"
#include "support/version.h"

using namespace optree;
using namespace optree::test;

namespace {

const char* const loops = R"(
int g(int);
int f(int n, _Bool done) {
  int sum = 0;
  for (int i = 0; i < n; i++) { if (i == 3) continue; sum += g(i); }
  while (!done) done = g(sum);
  do { switch (n) { case 1 ... 3: continue; case 4: break; default: sum--; } } while (n--);
  do {} while (0);
  while (0) g(1);
  for (; n < 9; n) sum;
  while (1) if (g(2)) break;
  return sum + 41;
})";

/// Writes unit.json, raw and text.
void export_and_dump(const Workspace& workspace, const std::string& file, const std::string& flags = "") {
  const std::string compile = "gcc -w -S -o /dev/null -fplugin=optree.so " + flags + " " + file +
                              " -fplugin-arg-optree-out=unit.json -fdump-tree-original";
  workspace.must(compile + "=text && " + compile + "-raw=raw");
}

void check_both_forms(const Workspace& workspace, int status, const std::string& wanted) {
  for (const std::string form : {"raw", "text"}) {
    const Outcome outcome = workspace.run("optree compare unit.json " + form);
    INFO(form << ": " << outcome.err);
    CHECK(outcome.status == status);
    CHECK_THAT(outcome.out + outcome.err, contains(wanted));
  }
}

const char* const original = "-fplugin-arg-optree-stage=original";

/// Leaves the files of the default stage.
void check_both_stages(const Workspace& workspace, const std::string& flags = "") {
  for (const std::string stage : {original, ""}) {
    export_and_dump(workspace, "unit.c", stage + ' ' + flags);
    check_both_forms(workspace, 0, " match, 0 differ, 0 not compared");
  }
}

/// The status of `compare` after a `sed` script has changed the export or a dump.
int status_after(const Workspace& workspace, const std::string& script, const std::string& file,
                 const std::string& form) {
  workspace.must("sed '" + script + "' " + file + " >changed && ! cmp -s changed " + file);
  return workspace.run(file == form ? "optree compare unit.json changed" : "optree compare changed " + form)
      .status;
}

}  // namespace

TEST_CASE("C matches both forms at both stages, with and without statement markers") {
  const Workspace workspace;
  workspace.write("unit.c", loops);
  for (const std::string stage : {"", original}) {
    for (const std::string flags : {"", " -O2 -g"}) {
      export_and_dump(workspace, "unit.c", stage + flags);
      check_both_forms(workspace, 0, "functions: 1 match, 0 differ");
    }
  }
}

TEST_CASE("a difference gives the function, the place and both sides") {
  const Workspace workspace;
  workspace.write("unit.c", loops);
  export_and_dump(workspace, "unit.c");
  workspace.must("sed -i 's/\"41\"/\"42\"/' unit.json");
  check_both_forms(workspace, 1, "unit.c:12:14: f: ");
  CHECK_THAT(workspace.run("optree compare unit.json raw").out, contains("  export: 42\n  dump:   41 (@"));
  CHECK_THAT(workspace.run("optree compare --json unit.json text").out,
             contains(R"("export":"return sum + 42 ...","dump":"return sum + 41;")"));
}

TEST_CASE("functions that only one side has are missing, unless the scope leaves them out") {
  const Workspace workspace;
  workspace.write("unit.c",
                  "#include <byteswap.h>\nint both(void) { return 1; }\nint ONE(void) { return 2; }\n");
  export_and_dump(workspace, "unit.c", original);
  check_both_forms(workspace, 0, "3 outside the export's scope");
  workspace.must(
      std::string("gcc -c unit.c -DONE=other -fplugin=optree.so -fplugin-arg-optree-out=unit.json ") +
      original);
  check_both_forms(workspace, 1, "ONE: missing in the export");
  check_both_forms(workspace, 1, "other: missing in the dump");
}

TEST_CASE("comparing nothing is an error") {
  const Workspace workspace;
  workspace.write("unit.c", "int NAME(void) { return 1; }");
  export_and_dump(workspace, "unit.c");
  workspace.must("gcc -c unit.c -DNAME=other -fplugin=optree.so -fplugin-arg-optree-out=unit.json");
  check_both_forms(workspace, 2, "nothing to compare");
  workspace.must(": >raw; : >text");
  check_both_forms(workspace, 2, "nothing to compare");
}

TEST_CASE("C++ matches at the original stage, and the default stage names the option") {
  const Workspace workspace;
  workspace.write("unit.cpp", R"(
    struct A { A(); ~A(); virtual int f() const; operator int(); };
    template <class T> T twice(T t) { return t + t; }
    A make() { A a; return a; }
    long f(int n) { A two[2]; try { return twice(n) + twice<long>([&] { return n + two[1].f(); }()); } catch (A& a) { return a; } })");
  export_and_dump(workspace, "unit.cpp");
  check_both_forms(workspace, 2, original);
  export_and_dump(workspace, "unit.cpp", original);
  check_both_forms(workspace, 0, " match, 0 differ, 0 not compared");
  workspace.must(R"(sed -i 's/twice<int> (/twice<char> (/' text)");
  CHECK(workspace.run("optree compare unit.json text").status == 1);
}

TEST_CASE("OpenMP in the text dump is reported as not compared") {
  const Workspace workspace;
  workspace.write("unit.c", "void g(void);\nvoid f(void) {\n#pragma omp parallel\ng();\n}");
  export_and_dump(workspace, "unit.c", "-fopenmp");
  const Outcome outcome = workspace.run("optree compare unit.json text");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, contains("f: not compared: GCC's notation for OpenMP"));
}

TEST_CASE("a compound literal that GCC has folded away is reported as not compared") {
  const Workspace workspace;
  workspace.write("unit.c", "int f(void) { return sizeof((int[]){1, 2}); }");
  export_and_dump(workspace, "unit.c");
  check_both_forms(workspace, 1, "f: not compared: the export does not hold the value of a compound literal");
}

TEST_CASE("strings that look like a dump, other scripts and CRLF change nothing") {
  const Workspace workspace;
  workspace.write("a unit.c", R"(const char *größe(int é) {
    return é ? "a  lngt: 2 \n@9 x\n\n;; Function g (null)\n;; enabled by -tree-original\n\n@1 y" : é > 1 ? " " : "a\0b"; })");
  export_and_dump(workspace, "'a unit.c'");
  check_both_forms(workspace, 0, "functions: 1 match");
  workspace.must(R"(sed -i 's/$/\r/; 1s/^/\xef\xbb\xbf/' raw text)");
  check_both_forms(workspace, 0, "functions: 1 match");
}

TEST_CASE("blanks added to or taken from the ends of lines, and CR alone as a line end, change nothing") {
  const Workspace workspace;
  workspace.write("unit.cpp", R"(
    struct A { A(); ~A(); operator int() const; };
    int g(const char*, ...);
    int f() { A a; return g("a\n", "ab \n", "two  \n\n lines\t\n", "\n", "x\r\n", "a\rb", "end  ", " ", "") + a; }
    void empty() { extern int e; }
    int h() { return g("last"); })");
  export_and_dump(workspace, "unit.cpp", original);
  for (const std::string form : {"raw", "text"}) {
    for (const std::string script : {"s/$/ /", "s/$/   \\t/", "2~3s/$/  /", "s/[[:space:]]*$//",
                                     "s/\\r*$/\\r/", R"(:a; N; $!ba; s/\n/\r/g)"}) {
      INFO(form << ": " << script);
      CHECK(status_after(workspace, script, form, form) == 0);
    }
  }
  CHECK(status_after(workspace, R"(s/two  \\n\\n/two \\n \\n/)", "unit.json", "raw") == 1);
  CHECK(status_after(workspace, R"(s/ab \\n/ab\\n/)", "unit.json", "raw") == 1);
}

TEST_CASE("a value may keep the name of a typedef whose qualifiers or attributes it has lost") {
  const Workspace workspace;
  workspace.write("unit.c", R"(
    typedef const enum E { A } Either;
    typedef volatile long reg;
    typedef long plain;
    typedef const struct { int a; } record;
    typedef int (*const callback)(void);
    typedef _Atomic int counter;
    typedef long long pair __attribute__((vector_size(16), may_alias));
    typedef double any __attribute__((may_alias));
    pair mix(pair a, pair b, any x, any y) { if (x * y > 1) return (a & b) ^ a; return b; }
    int f(Either *e, reg *r, record *s, callback *c, counter *n, plain p) {
      Either a = *e;
      record copy = *s;
      callback call = *c;
      __auto_type b = *r;
      return a + b + *r + copy.a + call() + *n + (*n)++;
    })");
  check_both_stages(workspace);
  CHECK(status_after(workspace, "s/(Either)/(reg)/", "text", "text") == 1);
  CHECK(status_after(workspace, "s/(reg)/(plain)/", "text", "text") == 1);
}

TEST_CASE("a loop keeps the negation in its condition") {
  const Workspace workspace;
  workspace.write(
      "unit.c", "double g(void); void f(double d) { while (!(d < 1)) d = g(); do {} while (!(g() >= d)); }");
  check_both_stages(workspace);
}

TEST_CASE("a comma that ends in a call matches where the call could move the place that it is stored at") {
  const Workspace workspace;
  workspace.write("unit.c", R"(
    int a[9], global, *p, g(int), f(int);
    #define BOTH(x) g(0); a[global] = (g(0), x)
    int h(int n) {
      a[global] = (g(41), f(42));
      BOTH(f(1));
      a[global] = (g(1), (global++, f(a[global] = (g(2), f(2)))));
      while (n && (*p = (g(3), f(3)))) g(4), a[global] = f(4);
      return 1 + (a[g(5)] = (g(6), f(6)));
    })");
  check_both_stages(workspace);
  for (const std::string form : {"raw", "text"}) {
    for (const std::string script : {R"(s/"41"/"40"/)", R"(s/"42"/"40"/)"})
      CHECK(status_after(workspace, script, "unit.json", form) == 1);
  }
}

TEST_CASE("a block's extern may give an array the bound that it lacks elsewhere") {
  const Workspace workspace;
  workspace.write("unit.cpp", R"(
    extern int a[];
    int f() { extern int a[3]; return a[1]; }
    template <class T> void g() { extern T b; }
    int h() { g<int[]>(), g<int[1]>(); return a[0]; })");
  export_and_dump(workspace, "unit.cpp", original);
  check_both_forms(workspace, 0, "functions: 4 match");
}

TEST_CASE("a record of variable size may be declared in a cast") {
  const Workspace workspace;
  workspace.write("unit.c", R"(void f(char *p, int n) { asm("" : "=m"(*(struct { char x[n]; } *)p)); })");
  check_both_stages(workspace);
}

TEST_CASE("a function is paired although GCC writes a name from a lambda as its heading") {
  const Workspace workspace;
  workspace.write("unit.cpp", R"(
    template <class U> struct A { template <class T> int f(decltype([] {})* = nullptr) { return 41; } };
    int g() { return A<int>().f<int>(); })");
  export_and_dump(workspace, "unit.cpp", std::string("-std=c++20 ") + original);
  check_both_forms(workspace, 0, " match, 0 differ");
  workspace.must("sed -i 's/\"41\"/\"42\"/' unit.json");
  check_both_forms(workspace, 1, " match, 1 differ");
}

TEST_CASE("each repeat of a saved value in the text is checked") {
  const Workspace workspace;
  workspace.write("unit.c", "int g(int); int f(void) { return ((g(41) ?: 1) + 2 ?: 3) + 4 ?: 5; }");
  check_both_stages(workspace);
  for (int repeat = 1; repeat <= 8; ++repeat)
    CHECK(status_after(workspace, "s/(41)/(42)/" + std::to_string(repeat), "text", "text") == 1);
}

TEST_CASE("a virtual call and a clobber are written as the export's version of GCC writes them") {
  const Workspace workspace;
  workspace.write("unit.cpp",
                  "struct A { ~A(); virtual int f(); }; A::~A() {} int g(A& a) { return a.f(); }");
  export_and_dump(workspace, "unit.cpp", original);
  check_both_forms(workspace, 0, "functions: 2 match");
  if (gcc_major() >= 14)
    CHECK(status_after(workspace, "s/object_end/object_begin/", "unit.json", "text") == 1);
  const bool is_11 = gcc_major() == 11;
  CHECK_THAT(workspace.must("optree print --gcc unit.json"), contains(is_11 ? "->0)" : "->0B)"));
  CHECK(status_after(workspace, std::string(R"(s/"gcc":"[0-9]*/"gcc":")") + (is_11 ? "12/" : "11/"),
                     "unit.json", "text") == 1);
}

TEST_CASE("long initializers and #embed match, also where GCC 15 shows only their ends") {
  const Workspace workspace;
  workspace.must("seq -s, 101 200 >numbers; seq 100 >bytes");
  workspace.write("unit.c", R"(int f(int i) {
    unsigned char a[] = {
    #include "numbers"
    , i, 7};
    #if __GNUC__ >= 15
    signed char b[400] = {1, [10] =
    #embed "bytes"
    , 2, [15] = 3, [35] = i, [57] = 4};
    i += b[i];
    #endif
    return a[i];
  })");
  check_both_stages(workspace);
  CHECK(status_after(workspace, "s/ 105 / 99 /", "unit.json", "text") == 1);
  CHECK(status_after(workspace, "s/ 195 / 99 /", "unit.json", "text") == 1);
  for (const std::string form : {"raw", "text"})
    CHECK(status_after(workspace, R"(s/{"index":100},{"index":101}/{"index":101},{"index":100}/)",
                       "unit.json", form) == 1);
}

TEST_CASE("what GCC 13 to 16 add to C matches") {
  const Workspace workspace;
  workspace.write("unit.c", R"(
    int g(int);
    int always(void) { return 1; }
    #if __GNUC__ >= 13
    int null(typeof(nullptr) p, int *q) { constexpr int k = 3; auto r = p; q = r; return (q == nullptr) + k; }
    int empty(int n) { int v[n] = {}; while (n--) { [[gnu::assume(g(n))]]; } return v[0]; }
    int assumes(int x) { [[gnu::assume(x > 0)]]; return x + (static int){3}; }
    #endif
    #if __GNUC__ >= 14
    _BitInt(200) wide(_BitInt(200) a, unsigned _BitInt(7) b) {
      struct { _BitInt(100) f : 70; unsigned _BitInt(9) h : 3; } s = {1, 7};
      switch (b) { case 100 ... 120: b = 127; }
      return a * b + s.f + s.h - 1234567890123456789012345678901234567890wb;
    }
    #endif
    #if __GNUC__ >= 15
    int named(int n) {
      outer: for (int i = 0; i < n; i++) {
        one: other: while (g(i)) {
          choice: switch (g(n)) {
            case 1: break outer;
            case 2: continue outer;
            case 3: while (g(3)) break choice;
            case 4: continue one;
            case 5: break other;
          }
        }
      }
      if (int x = g(n); x > 2) return x;
      switch (int y = g(1)) { case 1: return y; }
      [[gnu::musttail]] return g(n);
    }
    #endif
  )");
  check_both_stages(workspace, "-std=gnu2x");
  if (gcc_major() < 14) return;
  for (const std::string form : {"raw", "text"})
    CHECK(status_after(workspace, R"(s/"127"/"63"/)", "unit.json", form) == 1);
}

TEST_CASE("a raw dump that is cut short gets an error with its line") {
  const Workspace workspace;
  workspace.write("unit.c", loops);
  export_and_dump(workspace, "unit.c");
  const Outcome outcome = workspace.run("head -n 12 raw >cut; optree compare unit.json cut");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, contains("cut:") && contains("not a whole raw dump"));
}

TEST_CASE("the integers of GCC 4 are read from high and low") {
  const Workspace workspace;
  std::vector<std::string> integers;
  read_raw_dump(workspace.must("cat \"$SOURCE/tests/cases/gcc4_main.original\""), "dump",
                [&](const RawFunction& main) {
                  CHECK(main.heading.name == "main");
                  for (const std::size_t number : {9, 12, 13})
                    integers.push_back(raw_integer(main.nodes[number - 1]));
                });
  CHECK(integers == std::vector<std::string>{"0", "-2147483648", "2147483647"});
}

TEST_CASE("constants take GCC's forms") {
  CHECK(dump::real_text("0x1.8p+0", dump::text_digits) == "1.5e+0");
  CHECK(dump::same_real("0x1.fffffffffffffp+1023", "1.7976931348623157081453e+308", 23));
  CHECK_FALSE(dump::same_real("0x1.ffffffffffffep+1023", "1.7976931348623157081453e+308", 23));
  CHECK(dump::integer_text("-18446744073709551616", {}) == "-0x10000000000000000");
  CHECK(dump::same_bits("4294967295", "-1", 32));
  CHECK_FALSE(dump::same_bits("4294967295", "-1", 64));
}

TEST_CASE("a sum of 30,000 terms does not overflow the stack") {
  const Workspace workspace;
  workspace.must("{ echo 'int f(int *p) { return 0'; seq -f '+ p[%g]' 30000; echo ';}'; } >unit.c");
  export_and_dump(workspace, "unit.c", "-fsyntax-only");
  check_both_forms(workspace, 0, "functions: 1 match");
}

TEST_CASE("what print --gcc writes is a text dump of the export") {
  const Workspace workspace;
  workspace.write("unit.c", loops);
  export_and_dump(workspace, "unit.c");
  CHECK_THAT(workspace.must("optree print --gcc unit.json | tee printed"), contains("if (i < n) goto <D."));
  CHECK_THAT(workspace.must("optree compare unit.json printed"), contains("functions: 1 match"));
}

TEST_CASE("the script and the CI job in the docs compile and compare") {
  const Workspace workspace;
  workspace.must("mkdir src include && ln -s \"$SOURCE\" optree");
  workspace.write("src/unit.c", loops);
  const std::string job =
      R"(grep '^ *for source' "$SOURCE/docs/compare.md" >job; OPTREE_BUILD=$LD_LIBRARY_PATH CC=gcc sh job)";
  CHECK_THAT(workspace.must(job),
             contains("the raw dump does not show") && contains("the text dump does not show"));
  workspace.write("src/broken.c", "int f(");
  CHECK(workspace.run(job).status != 0);
}
