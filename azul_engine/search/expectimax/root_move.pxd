# Expectimax's record of each move at the root.
from libc.stdint cimport int64_t

from azul_engine.rules.state cimport Move
from azul_engine.search.core.searcher cimport Variation
from azul_engine.search.expectimax.value cimport Value

cdef struct Verdict:
    Value value  # minus infinity for a move that was only shown to be outside the top ones
    bint proven
    Variation continuation

cdef struct RootMove:
    Move move
    int64_t nodes
    Verdict verdict  # what is reported
    Verdict pending  # the same from a pass that is not yet complete


cdef inline void adopt_pending(RootMove** ranking, int count) noexcept nogil:
    """Make the pending verdicts of the first moves final, and sort them; ties keep their order."""
    cdef RootMove* moved
    cdef int index, place
    for index in range(count):
        moved = ranking[index]
        moved.verdict = moved.pending
        place = index
        while place and ranking[place - 1].verdict.value < moved.verdict.value:
            ranking[place] = ranking[place - 1]
            place -= 1
        ranking[place] = moved
