// Names are resolved as the linker resolves them.
#include "query/project.h"

using namespace optree::test;

namespace {

/// Two programs that each define `main` and `usage`, and a library that both use and that calls `usage`.
struct TwoPrograms : Project {
  explicit TwoPrograms(const std::string& flags = "") {
    write("lib.c", "void usage(void), never(void);\nvoid fail(void) { usage(); }\n");
    write("spare.c", "int puts(const char *); struct spare { int n; };\nvoid spare(void) { puts(\"\"); }\n");
    for (const std::string name : {"a", "b"}) {
      write(name + "/main.c", "int puts(const char *), putchar(int); void fail(void);\nvoid usage(void) { " +
                                  std::string(name == "a" ? "puts(\"a\");" : "putchar('b');") +
                                  " }\nstatic inline __attribute__((always_inline)) void init(void) { "
                                  "usage(); }\nint main(void) { init(); fail(); }\n");
    }
    must(
        "mkdir x && for s in lib spare a/main b/main; do gcc -fplugin=optree.so -fplugin-arg-optree-out=x/ " +
        flags + " -c $s.c -o $s.o; done && gcc " + flags + " a/main.o lib.o -o a/prog && gcc " + flags +
        " b/main.o lib.o -o b/prog");
  }
};

}  // namespace

TEST_CASE("an alias and an assembler name lead to their target") {
  const Project project;
  project.add_input("alias_callers.c");
  const std::string callers = R"(alias_callers.c:7: direct calls scale
alias_callers.c:8: by_alias calls scale [through scale_v1]
alias_callers.c:9: by_label calls scale [through old_scale]
)";
  for (const std::string name : {"scale", "scale_v1", "old_scale"})
    CHECK(project.ask("calls --to " + name) == callers);
  CHECK(project.json("calls --to scale", "map(.callee_id) | unique | length") == "1");
  CHECK(project.json("decls --name scale_v1", "map([.defined, .definition.line])") == "[[true,4]]");
}

TEST_CASE("a unit that knows a function only by an alias of another unit is found too") {
  const Project project;
  project.add(
      "a.c",
      "static void body(void) {} void real(void) { body(); } int value;\n"
      "void other(void) __attribute__((alias(\"real\"))), hidden(void) __attribute__((alias(\"body\")));\n"
      "extern int twin __attribute__((alias(\"value\")));");
  project.add("b.c",
              "void other(void), hidden(void); extern int twin;\nstatic void maybe(void) "
              "__attribute__((weakref(\"real\")));\n"
              "void f(void) { other();\n hidden();\n maybe();\n twin = 1; }");
  CHECK(project.ask("calls --to real") ==
        "b.c:3: f calls real [through other]\nb.c:5: f calls real [through maybe]\n");
  CHECK(project.ask("calls --to body") == "a.c:1: real calls body\nb.c:4: f calls body [through hidden]\n");
  CHECK(project.ask("calls --from other") == "a.c:1: real calls body\n");
  CHECK(project.ask("uses value") == "b.c:6: write of value in f\n");
}

TEST_CASE("C reaches a C++ function by its symbol") {
  const Project project;
  project.add("a.cpp", "namespace n { void f(int) {} }");
  project.add("b.c",
              "void label(int) __asm__(\"_ZN1n1fEi\"), _ZN1n1fEi(int);\nvoid g(void) { label(1); }\nvoid "
              "h(void) { _ZN1n1fEi(1); }");
  CHECK(project.ask("calls --to n::f") ==
        "b.c:2: g calls n::f [through label]\nb.c:3: h calls n::f [through _ZN1n1fEi]\n");
}

TEST_CASE("a weak alias leads to its target until a strong definition replaces it") {
  const Project project;
  project.add_input("weak_alias.c");
  CHECK_THAT(project.ask("draw --calls --function test"), contains("panic"));
  CHECK(project.ask("uses real") == "weak_alias.c:7: write of real in w\n");
  CHECK(project.json("decls --name NMI_Handler", "map([.defined, .definition.line])") == "[[true,3]]");
  project.add_input("strong_handler.c");
  CHECK_THAT(project.ask("draw --calls --function test"), contains("NMI_Handler") && !contains("panic"));
  CHECK(project.ask("calls --to Default_Handler").empty());
  CHECK(project.json("decls --name NMI_Handler", "map([.defined, .definition.file])") ==
        R"([[true,"strong_handler.c"]])");
}

