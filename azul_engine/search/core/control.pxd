from libc.stdint cimport int64_t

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
    PAUSED  # between two slices
    STOP_REASON_COUNT

cdef enum:
    REASON_MASK = 63  # costs a deadline 64 ns of precision

cdef struct Signals:
    int64_t stop_at  # a time in ns with the reason in its low bits, so that they change together
    int64_t nodes


cdef class SearchControl:
    cdef Signals signals
    cdef readonly bint stopped

    cdef int set_stop(self, int64_t time, str reason) except -1
