#include "kernel.h"

#if defined(__aarch64__)
#include <arm_neon.h>

#define TARGET

typedef struct { int16x8_t low, high; } Vector;
typedef int32x4_t Sums;

#define BY_HALVES(name, operation)                                           \
    static inline Vector name(Vector a, Vector b) {                          \
        return (Vector){operation(a.low, b.low), operation(a.high, b.high)}; \
    }

BY_HALVES(add, vqaddq_s16)
BY_HALVES(lesser, vminq_s16)
BY_HALVES(greater, vmaxq_s16)
BY_HALVES(scale, vqrdmulhq_s16)

static inline Vector load(const int16_t *from) { return (Vector){vld1q_s16(from), vld1q_s16(from + 8)}; }
static inline Vector splat(int16_t value) { return (Vector){vdupq_n_s16(value), vdupq_n_s16(value)}; }

static inline void store(int16_t *to, Vector v) {
    vst1q_s16(to, v.low);
    vst1q_s16(to + 8, v.high);
}

static inline uint32_t positive_eight(int16x8_t lanes) {
    const uint16x8_t bits = {1, 2, 4, 8, 16, 32, 64, 128};
    return vaddvq_u16(vandq_u16(vcgtzq_s16(lanes), bits));
}

static inline uint32_t positive_lanes(Vector low, Vector high) {
    return positive_eight(low.low) | positive_eight(low.high) << 8 |
           positive_eight(high.low) << 16 | positive_eight(high.high) << 24;
}

static inline Sums no_sums(void) { return vdupq_n_s32(0); }

static inline Sums add_eight_products(Sums sums, int16x8_t a, int16x8_t b) {
    return vmlal_high_s16(vmlal_s16(sums, vget_low_s16(a), vget_low_s16(b)), a, b);
}

static inline Sums add_products(Sums sums, Vector a, Vector b) {
    return add_eight_products(add_eight_products(sums, a.low, b.low), a.high, b.high);
}

static inline int32_t total(Sums sums) { return vaddvq_s32(sums); }

#include "kernel_body.h"

const AzulKernel azul_kernel_neon = {"neon", tower, merge, mix};
#endif
