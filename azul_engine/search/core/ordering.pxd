# Picking moves in order of merit.
from azul_engine.rules.state cimport Move

cdef enum:
    MOVE_BITS = 9
    NO_MOVE = (1 << MOVE_BITS) - 1


cdef inline int with_merit(Move move, int merit) noexcept nogil:
    """One number that sorts by merit and carries the move."""
    return merit * (1 << MOVE_BITS) + (NO_MOVE - move)


cdef inline Move move_part(int ranked) noexcept nogil:
    return NO_MOVE - (ranked & NO_MOVE)


cdef inline int merit_part(int ranked) noexcept nogil:
    return ranked >> MOVE_BITS


cdef inline void pick_best(int* ranked, int index, int count) noexcept nogil:
    """Bring the best of the moves from `index` on to `index`. Most nodes need only a few."""
    cdef int best = ranked[index], later, other
    for later in range(index + 1, count):
        other = ranked[later]
        ranked[later] = min(other, best)
        best = max(other, best)
    ranked[index] = best
