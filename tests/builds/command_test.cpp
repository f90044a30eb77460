// How `optree export` reads an entry's command: launchers, GCC's long options, and entries that compile
// nothing.
#include "builds/build.h"

namespace optree::test {
namespace {

/// The source compiles only with the macro N, from the command or from a header.
class Needy : public Build {
 public:
  Needy() {
    write("src/a.c", "#if !defined N && __has_include(<n.h>)\n#include <n.h>\n#endif\nint n = N;\n");
    write("build/inc/n.h", "#define N 1\n");
    write("build/@scope/inc/n.h", "#define N 1\n");
    write("build/launcher", "#!/bin/sh\n[ $1 = -E ] && shift && CPATH=inc exec \"$@\"\n");
    write("build/tools/mycc", "#!/bin/sh\nPATH='" + must("printf %s \"$PATH\"") + "' exec gcc -DN \"$@\"\n");
    must("chmod +x build/launcher build/tools/mycc");
  }

  void check_exported(const std::string& command) const {
    CAPTURE(command);
    list({entry("a.c", command)});
    const std::string before = snapshot();
    CHECK(exported().starts_with("1 exported, 0 unchanged, 0 failed"));
    CHECK(snapshot() == before);
  }
};

TEST_CASE("a launcher's changes to the environment apply, and its other options do not reach GCC") {
  const Needy build;
  int count = 0;
  for (const std::string start :
       {"cmake -E env CPATH=inc gcc", "/usr/bin/cmake -E env A=1 --unset=A CPATH=inc -- nice gcc",
        "cmake -E env CPATH=none --modify CPATH=path_list_append:inc gcc", "cmake -E time gcc -DN",
        "cmake -E __run_co_compile --tidy=x --source=../src/a.c -- gcc -DN",
        "ctest --launch --output a.o -- gcc -DN", "nice gcc -DN", "nice -n 5 nice -5 tools/mycc",
        "env -u A --unset B -- CPATH=inc gcc", "env -S 'CPATH=inc gcc'", "time -p -o times gcc -DN",
        "timeout -k1 --signal KILL 0.001 tools/mycc", "ionice -c 3 taskset -c 0 gcc -DN",
        "flock lock stdbuf -oL nohup gcc -DN", "PATH=tools mycc", "env -i PATH=none:tools ccache mycc",
        "./launcher -E gcc", "sh tools/mycc"})
    build.check_exported(start + " -DCOUNT=" + std::to_string(++count) + " -c ../src/a.c");
  build.check_exported("sh -c 'CPATH=inc gcc -c ../src/a.c'");
  build.check_exported("env -C inc gcc -I. -c ../../src/a.c");
  build.check_exported("cmake -E chdir inc gcc -I./ -c ../../src/a.c");
}

TEST_CASE("a variable that a launcher unsets does not reach GCC") {
  const Needy build;
  for (const std::string start :
       {"env -u CPATH", "env -i PATH=/usr/bin:/bin", "cmake -E env --unset=CPATH"}) {
    build.list(
        {build.entry("a.c", start + ' ' + build.must("printf %s \"$(command -v gcc)\"") + " -c ../src/a.c")});
    CHECK_THAT(build.run("CPATH=inc optree export -p build -o out").err, contains("'N' undeclared"));
  }
}

TEST_CASE("the value of a long or abbreviated option is no input, and an @ without a file is plain text") {
  const Needy build;
  for (const std::string options :
       {"--imacros inc/n.h", "--imac inc/n.h", "--include=inc/n.h", "--define-macro N",
        "--include-directory inc --std c11 --param max-unroll-times=2", "-iprefix inc/ -iwithprefix .",
        "--for-linker -E --for-assembler -o -DN", "-I gcc -I @scope/inc", "-Wp,-I,@scope/inc"})
    build.check_exported("gcc " + options + " -c ../src/a.c");
  build.must("mv src/a.c src/a.txt");
  build.list({build.entry("a.txt", "gcc -DN --language c -c ../src/a.txt other.txt")});
  CHECK(build.exported() == summary(1, 0, 0, 0, 1));
}

TEST_CASE("each skipped entry of a C or C++ source is named with its cause") {
  const auto [command, cause] = GENERATE(table<std::string, std::string>({
      {"", "its command runs no compiler"},
      {"cmake -E copy ../src/a.c copy.c", "its command runs no compiler"},
      {"cd .. && generate src/a.c >table.h", "its command runs no compiler"},
      {"gcc --preprocess ../src/a.c", "its command only preprocesses"},
      {"gcc -x c-header ../src/a.c", "its command does not compile it as a source of C or C++"},
      {"/usr/lib/cc1 ../src/a.c", "its command runs cc1, not the driver"},
      {"ccache gcc -c ../src/a.c -o again.o", "an earlier entry compiles it in the same way"},
  }));
  const Build build;
  build.list({build.entry("a.c", "gcc -c ../src/a.c"), build.entry("a.c", command), build.entry("a.o", "")});
  const Outcome outcome = build.run("optree export -p build -o out");
  CHECK(outcome.status == 0);
  CHECK(outcome.out == summary(1, 0, 0, 2));
  CHECK_THAT(outcome.err, contains(build.path("src/a.c") + ": skipped: " + cause + '\n') && !contains("a.o"));
  CHECK(build.exported("--json | jq -r '.skipped_sources[].cause'") == cause + '\n');
}

TEST_CASE("a source with an ending of its own fails like any other if its command cannot be run") {
  const Build build;
  build.list({build.entry("a.txt", "gcc -x c -c ../src/a.txt && :"),
              build.entry("m.cppm", "g++ -c ../src/m.cppm; :")});
  CHECK_THAT(build.exported(), contains(summary(0, 0, 2)));
}

TEST_CASE("all that ninja lists of a build, with its phony edges, gives the build's units") {
  const Build build;
  build.write("build/build.ninja", R"(rule cc
  command = gcc -MD -MF $out.d -c $in -o $out
rule link
  command = gcc $in -o $out
build sources: phony ../src/a.c
build a.o: cc ../src/a.c || sources
build program: link a.o
build all: phony program
)");
  build.must("cd build && ninja -t compdb >compile_commands.json");
  CHECK(build.exported() == summary(1, 0, 0, 3));
}

}  // namespace
}  // namespace optree::test
