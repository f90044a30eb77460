#include <stdio.h>
typedef _BitInt(7) s7;
typedef unsigned _BitInt(37) u37;
typedef _BitInt(200) big;
typedef char __attribute__((hardbool(0x5a, 0xa5))) hard;
struct mixed { s7 a; u37 b; _BitInt(100) c; unsigned _BitInt(128) d; _BitInt(9) e : 5; unsigned _BitInt(200) f : 150; char z; };
big vast = 123456789012345678901234567890123456789012345678901234567890wb;

s7 sum(s7 a, s7 b) { return a + b; }
u37 rotated(u37 x, int n) { return x << n | x >> (37 - n); }

int main(void) {
  struct mixed m = {1, 2, 3, 4, 5, 6};
  u37 u = -1;
  unsigned _BitInt(8) byte = 200;
  unsigned _BitInt(1) bit = 1;
  big x = vast * -1 + 7, product;
  hard h = 1;
  u += 5, byte = byte + byte, byte++, bit++;
  m.e = -3, m.f = x;
  switch (x) { case 5wb: puts("five"); default:; }
  printf("%d %lu %lu %ld %d %d\n", (int)sum(30, 3), (unsigned long)u, (unsigned long)rotated(u, 35), (long)(x % 1000003), (int)byte, (int)bit);
  printf("%d %zu %ld %f %d\n", (int)m.e, sizeof m, (long)(m.f >> 100), (double)x, (int)h);
  printf("%d %d %d\n", __builtin_mul_overflow(x, x, &product), __builtin_popcountg((unsigned _BitInt(200))x), __builtin_clzg(u, 3));
  printf("%ld\n", (long)product);
}
