/* { dg-do run } */
#include <stdio.h>
#include <string.h>
/* { dg-options "-fopenmp" } */
struct P {
  int x;
};
int main(void) {
  int n = 10, v[10] = {0}, *p = v, t = 0, x = 0;
  double vla[n];
  struct P s = {1};
#pragma omp parallel num_threads(2) firstprivate(s) shared(vla)
  {
#pragma omp for nowait schedule(guided, 2)
    for (long i = n - 1; i >= 0; i -= 1) {
      vla[i] = i + s.x;
    }
#pragma omp barrier
#pragma omp single copyprivate(s)
    s.x = 4;
#pragma omp single
    {
#pragma omp taskgroup
      {
#pragma omp task depend(out : x) depend(in : v[1])
        x = 2;
#pragma omp task depend(inout : x)
        x *= s.x;
      }
    }
#pragma omp flush
#pragma omp for reduction(+ : t)
    for (int i = 0; i != n; i++) t += vla[i];
  }
#pragma omp target map(tofrom : p [2:4]) map(to : n)
  p[3] = n;
#pragma omp parallel for reduction(+ : v[1 : 2])
  for (int i = 0; i < n; i++) v[1 + (i & 1)] += i;
#pragma omp parallel for reduction(+ : p[ : 2])
  for (int i = 0; i < n; i++) p[i & 1] += i;
  printf("%d %d %d %d\n", t, x, v[3], v[1]);
}
