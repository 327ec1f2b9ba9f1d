// exp and log to about five digits. They are faster than the C library's, and unlike those
// they give the same bits on every system, so seeded searches do too.
#ifndef AZUL_FAST_MATH_H
#define AZUL_FAST_MATH_H

#include <stdint.h>

typedef union { float number; int32_t bits; } AzulFloatBits;

static inline float azul_exp(float x) {
    x = x < -80.0f ? -80.0f : x > 80.0f ? 80.0f : x;
    float twos = x * 1.44269504f;
    int whole = (int)(twos + 128.5f) - 128;
    float rest = (twos - (float)whole) * 0.69314718f, square = rest * rest;
    AzulFloatBits power = {.bits = (whole + 127) << 23};
    return power.number * (1.0f + rest + square * (0.5f + rest * 0.1675f + square * 0.0419f));
}

// For x > 0.
static inline float azul_log(float x) {
    AzulFloatBits parts = {.number = x};
    int twos = (parts.bits - 0x3F3504F3) >> 23;  // leaves a factor within sqrt(2) of 1
    parts.bits -= twos * (1 << 23);
    float ratio = (parts.number - 1.0f) / (parts.number + 1.0f), square = ratio * ratio;
    return (float)twos * 0.69314718f + ratio * (2.0f + square * (0.666667f + square * 0.4f));
}

#endif
