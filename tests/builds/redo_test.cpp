// What makes `optree export` redo a unit, and which files of the folder it removes.
#include "builds/build.h"

namespace optree::test {
namespace {

/// A command for a.c, the shell commands before the first export and after it, and the text of a.c.
struct Change {
  std::string command;
  std::string before;
  std::string after;
  std::string source = "#include \"a.h\"\n";
};

void check_redone(const Change& change) {
  CAPTURE(change.command, change.after, change.source);
  const Build build;
  build.write("src/a.c", change.source);
  build.list({build.entry("a.c", change.command + " -c ../src/a.c")});
  build.must("cd build && mkdir first second && " + change.before);
  REQUIRE(build.exported() == summary(1, 0));
  build.must("cd build && touch ../src/other.h first/other.h other.o");
  CHECK(build.exported() == summary(0, 1));
  build.must("cd build && " + change.after);
  CHECK(build.exported() == summary(1, 0));
  CHECK(build.exported() == summary(0, 1));
}

TEST_CASE("a unit is redone when a header appears that hides another") {
  const std::string dirs = "gcc -Inew -Ifirst -Isecond";
  check_redone({dirs, "touch second/x.h", "touch first/x.h", "#include <x.h>\n"});
  check_redone({dirs, "touch second/x.h", "mkdir new && touch new/x.h", "#include <x.h>\n"});
  check_redone({dirs, "touch second/x.h", "touch ../src/x.h", "#include \"x.h\"\n"});
  check_redone({dirs, ":", "mkdir first/sys && touch first/sys/types.h", "#include <sys/types.h>\n"});
  check_redone({dirs + " -include x.h", "touch second/x.h", "touch x.h"});
  check_redone({dirs, "echo '#include_next <stddef.h>' >first/stddef.h", "touch second/stddef.h",
                "#include <stddef.h>\n"});
}

TEST_CASE("a unit is redone when the answer of __has_include changes, however the name was made") {
  const auto testing = [](const std::string& operand) {
    return "#define TEXT(x) #x\n#define HEADER(x) TEXT(x.h)\n#if __has_include(" + operand +
           ")\nint has;\n#endif\n";
  };
  check_redone({"gcc -Ifirst", ":", "touch first/x.h", testing("<x.h>")});
  check_redone({"gcc", ":", "touch ../src/x.h", testing("HEADER(x)")});
  check_redone({"gcc", "touch ../src/x.h", "rm ../src/x.h", testing("\"x.h\"")});
}

TEST_CASE("a unit is redone when a precompiled header appears") {
  check_redone({"gcc", ":", "gcc ../src/a.h"});
  check_redone({"gcc", "mkdir ../src/a.h.gch", "gcc ../src/a.h -o ../src/a.h.gch/c"});
}

TEST_CASE("a unit is redone when a file changes that its options name") {
  check_redone({"gcc -Wp,@outer", "echo @inner >outer && echo -DA >inner", "echo -DB >inner"});
  check_redone({"gcc -specs=outer", "echo '%include <inner>' >outer && printf '*cpp:\\n+ -DA\\n' >inner",
                "sed -i s/DA/DB/ inner"});
  check_redone({"gcc -I @later", ":", "echo second >later"});
  const std::string plugin =
      "echo 'int plugin_is_GPL_compatible, n = N; int plugin_init() { return 0; }' | gcc -shared -fPIC -xc - "
      "-o other.so -DN=";
  check_redone({"gcc -fplugin=./other.so", plugin + '1', plugin + '2'});
}

TEST_CASE("a unit is redone when its profile changes") {
  const std::string source = "int main(void) { return 0; }\n";
  const auto instrument = [](const std::string& folder) {
    return "gcc -fprofile-generate" + folder + " -c ../src/a.c && gcc -fprofile-generate a.o";
  };
  check_redone({"gcc -fprofile-use", instrument(""), "./a.out", source});
  check_redone({"gcc -fprofile-use=first", instrument("=first") + " && ./a.out", "./a.out", source});
  check_redone({"gcc -fprofile-use=a.gcda", instrument("") + " && ./a.out", "./a.out", source});
}

TEST_CASE("a unit is redone when a module that it imports is compiled again") {
  const std::string module =
      "printf 'export module m;\\nexport constexpr int n() { return %s; }\\n' $N >m.cpp && g++ -fmodules-ts "
      "-c m.cpp";
  check_redone({"g++ -fmodules-ts", "N=1 && " + module, "N=2 && " + module, "import m;\nint x = n();\n"});
}

TEST_CASE("a unit is redone when a program of the compiler changes, or a script around it") {
  const std::string cc1 =
      R"sh(printf '#!/bin/sh\nexec %s "$@"\n' "$(gcc -print-prog-name=cc1)" >first/cc1 && chmod +x first/cc1)sh";
  check_redone({"gcc -Bfirst", ":", cc1});
  check_redone({"gcc -Bfirst", cc1, "echo >>first/cc1"});
  // The script's count of its runs is no input.
  check_redone(
      {"./wrapper",
       R"(printf '#!/bin/sh\necho $(($(cat runs) + 1)) >runs\nexec gcc $(cat flags) "$@"\n' >wrapper &&
                   chmod +x wrapper && echo 0 >runs && echo -O0 >flags)",
       "echo -O1 >flags"});
  check_redone({"PATH=first:/usr/bin:/bin gcc",
                R"sh(ln -s "$(command -v ccache)" first/gcc && ln -s "$(command -v gcc)" second/gcc &&
                   sed -i s/first:/first:second:/ compile_commands.json)sh",
                "rm first/gcc"});
}

