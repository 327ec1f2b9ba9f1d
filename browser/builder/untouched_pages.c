// Takes the place of Emscripten's mmap in system/pages.pyx. That one writes zeros all over, so the
// tables of both searchers would cost memory from the start. A page that is only read costs none.

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { PAGE_BYTES = 4096 };

void *mmap(void *address, size_t size, int protection, int flags, int file, off_t offset) {
    size_t bytes = (size + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES;
    // Volatile, or the compiler would take new memory as undefined.
    volatile uint64_t *words = bytes < size ? NULL : aligned_alloc(PAGE_BYTES, bytes);
    if (!words) return MAP_FAILED;
    for (size_t i = 0; i < bytes / sizeof *words; i++)
        if (words[i]) words[i] = 0;
    return (void *)words;
}

int munmap(void *start, size_t size) {
    free(start);
    return 0;
}
