/* { dg-do run } */
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

static jmp_buf buffer;
static int global;
void bump(int *p) { ++*p; }
void jump(void) { longjmp(buffer, 1); }

int changes_constant(void) { int x = 2; return x; }
int changes_value(int a) { int x = a * 3; bump(&a); return x + x; }
int changes_other_arm(int c) { int x = 1; if (c) x = 2; else return x; return 0; }
int changes_in_loop(int n) { int k = 7; while (n < 50) n += k; return n; }
int changes_past_label(int c) { int x = 1; if (c) goto out; global++; out: return x; }
int changes_in_case(int c) { int x = 4; switch (c) { case 0: global++; default: return x; } }
double changes_real(void) { double d; { d = 1.5; } return d; }

int leaves_address_taken(void) { int x = 1; bump(&x); return x; }
int leaves_volatile(void) { volatile int x = 1; return x; }
int leaves_atomic(void) { _Atomic int x = 1; x = 2; return 0; }
int leaves_global(void) { global = 1; return global; }
int leaves_conditional_store(int c) { int x = 1; if (c) x = 2; return x; }
int leaves_short_circuit(int c) { int x = 1; c && (x = 2); return x; }
int leaves_both_arms(int c) { int x = 1; if (c) x = 2; else global++; return x; }
int leaves_later_store_in_loop(int n) { int x = 1; while (n--) { global += x; x = 2; } return global; }
int leaves_store_in_other_arm_of_loop(int n) { int x = 1; while (n--) if (n & 1) x = 2; else global += x; return global; }
int leaves_jump_over_store(int c) { int x = 1; if (c) goto out; x = 2; out: return x; }
int leaves_backward_jump(int n) { int x = 1; again: global += x; x = 2; if (n--) goto again; return global; }
int leaves_jump_into_arm(int c) { int x = 1; if (c) { x = 2; goto in; } else { in: return x; } }
int leaves_jump_into_loop(int n) { int x = 1; if (n) goto in; x = 2; do { global += x; in:; } while (n--); return global; }
int leaves_case_after_store(int c) { int x = 1; switch (c) { case 0: x = 2; case 1: return x; } return 0; }
int leaves_computed_jump(int c) { int x = 1; if (c) goto *&&out; x = 2; out: return x; }
int leaves_break_before_store(int c) { int x = 1; do { if (c) break; x = 2; } while (0); return x; }
int leaves_setjmp(void) { int x = 1; if (setjmp(buffer)) return x > 0; x = 2; jump(); return 0; }
int leaves_nested_function(void) { int x = 1; void set(void) { x = 2; } set(); return x; }
int leaves_asm_output(void) { int x = 1; asm("" : "+r"(x)); return x; }
int leaves_hard_register(void) { register int x asm("ebx") = 1; return x; }
int leaves_cleanup(void) { int x __attribute__((cleanup(bump))) = 1; return x; }
int leaves_partial_store(void) { _Complex int z = 1; __imag__ z = 2; return z == 1; }
int leaves_step(void) { int x = 1; x++; return x; }
int leaves_va_start(int last, ...) { va_list list; last = 1; va_start(list, last); va_end(list); return 0; }
#ifdef WITH_OPENMP
int leaves_openmp(void) {
  int x = 1;
#pragma omp parallel reduction(+ : x)
  x = 2;
  return x;
}
#endif

int main(void) {
  int (*const nullary[])(void) = {changes_constant, leaves_address_taken, leaves_volatile, leaves_atomic, leaves_global,
      leaves_setjmp, leaves_nested_function, leaves_asm_output, leaves_hard_register, leaves_cleanup,
      leaves_partial_store, leaves_step};
  int (*const unary[])(int) = {changes_value, changes_other_arm, changes_in_loop, changes_past_label, changes_in_case,
      leaves_conditional_store, leaves_short_circuit, leaves_both_arms, leaves_later_store_in_loop,
      leaves_store_in_other_arm_of_loop, leaves_jump_over_store, leaves_backward_jump, leaves_jump_into_arm,
      leaves_jump_into_loop, leaves_case_after_store, leaves_computed_jump, leaves_break_before_store};
  for (unsigned i = 0; i < sizeof nullary / sizeof *nullary; i++) printf("%d\n", nullary[i]());
  for (unsigned i = 0; i < 4 * sizeof unary / sizeof *unary; i++) printf("%d\n", unary[i / 4](i % 4));
  printf("%g %d\n", changes_real(), leaves_va_start(0, 1));
}
