// Each of these would overflow the stack with ordinary calls.
#include <stdio.h>
struct pair { long a, b; };
int steps, odd(long n);
int even(long n) { if (!n) return 1; [[gnu::musttail]] return odd(n - 1); }
int odd(long n) { if (!n) return 0; __attribute__((musttail)) return even(n - 1); }
void walk(long n) { if (!n) return; steps++; [[gnu::musttail]] return walk(n - 1); }
struct pair last(long n) { if (!n) return (struct pair){1, 2}; [[gnu::musttail]] return last(n - 1); }
int main(void) {
  walk(10000000);
  printf("%d %d %ld\n", even(10000001), steps, last(10000000).b);
}
