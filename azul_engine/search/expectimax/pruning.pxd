# Which moves alpha-beta searches less, or not at all. None of this is sound: each use counts as a
# horizon, so a value is called solved only once deepening has outgrown them all.
from azul_engine.search.expectimax.value cimport MARGIN_UNIT, Value, margin_units

cdef enum:
    FUTILE_DEPTH = 6  # the deepest node that the evaluation alone may settle
    # How far the evaluation must be beyond the window, in 1 / MARGIN_UNIT points.
    AHEAD_MARGIN = 32
    AHEAD_MARGIN_PER_PLY = 16
    BEHIND_MARGIN = 48
    BEHIND_MARGIN_PER_PLY = 24

    EVALUATED_DEPTH = 4  # from here up, moves are ranked by evaluating them
    # Below it, they are ranked by a guess and only the first few are tried.
    GUESSED_MOVES = 4
    GUESSED_MOVES_PER_PLY = 3
    UNREDUCED_GUESSES = 3

    # Reductions, in hundredths of a ply.
    PLY = 100
    REDUCTION_PER_POINT = 90  # behind the best-ranked move
    REDUCTION_PER_MOVE = 20  # searched before this one
    REDUCTION_PER_PLY = 8
    ROOT_REDUCTION = 30
    ROOT_REDUCTION_PER_MOVE = 15
    ROOT_REDUCTION_PER_PLY = 10
    # Each cause counts only this far, so that deepening outgrows it soon.
    MAX_POINTS = 8
    MAX_MOVES = 12
    MAX_ROOT_MOVES = 24
    MAX_PLIES = 10


cdef inline bint is_far_ahead(Value value, Value beta, int depth) noexcept nogil:
    cdef int lead = margin_units(value) - margin_units(beta)
    return value >= beta and lead >= AHEAD_MARGIN + AHEAD_MARGIN_PER_PLY * depth


cdef inline bint is_far_behind(Value value, Value alpha, int depth) noexcept nogil:
    cdef int deficit = margin_units(alpha) - margin_units(value)
    return value <= alpha and deficit >= BEHIND_MARGIN + BEHIND_MARGIN_PER_PLY * depth


cdef inline int late_move_reduction(
    int depth, int searched, int shortfall, bint principal
) noexcept nogil:
    """Plies to take off a move's search; `depth` or more means that it is not worth one.

    `shortfall` is how far its evaluation trails the best-ranked move's, if it was evaluated.
    """
    cdef int reduction
    if depth >= EVALUATED_DEPTH:
        reduction = (
            REDUCTION_PER_POINT * min(shortfall, MAX_POINTS * MARGIN_UNIT) // MARGIN_UNIT
            + REDUCTION_PER_MOVE * min(searched, <int>MAX_MOVES)
            + REDUCTION_PER_PLY * min(depth, <int>MAX_PLIES)
        ) // PLY
        return max(min(reduction - 1, depth - 1), 0) if principal else reduction
    if not principal and searched >= GUESSED_MOVES + GUESSED_MOVES_PER_PLY * depth:
        return depth
    return depth > 1 and searched >= UNREDUCED_GUESSES


cdef inline int root_reduction(int depth, int lateness) noexcept nogil:
    cdef int reduction = (
        ROOT_REDUCTION
        + ROOT_REDUCTION_PER_MOVE * min(lateness, <int>MAX_ROOT_MOVES)
        + ROOT_REDUCTION_PER_PLY * min(depth, <int>MAX_PLIES)
    ) // PLY
    return min(reduction, depth - 2)
