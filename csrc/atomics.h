// Atomic operations, which Cython cannot express.
#ifndef AZUL_ATOMICS_H
#define AZUL_ATOMICS_H

#include <sched.h>

// Relaxed order is enough: each shared word stands alone, carries its own check or has a fence.
#define azul_atomic_load(address) __atomic_load_n(address, __ATOMIC_RELAXED)
#define azul_atomic_store(address, value) __atomic_store_n(address, value, __ATOMIC_RELAXED)
#define azul_atomic_add(address, value) __atomic_add_fetch(address, value, __ATOMIC_RELAXED)
#define azul_atomic_fence() __atomic_thread_fence(__ATOMIC_ACQ_REL)

#endif
