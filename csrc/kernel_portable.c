#include <string.h>

#include "kernel.h"

#define TARGET
// Unrolled, the loops over lanes take minutes to compile.
#define UNROLLED _Pragma("GCC unroll 1")
#define EACH_LANE UNROLLED for (int i = 0; i < AZUL_LANES; i++)

typedef struct { int16_t lane[AZUL_LANES]; } Vector;
typedef uint32_t Sums;  // unsigned, to wrap as the vector instructions do

#define BY_LANES(name, expression)                  \
    static inline Vector name(Vector x, Vector y) { \
        EACH_LANE {                                 \
            int32_t a = x.lane[i], b = y.lane[i];   \
            x.lane[i] = (int16_t)(expression);      \
        }                                           \
        return x;                                   \
    }

BY_LANES(add, a + b > INT16_MAX ? INT16_MAX : a + b < INT16_MIN ? INT16_MIN : a + b)
BY_LANES(lesser, a < b ? a : b)
BY_LANES(greater, a > b ? a : b)
BY_LANES(scale, (a * b + (1 << 14)) >> 15)

static inline Vector load(const int16_t *from) {
    Vector v;
    memcpy(&v, from, sizeof v);
    return v;
}

static inline void store(int16_t *to, Vector v) { memcpy(to, &v, sizeof v); }

static inline Vector splat(int16_t value) {
    Vector v;
    EACH_LANE v.lane[i] = value;
    return v;
}

static inline uint32_t positive_lanes(Vector low, Vector high) {
    uint32_t bits = 0;
    EACH_LANE
        bits |= (uint32_t)(low.lane[i] > 0) << i | (uint32_t)(high.lane[i] > 0) << (AZUL_LANES + i);
    return bits;
}

static inline Sums no_sums(void) { return 0; }

static inline Sums add_products(Sums sums, Vector a, Vector b) {
    EACH_LANE sums += (uint32_t)(a.lane[i] * b.lane[i]);
    return sums;
}

static inline int32_t total(Sums sums) { return (int32_t)sums; }

#include "kernel_body.h"

const AzulKernel azul_kernel_portable = {"portable", tower, merge, mix};
