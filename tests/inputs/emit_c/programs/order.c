/* { dg-do run } */
/* { dg-options "-std=c89" } */
/* C leaves most of these orders open. The output must have the ones that GCC chose. */
int printf(const char *, ...);

struct box { int items[2]; };
static int i, t1, a[8], linux, restrict, asm;
static volatile int shaky;
static struct box box;
typedef int name;

static int next(void) { printf("%d ", i); box.items[0]++; return ++i & 7; }
static int three(int x, int y, int z) { return x * 100 + y * 10 + z; }
static struct box make(void) { next(); return box; }
static int open(struct box b, int n) { return b.items[0] * 10 + n; }
static int old(c, f) char c; float f; { return c + (int)f; }

static int shadows(int name) {
  int x = name;
  { int y = x + 1; { int x = y * 2; struct box { char c; } box; box.c = x; name += box.c; } }
  { extern int later; static int i = 3; name += later + i++; }
  switch (name & 1) { int skipped; case 0: do { skipped = 1; case 1: name++; } while (name & 3); }
  return name;
}
int later = 4;

int main(void) {
  unsigned short big = 65535;
  int n = 0;
  a[i] = next();
  a[i] = next() + 1;
  a[next()] += next();
  printf("%d\n", three(next(), i, next()));
  printf("%d\n", i - next() * (shaky = next()) + (next() ? i : next()));
  printf("%d %d\n", open(box, next()), open(make(), next()));
  printf("%d\n", make().items[0] + (next(), i) + (next() && next() < next()));
  while (next() + next() != 7 && n < 9) n++;
  for (n = 0; n < 3; n += next() > next() ? 2 : 1) continue;
  t1 = linux + restrict + asm + (unsigned short)((unsigned)big * big);
  printf("%d %d %d %d %d %d\n", a[0], a[2], a[4], t1, shadows(1), old(300, 2.5));
  printf("%s %d\n", "a??" "/\\\"\0012\377", (int)sizeof "x\0y");
  return 0;
}
