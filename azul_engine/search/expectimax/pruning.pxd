# Which moves alpha-beta searches less, or not at all. None of this is sound: each use counts as a
# horizon, so a value is called solved only once deepening has outgrown them all.
from azul_engine.search.core.params cimport SearchParams
from azul_engine.search.expectimax.value cimport Value, margin_of


cdef inline bint is_futile(
    const SearchParams* params, Value value, Value beta, int depth
) noexcept nogil:
    """Whether an evaluation is so far to one side of a null window that no search will cross it."""
    cdef float distance = margin_of(value) - margin_of(beta)
    distance = distance if value >= beta else -distance
    return distance >= params.futility_margin + params.futility_per_ply * depth


cdef inline int moves_worth_trying(const SearchParams* params, int depth) noexcept nogil:
    return <int>(params.late_moves + params.late_moves_growth * depth * depth)


cdef inline int late_move_reduction(
    const SearchParams* params, int depth, float shortfall, bint principal
) noexcept nogil:
    """For a move that is evaluated `shortfall` points behind the best."""
    cdef int reduction = <int>min(
        params.reduction + params.reduction_per_point * shortfall, params.most_reduction
    )
    return max(min(reduction - 1, depth - 1), 0) if principal else reduction


cdef inline int root_reduction(const SearchParams* params, int depth, int lateness) noexcept nogil:
    cdef float reduction = params.reduction + params.reduction_per_move * (lateness + 1)
    return min(<int>min(reduction, params.most_reduction), depth - 2)
