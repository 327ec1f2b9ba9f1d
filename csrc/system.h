// The clock, the scheduler and large pages.
#ifndef AZUL_SYSTEM_H
#define AZUL_SYSTEM_H

#include <sched.h>
#include <stdint.h>
#include <sys/mman.h>
#include <time.h>

static inline int64_t azul_now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static inline int azul_current_core(void) {
#ifdef __linux__
    return sched_getcpu();
#else
    return -1;
#endif
}

// Tables are read at random, so small pages would cost a TLB miss on most look-ups.
static inline void azul_prefer_large_pages(void *start, size_t size) {
#ifdef MADV_HUGEPAGE
    madvise(start, size, MADV_HUGEPAGE);
#endif
}

#endif