TEST_CASE("a unit is redone if a folder of headers appears while it compiles") {
  const Build build;
  build.write("build/wrapper", "#!/bin/sh\ngcc \"$@\" && mkdir -p late\n");
  build.must("chmod +x build/wrapper");
  build.list({build.entry("a.c", "./wrapper -Ilate -c ../src/a.c")});
  CHECK(build.exported() == summary(1, 0));
  CHECK(build.exported() == summary(1, 0));
  CHECK(build.exported() == summary(0, 1));
}

TEST_CASE("a compiler that cannot be traced is run each time, with a note") {
  const Build build;
  build.write("build/wrapper", "#!/bin/sh\nunset LD_PRELOAD\nexec gcc \"$@\"\n");
  build.must("chmod +x build/wrapper");
  build.list({build.entry("a.c", "./wrapper -c ../src/a.c")});
  CHECK_THAT(build.run("optree export -p build -o out").err, contains("each run will redo this unit"));
  CHECK(build.exported() == summary(1, 0));
}

TEST_CASE("without its records a build still removes its own old exports, and only those") {
  const Build build;
  build.write("other/compile_commands.json",
              R"([{"directory":".","file":"../src/a.c","command":"gcc -c ../src/a.c"}])");
  build.exported();
  const std::string old = build.must("ls out | grep '^a.c-'");
  build.must(
      "cd out && cp a.c-* mine.optree.json && cp a.c-* \"copy-$(echo a.c-*)\" && cd .. && optree export -p "
      "other -o out &&"
      "gcc -fplugin=optree.so -fplugin-arg-optree-embed -fplugin-arg-optree-out=out/ -c src/a.c && optree "
      "extract a.o -o out");
  const std::string others = build.must("ls out | grep -vxF " + old);
  build.must("rm -r out/.optree && mv src/a.c src/z.c");
  build.list(
      {build.entry("z.c", "gcc -c ../src/z.c -o z.o"), build.entry("b.cpp", "g++ -c ../src/b.cpp -o b.o")});
  CHECK(build.exported() == summary(2, 0, 0, 0, 1));
  CHECK(build.must("ls out | grep -v '^z.c-'") == others);
}

TEST_CASE("a copy of the database shares the exports of its units, and the last to have a unit removes it") {
  const Build build;
  build.exported();
  const std::string names = build.must("ls out");
  build.must("cp build/compile_commands.json copy.json && optree export -p copy.json -o out");
  CHECK(build.must("ls out") == names);
  CHECK(build.exported() == summary(0, 2));
  build.list({build.entry("a.c", "gcc -c ../src/a.c -o a.o")});
  CHECK(build.exported() == summary(0, 1));
  CHECK(build.must("cp build/compile_commands.json copy.json && optree export -p copy.json -o out") ==
        summary(0, 1, 0, 0, 1));
}

// The names are those that the release with format 1 gave to this build and to a.o.
TEST_CASE("exports under the names of format 1 are replaced, with or without their records") {
  const Build build;
  const std::string records = "out/.optree/0ee32fe212147c82/";
  for (const char* name :
       {"a.c-96c18cd533a9f58b", "b.cpp-a4debeb8f08974c5", "a.c-83e774be7cd179a5", "gone.c-0123456789abcdef"})
    build.write("out/" + std::string(name) + ".optree.json", "old");
  const bool has_records = GENERATE(false, true);
  if (has_records) build.write(records + "gone.c-0123456789abcdef.optree.json.inputs", "");
  CHECK(build.exported() == summary(2, 0, 0, 0, has_records ? 1 : 0));
  build.must("gcc -fplugin=optree.so -fplugin-arg-optree-embed -c src/a.c && optree extract a.o -o out");
  CHECK(build.must("ls out | cut -d- -f1") ==
        std::string("a.c\na.c\nb.cpp\n") + (has_records ? "" : "gone.c\n"));
  CHECK(!build.has(records));
}

}  // namespace
}  // namespace optree::test
