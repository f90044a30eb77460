/* Each binding, visibility and section, and the symbols that GCC numbers. */
/* { dg-options "-fgnu89-inline -fvisibility=protected -fPIC" } */
__attribute__((visibility("hidden"))) int hidden(void) { return 1; }
__attribute__((visibility("protected"))) int protected_data = 1;
#pragma GCC visibility push(internal)
int internal_data;
extern int internal_elsewhere;
#pragma GCC visibility pop
__attribute__((section(".own"))) int placed = 2;
__attribute__((section(".own_code"))) static int placed_code(void) { return internal_elsewhere; }
__attribute__((common)) int merged;
__thread int per_thread = 3, per_thread_zero;
const int fixed = 4;
static const char *const names[] = {"a", "b"};
int renamed __asm__("other.name") = 5;
#pragma redefine_extname old_name new_name
int old_name(void) { return placed_code(); }
__attribute__((symver("versioned@V1"), visibility("default"))) int versioned_1(void) { return 6; }

extern int placed_too __attribute__((alias("placed")));
static int private_twin(void) __attribute__((alias("hidden")));
static void *resolve(void) { return private_twin; }
int chosen(void) __attribute__((ifunc("resolve")));
static int no_target __attribute__((weakref)) = 1;
#pragma weak undeclared_data = fixed
extern __attribute__((weak)) int maybe_there;
extern int in_a_library;
int *outside = &in_a_library;
extern inline int replaced(void) { return 7; }
extern int replaced(void) __attribute__((weak, alias("hidden")));

int *used_literal = (int[]){1, 2};
char sized_by_literal[sizeof((struct { int a; }){1})];
__attribute__((target_clones("avx2", "default"))) int cloned(void) { return maybe_there; }
__attribute__((simd("notinbranch"))) int in_lanes(int x) { return x + 1; }

int numbered(int n) {
  static int calls;
  static __attribute__((section(".own"))) int placed = 1;
  const int table[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20};
  int inner(void) { return n + calls++; }
  return inner() + placed + table[n] + *__func__;
}
