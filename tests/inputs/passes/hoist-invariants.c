/* { dg-do run } */
#include <limits.h>
#include <setjmp.h>
#include <stdio.h>

long sum;
int global = 3;
jmp_buf buffer;
void add(long n) { sum += n; }

void changes_unsigned(unsigned a, unsigned b, int n) { while (n--) add(a * b + 1); }
void changes_signed(int a, int b, int n) { while (n--) add(a * b + 1); }
void changes_condition(int a, int b, int n) { while (n < a / b) n++; }
void changes_nest(int a, int b, int n) { while (n--) for (b = 0; b < 2; b++) add((a ^ 1) | (n & 2)); }

void leaves_changed_variable(int a, int b, int n) { while (n--) { add(a ^ b); a++; } }
void leaves_division(int a, int b, int n) { while (n--) add(a / b); }
void leaves_division_after_call(int a, int b, int n) { do { add(1); add(a / b); } while (n--); }
void leaves_shift(int a, int b, int n) { while (n--) add(a >> b); }
void leaves_global(int a, int b, int n) { while (n--) add(global ^ 1); }
void leaves_memory(int *p, int n) { while (n--) add(*p ^ 1); }
void leaves_volatile(volatile int a, int b, int n) { while (n--) add(a ^ 1); }
void leaves_address_taken(int a, int b, int n) { int *p = &a; while (n--) { add(a ^ b); ++*p; } }
void leaves_floating(double a, int n) { while (n--) add(a * 2); }
void leaves_inner_variable(int a, int b, int n) { while (n--) { int x = n; add(x ^ a); } }
void leaves_jump_into_loop(int a, int b, int n) { if (n) goto in; while (n--) { in: add(a ^ b); } }
void leaves_case_in_loop(int a, int b, int n) { switch (n) { case 0: while (n--) { case 1: add(a ^ b); } } }
void leaves_setjmp(int a, int b, int n) { while (n--) { setjmp(buffer); add(a ^ b); } }
void leaves_nested_function(int a, int b, int n) { void step(void) { a++; } while (n--) { add(a ^ b); step(); } }
void leaves_asm_output(int a, int b, int n) { while (n--) { add(a ^ b); asm("" : "+r"(a)); } }
void leaves_loop_that_runs_once(int a, int b, int n) { do add(a ^ b); while (0); }
__attribute__((optimize("trapv"))) void leaves_trapping(int a, int b, int n) { while (n--) sum = a * b; }
#ifdef WITH_OPENMP
void leaves_openmp(int a, int b, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) add(a ^ b);
}
#endif

int main(void) {
  void (*const all[])(int, int, int) = {changes_signed, changes_condition, changes_nest, leaves_changed_variable,
      leaves_division, leaves_division_after_call, leaves_shift, leaves_global, leaves_address_taken,
      leaves_inner_variable, leaves_jump_into_loop, leaves_case_in_loop, leaves_setjmp, leaves_nested_function,
      leaves_asm_output, leaves_loop_that_runs_once};
  for (unsigned i = 0; i < 3 * sizeof all / sizeof *all; i++) all[i / 3](-20, 3, i % 3), printf("%ld\n", sum);
  changes_unsigned(UINT_MAX, 3, 2), changes_signed(INT_MAX, 3, 0), leaves_division(1, 0, 0), leaves_memory(0, 0);
  leaves_trapping(INT_MAX, 3, 0);
  printf("%ld\n", sum);
}
