#include <stdio.h>
#include <stdlib.h>
struct list { int n; int items[] __attribute__((counted_by(n))); };
int square(int x) [[unsequenced]] { return x * x; }
__attribute__((noipa)) size_t room(struct list *p) { return __builtin_dynamic_object_size(p->items, 1); }
int main(void) {
  struct list *p = malloc(40);
  _Decimal64x d = 1.5d64x;
  p->n = 3;
  p->items[1] = square(2);
  printf("%zu %d %d\n", room(p), p->items[1], (int)(d * 2));
}
