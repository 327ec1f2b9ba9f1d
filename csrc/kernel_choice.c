#include <stddef.h>

#include "kernel.h"

extern const AzulKernel azul_kernel_avx2, azul_kernel_neon, azul_kernel_simd128, azul_kernel_portable;

const AzulKernel *azul_kernel(int rank) {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2") && rank-- == 0) return &azul_kernel_avx2;
#elif defined(__aarch64__)
    if (rank-- == 0) return &azul_kernel_neon;
#elif defined(__wasm_simd128__)
    if (rank-- == 0) return &azul_kernel_simd128;
#endif
    return rank == 0 ? &azul_kernel_portable : NULL;
}
