# Memory that several threads share.
from libc.stdint cimport int64_t, uint8_t


cdef extern from "atomics.h" nogil:
    int64_t atomic_load "azul_atomic_load"(const int64_t* address) noexcept
    void atomic_store "azul_atomic_store"(int64_t* address, int64_t value) noexcept
    int64_t atomic_add "azul_atomic_add"(int64_t* address, int64_t value) noexcept
    void lock "azul_lock"(uint8_t* spin_lock) noexcept
    void unlock "azul_unlock"(uint8_t* spin_lock) noexcept
    int yield_core "sched_yield"() noexcept
