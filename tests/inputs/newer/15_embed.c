#include <stdio.h>
#define BYTES __FILE__
const unsigned char plain[] = {
#embed BYTES limit(300)
};
const signed char framed[] = {1, -2,
#embed BYTES limit(300)
, 3};
int widened[] = {
#embed BYTES limit(300)
};
struct { char x, y[290]; int z[20]; } spread = {
#embed BYTES limit(300)
};
char overwritten[400] = {
#embed BYTES limit(300)
, [100] = 7};

int main(void) {
  unsigned char local[] = {
#embed BYTES limit(300)
  };
  unsigned hash = 0;
  for (int i = 0; i < 300; i++) hash = hash * 31 + plain[i] + framed[i] + widened[i] + local[i] + overwritten[i] + spread.y[i % 290] + spread.z[i % 20];
  printf("%u\n", hash);
}
