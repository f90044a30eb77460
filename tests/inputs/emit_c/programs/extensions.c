/* { dg-do run } */
#include <immintrin.h>
#include <stdio.h>

typedef int ints __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));
typedef short __attribute__((may_alias)) any_short;
typedef int __attribute__((aligned(1))) loose_int;

static int started;
__attribute__((constructor(102))) static void second(void) { started *= 3; }
__attribute__((constructor(101))) static void first(void) { started = 2; }
__attribute__((destructor)) static void last(void) { puts("done"); }

int target(int x) { return x + 1; }
int other(int) __attribute__((alias("target")));
static int near(int) __attribute__((weakref("target")));
extern int missing(void) __attribute__((weak));
static int (*resolve(void))(int) { return target; }
int chosen(int) __attribute__((ifunc("resolve")));
int renamed __asm__("known_to_asm") = 41;
__attribute__((section("table"), used)) static const int entry = 17;
extern const int __start_table[];
__attribute__((ms_abi, noinline)) static long foreign(long a, long b) { return a - b; }
__asm__(".text\nfrom_asm: movl known_to_asm(%rip), %eax\nret");
int from_asm(void);

static void release(int *p) { printf("release %d\n", *p); }
static int cleanups(int n) {
  int a __attribute__((cleanup(release))) = n;
  for (int b __attribute__((cleanup(release))) = 0; b < 3; b++) {
    int c __attribute__((cleanup(release))) = b + 10, d __attribute__((cleanup(release)));
    d = 20;
    if (b == n) return a++;
  }
  return ({ int e __attribute__((cleanup(release))) = 30; e + 1; });
}

static int jumps(int n) {
  __label__ out;
  static void *const table[] = {&&even, &&odd};
  void leave(int x) { if (x > 5) goto out; }
  leave(n);
  __asm__ goto("cmpl $3, %0; je %l[out]" : : "r"(n) : "cc" : out);
  goto *table[n & 1];
even: return 0;
odd: return 1;
out: return -1;
}

int main(void) {
  ints a = {1, 2, 3, 4}, b = a * 2 + (a > 2);
  floats f = __builtin_convertvector(__builtin_shuffle(a, b, (ints){0, 5, 2, 7}), floats) / 2;
  __m128i wide = _mm_slli_epi32(_mm_shuffle_epi32((__m128i)b, 0x1b), 2);
  b[started & 3] = _mm_cvtsi128_si32(wide);
  printf("%d %d %g %d\n", b[2], ((ints)f)[1], f[3], __builtin_shufflevector(a, b, 1, 6)[1]);
  int word = 0x01020304, sum;
  char bytes[8] = {1, 2, 3, 4, 5, 6, 7, 8};
  *(any_short *)&word = 9;
  register long pinned __asm__("r12") = 5;
  __asm__("leal 1(%%r12d,%k[in]), %0" : "=r"(sum) : [in] "r"(word), "r"(pinned), "m"(bytes), "i"(3));
  printf("%x %x %x\n", word, *(loose_int *)(bytes + 1), sum);
  long (__attribute__((ms_abi)) *volatile pointer)(long, long) = foreign;
  printf("%d %d %d %d %d %d %ld\n", other(1), near(2), chosen(3), !missing, from_asm(), __start_table[0], pointer(9, 2));
  printf("%d %d\n", cleanups(1), cleanups(7));
  printf("%d %d %d %d\n", jumps(1), jumps(2), jumps(3), jumps(6));
}
