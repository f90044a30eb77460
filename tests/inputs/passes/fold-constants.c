/* { dg-do run } */
/* GCC folds C's literals, so the constants here come from running propagate first. */
#include <limits.h>
#include <stdio.h>

int changes_arithmetic(void) { int a = 7, b = -2; return a / b * 100 + a % b; }
unsigned changes_unsigned_wrap(void) { unsigned a = UINT_MAX; return a + 2; }
int changes_narrowing(void) { int a = 200; return (signed char)a; }
int changes_shift(void) { int a = -8; return a >> 1; }
int changes_unsigned_comparison(void) { unsigned a = -1, b = 1; return a < b; }
unsigned __int128 changes_wide(void) { unsigned __int128 a = ULONG_MAX; return a * a; }
int changes_bit_field(void) { struct { int f : 3; } s; int a = 5; s.f = a; return s.f; }
int changes_null_test(void) { int *p = 0; return p == 0; }
int changes_assignment(int x) { return (x = 2) * 3; }

int leaves_signed_overflow(void) { int a = INT_MAX; return a + 1; }
int leaves_product_overflow(void) { int a = 65536; return a * a; }
__int128 leaves_wide_overflow(void) { __int128 a = (__int128)1 << 126; return a + a; }
int leaves_negated_least(void) { int a = INT_MIN; return -a; }
int leaves_absolute_least(void) { int a = INT_MIN; return __builtin_abs(a); }
int leaves_division_by_zero(void) { int a = 0; return 7 / a; }
int leaves_least_by_minus_one(void) { int a = INT_MIN, b = -1; return a / b; }
int leaves_remainder_of_least(void) { int a = INT_MIN, b = -1; return a % b; }
unsigned leaves_wide_shift(void) { int a = 32; return 1u << a; }
unsigned leaves_negative_shift(void) { int a = -1; return 1u >> a; }
int leaves_shift_into_sign(void) { int a = 31; return 1 << a; }
double leaves_floating(void) { double a = 0.1; return a + 0.2; }
int *leaves_pointer_arithmetic(void) { int *p = 0; return p + 1; }
int leaves_volatile_assignment(void) { volatile int x; return (x = 2) * 3; }

int main(void) {
  printf("%d %u %d %d %d %lu %d %d %d\n", changes_arithmetic(), changes_unsigned_wrap(), changes_narrowing(),
         changes_shift(), changes_unsigned_comparison(), (unsigned long)(changes_wide() >> 64), changes_bit_field(),
         changes_null_test(), changes_assignment(0));
}
