"""Memory for tables: zeroed, page-aligned, and costing nothing until it is touched."""

from posix.mman cimport MAP_ANON, MAP_FAILED, MAP_PRIVATE, PROT_READ, PROT_WRITE, mmap, munmap


cdef extern from "system.h":
    void prefer_large_pages "azul_prefer_large_pages"(void* start, size_t size) noexcept

# First touching a large page can take milliseconds, which a short search cannot spare. It is still
# the cheaper way for a table that every search touches all over.
cdef size_t SMALL_PAGES_BYTES = 8 << 20


cdef class Pages:
    def __cinit__(self, size_t size, bint touched_all_over=False):
        cdef size_t small = 0 if touched_all_over else SMALL_PAGES_BYTES
        cdef void* start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0)
        if start == MAP_FAILED:
            raise MemoryError(f"the system refused {size >> 20} MiB for a search table")
        if size > small:
            prefer_large_pages(<char*>start + small, size - small)
        self.start = <char*>start
        self.size = size

    def __dealloc__(self):
        if self.start != NULL:
            munmap(self.start, self.size)
