// Bit intrinsics and optimiser hints that Cython cannot express.
#ifndef AZUL_BITS_H
#define AZUL_BITS_H

#include <stdint.h>

#define azul_lowest_bit(bits) __builtin_ctz(bits)

static inline int azul_count_bits(uint32_t bits) {
#if defined(__POPCNT__) || defined(__aarch64__)
    return __builtin_popcount(bits);
#else
    // Baseline x86-64 has no such instruction, and the builtin would be a library call.
    bits -= bits >> 1 & 0x55555555u;
    bits = (bits & 0x33333333u) + (bits >> 2 & 0x33333333u);
    return (int)(((bits + (bits >> 4)) & 0x0F0F0F0Fu) * 0x01010101u >> 24);
#endif
}

// Makes the compiler carry out writes that nothing reads, so that perft plays every move.
static inline void azul_keep(const void *written) {
    __asm__ volatile("" : : "r"(written) : "memory");
}

#define azul_prefetch(address) __builtin_prefetch(address)

#endif
