/* { dg-do run } */
#include <stdio.h>
#include <string.h>

#pragma pack(push, 2)
struct two { char c; long l; int bits : 20; };
#pragma pack(8)
struct straddling { int a : 20, b : 20; unsigned : 0; char c; };
#pragma pack(pop)
struct __attribute__((packed)) tight { char c; int i; short s __attribute__((aligned(2))); unsigned long wide : 40; };
struct mixed { char c; int i __attribute__((packed)); _Alignas(32) char d; const int fixed; union { float f; int n; }; };
struct __attribute__((scalar_storage_order("big-endian"))) network { unsigned short port; unsigned flags : 4, rest : 28; };
struct __attribute__((ms_struct)) microsoft { char a : 3; int b : 5; };
struct flexible { int n; short items[]; };
enum __attribute__((packed)) small { low = -1, high = 100 };
enum large { huge = 1L << 40 };
typedef const int aligned_constant __attribute__((aligned(16)));
struct holder { char c; aligned_constant x; };
typedef union { int *i; long *l; } either __attribute__((transparent_union));

static struct two two = {1, 2, -3};
static struct straddling straddling = {-1, 5, 6};
static struct tight tight = {1, 2, 3, 0xffffffffff};
static struct mixed mixed = {1, 2, 3, 4, {.f = 0.1f}};
static struct network network = {80, 3, 0x123456};
static struct microsoft microsoft = {1, 2};
static struct flexible flexible = {2, {7, 8}};
static struct holder holder = {1, 2};
static int first(either e) { return *e.i; }

static void show(const void *object, size_t size) {
  for (size_t i = 0; i < size; i++) printf("%02x", ((const unsigned char *)object)[i]);
  puts("");
}
#define SHOW(x) show(&x, sizeof x)

static void variable(int n) {
  struct { char name[n]; int bits : 5; long grid[n][2]; } one, other;
  memset(&one, 0, sizeof one);
  n++;
  one.bits = -3;
  one.grid[2][1] = n;
  other = one;
  long (*row)[n] = (void *)other.grid;
  printf("%zu %d %ld %ld\n", sizeof other, other.bits, other.grid[2][1], (*++row)[1]);
}

int main(void) {
  enum small small = low;
  enum large large = huge;
  tight.wide += 2;
  straddling.b = tight.wide << 39 >> 38;
  network.rest++;
  SHOW(two), SHOW(straddling), SHOW(tight), SHOW(mixed), SHOW(microsoft), SHOW(small), SHOW(large), SHOW(holder);
  show((void *)&network, sizeof network);
  printf("%d %d\n", flexible.items[1], first(&flexible.n));
  variable(3);
}