TEST_CASE("the body of an overridden weak function no longer counts, unless an alias keeps it") {
  const Project project;
  project.add(
      "a.c",
      "void lost(void), kept(void); int n;\n__attribute__((weak)) void hook(void) { lost(); n = 1; }\n"
      "__attribute__((weak)) void two(void) { kept(); }\nvoid twin(void) __attribute__((alias(\"two\")));");
  CHECK(project.ask("calls --to lost") == "a.c:2: hook calls lost\n");
  project.add("b.c", "void hook(void) {} void two(void) {}");
  CHECK(project.ask("calls") == "a.c:3: two calls kept\n");
  CHECK(project.ask("uses n").empty());
  CHECK_THAT(project.ask("print --function hook"), contains("b.c") && !contains("lost"));
}

TEST_CASE("a declaration knows its definition and its symbol, whatever the filter") {
  const Project project;
  project.write("api.h", "int work(int);\n");
  project.add("user.cpp", "#include \"api.h\"\nint f() { return work(1); }", "-fsyntax-only");
  project.add("impl.cpp", "#include \"api.h\"\nint work(int n) { return n; }");
  for (const std::string filter : {"", "--file api.h", "--file impl.cpp", "--name work"}) {
    CHECK(
        project.json(
            "decls " + filter,
            R"(map(select(.name == "work") | [.file, .defined, .definition.file, .definition.line, .symbol]))") ==
        R"([["api.h",true,"impl.cpp",2,"_Z4worki"]])");
  }
  CHECK(project.json("decls --name work", ".[0].id") == project.json("calls --to work", ".[0].callee_id"));
}

TEST_CASE("two programs keep their functions apart, and a call from a third unit shows the candidates") {
  const TwoPrograms project;
  CHECK(project.ask("calls --from b/main.c:usage") == "b/main.c:2: usage calls putchar\n");
  CHECK(project.ask("calls --to b/main.c:usage") ==
        "b/main.c:3: init calls usage\nlib.c:2: fail calls usage [candidates: a/main.c:2:6, b/main.c:2:6]\n");
  CHECK_THAT(project.refusal("calls --from main"), contains("a/main.c:4:main\n  b/main.c:4:main"));
  CHECK(project.json("calls --each --from init", "map(.caller_id, .callee_id) | unique | length") == "4");
  CHECK(project.json("draw --calls", R"([.. | strings | select(. == "usage")] | length)") == "2");
}

TEST_CASE("the option --image keeps one program, with what was inlined into it") {
  const TwoPrograms project(GENERATE("", "-g", "-O2", "-O2 -flto", "-ffunction-sections -Wl,--gc-sections"));
  CHECK(project.ask("calls --image b/prog") == R"(b/main.c:2: usage calls putchar
b/main.c:3: init calls usage
b/main.c:4: main calls init
b/main.c:4: main calls fail
lib.c:2: fail calls usage
)");
  CHECK(project.ask("calls --from usage --image a/prog") == "a/main.c:2: usage calls puts\n");
  CHECK(project.json("decls --name usage --image a/prog", "map(.definition.file)") == R"(["a/main.c"])");
  CHECK_THAT(project.ask("decls --image a/prog"), !contains("spare") && !contains("never"));
  CHECK_THAT(project.refusal("layout spare --image a/prog"), contains("no type"));
}

TEST_CASE("the option --image follows the weak definition that its program was linked with") {
  const Project project;
  project.write("main.c",
                "int weak_ran, strong_ran;\n__attribute__((weak)) void hook(void) { weak_ran = 1; }\nint "
                "main(void) { hook(); }");
  project.write("strong.c", "extern int strong_ran; void hook(void) { strong_ran = 1; }");
  project.must(
      "gcc -fplugin=optree.so -fplugin-arg-optree-out=x/ -c main.c strong.c && gcc main.o -o alone && gcc "
      "main.o strong.o -o both");
  CHECK(project.ask("uses '*_ran' --image alone") == "main.c:2: write of weak_ran in hook\n");
  CHECK(project.ask("uses '*_ran' --image both") == "strong.c:1: write of strong_ran in hook\n");
}

