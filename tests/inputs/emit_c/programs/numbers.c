/* { dg-do run } */
#include <assert.h>
#include <complex.h>
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>
#include <sys/select.h>
#include <wchar.h>
static jmp_buf jb;
static void j(int n) { longjmp(jb, n); }
int größe = 3;
int main(void) {
  volatile int n = 0;
  if (setjmp(jb) < 3) j(++n);
  double complex z = 1 + 2 * I;
  z *= z;
  z = conj(z) / 3;
  wchar_t w[] = L"é€😀a";
  assert(n == 3);
  fd_set s;
  FD_ZERO(&s);
  FD_SET(n, &s);
  _Float16 h = 0.1f16 * n;
  h = (_Float16)(h * h) + h;
  _Decimal64 d = 1.10DD;
  unsigned __int128 q = ((unsigned __int128)1 << 100) + n;
  _Bool b = n;
  b++;
  b--;
  errno = 0;
  printf("%g %g %x %d %d %a %d %d %d %d %La\n", creal(z), cimag(z), w[2], isalpha('a' + n) != 0,
         FD_ISSET(3, &s), (double)h, (int)(d * 100), (int)(q >> 99), b + größe, fpclassify(creal(z)),
         1.1L * n);
}
