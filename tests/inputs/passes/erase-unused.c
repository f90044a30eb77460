/* { dg-do run } */
#include <stdio.h>

struct pair { int a, b; };
struct device { volatile int status; };
int count;
struct device device;
int hit(void) { return ++count; }

static int unused_table[4] = {1, 2, 3, 4};
static int unused_odd(int n);
static int unused_even(int n) { static int calls; calls++; return n ? unused_odd(n - 1) : unused_table[0]; }
static int unused_odd(int n) { return n && unused_even(n - 1); }

static void kept_cleanup(int *p) { count += *p; }
static int kept_target(void) { return 5; }
int public_alias(void) __attribute__((alias("kept_target")));
static int kept_callback(void) { return 6; }
int (*public_pointer)(void) = kept_callback;
__attribute__((constructor)) static void kept_constructor(void) { count = 100; }
__attribute__((destructor)) static void kept_destructor(void) { puts("end"); }
__attribute__((used)) static int kept_used;
__attribute__((section(".kept"))) static int kept_in_section = 1;
static int kept_for_asm = 7;
static int kept_by_symbol(void) { return 8; }
int renamed(void) asm("kept_by_symbol");
static volatile int kept_volatile;

int changes_chain(int a) { int x = a * 2; int y = x + 1; return a; }
void changes_store_but_not_call(void) { int x = hit(); }
int changes_used_assignment(int a) { int x; return (x = a) + 1; }
void changes_counter(int n) { int passes = 0; while (n--) passes++; }
void changes_partial_stores(int a) { struct pair p[2]; p[1].a = a; p[0] = (struct pair){a, a}; }
void changes_empty_branch(int a) { int x; if (a > 1) x = 1; unused:; }
void changes_unused_result(int a) { int x = a ? hit() : a + 1; }
void changes_store_but_not_volatile_load(void) { int x = device.status; }
void leaves_stored_division(int a) { int x = 1 / a; }
__attribute__((optimize("trapv"))) void leaves_stored_overflow(int a) { int x = a * a; }
void changes_local_but_not_variable_size(void) { int x, a[hit()]; }
void changes_statics(void) { static int never = 1; int inner(void) { return never; } }

void leaves_volatile(void) { volatile int x = 1; x = 2; }
void leaves_volatile_member(void) { struct device copy = device; }
int leaves_partial_store(int a) { struct pair p = {1, 2}; p.b = a; return p.a; }
int leaves_store_through_address(void) { int x = 1; int *p = &x; *p = 2; return x; }
void leaves_store_through_pointer(int *p) { *p = 1; }
void leaves_cleanup(void) { int x __attribute__((cleanup(kept_cleanup))) = 3; }
int leaves_read_by_nested_function(void) { int x = 1; int get(void) { return x; } x = 2; return get(); }
int leaves_asm(void) { int x = 1, y; asm volatile("movl kept_for_asm(%%rip), %0" : "=r"(y) : "r"(x)); return y; }
void leaves_endless_loop(void) { for (;;); }
#ifdef WITH_OPENMP
void leaves_openmp(void) {
  int x = 1;
#pragma omp parallel firstprivate(x)
  { int y = x; }
}
#endif

int main(void) {
  changes_store_but_not_call(), changes_counter(3), changes_partial_stores(1), changes_empty_branch(2);
  changes_unused_result(1), changes_statics(), leaves_cleanup(), changes_local_but_not_variable_size();
  printf("%d %d %d %d %d %d %d %d %d\n", changes_chain(1), changes_used_assignment(2), leaves_partial_store(3),
         leaves_store_through_address(), leaves_read_by_nested_function(), leaves_asm(), public_alias(),
         public_pointer(), renamed());
  printf("%d\n", count);
}
