// The basic commands, the generated files, and the examples in the docs.
#include "support/catch.h"

using namespace optree::test;

namespace {

struct Exported : Workspace {
  Exported() {
    must(
        "cp \"$SOURCE/docs/examples/hello.c\" . && gcc -fplugin=optree.so -c hello.c && mv hello.optree.json "
        "a.json");
  }
};

const std::string validate = "/usr/bin/python3 \"$SOURCE/scripts/validate_schema.py\" ";

}  // namespace

TEST_CASE_METHOD(Exported, "print shows the tree") {
  const std::string text = must("optree print a.json --function main");
  CHECK(text == golden("hello_main.txt", text));
  CHECK_THAT(must("optree print - < a.json"),
             contains("type struct point") && !contains("declare int printf"));
  CHECK_THAT(must("optree print a.json --all"), contains("declare int printf"));
  const Outcome missing = run("optree print a.json --function absent");
  CHECK(missing.status == 2);
  CHECK_THAT(missing.err, contains("absent"));
}

TEST_CASE_METHOD(Exported, "stats counts over files and folders") {
  must(
      "mkdir -p all/deep && cp a.json all/one.optree.json && optree convert a.json -o all/deep/two.json.zst "
      "&& echo '[]' > all/other.json");
  CHECK(must("optree stats all a.json --json | jq -c '[.units, .functions, .kinds.for_stmt]'") ==
        "[3,6,3]\n");
  CHECK_THAT(must("optree stats a.json"), contains("1 for_stmt"));
  CHECK(run("mkdir none && optree stats none").status == 2);
}

TEST_CASE_METHOD(Exported, "a tree that breaks the rules gives status 1, and a broken file status 2") {
  must("sed '0,/mult_expr/s//negate_expr/' a.json > unsound.json && head -c 900 a.json > cut.json");
  const std::string line = must("grep -n negate_expr unsound.json | cut -d: -f1 | tr -d '\\n'");
  const Outcome verified = run("optree verify a.json unsound.json");
  CHECK(verified.status == 1);
  CHECK_THAT(verified.out,
             contains("unsound.json:" + line + ": negate_expr: has 2 operands but takes 1 (from hello.c:9:"));
  CHECK(run("optree verify --json a.json unsound.json cut.json | jq -c 'map(.sound)'").out ==
        "[true,false,false]\n");
  for (const std::string command : {"print ", "stats ", "convert -o copy.json "}) {
    const Outcome unsound = run("optree " + command + "unsound.json");
    const Outcome cut = run("optree " + command + "cut.json");
    CHECK((unsound.status == 1 && unsound.out.empty()));
    CHECK((cut.status == 2 && cut.out.empty() && std::count(cut.err.begin(), cut.err.end(), '\n') == 1));
  }
  CHECK(!has("copy.json"));
}

TEST_CASE_METHOD(Exported, "convert does not replace a source, and reports a full disk") {
  const std::string source = read("hello.c");
  CHECK(run("optree convert a.json -o hello.c").status == 2);
  CHECK(read("hello.c") == source);
  CHECK_THAT(run("optree convert a.json -o /dev/full").err, contains("No space left"));
  CHECK(run("optree print a.json > /dev/full").status == 2);
}

TEST_CASE("the command explains itself") {
  const Workspace workspace;
  CHECK_THAT(workspace.must("optree --version"), contains("format version 1"));
  CHECK_THAT(workspace.must("optree --help"), contains("verify"));
  CHECK_THAT(workspace.must("optree print --help"), contains("--function"));
  CHECK(workspace.run("optree").status == 2);
  CHECK(workspace.run("optree verify --loose x").status == 2);
}

TEST_CASE("the command links nothing of the compiler") {
  const Workspace workspace;
  CHECK_THAT(workspace.must("ldd \"$(command -v optree)\""),
             !contains("cc1") && !contains("gmp") && !contains("plugin"));
  CHECK(
      workspace
          .run("grep -rlE 'gcc-plugin|\"tree\\.h\"' \"$SOURCE/converter\" --include='*.h' --include='*.cpp'")
          .status == 1);
}

TEST_CASE("the schema and the reference page are what the tables generate") {
  const Workspace workspace;
  CHECK(workspace.run("optree schema | cmp - \"$SOURCE/schema/optree.schema.json\"").status == 0);
  CHECK(workspace.run("optree reference | cmp - \"$SOURCE/docs/kinds.md\"").status == 0);
}

TEST_CASE_METHOD(Exported, "an independent validator accepts exports and rejects a wrong operand count") {
  must("gcc -fplugin=optree.so -fopenmp -S \"$SOURCE\"/tests/cases/*.c \"$SOURCE\"/tests/cases/*.cpp && " +
       validate + "*.optree.json");
  for (const std::string damage :
       {".operands += [0]", "del(.operands)", "del(.type)", ".op = \"times\"", ".attrs = {slot: 1}"}) {
    must("jq '(.definitions[][] | select(.op == \"mult_expr\")) |= (" + damage + ")' a.json > bad.json");
    CHECK_THAT(run(validate + "bad.json").out, contains("bad.json: definitions/0/"));
  }
}

TEST_CASE("stored exports of format version 1 open whole") {
  const Workspace workspace;
  for (const std::string name : {"c", "cxx"}) {
    const std::string stored = "\"$SOURCE/tests/inputs/version1_" + name + ".optree.json\"";
    CHECK(workspace
              .run("optree verify --strict " + stored + " && optree convert " + stored + " -o - | cmp - " +
                   stored)
              .status == 0);
  }
}
