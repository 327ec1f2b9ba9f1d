from libc.stdint cimport uint64_t

from azul_engine.evaluation.layout cimport Kernel, Weights


cdef class Network:
    cdef list pages
    cdef Weights weights[2]  # for inside a round, then for its end
    cdef int widest_mix
    cdef const Kernel* kernel
    cdef uint64_t serial  # tells networks apart in caches
    cdef readonly tuple parts
    cdef readonly int players
    cdef readonly str variant
