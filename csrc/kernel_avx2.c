#include "kernel.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define TARGET __attribute__((target("avx2")))

typedef __m256i Vector;
typedef __m256i Sums;

TARGET static inline Vector load(const int16_t *from) { return _mm256_loadu_si256((const void *)from); }
TARGET static inline void store(int16_t *to, Vector v) { _mm256_storeu_si256((void *)to, v); }
TARGET static inline Vector splat(int16_t value) { return _mm256_set1_epi16(value); }
TARGET static inline Vector add(Vector a, Vector b) { return _mm256_adds_epi16(a, b); }
TARGET static inline Vector lesser(Vector a, Vector b) { return _mm256_min_epi16(a, b); }
TARGET static inline Vector greater(Vector a, Vector b) { return _mm256_max_epi16(a, b); }
TARGET static inline Vector scale(Vector a, Vector b) { return _mm256_mulhrs_epi16(a, b); }

TARGET static inline uint32_t positive_lanes(Vector low, Vector high) {
    // Packing interleaves the two vectors by halves; the permutation undoes that.
    Vector bytes = _mm256_permute4x64_epi64(_mm256_packs_epi16(low, high), 0xD8);
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpgt_epi8(bytes, splat(0)));
}

TARGET static inline Sums no_sums(void) { return _mm256_setzero_si256(); }

TARGET static inline Sums add_products(Sums sums, Vector a, Vector b) {
    return _mm256_add_epi32(sums, _mm256_madd_epi16(a, b));
}

TARGET static inline int32_t total(Sums sums) {
    __m128i four = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
    __m128i two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
    return _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32(two, 1)));
}

#include "kernel_body.h"

const AzulKernel azul_kernel_avx2 = {"avx2", tower, merge, mix};
#endif
