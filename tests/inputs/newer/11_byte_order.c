#include <stdio.h>
struct __attribute__((scalar_storage_order("big-endian"))) header { unsigned a : 3, b : 9, c : 4; };
int is_five(struct header *p) { return p->b == 5; }
int main(void) {
  struct header yes = {1, 5, 2}, no = {5, 1, 5};
  printf("%d %d\n", is_five(&yes), is_five(&no));
}
