// The plugin as part of a build: its options, its output file, and that it does no harm.
#include <unistd.h>

#include "optree/io.h"
#include "support/catch.h"

using namespace optree;
using namespace optree::test;
using namespace std::literals;

namespace {

const std::string gcc = "gcc -fplugin=optree.so ";
const std::string out = "-fplugin-arg-optree-out=";

struct Project : Workspace {
  Project() {
    write("a.c", "#include <stdio.h>\nstatic int unused = 3;\nint main(void) { return puts(\"a\") < 0; }\n");
  }

  /// The names of the files here, apart from the source.
  std::string files() const { return must("ls -A | grep -vxE 'a.c|.out|.err' | tr '\\n' ' '"); }
};

std::string definitions_in(const std::string& json) {
  const std::size_t start = json.find("\"definitions\"");
  return json.substr(start, json.find("\"globals\"") - start);
}

}  // namespace

TEST_CASE_METHOD(Project, "gcc -fplugin=optree.so writes the export beside the object") {
  must("mkdir obj && gcc -fplugin=optree.so -c a.c -o obj/b.o");
  CHECK(load(path("obj/b.optree.json")).global("@main"));
  must(gcc + "a.c -o program");
  CHECK(has("program-a.optree.json"));
}

TEST_CASE_METHOD(Project, "out takes a file, a compressed file, standard output or a folder") {
  must(gcc + "-c a.c");
  must(gcc + out + "x.json.zst -c a.c");
  CHECK(must("zstd -dc x.json.zst") == read("a.optree.json"));
  CHECK(must(gcc + out + "- -c a.c") == read("a.optree.json"));
  write("other/a.c", "int other;");
  must(gcc + out + "all/deep/ -c a.c && " + gcc + out + "all/deep/ -c a.c && cd other && " + gcc + out +
       "../all/deep -c a.c");
  CHECK(must("ls all/deep | wc -l") == "2\n");
}

TEST_CASE_METHOD(Project, "a bad option or path is an error that names it") {
  const auto [option, named] =
      GENERATE(table<std::string, std::string>({{"colour=red", "'colour'"},
                                                {"scope=most", "'most'"},
                                                {"stage", "'stage'"},
                                                {"out=missing/x.json", "missing/x.json"},
                                                {"out=/dev/full", "No space left"}}));
  const Outcome outcome = run(gcc + "-fplugin-arg-optree-" + option + " -c a.c");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, contains("error: optree: ") && contains(named));
  CHECK(files().empty());
}

TEST_CASE_METHOD(Project, "a rejected compile leaves no export and no stale one") {
  const std::string name = GENERATE("x.json", "x.json.zst");
  const std::string fault =
      GENERATE("-Wall -Werror", "-include missing.h", "-Dputs=1 -Wfatal-errors", "-Dputs=1",
               "-Wframe-larger-than=0 -Werror -Dmain='f(){char b[99];return puts(b);} int g'");
  must(gcc + out + name + " -c a.c && rm a.o");
  const Outcome plain = run("gcc -c a.c " + fault);
  const Outcome outcome = run(gcc + out + name + " -c a.c " + fault);
  CHECK((outcome.status == 1 && outcome.err == plain.err));
  CHECK(files().empty());
}

TEST_CASE_METHOD(Project, "a write that fails part way leaves nothing") {
  const Outcome outcome =
      run("trap '' XFSZ; ulimit -f 8; " + gcc + "-fplugin-arg-optree-scope=all -fsyntax-only a.c");
  CHECK_THAT(outcome.err, contains("cannot write a.optree.json"));
  CHECK(files().empty());
}

TEST_CASE_METHOD(Project, "a compiler that is killed while it writes leaves nothing") {
  const Outcome outcome =
      run("ulimit -c 0; ulimit -f 8; " + gcc + "-fplugin-arg-optree-scope=all -fsyntax-only a.c");
  CHECK_THAT(outcome.err, contains("File size limit exceeded signal"));
  CHECK(files().empty());
}

TEST_CASE_METHOD(Project, "a read-only folder is an error that names the file") {
  const std::string as_user = ::geteuid() == 0 ? "setpriv --bounding-set=-dac_override --inh-caps=-all " : "";
  const Outcome outcome = run("mkdir -m 555 shut && " + as_user + gcc + out + "shut/x.json -c a.c");
  CHECK_THAT(outcome.err, contains("cannot write shut/x.json: Permission denied"));
  CHECK(must("ls -A shut").empty());
}

