/* The half type only stores: arithmetic on it is done in float. */
__fp16 h, table[] = {1.5, -0.333, 65504, 0x1p-24};
struct pair { __fp16 low, high; };
float f(float x) { h = x; return h * 2; }
__fp16 sum(struct pair p) { p.low += p.high; h++; return p.low; }
__fp16 narrowed(double d) { return d; }
int is_small(void) { return h < 1; }
int whole(int n) { h = n; return h; }
