/* { dg-do run } */
#include <stdio.h>
#include <string.h>
struct L {
  struct L* n;
  int v[2];
};
typedef struct N N;
struct N {
  N* k[2];
  int (*f)(N*, struct L);
};
static int g(N* n, struct L l) { return l.v[1] + !n->k[0]; }
static N root = {{&root, 0}, g};
static struct L b;
static struct L a = {&b, {1, 2}};
static struct L b = {&a, {3, 4}};
struct L mk(int x) {
  return (struct L){0, {x, x + 1}};
}
int (*pick(int i))(N*, struct L) { return g; }
void m(int n, int k, int x[n][k]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < k; j++) x[i][j] = i * j;
  int(*p)[k] = x + 1;
  printf("%d %ld %zu\n", p[1][2], p - x, sizeof *p);
}
int main(void) {
  int c = 1;
  const struct L self = {(struct L*)&self, {[1] = 5}};
  char s[8] = "ab", t[2] = "ab";
  const char* names[] = {[2] = "x", [0] = "y"};
  int x[3][4];
  m(3, 4, x);
  struct L arr[2] = {a, mk(4)};
  struct L u, v;
  u = v = c ? a : b;
  int* p = (int[]){1, 2, c};
  union {
    int i;
    float f;
  } w = {.f = 1};
  for (int i = 0, k = 5; i < k; i++, k--) {
    static int z;
    z += i;
    c += z;
  }
again : {
  int y = c++;
  if (y < 7) goto again;
}
  printf("%d %d %d %s %c %s %d %d %d %x %d\n", root.f(&root, *a.n), pick(0)(&root, (c ? mk(1) : b)),
         self.n->v[1], s, t[1], names[2], arr[1].v[1], u.v[0] + (c ? mk(7) : mk(8)).v[1], p[2], w.i, c);
}