TEST_CASE_METHOD(Project, "valgrind finds no error in the plugin") {
  const std::string source = GENERATE("escaping_size.c", "implicit_dtor.cpp");
  must(
      gcc + out +
      "x.json.zst -w -fsyntax-only -wrapper valgrind,--num-callers=99,--log-file=log \"$SOURCE/tests/cases/" +
      source + '"');
  CHECK(has("x.json.zst"));
  // The dynamic loader has false alarms of its own, so only a stack with our code counts.
  CHECK_THAT(read("log"), contains("ERROR SUMMARY") && !contains("optree::"));
}

TEST_CASE_METHOD(Project, "out never replaces a source file") {
  write("table.json", "1, 2");
  write("b.c", "int table[] = {\n#include \"table.json\"\n};");
  const std::string target = GENERATE("b.c", "a.c", "table.json");
  const std::string before = read(target);
  CHECK_THAT(run(gcc + out + target + " -c b.c").err, contains("will not replace " + target));
  CHECK(read(target) == before);
}

TEST_CASE_METHOD(Project, "out writes into a pipe and through a link") {
  must("mkfifo pipe; cat pipe > piped & " + gcc + out + "pipe -c a.c; wait; test -p pipe");
  must("cp piped real.json; ln -s real.json link.json; " + gcc + out + "link.json -c a.c; test -L link.json");
  CHECK(load(path("piped")).global("@main"));
  CHECK(read("real.json") == read("piped"));
}

TEST_CASE_METHOD(Project, "compilers that write one path at once leave one whole export") {
  must("for n in 1 2 3 4; do " + gcc + out +
       "x.json -fplugin-arg-optree-scope=all -fsyntax-only a.c & done; wait");
  CHECK(files() == "x.json ");
  must("optree verify x.json");
}

TEST_CASE_METHOD(Project, "the same compile gives the same bytes, and other modes the same definitions") {
  const std::string source =
      GENERATE("/usr/share/duktape/duktape.c", "\"$SOURCE/tests/cases/base_offsets.cpp\"");
  const std::string command = gcc + out + "- " + source;
  const std::string first = must(command + " -fsyntax-only");
  write("first.json", first);
  CHECK((must(command + " -fsyntax-only") == first));
  CHECK((must("optree convert first.json -o -") == first));
  CHECK((definitions_in(must(command + " -S")) == definitions_in(first)));
  CHECK((definitions_in(must(command + " -S -g")) == definitions_in(first)));
}

TEST_CASE_METHOD(Project, "the plugin changes no output of the compiler") {
  const std::string source = GENERATE("omp_clauses.c", "implicit_dtor.cpp");
  const std::string mode = GENERATE("-S", "-S -O2 -g", "-S -fopenmp", "-S -O1 -fsanitize=address,undefined",
                                    "-S -save-temps", "-S -O2 -fcompare-debug", "-E", "-M");
  const std::string command = " -Wall -Wextra -gno-record-gcc-switches -frandom-seed=1 -o result " + source +
                              ' ' + mode + " && cat result";
  must("cp \"$SOURCE/tests/cases/" + source + "\" .");
  const Outcome plain = run("gcc" + command);
  const Outcome outcome = run(gcc + command);
  CHECK((outcome.status == 0 && outcome.out == plain.out && outcome.err == plain.err));
  CHECK(has("result.optree.json") == mode.starts_with("-S"));
}

TEST_CASE_METHOD(Project, "one optree.so loads in cc1, cc1plus and lto1, and for assembler input") {
  write("b.cpp", "struct S { ~S() {} } s;");
  write("c.S", "#define NOTHING\n.section .note.GNU-stack,\"\",@progbits\n");
  must(
      "g++ -fplugin=optree.so -O2 -flto -c -x c a.c -x none b.cpp c.S && g++ -fplugin=optree.so -O2 -flto "
      "a.o b.o c.o -o program");
  CHECK(must("./program") == "a\n");
  CHECK(files() == "a.o a.optree.json b.cpp b.o b.optree.json c.S c.o program ");
}

