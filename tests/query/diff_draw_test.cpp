// diff, draw, the options of print, and the page of recipes.
#include "support/catch.h"
#include "support/version.h"

using namespace optree::test;

namespace {

/// The differences of two versions of a source, as "changed function f,".
std::string changes(const std::string& before, const std::string& after, const std::string& suffix = ".c") {
  const Workspace workspace;
  workspace.write("old" + suffix, before);
  workspace.write("new" + suffix, after);
  workspace.compile("old" + suffix);
  workspace.compile("new" + suffix);
  return workspace.must(
      "optree diff --json old*.json new*.json | jq -j 'map(\"\\(.change) \\(.kind) \\(.name),\") | sort[]'");
}

std::string boxes_in(const Workspace& workspace, const std::string& arguments) {
  return workspace.must("optree draw " + arguments + " | dot -Tplain | grep -c '^node'");
}

}  // namespace

TEST_CASE("diff ignores positions, the order of definitions, and the names of locals and labels") {
  CHECK(changes("int *p = (int[]){1}; int *q = (int[]){2};\nint f(int a) { static int n; int b = a; out: n "
                "+= b; goto out; }",
                "\nint f(int x) {\n static int count; int y = x;\n end: count += y; goto end; }\n"
                "int *q = (int[]){2}; int *p = (int[]){1};")
            .empty());
  CHECK(changes(
            "struct S { S(); }; int f(int a) { static S s; auto l = [a] { return a; }; return l(); }",
            "struct S { S(); };\n\nint f(int b) {\n static S t;\n auto m = [b] { return b; }; return m(); }",
            ".cpp")
            .empty());
}

TEST_CASE("diff keeps lambdas apart that share a line and column") {
  const Workspace workspace;
  workspace.write(
      "h.h",
      "inline int a() { auto o = [] { return 1; };\n auto p = [] { return 2; }; return o() + p(); }\n"
      " auto r = [] { return 4; };\n");
  const std::string own =
      "int b() {\n auto q = [] { return 3; }; return q(); }\n auto s = [] { return 5; };\n";
  workspace.write("old.cpp", own + "#include \"h.h\"\nint c() { return r() - s(); }");
  workspace.write("new.cpp", "#include \"h.h\"\n" + own + "int c() { return r() - s(); }");
  workspace.compile("old.cpp");
  workspace.compile("new.cpp");
  CHECK(workspace.run("optree diff old.cpp.json new.cpp.json").out == "same\n");
}

TEST_CASE("diff knows an unnamed enum by its scope") {
  CHECK(changes("struct a { enum { value = 1 }; }; struct b { enum { value = 2 }; };",
                "struct a { enum { value = 2 }; }; struct b { enum { value = 1 }; };",
                ".cpp") == "changed type enum { a::value, ... },changed type enum { b::value, ... },");
}

TEST_CASE("diff follows what a function depends on, and no more") {
  const std::string users =
      "int a(struct s *p) { return p->a; } int c(struct s *p) { return p->c; }"
      "void copy(struct s *p) { p[0] = p[1]; } void *pass(struct s *p) { return p; }";
  CHECK(changes("struct s { int a, b, c; };" + users, "struct s { int a, c, b; };" + users) ==
        "changed function c,changed type struct s,");
  CHECK(changes("struct s { int a, b, c; };" + users, "struct s { int a, b, c, d; };" + users) ==
        "changed function copy,changed type struct s,");
  CHECK(changes("typedef int t; t f(t x) { return x; }", "typedef long t; t f(t x) { return x; }") ==
        "changed function f,changed type t,");
}

TEST_CASE("diff sees changes that leave the same operations") {
  CHECK(changes("int f(int a, int b) { return a - b; }", "int f(int a, int b) { return b - a; }") ==
        "changed function f,");
  CHECK(changes("int g; void f(int a) { if (a) { g = 1; g = 2; } }",
                "int g; void f(int a) { if (a) { g = 1; } g = 2; }") == "changed function f,");
  CHECK(changes("int *p = (int[]){1};", "int *p = (int[]){2};") == "changed variable p,");
  CHECK(changes("int f() { return [] { return 1; }() - [] { return 2; }(); }",
                "int f() { return [] { return 1; }() - [] { return 3; }(); }",
                ".cpp") == "changed function f()::(lambda 2)::operator()() const,");
  CHECK(changes("enum { A, B }; void f(void); int old;", "enum { A, B = 2 }; void f(int); int young;") ==
        "added variable young,changed function f,changed type enum { A, ... },removed variable old,");
}

