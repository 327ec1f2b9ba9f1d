from libc.stdint cimport uint64_t

from azul_engine.evaluation.layout cimport PARTS, Kernel, Weights


cdef class Network:
    cdef list pages
    cdef Weights weights[PARTS]
    cdef int share_size  # the most that any part caches for a board, in 16-bit words
    cdef const Kernel* kernel
    cdef uint64_t serial  # tells networks apart in caches
    cdef readonly tuple parts
    cdef readonly int players
    cdef readonly str variant
