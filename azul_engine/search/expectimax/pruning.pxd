# Which moves alpha-beta searches less, or not at all. None of this is sound: each use counts as a
# horizon, so a value is called solved only once deepening has outgrown them all.
from azul_engine.search.core.params cimport SearchParams
from azul_engine.search.expectimax.value cimport Value, margin_of

# Each cause of a reduction counts only this far, so that deepening outgrows it soon.
cdef enum:
    MAX_SHORTFALL = 8  # points
    MAX_LATENESS = 12
    MAX_ROOT_LATENESS = 24
    MAX_PLIES = 10


cdef inline bint is_futile(
    const SearchParams* params, Value value, Value beta, int depth
) noexcept nogil:
    """Whether an evaluation is so far to one side of a null window that no search will cross it."""
    cdef float lead = margin_of(value) - margin_of(beta)
    if value >= beta:
        return lead >= params.ahead_margin + params.ahead_margin_per_ply * depth
    return -lead >= params.behind_margin + params.behind_margin_per_ply * depth


cdef inline int late_move_reduction(
    const SearchParams* params, int depth, int searched, float shortfall, bint principal
) noexcept nogil:
    """Plies to take off a move's search; `depth` or more means that it is not worth one.

    `shortfall` is how far its evaluation trails the best-ranked move's, if it was evaluated.
    """
    cdef int reduction
    if depth >= params.evaluated_depth:
        reduction = <int>(
            params.reduction_per_point * min(shortfall, <float>MAX_SHORTFALL)
            + params.reduction_per_move * min(searched, <int>MAX_LATENESS)
            + params.reduction_per_ply * min(depth, <int>MAX_PLIES)
        )
        return max(min(reduction - 1, depth - 1), 0) if principal else reduction
    if not principal and searched >= params.guessed_moves + params.guessed_moves_per_ply * depth:
        return depth
    return depth > 1 and searched >= params.unreduced_guesses


cdef inline int root_reduction(const SearchParams* params, int depth, int lateness) noexcept nogil:
    cdef int reduction = <int>(
        params.root_reduction
        + params.root_reduction_per_move * min(lateness, <int>MAX_ROOT_LATENESS)
        + params.root_reduction_per_ply * min(depth, <int>MAX_PLIES)
    )
    return min(reduction, depth - 2)
