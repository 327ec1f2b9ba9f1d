from libc.stdint cimport int64_t


cdef extern from "system.h" nogil:
    int64_t now_ns "azul_now_ns"() noexcept