TEST_CASE("diff points at the element of a table that changed") {
  const Workspace workspace;
  std::string table = "char t[] = {";
  for (int index = 0; index < 500; ++index) table += std::to_string(index % 100) + ',';
  workspace.write("a.c", table + "7, 1};");
  workspace.write("b.c", table + "8, 1};");
  workspace.compile("a.c");
  workspace.compile("b.c");
  const Outcome outcome = workspace.run("optree diff - b.c.json < a.c.json");
  CHECK(outcome.status == 1);
  CHECK(outcome.out ==
        "b.c:1:6: changed variable t\n  - a.c:1:6: [500] = 7\n  + b.c:1:6: [500] = 8\n0 added, 0 removed, 1 "
        "changed\n");
}

TEST_CASE("diff pairs the statics of folders by their files, and lets a function move") {
  const Workspace workspace;
  workspace.must(R"(mkdir old new
    echo 'static int own(void) { return 1; } int moved(void) { return 5; }' > old/a.c
    echo 'static int own(void) { return 2; }' > old/b.c
    echo 'static int own(void) { return 1; }' > new/a.c
    echo 'static int own(void) { return 1; } int moved(void) { return 5; }' > new/b.c
    for side in old new; do gcc -fplugin=optree.so -fplugin-arg-optree-out=$side/x/ -fsyntax-only $side/*.c; done)");
  CHECK(workspace.must("optree diff old new | grep -v '^ '") ==
        "new/b.c:1:12: changed function own\n0 added, 0 removed, 1 changed\n");
}

TEST_CASE("a raw dump has a box for each node and an arrow for each field that names one") {
  const Workspace workspace;
  const std::string dump = "\"$SOURCE/tests/cases/gcc4_main.original\"";
  CHECK(boxes_in(workspace, dump) == "23\n");
  CHECK(boxes_in(workspace, "--hide-types --function main " + dump) == "7\n");
  CHECK(workspace.must("optree draw " + dump + " | grep -c -e '->'") ==
        workspace.must("grep -o ': @' " + dump + " | wc -l"));
  CHECK_THAT(workspace.run("optree draw --function mian " + dump).err, contains("the nearest: main"));
}

TEST_CASE("an export has a box for each row, and arrows from uses to values") {
  const Workspace workspace;
  workspace.write("a.c", "int f(int a) { return -a; }");
  workspace.compile("a.c");
  CHECK(workspace.must("optree draw --hide-types --json a.c.json | jq -j '.boxes as $b | .arrows[] | "
                       "\"\\($b[.from].id)>\\($b[.to].id) \"'") == "%0>@f %4>%1 %5>%4 %6>%2 %6>%5 %7>%6 ");
  CHECK(boxes_in(workspace, "--hide-types a.c.json") == "9\n");
  CHECK(boxes_in(workspace, "a.c.json") == "11\n");
  CHECK(workspace.must("optree draw a.c.json -o a.png && head -c4 a.png | tail -c3") == "PNG");
}

TEST_CASE("quotes, braces, bars, angles and backslashes stay text in a picture") {
  const Workspace workspace;
  workspace.write("a.c", R"(const char *f(void) { return "{a|<b>}  &lt; \"\\N\\l"; })");
  workspace.compile("a.c", "-fdump-tree-original-raw=a.raw");
  workspace.write("text.py",
                  "import sys, xml.etree.ElementTree as "
                  "x\nprint(''.join(x.parse(sys.argv[1]).getroot().itertext()).replace('\\xa0', ' '))");
  CHECK_THAT(workspace.must("optree draw a.c.json -o a.svg && python3 text.py a.svg"),
             contains(R"("{a|<b>}  &lt; \"\\N\\l\x00")"));
  CHECK_THAT(workspace.must("optree draw a.raw -o a.svg && python3 text.py a.svg"),
             contains(R"(strg: {a|<b>}  &lt; "\N\l)"));
}

TEST_CASE("a call graph can start at a function, and a picture that is too large is refused with a hint") {
  const Workspace workspace;
  workspace.write("a.c",
                  "void d(void); void c(void) { d(); } void b(void) { c(); c(); } void a(void) { b(); } void "
                  "z(void) { d(); }");
  workspace.compile("a.c");
  CHECK(boxes_in(workspace, "--calls a.c.json") == "5\n");
  CHECK(boxes_in(workspace, "--calls --function a --depth 2 a.c.json") == "3\n");
  const Outcome refused = workspace.run("optree draw --limit 10 a.c.json -o a.svg");
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, contains("--function NAME"));
  CHECK(!workspace.has("a.svg"));
  CHECK_THAT(workspace.run("optree draw a.c.json --json -o a.c").err, contains("will not replace"));
  CHECK_THAT(workspace.run("tool=$(command -v optree); PATH=/nowhere $tool draw a.c.json -o a.svg").err,
             contains("install Graphviz"));
}

TEST_CASE("print has colour on a terminal unless NO_COLOR is set") {
  const Workspace workspace;
  workspace.write("a.c", "int f(void) { return 1; }");
  workspace.compile("a.c");
  const std::string on_terminal =
      "TERM=xterm python3 -c 'import pty; pty.spawn([\"optree\", \"print\", \"a.c.json\"])' </dev/null";
  CHECK_THAT(workspace.must("NO_COLOR= " + on_terminal), contains("\x1b["));
  CHECK_THAT(workspace.must("NO_COLOR=1 " + on_terminal), contains("return_expr") && !contains("\x1b["));
  CHECK(workspace.must(R"(optree print --color always a.c.json | sed 's/\x1b\[[0-9;]*m//g')") ==
        workspace.must("optree print a.c.json"));
}

TEST_CASE("print puts each source line before its operations, also from a file with CRLF") {
  const Workspace workspace;
  workspace.write("a.c", "\xef\xbb\xbfint f(int a) {\r\n\ta = 2; /* \x1b */\r\n  return a;\r\n}\r\n");
  workspace.compile("a.c");
  CHECK(workspace.must("optree print --source a.c.json | grep -A1 '^ *//' | sed -E 's/^ *//; s/ "
                       "(:|linkage).*//; /^--/d'") == R"(// 1: int f(int a) {
function_decl int f(int a)
// 2: a = 2; /* \x1b */
%4 = integer_cst 2
// 3: return a;
%6 = load a
)");
  CHECK_THAT(workspace.run("rm a.c; optree print --source a.c.json").err,
             contains("cannot read the source a.c"));
}

