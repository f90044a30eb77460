#include <stdio.h>
int main(void) {
  int n = 0, k = 0, x = 1;
outer:
  for (int i = 0; i < 5; i++) {
  inner: alias:
    for (int j = 0; j < 5; j++) {
    choice:
      switch (j) {
        case 1: continue inner;
        case 2:
          if (i == 1) continue outer;
          do { if (i == 2) break choice; if (i == 3) break alias; n += 100; } while (0);
          n += 3;
          break;
        case 4: if (i == 4) break outer;
      }
      n++;
    }
    n += 1000;
  }
again:
  do { while (1) { if (++k < 3) continue again; break again; } } while (k < 10);
once:
  do { for (;;) break once; n = -1; } while (0);
skipping:
  while (k < 20) { k++; do { x = 2; continue skipping; } while (0); x = 3; }
  if (int twice = k * 2; twice > 3) k += twice;
  switch (int y = k) { case 1: break; default: k += y; }
  printf("%d %d %d\n", n, k, x);
}
