from libc.stdint cimport uint64_t

from azul_engine.evaluation.layout cimport Kernel, Weights
from azul_engine.system.pages cimport Pages


cdef class Network:
    cdef Pages pages
    cdef const Weights* weights
    cdef const Kernel* kernel
    cdef uint64_t serial  # tells networks apart in caches
    cdef readonly int players
    cdef readonly str variant
