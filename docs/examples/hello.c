#include <stdio.h>

#define SQUARE(x) ((x) * (x))

struct point {
  int x, y;
};

static int squared_length(const struct point* p) { return SQUARE(p->x) + SQUARE(p->y); }

int main(void) {
  struct point p = {0, 4};
  for (; p.x < 4; p.x++) {
    printf("%d\n", squared_length(&p));
  }
  return 0;
}
