// `optree export`: compile_commands.json in, exports out, and the build untouched.
#include "builds/build.h"

namespace optree::test {
namespace {

TEST_CASE("a command is split as a shell would split it, and nothing is expanded") {
  const ShellCommand command = split_command(R"(cc  -DA=\"x\ y\" "-DB=\"\n\"" '-DC=$HOME\' "" ~/*.c)");
  CHECK(command.words == Words{"cc", R"(-DA="x y")", R"(-DB="\n")", R"(-DC=$HOME\)", "", "~/*.c"});
  CHECK(command.shell_syntax.empty());
  CHECK(split_command(R"(-DCMAKE="\$$x" -DOTHER=\$\$x)").words == Words{"-DCMAKE=$x", "-DOTHER=$$x"});
  CHECK(split_command("cc 'a.c").shell_syntax == "an open '");
}

TEST_CASE("a redirection is shell syntax, but a header's brackets are not") {
  CHECK(split_command("gcc -c a.c 2>errors").shell_syntax == ">");
  CHECK(split_command("gcc -DHEADER=<a.h> '>' -c a.c").shell_syntax.empty());
}

TEST_CASE("any word survives quoting for a shell") {
  const Words words = {"", "a b", "it's", "\"\\", "$(x)\n;"};
  CHECK(split_command(join_command(words)).words == words);
}

TEST_CASE("a response file is split as GCC splits it") {
  CHECK(split_response_file("a\\ b 'c\\'d'\r\n\"e f\"g ''") == Words{"a b", "c'd", "e fg", ""});
}

TEST_CASE("export gives the same bytes as the plugin in the build, symbols included") {
  const Build project;
  project.list({project.entry("a.c", R"(gcc -O2 -g -DX=\"a b\" -c ../src/a.c -o a.o)"),
                project.entry("b.cpp", R"(["g++","--coverage","-DX=a b","-c","../src/b.cpp"])")});
  const Outcome outcome = project.run("optree export -p build -o out -j 2");
  CHECK(outcome.out == summary(2, 0));
  CHECK_THAT(outcome.err, contains("[2/2] "));
  // The third line is the provenance.
  project.must(
      "same() { sed 3d $1 > one && sed 3d $2 | cmp - one; }; "
      "cd build && gcc -fplugin=optree.so -O2 -g -c ../src/a.c && same a.optree.json ../out/a.c-* &&"
      "g++ -fplugin=optree.so --coverage -c ../src/b.cpp && same b.optree.json ../out/b.cpp-* &&"
      "grep _ZN1n1bEi b.optree.json");
}

TEST_CASE("export writes none of the files that the build's command writes") {
  const std::string flags = GENERATE(
      "-oa.o -MD -MP -MT a.o -MF a.d", "-MMD -MFa.d --output=a.o", "-Wp,-MD,a.d", "-Wp,-DX,-MMD,a.d,-DY",
      "-Xpreprocessor -MD -Xpreprocessor a.d", "-save-temps", "-save-temps=cwd -dumpdir ./ -dumpbase x",
      "-g -gsplit-dwarf --coverage -fprofile-note=a.gcno", "-fstack-usage -fcallgraph-info -aux-info a.aux",
      "-O1 -fdump-tree-original=a.dump -fopt-info-all=a.info -fsave-optimization-record -fdump-ada-spec",
      "-Wa,-adhln=a.list -flto -fcompare-debug -time=a.time", "@outer.rsp ../src/b.cpp", "-Wp,@wp.rsp",
      "--output a.o --write-dep --save-t --dumpdir ./",
      "--dump-tree-original=a.dump --warn-p,-MD,a.d --compile", "gone.o", "-no-integrated-cpp -pipe",
      "-fplugin=optree.so -fplugin-arg-optree-out=a.json -fplugin-arg-optree-scope=all");
  CAPTURE(flags);
  const Build project;
  project.write("build/outer.rsp", "-MD\r\n@inner.rsp\r\n");
  project.write("build/inner.rsp", "-MF 'a b.d' -o a.o");
  project.write("build/wp.rsp", "-DX -MD a.d");
  project.write("build/a.o", "the build's own");
  project.list(
      {project.entry("a.c", "DEPENDENCIES_OUTPUT=env.d /no/ccache distcc gcc " + flags + " -c ../src/a.c")});
  const std::string before = project.snapshot();
  CHECK(project.exported() == summary(1, 0));
  CHECK(project.snapshot() == before);
  CHECK(project.must("find out -type f ! -name '*.inputs' | wc -l") == "1\n");
  CHECK(project.exported() == summary(0, 1));
}

TEST_CASE("the options for the preprocessor that write nothing still apply") {
  const Build project;
  project.write("src/a.c", "int sum = X + Y + Z;\n");
  project.write("build/z.c", "#define Z 3\n");
  project.list({project.entry("a.c", "gcc -Wp,-DX=1,-MD,a.d,-DY=2 -include z.c -c ../src/a.c")});
  CHECK(project.exported() == summary(1, 0));
}

TEST_CASE("a second run redoes only the units whose command, source or headers changed") {
  const Build project;
  project.write("src/odd $#: \\ é.h", "");
  project.write("src/a.h", "#include \"odd $#: \\ é.h\"\nenum { size = 1 };\n");
  CHECK(project.exported() == summary(2, 0));
  const std::string names = project.must("ls out");
  project.must("touch src/*");
  CHECK(project.exported() == summary(0, 2));

  SECTION("a header") { project.write("src/odd $#: \\ é.h", "int added;\n"); }
  SECTION("a source, at the same size and time") {
    project.must("cp -p src/b.cpp old && sed -i s/x/y/g src/b.cpp && touch -r old src/b.cpp");
  }
  SECTION("a command") { project.must("sed -i 's/gcc/gcc -O1/' build/compile_commands.json"); }
  SECTION("a lost export") { project.must("rm out/a.c-*"); }
  CHECK(project.exported() == summary(1, 1));
  CHECK(project.exported() == summary(0, 2));
  CHECK(project.must("ls out") == names);
}

TEST_CASE("a unit is redone when its precompiled header is, and only the compiler's own messages are shown") {
  const Build project;
  project.write("build/forced.h", "#include <stddef.h>\n");
  project.write("src/b.cpp", "#include \"a.h\"\n#pragma message \"kept\"\n");
  project.must("gcc src/a.h");
  project.list({project.entry("a.c", "gcc -c ../src/a.c"),
                project.entry("b.cpp", "g++ -include forced.h -c ../src/b.cpp")});
  const std::string messages = project.run("optree export -p build -o out").err;
  CHECK_THAT(messages, contains("kept") && !contains(".h") && !contains("guards") && !contains("../src/a.c"));
  project.must("echo 'enum { size = 2 };' >src/new.h && gcc src/new.h -o src/a.h.gch");
  CHECK(project.exported() == summary(1, 1));
}

TEST_CASE("other options for the plugin redo every unit") {
  const Build project;
  project.exported();
  CHECK(project.exported("--stage original --scope used") == summary(2, 0));
  CHECK_THAT(project.must("cat out/a.c-*"), contains(R"("stage":"original","scope":"used")"));
  CHECK(project.exported("--stage original --scope used --syntax-only") == summary(2, 0));
}

TEST_CASE("a source that is edited while it compiles is redone") {
  const Build project;
  project.write("build/editing-gcc",
                "#!/bin/sh\ngcc \"$@\" && sleep 0.05 && echo 'int late;' >>../src/a.h\n");
  project.must("chmod +x build/editing-gcc");
  project.list({project.entry("a.c", "./editing-gcc -c ../src/a.c")});
  CHECK(project.exported() == summary(1, 0));
  CHECK(project.exported() == summary(1, 0));
}

TEST_CASE("a failing unit is listed, loses its old export and stops no other") {
  const Build project;
  project.exported();
  project.write("src/a.h", "#error \x1b[2Jbroken\n");
  project.write("src/b.cpp", "int changed;\n");
  const Outcome outcome = project.run("optree export -p build -o out -j 1");
  CHECK(outcome.status == 2);
  CHECK(outcome.out == project.path("src/a.c") + ": failed: gcc ended with status 1\n" + summary(1, 0, 1));
  CHECK_THAT(outcome.err, contains("[2Jbroken") && !contains("\x1b"));
  CHECK(project.must("ls out | cut -d- -f1") == "b.cpp\n");
  CHECK(project.exported("--json | jq -c '[.units[].status]'") == "[\"failed\",\"unchanged\"]\n");
}

TEST_CASE("a command that cannot be run fails with its cause") {
  const auto [command, cause] = GENERATE(table<std::string, std::string>({
      {"no-such-gcc -c ../src/a.c", "cannot find the program no-such-gcc"},
      {"gcc -c ../src/a.c; touch ran", "the command holds ;"},
      {"gcc $(touch ran) -c ../src/a.c", "the command holds $("},
      {"gcc @none -c ../src/a.c", "gcc ended with status 1"},
      {"gcc @loop -c ../src/a.c", "response files nest deeper"},
      {"gcc -c ../src/b.cpp", "does not name the entry's file"},
      {"true -c ../src/a.c", "true wrote no export"},
      {"g++ -fmodules-ts -c ../src/a.c", "would replace the build's compiled interface"},
      {"-c ../src/a.c", "the option -c before its compiler"},
      {"timeout gcc", "names no compiler"},
      {"sh -c 'gcc -c ../src/a.c && touch ran'", "the command holds &"},
  }));
  const Build project;
  project.write("build/loop", "@loop @loop");
  project.write("src/a.c", "export module a;\n");
  project.list({project.entry("a.c", command)});
  const std::string before = project.snapshot();
  CHECK_THAT(project.exported(), contains(cause) && contains(summary(0, 0, 1)));
  CHECK(project.snapshot() == before);
}

TEST_CASE("repeats and other languages are skipped, and a source with two sets of flags has two exports") {
  const Build project;
  project.write("src/c.txt", "int c;\n");
  project.list(
      {project.entry("a.c", "gcc -c ../src/a.c -o 1.o"), project.entry("a.c", "gcc -c ../src/a.c -o 2.o"),
       project.entry("a.c", "gcc -O1 -c ../src/a.c -o 1.o"), project.entry("a.c", "gcc -E ../src/a.c"),
       project.entry("c.txt", "gcc -x c -c ../src/c.txt"), project.entry("d.S", "gcc -c ../src/d.S"),
       project.entry("b.cpp", "g++ -x c++-header -c ../src/b.cpp"),
       project.entry("a.o", ": && gcc ../src/a.o && :")});
  CHECK(project.exported() == summary(3, 0, 0, 5));
  CHECK(project.must("optree verify out") == "3 exports are sound\n");
}

TEST_CASE("the export of a unit that left the build goes, and other files of the folder stay") {
  const Build project;
  project.write("out/mine.optree.json", "mine");
  project.write("other/compile_commands.json",
                R"([{"directory":".","file":"../src/b.cpp","command":"g++ -c ../src/b.cpp"}])");
  project.must("optree export -p other -o out");
  project.exported();
  project.list({project.entry("b.cpp", "g++ -c ../src/b.cpp -o b.o")});
  CHECK(project.exported() == summary(0, 1, 0, 0, 1));
  CHECK(project.must("ls out | cut -d- -f1") == "b.cpp\nb.cpp\nmine.optree.json\n");
}

TEST_CASE("a compile_commands.json with a BOM, CRLF, other indentation and sorted keys means the same") {
  const Build project;
  project.exported();
  project.must(R"(cd build && { printf '\357\273\277'; jq -S --tab . *.json | sed 's/$/\r/'; } >new &&
                  mv new compile_commands.json)");
  CHECK(project.exported() == summary(0, 2));
}

TEST_CASE("a damaged compile_commands.json gets one message with the place and the cause") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"[\n{\"file\":", "not valid JSON: parse error at line 2"},
      {"{}", "expected a list of commands, not object"},
      {"[]", "no entry compiles C or C++"},
      {std::string(100'000, '[') + std::string(100'000, ']'), "entry 1: expected an object, not array"},
      {R"([{"directory":"/","command":"cc"}])", R"(entry 1: "file" is missing)"},
      {R"([{"directory":"/","file":"a.c","arguments":["cc",1]}])", "entry 1: an argument must be a string"},
      {R"([{"directory":"/","file":"a\u0000.c"}])", R"(entry 1: "file" holds a NUL)"},
  }));
  const Workspace workspace;
  workspace.write("list.json", text);
  const Outcome outcome = workspace.run("optree export -p list.json -o out");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, contains("optree: list.json: " + message));
  CHECK(outcome.err.find('\n') + 1 == outcome.err.size());
}

}  // namespace
}  // namespace optree::test