TEST_CASE("print can use the notation of GCC's dump") {
  const Workspace workspace;
  workspace.write("a.c", "int f(int a) { return a + 1; }");
  workspace.compile("a.c");
  CHECK_THAT(workspace.must("optree print --gcc a.c.json"), contains("\n  return a + 1;\n"));
}

TEST_CASE("print takes the names that the queries take") {
  const std::string print = GENERATE("optree print s.cpp.json", "optree print --gcc s.cpp.json");
  const Workspace workspace;
  workspace.write("s.cpp",
                  "namespace n { template <class T> struct V { void put(T) {} }; }\n"
                  "static void g() { n::V<int>().put(1); } void h(int) { g(); } void h(long) {}");
  workspace.compile("s.cpp");
  const auto count = [&](const std::string& name) {
    return workspace.must(print + " --function '" + name + "' | grep -cE '^(function_decl|;; Function)'");
  };
  for (const std::string name : {"n::V::put", "s.cpp:g", "h(long int)", "@g"}) CHECK(count(name) == "1\n");
  CHECK(count("h") == "2\n");
  CHECK_THAT(workspace.run(print + " --function m::V::put").err,
             contains("no function \"m::V::put\" is defined"));
}

TEST_CASE("each recipe prints what its page shows") {
  const Workspace workspace;
  workspace.must(R"(cp -r "$SOURCE"/docs/examples/* . && awk '
    /^```sh/ { file = "recipe" ++n ".sh"; printf "" > ("recipe" n ".txt"); next }
    /^```text/ { file = "recipe" n ".txt"; next }
    /^```/ { file = "" }
    file { print > file }' "$SOURCE/docs/recipes.md")");
  // The page shows GCC 12. GCC 11 places `p->field += 1` at its operator, and 13 knows each C enumerator's
  // column.
  if (gcc_major() < 12) workspace.must("sed -i 's/22:8: read-write/22:16: read-write/' recipe*.txt");
  if (gcc_major() >= 13)
    workspace.must(
        "sed -i 's/3:6: enumerator: LOW/3:17: enumerator: LOW/; s/3:6: enumerator: HIGH/3:22: enumerator: "
        "HIGH/' recipe*.txt");
  int number = 1;
  for (; workspace.has("recipe" + std::to_string(number) + ".sh"); ++number) {
    const std::string name = "recipe" + std::to_string(number);
    CHECK(workspace.must("sh -e " + name + ".sh 2>&1") == workspace.read(name + ".txt"));
  }
  CHECK(number > 10);
  // Another version of Graphviz may place the boxes elsewhere, but the text in them is the same.
  const std::string words = "sed -n 's/^<text[^>]*>//p' ";
  CHECK(workspace.must(words + "loop.svg | sort") ==
        workspace.must(words + "\"$SOURCE/docs/loop.svg\" | sort"));
}
