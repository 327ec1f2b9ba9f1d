// Sums of weight rows in floating point, for the trainer. A negative index ends its bag.
#ifndef AZUL_ROW_SUMS_H
#define AZUL_ROW_SUMS_H

#include <stddef.h>
#include <stdint.h>

// Only additions, in one order, so every clone gives the same floats.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_THREAD__)
#define AZUL_CLONED __attribute__((target_clones("avx2", "default")))
#else
#define AZUL_CLONED
#endif

typedef float AzulFloats __attribute__((vector_size(32), aligned(4)));
typedef int32_t AzulMasks __attribute__((vector_size(32), aligned(4)));

typedef struct {
    const int16_t *indexes;
    size_t count, slots;
    size_t width;  // of a row, in vectors; it is even
    int rectified;  // a ReLU follows the sum
} AzulBags;

static inline __attribute__((always_inline)) void
azul_gather_part(const AzulBags *bags, const int16_t *bag, const AzulFloats *table,
                 AzulFloats *sums, int vectors) {
    AzulFloats totals[8] = {0};
    for (size_t slot = 0; slot < bags->slots && bag[slot] >= 0; slot++)
        for (int v = 0; v < vectors; v++) totals[v] += table[bag[slot] * bags->width + v];
    for (int v = 0; v < vectors; v++)
        sums[v] = bags->rectified ? (AzulFloats)((AzulMasks)totals[v] & (totals[v] > 0)) : totals[v];
}

static inline __attribute__((always_inline)) void
azul_scatter_part(const AzulBags *bags, const int16_t *bag, AzulFloats *table,
                  const AzulFloats *sums, const AzulFloats *gradients, int vectors) {
    AzulFloats passed[8];
    for (int v = 0; v < vectors; v++)
        passed[v] = bags->rectified ? (AzulFloats)((AzulMasks)gradients[v] & (sums[v] > 0)) : gradients[v];
    for (size_t slot = 0; slot < bags->slots && bag[slot] >= 0; slot++)
        for (int v = 0; v < vectors; v++) table[bag[slot] * bags->width + v] += passed[v];
}

// Columns are the outer loop, so that the part of the table in use stays in the cache.
AZUL_CLONED static void azul_gather_rows(AzulBags bags, const AzulFloats *table, AzulFloats *sums) {
    for (size_t first = 0, step; first < bags.width; first += step) {
        step = bags.width - first >= 8 ? 8 : 2;
        for (size_t bag = 0; bag < bags.count; bag++) {
            const int16_t *indexes = bags.indexes + bag * bags.slots;
            AzulFloats *to = sums + bag * bags.width + first;
            if (step == 8) azul_gather_part(&bags, indexes, table + first, to, 8);
            else azul_gather_part(&bags, indexes, table + first, to, 2);
        }
    }
}

// The gradient of azul_gather_rows, added to `table`.
AZUL_CLONED static void azul_scatter_rows(AzulBags bags, AzulFloats *table, const AzulFloats *sums,
                                          const AzulFloats *gradients) {
    for (size_t first = 0, step; first < bags.width; first += step) {
        step = bags.width - first >= 8 ? 8 : 2;
        for (size_t bag = 0; bag < bags.count; bag++) {
            const int16_t *indexes = bags.indexes + bag * bags.slots;
            size_t at = bag * bags.width + first;
            if (step == 8) azul_scatter_part(&bags, indexes, table + first, sums + at, gradients + at, 8);
            else azul_scatter_part(&bags, indexes, table + first, sums + at, gradients + at, 2);
        }
    }
}

#endif
