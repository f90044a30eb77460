// The basic commands, the generated files, and the examples in the docs.
#include <fmt/core.h>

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

TEST_CASE_METHOD(Exported, "a folder's exports are found however they were saved") {
  must(
      R"(mkdir all && cp a.json all && jq -S . a.json > all/sorted.json && { printf '\357\273\277'; sed 's/$/\r/' a.json; } > all/windows.json)");
  must(R"(cp "$SOURCE/schema/optree.schema.json" all && echo '{"name": "optree"}' > all/package.json)");
  CHECK(must("optree verify all") == "3 exports are sound\n");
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
  must(
      "optree convert a.json -o whole.zst && head -c 900 whole.zst > cut.zst && gcc -fsyntax-only hello.c "
      "-fdump-tree-original=dump");
  for (const std::string command :
       {"print $F", "stats $F", "convert $F -o made.json", "compare $F dump", "emit-c $F -o made.c",
        "transform $F --passes propagate -o made.json", "calls $F", "uses main $F", "layout point $F",
        "decls $F", "diff a.json $F", "draw $F -o made.dot"}) {
    for (const std::string file : {"unsound.json", "cut.json", "cut.zst"}) {
      const Outcome outcome = run(fmt::format("F={}; optree {}", file, command));
      CAPTURE(command, outcome.err);
      CHECK(outcome.status == (file == "unsound.json" ? 1 : 2));
      CHECK((outcome.out.empty() && std::count(outcome.err.begin(), outcome.err.end(), '\n') == 1));
      CHECK_THAT(outcome.err, contains(file + ':'));
    }
  }
  CHECK(must("find . -name 'made.*'").empty());
}

TEST_CASE_METHOD(Exported,
                 "each command's output is whole or absent, spares the source and goes into a pipe") {
  const auto [command, output] =
      GENERATE(table<std::string, std::string>({{"convert", "made.json"},
                                                {"transform --passes propagate", "made.json"},
                                                {"emit-c", "made.c"},
                                                {"draw", "made.dot"},
                                                {"draw", "made.svg"}}));
  const std::string write_to = "optree " + command + " a.json -o ";
  const std::string source = read("hello.c");
  CHECK(run(write_to + "hello.c").status == 2);
  CHECK(run("ln -s hello.c " + output + " && " + write_to + output).status == 2);
  CHECK(read("hello.c") == source);

  CHECK_THAT(run("ln -sf /dev/full " + output + " && " + write_to + output).err, contains("No space left"));
  must(fmt::format("rm {0}; mkfifo {0}; cat {0} > piped & {1}{0}; wait; test -p {0}; rm {0}", output,
                   write_to));
  must(write_to + output + " && cmp piped " + output);

  const std::string before = must("ls -A");
  CHECK(run("ulimit -c 0; ulimit -f 1; " + write_to + output).status != 0);
  CHECK(must("ls -A") == before);
  CHECK(read(output) == read("piped"));
}

TEST_CASE_METHOD(Exported, "a command replaces its own output, and no other file") {
  must("echo 'all:' > Makefile && echo 'int other;' > other.c && mkdir sub && jq -S . a.json > sub/sorted");
  const std::string before = must("cksum a.json hello.c hello.o other.c Makefile");
  for (const std::string command :
       {"emit-c - -o a.json < a.json", "emit-c a.json -o other.c", "emit-c a.json -o hello.o",
        "draw a.json -o Makefile", "draw --calls . --json -o hello.c", "draw --calls . --json -o a.json",
        "convert a.json -o other.c"}) {
    CHECK_THAT(run("optree " + command).err, contains("will not replace"));
  }
  CHECK(must("cksum a.json hello.c hello.o other.c Makefile") == before);
  for (const std::string command :
       {"emit-c a.json -o made.c", "draw a.json -o made", "convert a.json -o sub/sorted"})
    must(fmt::format("optree {0} && optree {0}", command));
}

TEST_CASE_METHOD(Exported, "output to /dev/stdout joins what is there, and a dead link is followed") {
  must("echo old > log && { optree convert a.json -o /dev/stdout; echo tail; } >> log");
  CHECK(read("log") == "old\n" + read("a.json") + "tail\n");
  must(
      "mkdir sub && ln -s ../real.json sub/link.json && optree convert a.json -o sub/link.json && test -L "
      "sub/link.json");
  CHECK(read("real.json") == read("a.json"));
  CHECK_THAT(run("ln -s loop.json loop.json && optree convert a.json -o loop.json").err,
             contains("symbolic links"));
}

TEST_CASE_METHOD(Exported, "foreign files in a folder are passed over, and a dead link to an export is not") {
  must(
      "mkdir all && cd all && cp ../a.json . && ln -s loop loop && truncate -s 3G big.json && echo '{}' | "
      "zstd > data.json.zst");
  CHECK(must("optree verify all") == "1 export is sound\n");
  CHECK_THAT(run("ln -s gone all/b.optree.json && optree verify all").err,
             contains("cannot read all/b.optree.json"));
}

TEST_CASE_METHOD(Exported, "a likely mistake is named") {
  CHECK_THAT(run("optree pritn a.json").err, contains("there is no command \"pritn\""));
  CHECK_THAT(run("optree calls hello.o").err, contains("optree extract"));
  CHECK_THAT(run("optree draw --depth 1 a.json").err, contains("--depth needs --calls"));
  CHECK_THAT(must("optree flags --out exports"), contains("/exports/"));
}

TEST_CASE("control characters in names reach neither JSON nor the compiler's messages raw") {
  const Workspace workspace;
  workspace.write("a.c", "#line 1 \"a\\302\\233\\302\\240.c\"\nint a;\n");
  const std::string gcc = "gcc -fsyntax-only a.c -fplugin=optree.so -fplugin-arg-optree-out=";
  CHECK_THAT(workspace.must(gcc + '-'), contains("a\\u009b\u00a0.c"));
  CHECK_THAT(workspace.run(gcc + "no\x1b/a.json").err, contains("no\\x1b/a.json"));
}

TEST_CASE_METHOD(Exported, "a full standard output is reported") {
  CHECK(run("optree print a.json > /dev/full").status == 2);
}

TEST_CASE("the command explains itself") {
  const Workspace workspace;
  CHECK_THAT(workspace.must("optree --version"), contains("format version 2"));
  CHECK_THAT(workspace.must("optree --help"), contains("verify"));
  CHECK_THAT(workspace.must("optree print --help"), contains("--function"));
  CHECK(workspace.run("optree").status == 2);
  CHECK(workspace.run("optree verify --loose x").status == 2);
}

TEST_CASE("the command links nothing of the compiler") {
  const Workspace workspace;
  CHECK_THAT(workspace.must("ldd \"$(command -v optree)\" | cut -d '(' -f 1"),
             !contains("cc1") && !contains("plugin"));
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
