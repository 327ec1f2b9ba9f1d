// Atomic operations, which Cython cannot express.
#ifndef AZUL_ATOMICS_H
#define AZUL_ATOMICS_H

#include <sched.h>
#include <stdint.h>

// Relaxed order is enough for a word that stands alone or carries its own check.
#define azul_atomic_load(address) __atomic_load_n(address, __ATOMIC_RELAXED)
#define azul_atomic_store(address, value) __atomic_store_n(address, value, __ATOMIC_RELAXED)
#define azul_atomic_add(address, value) __atomic_add_fetch(address, value, __ATOMIC_RELAXED)

// A spin lock, for sections of a microsecond or so. Zero is unlocked.
static inline void azul_lock(uint8_t *lock) {
    enum { SPINS_BEFORE_YIELDING = 4000 };  // by then the holder must have lost its core
    while (__atomic_exchange_n(lock, 1, __ATOMIC_ACQUIRE))
        for (int spins = 0; azul_atomic_load(lock); spins++)
            if (spins >= SPINS_BEFORE_YIELDING) sched_yield();
}

#define azul_unlock(lock) __atomic_store_n(lock, 0, __ATOMIC_RELEASE)

#endif
