#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
enum big : unsigned long long { ALL = ~0ull };
enum small : signed char { MINUS = -1, ZERO };
enum truth : bool { NO, YES };
enum later : short;
enum plain : int { ONE = 1 };
enum wide : long { TWO = 2 };
struct point { int x, y; };
constexpr int four = 4;
constexpr struct point corner = {1, 2};
nullptr_t nothing = nullptr;

int first(...) {
  va_list list;
  va_start(list);
  int value = va_arg(list, int);
  va_end(list);
  return value;
}
int is_null(nullptr_t p) { return p == nullptr && !p; }
int *counter(void) { return &(static int){5}; }
int calls;
int count(void) { return ++calls; }

int main(void) {
  auto n = four + corner.y;
  typeof_unqual(const int) b = (register int){3};
  int *p = nothing;
  enum truth t = YES;
  enum later l = 3;
  enum plain i = -1;
  enum wide w = -1;
  t = !t;
  ++*counter();
  printf("%d %d %d %d %d %d\n", n, ++b, !p, is_null(nullptr), first(7), *counter());
  printf("%d %d %d %d %d %d\n", t, MINUS, l, ALL > 0, i < 0, w < 0);

  for (int pass = 0; pass < 2; pass++) {
    int cleared[n] = {};
    printf("%d %zu\n", cleared[1]++, sizeof cleared);
  }
  __attribute__((assume(n++ > 0)));
  __attribute__((assume(count())));
  printf("%d %d\n", n, calls);
#ifdef __x86_64__
  __bf16 half = 2;
  printf("%f\n", (double)(half * half));
#endif
}