TEST_CASE("the option --image refuses a stripped file, and one that is no binary") {
  const TwoPrograms project;
  project.must("strip a/prog");
  CHECK_THAT(project.refusal("calls --image a/prog"), contains("a/prog is stripped"));
  CHECK_THAT(project.refusal("calls --image lib.c"), contains("not an ELF"));
}

TEST_CASE("the linked view agrees with the debug information, and the check fails where it does not") {
  const TwoPrograms project("-g");
  project.write("more.cpp",
                "#include <vector>\nnamespace { struct X { virtual ~X() {} }; }\nstd::vector<X> all(3);\n"
                "extern \"C\" __attribute__((weak)) void fail() {}\nextern \"C\" void twin() "
                "__attribute__((alias(\"fail\")));");
  project.must(
      "g++ -g -O1 -fplugin=optree.so -fplugin-arg-optree-out=x/ -c more.cpp && g++ more.o a/main.o lib.o -o "
      "prog");
  CHECK_THAT(project.must("check_linked x prog"), contains(" 0 fail"));
  project.must("sed -i 's/\"loc\":\\[0,2,6\\]/\"loc\":[0,1,6]/' x/lib-*");
  CHECK_THAT(project.run("check_linked x prog").out, contains("fail is defined at lib.c:1:6, but"));
}

TEST_CASE("the option --image knows which of two weak definitions was linked") {
  const Project project;
  const std::string flags = GENERATE("", "-g");
  project.write("main.c", "void hook(void); int one, two; int main(void) { hook(); }");
  project.write("one.c", "extern int one; __attribute__((weak)) void hook(void) { one = 1; }");
  project.write("two.c", "extern int two; __attribute__((weak)) void hook(void) { two *= 3; }");
  project.must("gcc -fplugin=optree.so -fplugin-arg-optree-out=x/ -c main.c one.c two.c " + flags +
               " && gcc main.o two.o one.o -o prog");
  // The debug information tells without the objects.
  if (!flags.empty()) project.must("rm *.o");
  CHECK(project.json("decls --name hook --image prog", "map(.definition.file) | unique") == R"(["two.c"])");
}

TEST_CASE("the option --image leaves out a member of an archive that link-time optimization never saw") {
  const Project project;
  project.write("main.c", "void used(void), hook(void); int main(void) { used(); hook(); }");
  project.write(
      "weak.c",
      "int puts(const char *); void used(void) {}\n__attribute__((weak)) void hook(void) { puts(\"\"); }");
  project.write("strong.c", "void abort(void); void hook(void) { abort(); }");
  project.must(
      "gcc -fplugin=optree.so -fplugin-arg-optree-out=x/ -O2 -g -flto -c *.c && gcc-ar rc l.a weak.o "
      "strong.o && gcc -O2 -g -flto main.o l.a -o prog");
  CHECK(project.ask("calls --from hook --image prog") == "weak.c:2: hook calls puts\n");
}

TEST_CASE("an alias in assembly and a default symbol version lead to their targets") {
  const Project project;
  project.add("lib.c", R"(void stub(void) {} void api_2(void) {} void api_1(void) {}
__asm__(".weak absent\n.set absent, stub\n.weak present; .set present, stub\n.symver api_2, api@@V2\n.symver api_1, api@V1");
__attribute__((symver("next@@V2"))) void next_2(void) {})");
  project.add("main.c",
              "void absent(void), api(void), next(void), present(void);\nvoid f(void) { absent(); api(); "
              "next(); present(); }");
  project.add("present.c", "void present(void) {}");
  CHECK(project.json("calls --from f", "map(.callee)") == R"(["stub","api_2","next_2","present"])");
  CHECK(project.ask("calls --to stub") == "main.c:2: f calls stub [through absent]\n");
}

TEST_CASE("an ambiguous name is offered with enough of each path to pick one") {
  const Project project;
  project.add_in("a", "void usage(void) {} int main(void) { usage(); }");
  project.add_in("b", "int n; void usage(void) {} int main(void) { usage(); }");
  CHECK_THAT(project.refusal("calls --to usage"), contains("\n  a/main.c:1:usage\n  b/main.c:1:usage"));
  CHECK(project.json("calls --to a/main.c:1:usage", "length") == "1");
}
