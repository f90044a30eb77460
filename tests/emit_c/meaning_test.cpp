// What a program means beyond its values: its dialect, its faults, its attributes and its calling
// conventions.
#include <fmt/core.h>

#include "round_trip.h"

namespace optree::test {
namespace {

// The shell's statuses for SIGABRT and SIGFPE.
constexpr const char* aborts = "134\n";
constexpr const char* divides_by_zero = "136\n";

}  // namespace

TEST_CASE_METHOD(RoundTrip,
                 "a function that the source's dialect does not build in stays the program's own") {
  const std::string source = R"(
    int printf(const char *, ...);
    double round(double x) { return (long)(x * 100 + .5) / 100.; }
    float sqrtf(float x) { return x + 1; }
    int isblank(int c) { return c; }
    int main(void) { printf("%g %g %d\n", round(1.234), sqrtf(4), isblank(7)); return 0; })";
  for (const char* flags : {"-std=c89", "-ansi -O2", "-std=iso9899:199409", "-fno-builtin", "-ffreestanding",
                            "-fno-builtin-round -fno-builtin-sqrtf -fno-builtin-isblank"})
    check_all_behave(source, flags, "1.23 5 7\n0\n");
  check_all_behave(R"(
    int calls;
    __attribute__((noinline)) void *aligned_alloc(unsigned long a, unsigned long n) { return ++calls, &calls; }
    int main(void) { aligned_alloc(8, 8); return calls; })",
                   "-std=c99 -O2", "1\n");
}

TEST_CASE_METHOD(RoundTrip, "an unused operation that traps still does, also after the passes") {
  for (const char* body :
       {"int u = big + 1;", "int own = 0x7fffffff; long u = own + 1;", "int u; u = big ? (big * 2 > 0) : 0;",
        "int u = big; u++;", "if (big + 1 == 3) {}", "(big + big) / 2 + big;"})
    check_all_behave(fmt::format("int big = 0x7fffffff; int main(void) {{ {} }}", body), "-ftrapv", aborts);
  check_all_behave("int zero, one = 1; int main(void) { char u = one / zero; }", "", divides_by_zero);
}

TEST_CASE_METHOD(RoundTrip, "a statement for which GCC generates no code does not start to trap") {
  check_all_behave("int big = 0x7fffffff, zero; int main(void) { big + 1; big / zero; }", "-ftrapv", "0\n");
}

TEST_CASE_METHOD(RoundTrip, "an unused floating operation raises its flag, in its turn") {
  const auto [body, flag] = GENERATE(table<std::string, std::string>({
      {"double u = 1 / zero;", "FE_DIVBYZERO"},
      {"float u = huge;", "FE_OVERFLOW"},
      {"int u = huge;", "FE_INVALID"},
      {"double one = 1, three = 3, u = one / three;", "FE_INEXACT"},
      {"double u = huge * huge + feclearexcept(FE_INEXACT); if (fetestexcept(FE_INEXACT)) return 2;",
       "FE_OVERFLOW"},
  }));
  check_all_behave(fmt::format("#include <fenv.h>\ndouble zero, huge = 1e300;\n"
                               "int main(void) {{ {} return fetestexcept({}) != 0; }}",
                               body, flag),
                   "", "1\n");
}

TEST_CASE_METHOD(RoundTrip, "a floating operation keeps its flag for another unit to read") {
  write("main.c",
        "#include <fenv.h>\nvoid f(double);\nint main(void) { f(0); return !!fetestexcept(FE_DIVBYZERO); }");
  emit_text("void f(double x) { double unused = 1 / x; }");
  must("optree transform unit.json -o small.json && optree emit-c small.json -o small.c");
  CHECK(behaviour("small.c main.c") == "1\n");
}

TEST_CASE_METHOD(RoundTrip, "an unused read of a bad address still throws") {
  check_all_behave(R"(
    #include <signal.h>
    #include <stdlib.h>
    int *nowhere;
    int main(void) { signal(SIGSEGV, _Exit); int u = *nowhere; })",
                   "-fnon-call-exceptions", "11\n");
}

