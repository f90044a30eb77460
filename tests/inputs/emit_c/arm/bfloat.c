/* Types with no arithmetic and no constants, and the half type where the processor computes in it. */
#include <arm_fp16.h>
#include <arm_neon.h>
__bf16 one, other;
poly128_t wide;
void copy(void) { one = other; }
bfloat16_t pass(bfloat16_t *p, int c) { bfloat16_t x = p[c]; return x; }
float32x4_t dot(float32x4_t r, bfloat16x8_t a, const bfloat16_t *p) { return vbfdotq_f32(r, a, vld1q_bf16(p)); }
float widened(bfloat16_t x) { return vcvtah_f32_bf16(x); }
void product(poly64_t a, poly64_t b) { wide = vmull_p64(a, b); }
float16_t root(float16_t a, float16_t b) { return vsqrth_f16(vaddh_f16(a, b)) * a; }
