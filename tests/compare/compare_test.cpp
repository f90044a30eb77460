#include "dump/constants.h"
#include "optree/raw_dump.h"
#include "support/catch.h"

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

TEST_CASE("strings that look like a dump, other scripts and CRLF change nothing") {
  const Workspace workspace;
  workspace.write("a unit.c", R"(const char *größe(int é) {
    return é ? "a  lngt: 2 \n@9 x\n\n;; Function g (null)\n;; enabled by -tree-original\n\n@1 y" : é > 1 ? " " : "a\0b"; })");
  export_and_dump(workspace, "'a unit.c'");
  check_both_forms(workspace, 0, "functions: 1 match");
  workspace.must(R"(sed -i 's/$/\r/; 1s/^/\xef\xbb\xbf/' raw text)");
  check_both_forms(workspace, 0, "functions: 1 match");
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