TEST_CASE_METHOD(RoundTrip,
                 "a sanitizer has as many checks after the round trip, and none where it was turned off") {
  const std::string source = R"(
    void f(int x, int y, int *p, double d) { int u = x + y, v = x << y, w = *p, z = d; unsigned q = 1u * x / y; }
    __attribute__((no_sanitize("undefined", "address"))) int g(int x, int *p) { return *p + x; }
    __attribute__((no_sanitize_address, no_sanitize_undefined)) int h(int x, int *p) { return *p + x; })";
  const std::string flags =
      GENERATE("-fsanitize=undefined", "-fsanitize=float-cast-overflow", "-fsanitize=address");
  const auto checks = [&](const std::string& file) {
    return must("gcc -w -c -o unit.o " + flags + ' ' + file +
                " && objdump -r unit.o | grep -Eo '__(ubsan_handle|asan_report)\\w*' | sort");
  };
  emit_text(source, flags);
  must("optree transform unit.json -o small.json && optree emit-c small.json -o small.c");
  REQUIRE(!checks("in.c").empty());
  CHECK(checks("out.c") == checks("in.c"));
  CHECK(checks("small.c") == checks("in.c"));
}

TEST_CASE_METHOD(RoundTrip, "a fortified copy still finds the size that alloc_size gives") {
  check_all_behave(R"(
    #include <stdlib.h>
    #include <string.h>
    __attribute__((noipa, malloc, alloc_size(1))) void *my(size_t n) { return malloc(n + 100); }
    int main(void) { char *p = my(4); char *volatile l = "much too long"; strcpy(p, l); return *(volatile char *)p; })",
                   "-O2 -D_FORTIFY_SOURCE=2", aborts);
}

TEST_CASE_METHOD(RoundTrip, "attributes that promise something give the optimizer the same code") {
  emit_text(R"(
    #define A(...) __attribute__((__VA_ARGS__))
    void release(void *);
    A(malloc, malloc(release)) int *fresh(void);
    A(alloc_align(1)) void *aligned_to(int);
    A(assume_aligned(16)) void *aligned(void);
    A(returns_nonnull) void *never_null(void);
    A(pure) int reads(void);
    A(const) int computes(int);
    A(leaf) void stays_away(void);
    A(access(read_only, 1, 2), access(write_only, 3)) void looks(int *, int, int *);
    void *(*allocator)(int, int) A(alloc_size(1, 2));
    void (*stop)(void) A(noreturn);
    static int own;
    int is_fresh(int *p) { int *q = fresh(); *p = 1; *q = 2; return *p; }
    long low_bits(void) { return ((long)aligned_to(8) & 7) + ((long)aligned() & 15) + !never_null(); }
    A(nonnull) int is_null(int *p) { return !p; }
    int twice(void) { return reads() + reads() + computes(1) + computes(1); }
    int across(void) { own = 1; stays_away(); return own; }
    int unchanged(int *p, int *q, int n, int rows[n]) { int x = 1; looks(&x, 1, q); return x; }
    long size(void) { return __builtin_object_size(allocator(3, 4), 0); }
    int stops(void) { stop(); return 1; }
    int rare(int x) { if (x) goto odd; return reads(); odd: A(cold); return computes(x); })",
            "-O2");
  const auto code = [&](const std::string& file) {
    return must("gcc -w -O2 -c -o unit.o " + file + " && objdump -dr unit.o");
  };
  CHECK(code("out.c") == code("in.c"));
  CHECK_THAT(read("out.c"), contains("access(read_only, 1, 2)") && contains("access(write_only, 3)"));
}

TEST_CASE_METHOD(RoundTrip, "a variadic function of either x86 convention takes its arguments") {
  const std::string source = R"(
    #define SUM(abi) \
      __attribute__((abi##_abi)) int next_##abi(__builtin_##abi##_va_list *p) { return __builtin_va_arg(*p, int); } \
      __attribute__((abi##_abi)) int abi(int n, ...) { \
        struct { __builtin_##abi##_va_list list; } kept; \
        __builtin_##abi##_va_list a; \
        __builtin_##abi##_va_start(a, n); \
        __builtin_##abi##_va_copy(kept.list, a); \
        n += __builtin_va_arg(a, int); \
        n += __builtin_va_arg(a, double) + next_##abi(&kept.list); \
        __builtin_##abi##_va_end(a); \
        return n; \
      }
    SUM(ms) SUM(sysv)
    __attribute__((sysv_abi)) int main(void) { return ms(1, 2, 3.0) + sysv(10, 20, 30.0); })";
  for (const char* flags : {"", "-O2", "-mabi=ms"}) check_all_behave(source, flags, "88\n");
}

TEST_CASE("a statement that names a volatile record uses its place, as a read does") {
  const Module module =
      export_c("struct s { struct { int a; } part; }; void f(volatile struct s *p) { p->part; }");
  const Value place = find_all(definition_of(module, "f"), Kind::component_ref).at(0).result();
  CHECK(place.type().has_qualifier(Key::volatile_));
  for (const Use use : place.uses()) CHECK(!(use.user().result() && use.user().result().is_place()));
}

}  // namespace optree::test
