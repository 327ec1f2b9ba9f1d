#include "kernel.h"

#if defined(__wasm_simd128__)
#include <wasm_simd128.h>

#define TARGET

typedef struct { v128_t low, high; } Vector;
typedef v128_t Sums;

#define BY_HALVES(name, operation)                                           \
    static inline Vector name(Vector a, Vector b) {                          \
        return (Vector){operation(a.low, b.low), operation(a.high, b.high)}; \
    }

BY_HALVES(add, wasm_i16x8_add_sat)
BY_HALVES(lesser, wasm_i16x8_min)
BY_HALVES(greater, wasm_i16x8_max)
BY_HALVES(scale, wasm_i16x8_q15mulr_sat)

static inline Vector load(const int16_t *from) { return (Vector){wasm_v128_load(from), wasm_v128_load(from + 8)}; }
static inline Vector splat(int16_t value) { return (Vector){wasm_i16x8_splat(value), wasm_i16x8_splat(value)}; }

static inline void store(int16_t *to, Vector v) {
    wasm_v128_store(to, v.low);
    wasm_v128_store(to + 8, v.high);
}

// Narrowing saturates, so it keeps each lane's sign.
static inline uint32_t positive_sixteen(Vector v) {
    return wasm_i8x16_bitmask(wasm_i8x16_gt(wasm_i8x16_narrow_i16x8(v.low, v.high), wasm_i8x16_splat(0)));
}

static inline uint32_t positive_lanes(Vector low, Vector high) {
    return positive_sixteen(low) | positive_sixteen(high) << 16;
}

static inline Sums no_sums(void) { return wasm_i32x4_splat(0); }

static inline Sums add_products(Sums sums, Vector a, Vector b) {
    return wasm_i32x4_add(sums, wasm_i32x4_add(wasm_i32x4_dot_i16x8(a.low, b.low),
                                               wasm_i32x4_dot_i16x8(a.high, b.high)));
}

static inline int32_t total(Sums sums) {
    sums = wasm_i32x4_add(sums, wasm_i32x4_shuffle(sums, sums, 2, 3, 0, 1));
    sums = wasm_i32x4_add(sums, wasm_i32x4_shuffle(sums, sums, 1, 0, 3, 2));
    return wasm_i32x4_extract_lane(sums, 0);
}

#include "kernel_body.h"

const AzulKernel azul_kernel_simd128 = {"simd128", tower, merge, mix};
#endif
