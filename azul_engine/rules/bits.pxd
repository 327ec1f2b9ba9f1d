from libc.stdint cimport uint32_t


cdef extern from "bits.h" nogil:
    int lowest_bit "azul_lowest_bit"(uint32_t bits) noexcept
    int count_bits "azul_count_bits"(uint32_t bits) noexcept
    void keep "azul_keep"(const void* written) noexcept
    void prefetch "azul_prefetch"(const void* address) noexcept

cdef enum:
    CACHE_LINE = 64
