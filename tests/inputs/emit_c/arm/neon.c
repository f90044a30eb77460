/* NEON's vectors, its polynomials, and the wide integers that hold several vectors. */
#include <arm_neon.h>
void f(float *p) { float32x4x2_t v = vld2q_f32(p); vst1q_f32(p, vaddq_f32(v.val[0], v.val[1])); }
void three(int32_t *p) { int32x2x3_t v = vld3_s32(p); v.val[1] = vneg_s32(v.val[0]); vst3_s32(p, v); }
uint8x16x4_t four(const uint8_t *p) { return vld4q_u8(p); }
poly8x8_t product(poly8x8_t a, poly8x8_t b, poly8_t c) { return vset_lane_p8(c, vmul_p8(a, b), 1); }
int64x1_t shifted(int64x1_t a) { return vshr_n_s64(a, 3); }
float16x4_t narrowed(float32x4_t a) { return vcvt_f16_f32(a); }
float lane(float32x4_t a) { return vgetq_lane_f32(a, 2) + a[1]; }
uint8x8_t looked_up(uint8x8x2_t t, uint8x8_t i) { return vrev16_u8(vtbl2_u8(t, vext_u8(i, vdup_n_u8(1), 3))); }
uint32x4_t compared(int32x4_t a) { return vcgtq_s32(a, (int32x4_t){1, 2, 3, 4}); }
int16x4x2_t zipped(int16x4_t a, int16x4_t b) { return vzip_s16(a, vreinterpret_s16_u64(vcreate_u64(5))); }
