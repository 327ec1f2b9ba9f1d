# SplitMix64. Seeded deals depend on every constant here, and must stay the same in each release.
from libc.stdint cimport uint32_t, uint64_t


cdef struct Random:
    uint64_t counter


cdef inline uint64_t scramble(uint64_t bits) noexcept nogil:
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL
    return bits ^ (bits >> 31)


cdef inline Random random_stream(uint64_t seed, uint64_t stream) noexcept nogil:
    cdef Random random
    random.counter = scramble(scramble(seed + 0x9E3779B97F4A7C15ULL) + stream)
    return random


cdef inline uint64_t random_bits(Random* random) noexcept nogil:
    random.counter += 0x9E3779B97F4A7C15ULL
    return scramble(random.counter)


cdef inline uint32_t random_below(Random* random, uint32_t bound) noexcept nogil:
    """Uniform to within bound / 2**32."""
    return <uint32_t>(((random_bits(random) >> 32) * bound) >> 32)


cdef inline float random_fraction(Random* random) noexcept nogil:
    return <float>(random_bits(random) >> 40) / <float>(1 << 24)