TEST_CASE_METHOD(Project, "standard input is exported, also beside a second plugin") {
  must("cp \"$LD_LIBRARY_PATH/optree.so\" second.so");
  must(gcc + out + "x.json -fplugin=./second.so -fplugin-arg-second-out=y.json -x c -c - -o a.o < a.c");
  CHECK(load(path("x.json")).unit().text(Key::source) == "<stdin>");
  CHECK(read("x.json") == read("y.json"));
}

TEST_CASE_METHOD(Project, "collecting garbage at every chance does not change the export") {
  const std::string source = GENERATE("escaping_size.c", "nested_function.c", "base_offsets.cpp");
  const std::string command = gcc + out + "- -S \"$SOURCE/tests/cases/" + source + '"';
  CHECK(must(command + " --param ggc-min-expand=0 --param ggc-min-heapsize=0") == must(command));
}

TEST_CASE_METHOD(Project, "what comes from a precompiled header is exported too") {
  const std::string source = GENERATE("b.c", "b.cpp");
  write("h.h",
        "struct spare { int x; }; typedef long ticks; enum { LOOSE = 4 }; int unused(int); int counter = 7;\n"
        "static inline int sum(int n) { int s = 0; while (n) s += n--; return s; }");
  write(source, "#include \"h.h\"\nint f(void) { return sum(3); }");
  must(gcc + "-x " + (source == "b.c" ? "c" : "c++") + "-header h.h && echo '#error not precompiled' > h.h");
  const Module module = compile(source);
  CHECK((module.global("@unused") && type_named(module, "spare") && type_named(module, "ticks")));
  CHECK(definition_of(module, "counter").yielded().attributes().text(Key::value) == "7");
  CHECK(definition_of(module, "sum").attributes().text(Key::stage) == "original");
  CHECK(!definition_of(module, "f").attributes().has(Key::stage));
  CHECK_THAT(read(source + ".json"), contains("LOOSE"));
}

TEST_CASE_METHOD(Project, "sources as people save them lose nothing") {
  const std::string name = "sp ace \"\xff.c";
  write(name,
        "\xef\xbb\xbf"
        "const char *gr\xc3\xb6\xc3\x9f"
        "e = \"\xe9\";\r\n" +
            std::string(5000, ' ') + "int far;\r\n#line 70000 \"gen.y\"\r\nint made;\r\n");
  must(gcc + out + "x.json -c '" + name + "' && jq -e . x.json");
  const Module module = load(path("x.json"));
  CHECK(module.unit().text(Key::source) == name);
  CHECK(find_all(definition_of(module,
                               "gr\xc3\xb6\xc3\x9f"
                               "e"),
                 Kind::string_cst)
            .at(0)
            .attributes()
            .text(Key::value) == "\xe9\0"sv);
  CHECK(module.global("@far").location().caret.line == 2);
  CHECK(module.describe(module.global("@made").location()).starts_with("gen.y:70000:"));
}

TEST_CASE_METHOD(Project, "with -ffile-prefix-map two checkouts give the same bytes") {
  const auto in_checkout = [&](const std::string& folder) {
    write(folder + "/h.h", "#define ONE 1\nint h(void);");
    write(folder + "/m.c", "#include <h.h>\nconst char *f = __FILE__; int m(void) { return h() + ONE; }");
    return must("cd " + folder + " && " + gcc + out +
                "- -ffile-prefix-map=\"$PWD\"=. -I\"$PWD\" -c \"$PWD/m.c\"");
  };
  CHECK(in_checkout("one") == in_checkout("another"));
}

TEST_CASE_METHOD(Project, "a sum of 100,000 terms and a chain of 10,000 arms export, verify and print") {
  std::string sum = "volatile int g; int sum(int x) { return x";
  for (int term = 1; term < 100000; ++term) sum += "+g\n";
  std::string chain = "int chain(int x) {";
  for (int arm = 0; arm < 10000; ++arm)
    chain += "if (x == " + std::to_string(arm) + ") return " + std::to_string(arm * 3) + "; else\n";
  write("deep.c", sum + "; }\n" + chain + "return -1; }\n");
  must(gcc + out +
       "x.json -fsyntax-only deep.c && optree verify --strict x.json && optree print x.json > x.txt");
  const Module module = load(path("x.json"));
  CHECK(find_all(definition_of(module, "chain"), Kind::cond_expr).size() == 10000);
  CHECK(find_all(definition_of(module, "sum"), Kind::plus_expr).size() > 99990);
  CHECK(read("x.txt").size() < 2 * read("x.json").size());
}
