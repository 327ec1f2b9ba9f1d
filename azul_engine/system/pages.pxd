cdef class Pages:
    cdef char* start
    cdef readonly size_t size
