#include "optree/emit_c.h"

#include <array>
#include <sstream>
#include <string>

#include "optree/editor.h"
#include "round_trip.h"
#include "support/version.h"

namespace optree::test {

TEST_CASE_METHOD(RoundTrip, "every C case behaves the same after the round trip") {
  const std::string names = must("ls \"$SOURCE\"/tests/cases/*.c");
  REQUIRE(!names.empty());
  for (std::size_t start = 0; start < names.size(); start = names.find('\n', start) + 1) {
    const std::string file = '"' + names.substr(start, names.find('\n', start) - start) + '"';
    INFO(file);
    emit(file, "-fopenmp");
    CHECK(behaviour("out.c", "-fopenmp") == behaviour(file, "-fopenmp"));
  }
}

// Each file's name begins with the first version of GCC that compiles it.
TEST_CASE_METHOD(RoundTrip, "what newer versions of C add behaves the same, also after the passes") {
  const std::string flags = "-std=gnu2x -fopenmp";
  std::istringstream names(must("cp \"$SOURCE\"/tests/inputs/newer/*.c . && ls *.c"));
  for (std::string file; names >> file;) {
    if (std::stoi(file) > gcc_major()) continue;
    INFO(file);
    const std::string expected = behaviour(file, flags);
    REQUIRE(expected.ends_with("\n0\n"));
    emit(file, flags);
    CHECK(behaviour("out.c", flags) == expected);
    must("optree verify --strict unit.json && optree transform unit.json -o small.json");
    must("optree emit-c small.json -o small.c");
    CHECK(behaviour("small.c", flags) == expected);
  }
}

TEST_CASE_METHOD(RoundTrip, "a sum of 100,000 terms and a chain of 10,000 arms run the same") {
  std::string source = "int printf(const char *, ...);\nint g = 3;\nint sum(void) { return g";
  for (int term = 1; term < 100000; ++term) source += "+g\n";
  source += "; }\nint chain(int x) {\n";
  for (int arm = 0; arm < 10000; ++arm)
    source += "if (x == " + std::to_string(arm) + ") g = " + std::to_string(arm * 7) + "; else\n";
  source +=
      "g = -1; return g; }\nint main(void) { printf(\"%d \", sum()); printf(\"%d\\n\", chain(9999)); }\n";
  CHECK(emit_text(source).size() < 4 * source.size());
  CHECK(behaviour("out.c") == "300000 69993\n0\n");
}

TEST_CASE_METHOD(RoundTrip, "the manual's example is what emit-c writes") {
  const auto block = [&](int number) {
    return must("awk '/^```/ { n++; next } n == " + std::to_string(2 * number - 1) +
                "' \"$SOURCE/docs/emit-c.md\"");
  };
  write("total.c", block(2));
  must(block(1));
  const std::string text = read("again.c");
  CHECK(text.substr(text.find("*/\n\n") + 4) == block(3));
}

TEST_CASE_METHOD(RoundTrip, "the output has the symbols of the source, and links with another object") {
  emit_text(R"(
    struct pair { char tag; double value; };
    static int hidden = 1;
    int shared, linked __asm__("other_name") = 2, tentative __attribute__((common));
    __thread int own = 3;
    const int fixed = 4;
    __attribute__((weak)) int fallback(void) { return 0; }
    inline int elsewhere(void) { return 5; }
    extern inline int here(void) { return 6; }
    struct pair make(int n) { static int calls; return (struct pair){'a' + calls++, n + hidden + elsewhere() + fallback()}; }
    extern __typeof__(make) twin __attribute__((alias("make")));)");
  CHECK(symbols("out.c") == symbols("in.c"));
  write("main.c", R"(
    struct pair { char tag; double value; } twin(int);
    extern int other_name;
    int elsewhere(void) { return 5; }
    int fallback(void) { return 10; }
    int main(void) { return twin(1).value + other_name; })");
  CHECK(behaviour("out.c main.c") == "19\n");
}

TEST_CASE_METHOD(RoundTrip,
                 "the first comment names the options that matter, and not those already applied") {
  const std::string text = emit_text("int x;", "-O2 -fwrapv -fopenmp -std=c99 -fsingle-precision-constant");
  const std::string comment = text.substr(0, text.find("*/"));
  for (const char* flag : {" -O2", " -fwrapv", " -fopenmp", " -std=c17"}) CHECK_THAT(comment, contains(flag));
  CHECK_THAT(comment, !contains("single-precision"));
  CHECK_THAT(run("gcc -c out.c").err, contains("compile with -fopenmp"));
}

TEST_CASE_METHOD(RoundTrip, "a value is written in place unless C could change the order") {
  const std::string text = emit_text(R"(
    int f(void), g;
    int local(int x) { return x - f(); }
    int global(void) { return g - f(); }
    int twice(void) { return f() - f(); })");
  CHECK_THAT(text, contains("return x - f();"));
  CHECK_THAT(text, contains("int t1 = g;\n  return t1 - f();"));
  CHECK_THAT(text, contains("int t1 = f();\n  return t1 - f();"));
}

TEST_CASE_METHOD(RoundTrip, "line directives make the compiler blame the source") {
  write("a \"b\".c", "int f(int x) {\n  x++;\n\n\n  return x / 0;\n}\n");
  emit("'a \"b\".c'", "", "--line-directives");
  CHECK_THAT(run("gcc -c out.c").err, contains("a \"b\".c:5:"));
}

TEST_CASE_METHOD(RoundTrip, "a refusal names the kind and the place, and leaves no file") {
  write("in.c",
        "int f(int n) {\n  struct s { char a[n]; } x;\n  int g(struct s y) { return y.a[0]; }\n  return "
        "g(x);\n}\n");
  compile("in.c");
  const Outcome outcome = run("optree emit-c in.c.json -o out.c");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err,
             contains("in.c:3:7: cannot write function_decl as C: a parameter has a type of variable size"));
  CHECK(!has("out.c"));
}

