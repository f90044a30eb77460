/* { dg-do run } */
/* { dg-options "-fopenmp" } */
#include <omp.h>
#include <stdio.h>

struct pair { int a, b; };
static int own;
#pragma omp threadprivate(own)
static int limit(void) { return 40; }
static int sum(const struct pair *p) { return p->a + p->b; }

static int fib(int n) {
  int x, y;
  if (n < 2) return n;
#pragma omp task shared(x) if (n > 6) untied
  x = fib(n - 1);
#pragma omp task shared(y) final(n < 4) priority(1)
  y = fib(n - 2);
#pragma omp taskwait
  return x + y;
}

static void loops(int n) {
  int a[100] = {0}, total = 0, last = 0, most = 0, i, j, *p;
#pragma omp parallel for reduction(+ : total) schedule(dynamic, n) num_threads(n + 1) lastprivate(last) default(none) shared(a, n)
  for (int k = 0; k < limit() * 2; k += 2) {
    if (k == 4) continue;
    total += sum(&(struct pair){k, ({ int twice = k * 2; twice; })});
    last = a[k] = k;
  }
#pragma omp parallel for simd collapse(2) reduction(max : most) if (n > 1) schedule(monotonic : static)
  for (i = 9; i >= 0; i--)
    for (j = 0; j < 10; j++) most = i * j > most ? i * j : most;
#pragma omp parallel for collapse(2) reduction(+ : total)
  for (i = 0; i < 10; i++)
    for (j = i; j < 10; j++) total += j;
#pragma omp parallel for firstprivate(n)
  for (p = a; p < a + 100; p += 2) *p += n;
  j = 0;
#pragma omp simd linear(j : 2) safelen(4)
  for (short s = 0; s < 10; s += 1) { a[s] += j; j += 2; }
#pragma omp parallel for ordered num_threads(3)
  for (unsigned u = 0; u < 6; ++u) {
#pragma omp ordered
    printf("%u ", u);
  }
#pragma omp parallel
#pragma omp single
#pragma omp taskloop grainsize(4) reduction(+ : total)
  for (i = 0; i < 20; i++) total += a[i];
#pragma omp target teams distribute parallel for map(tofrom : a[0:n], total) reduction(+ : total)
  for (i = 0; i < n; i++) total += a[i];
  printf("%d %d %d %d\n", total, last, most, a[8]);
}

static void atomics(void) {
  int count = 0, old = 0, seen = 0, least = 99, cells[2] = {0, 0}, *p = cells;
  unsigned char small = 0;
  double real = 0;
  long flip = 5;
#pragma omp parallel num_threads(4) private(old) copyin(own)
  {
    for (int i = 0; i < 1000; i++) {
#pragma omp atomic
      count += limit();
#pragma omp atomic seq_cst
      real = 0.5 + real;
#pragma omp atomic
      small++;
#pragma omp atomic capture
      old = p[1]++;
#pragma omp atomic
      flip = -1 - flip;
#pragma omp critical(tally)
      seen += old;
    }
    int id = omp_get_thread_num() + own;
#pragma omp atomic compare
    least = least > id ? id : least;
#pragma omp barrier
#pragma omp master
    {
#pragma omp atomic read
      old = count;
#pragma omp atomic write
      cells[0] = old + 1;
    }
  }
#pragma omp parallel sections reduction(+ : count)
  {
    count += 1;
#pragma omp section
    count += 2;
  }
  printf("%d %g %d %d %d %ld %d %d\n", count, real, small, cells[0], cells[1], flip, seen, least);
}

int main(void) {
  int result;
  own = 7;
#pragma omp parallel
#pragma omp single nowait
  result = fib(12);
  printf("%d\n", result);
  loops(3);
  atomics();
}
