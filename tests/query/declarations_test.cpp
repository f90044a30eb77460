// layout and decls, through the command.
#include "query/project.h"

using namespace optree::test;

TEST_CASE("layout shows unnamed members, bit-fields, holes, padding and the typedef chain") {
  const Project project;
  project.add("a.c", R"(typedef struct m { char tag; union { int code; char raw[6]; };
  short low : 3, : 2, high : 4; long big; char rest[]; } m1; typedef const m1 m2;)");
  CHECK(project.ask("layout m2") == R"(a.c:1: struct m
typedef const m1 m2;
typedef struct m m1;
struct m {
    char tag;                                            /*     0        1 */
    /* hole of 3 bytes */
    union {
        int code;                                        /*     4        4 */
        char raw[6];                                     /*     4        6 */
    };                                                   /*     4        8 */
    short low:3;                                         /*    12: 0     2 */
    /* hole of 2 bits */
    short high:4;                                        /*    12: 5     2 */
    /* hole of 2 bytes and 7 bits */
    long big;                                            /*    16        8 */
    char rest[];                                         /*    24        0 */

    /* size: 24, align: 8, cachelines: 1, members: 6 */
    /* holes: 3, sum holes: 6 bytes and 1 bit */
};
)");
}

TEST_CASE("layout places bases, virtual ones too") {
  const Project project;
  project.must("cp \"$SOURCE/tests/cases/base_offsets.cpp\" b.cpp");
  project.add("b.cpp", project.read("b.cpp"));
  CHECK(project.must("optree layout Both --json x | jq -c '.[] | [.size, (.members[] | [.type, .offset / 8, "
                     ".virtual])]'") ==
        R"([320,["Left",0,null],["Right",16,null],["int",28,null],["Root",32,true]])"
        "\n");
}

TEST_CASE("layout prefers a definition, and shows each layout on which units disagree") {
  const Project project;
  project.write("h.h", "struct s { T value; };\n");
  project.add("a.c", "struct s *opaque; struct never *none;");
  project.add("b.c", "#include \"h.h\"", "-DT=int");
  project.add("c.c", "#include \"h.h\"", "-DT=int");
  CHECK(project.must("optree layout s --json x | jq -c 'map(.size)'") == "[32]\n");
  CHECK_THAT(project.ask("layout never"), contains("incomplete"));
  project.add("d.c", "#include \"h.h\"", "-DT=long");
  CHECK(project.must("optree layout 'struct s' x | grep 'as in'") ==
        "h.h:1:8: struct s, as in b.c\nh.h:1:8: struct s, as in d.c\n");
}

TEST_CASE("decls spells a large unnamed struct whole, and one that doubles at each level within a bound") {
  std::string registers;
  for (int index = 0; index < 3000; ++index) registers += "int r" + std::to_string(index) + ';';
  std::string doubling = "char z[0];";
  for (int level = 0; level < 20; ++level) doubling.insert(0, "struct {").append("} a, b;");
  const Project project;
  project.add("a.c", "extern struct {" + registers + "} *table[3];\nstruct top {" + doubling + "};");
  const std::string answer = project.ask("decls");
  CHECK(answer.find("int r2999; } *table[3]") != std::string::npos);
  CHECK(answer.size() < 8 << 20);
}

TEST_CASE("decls lists a header's declarations in C's spelling, and nothing local or from the system") {
  const Project project;
  project.add("api.h", R"(#include <stdio.h>
typedef struct { int x : 2; } point;
enum { BIG = 0xffffffffffffffff };
extern const char *names[3];
long (*find(const char *name, ...))(point) __asm__("find2");
static const int limit = 7;
static inline void f(void) { struct local { int a; } l; static int n; })",
              "-fsyntax-only -x c");
  CHECK(project.ask("decls") == R"(api.h:2: type: typedef struct { int x : 2; } point
api.h:3: type: enum { BIG = 18446744073709551615 }
api.h:3: enumerator: BIG = 18446744073709551615
api.h:4: variable: const char *names[3]
api.h:5: function: long (*find(const char *name, ...))(point) [symbol find2]
api.h:6: variable: const int limit = 7 [static]
api.h:7: function: void f(void) [static; inline]
)");
  CHECK(project.must("optree decls --json x | jq -c '.[0].members'") ==
        R"([{"name":"x","type":"int","offset":0,"size":32,"width":2}])"
        "\n");
  CHECK_THAT(project.refusal("decls --file other.h"), contains("other.h"));
}

TEST_CASE("decls says when a C++ symbol is not known, and takes it from a unit that knows it") {
  const Project project;
  project.write("api.h", "namespace n { int f(int); enum class E { A }; }\nextern \"C\" void c();\n");
  project.add("a.cpp", "#include \"api.h\"", "-fsyntax-only");
  CHECK(project.ask("decls") == R"(api.h:1: function: int n::f(int) [symbol not known]
api.h:1: type: enum class n::E { A = 0 }
api.h:1: enumerator: n::E::A = 0
api.h:2: function: void c()
)");
  project.add("b.cpp", "#include \"api.h\"\nint g() { return n::f(1); }");
  CHECK_THAT(project.ask("decls --file api.h"), contains("int n::f(int) [symbol _ZN1n1fEi]\n"));
}

TEST_CASE("decls shows each version on which units disagree, with its unit") {
  const Project project;
  project.write("h.h", "typedef T t;\nT get(void);\nenum { N = sizeof(T) };\nextern int same;\n");
  project.add("a.c", "#include \"h.h\"", "-DT=char");
  project.add("b.c", "#include \"h.h\"", "-DT=short");
  CHECK(project.must("optree decls x | cut -d' ' -f2- | sort") == R"(enumerator: N = 1 [as in a.c]
enumerator: N = 2 [as in b.c]
function: char get(void) [as in a.c]
function: short get(void) [as in b.c]
type: enum { N = 1 } [as in a.c]
type: enum { N = 2 } [as in b.c]
type: typedef char t [as in a.c]
type: typedef short t [as in b.c]
variable: int same
)");
}

TEST_CASE("decls sees no disagreement between a declaration and its definition, or between C and C++") {
  const Project project;
  project.write(
      "h.h",
      "struct s; typedef struct s t;\nextern int a[];\nextern const int k;\nvoid f(t *, int);\nvoid g();\n");
  project.add("a.c", "#include \"h.h\"", "-std=gnu17");
  project.add(
      "b.c",
      "#include \"h.h\"\nint a[3]; const int k = 1; void f(t *restrict p, const int n) {} void g(int n) {}",
      "-std=gnu17");
  project.add("c.cpp", "extern \"C\" {\n#include \"h.h\"\n}");
  CHECK_THAT(project.ask("decls"),
             contains("h.h:2: variable: int a[] [defined at b.c:2:5]\n") && !contains("as in"));
}