TEST_CASE_METHOD(RoundTrip, "the source is never overwritten") {
  emit_text("int x;");
  CHECK(run("optree emit-c unit.json -o in.c").status == 2);
  CHECK(read("in.c") == "int x;");
}

TEST_CASE("an export of C++ is refused") { CHECK_THROWS_AS(emit_c(export_cxx("int x;")), Refusal); }

TEST_CASE_METHOD(RoundTrip, "an edited tree becomes the edited program") {
  Module module = export_c("int main(void) { int a = 7, b = 2; return a - b; }");
  const Op difference = find_all(definition_of(module, "main"), Kind::minus_expr).at(0);
  Editor(module).set_operands(difference, std::array{difference.operand(0), difference.operand(0)});
  write("out.c", emit_c(module));
  CHECK(behaviour("out.c") == "0\n");
}

TEST_CASE_METHOD(RoundTrip, "each corpus check fails when the emitted program differs in what it watches") {
  write("in.c", R"(/* { dg-do run } */
    int puts(const char *);
    volatile int flag;
    __attribute__((weak, visibility("hidden"), section(".own"))) int depth = 1;
    int main(void) { flag; puts("right"); })");
  must("mkdir wrong && ln -s \"$(dirname \"$(command -v optree)\")/optree.so\" wrong/");
  const auto report = [&](const std::string& check, const std::string& edit) {
    write("wrong/optree", "#!/bin/sh\noptree \"$@\" && sed -i '" + edit + "' emitted.c\n");
    const Outcome outcome =
        run("chmod +x wrong/optree && \"$SOURCE/scripts/corpus\" " + check + " in.c --build wrong");
    CHECK(outcome.status == 1);
    return outcome.out;
  };
  CHECK_THAT(report("emit-c", "s/right/wrong/"), contains("it prints something else"));
  CHECK_THAT(report("volatile", "/(void)flag/d"), contains("loses [read] in main"));
  CHECK_THAT(report("symbols", "s/, weak//"), contains("adds depth (global hidden object in .own)"));
  CHECK_THAT(report("symbols", "s/hidden/default/"), contains("adds depth (weak default object in .own)"));
  CHECK_THAT(report("symbols", "s/.own/.other/"), contains("adds depth (weak hidden object in .other)"));
}

}  // namespace optree::test
