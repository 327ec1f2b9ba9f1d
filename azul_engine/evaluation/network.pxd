from libc.stdint cimport uint64_t

from azul_engine.evaluation.layout cimport PARTS, Kernel, Weights
from azul_engine.system.pages cimport Pages


cdef class Network:
    cdef Pages pages
    cdef Weights weights[PARTS]
    cdef int share_size  # the most that any part caches for a board, in 16-bit words
    cdef const Kernel* kernel
    cdef uint64_t serial  # tells networks apart in caches
    cdef tuple shapes
    cdef readonly int players
    cdef readonly str variant
