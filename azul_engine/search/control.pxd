from libc.stdint cimport int64_t


cdef extern from "system.h" nogil:
    int64_t now_ns "azul_now_ns"() noexcept
    int64_t atomic_load "azul_atomic_load"(const int64_t* address) noexcept
    void atomic_store "azul_atomic_store"(int64_t* address, int64_t value) noexcept
    int64_t atomic_add "azul_atomic_add"(int64_t* address, int64_t value) noexcept
    void atomic_fence "azul_atomic_fence"() noexcept
    int yield_core "sched_yield"() noexcept

# In the order of control.STOP_REASONS.
cdef enum StopReason:
    RUNNING
    TIME
    NODES
    SOLVED
    FORCED
    STOPPED
    DEADLINE
    LOAD

cdef enum:
    REASON_MASK = 7

cdef struct Signals:
    int64_t stop_at  # a time in ns with the reason in its low bits, so that they change together
    int64_t nodes


cdef class SearchControl:
    cdef Signals signals
    cdef readonly bint stopped

    cdef int set_stop(self, int64_t time, str reason) except -1
