#include <stdio.h>
int a[6], order;
int main(void) {
  int n = 6;
#pragma omp tile sizes(2, 3)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) a[i] = a[i] * 3 + j + order++;
#pragma omp unroll partial(2)
  for (int i = 0; i < n; i++) a[i]++;
#pragma omp for collapse(2)
  for (int i = 0; i < n; i++) {
    a[i] += 2;
    for (int j = 0; j < n; j++) order += j;
  }
#pragma omp target data map(to : a)
  {
#pragma omp target update to(present : a)
#pragma omp target map(always, present, tofrom : a)
    a[0]++;
  }
#pragma omp task depend(inout : omp_all_memory)
  a[1]++;
#pragma omp taskwait
  for (int i = 0; i < n; i++) printf("%d %d\n", a[i], order);
}
