# Guessing which moves are good, without playing them.
from libc.stdint cimport int16_t

from azul_engine.rules.state cimport (
    CENTER, MAX_PLAYERS, PLACEMENT, Move, State, move_color, move_source, move_target, move_tiles,
    room_on_target,
)
from azul_engine.rules.wall cimport tile_points

cdef enum:
    MOVE_BITS = 9
    NO_MOVE = (1 << MOVE_BITS) - 1
    HISTORY_LIMIT = 4096
    HISTORY_REWARD = 100
    HISTORY_PENALTY = 40
    MAX_PENALISED = 8
    MAX_TILES = 7
    # The static guess, in the units of the history.
    TILE_PLACED = 200
    TILE_DROPPED = 350
    LINE_COMPLETED = 500
    POINT_SCORED = 300

# How often each kind of move has been best. Within a round, what a move does to its player's
# board says more than which factory it comes from.
cdef struct History:
    int16_t scores[MAX_PLAYERS][2][MAX_TILES + 1][32]


cdef inline int16_t* history_of(History* history, const State* state, Move move) noexcept nogil:
    cdef int source = move_source(move)
    cdef int tiles = 0 if source == PLACEMENT else min(move_tiles(state, move), <int>MAX_TILES)
    return &history.scores[state.to_move][source == CENTER][tiles][move & 31]


cdef inline void nudge_history(
    History* history, const State* state, Move move, int change
) noexcept nogil:
    cdef int16_t* score = history_of(history, state, move)
    score[0] += change - score[0] * max(change, -change) // HISTORY_LIMIT


cdef inline int guess_merit(History* history, const State* state, Move move) noexcept nogil:
    cdef int merit = history_of(history, state, move)[0]
    if move_source(move) == PLACEMENT:
        return merit + POINT_SCORED * tile_points(
            state.boards[state.to_move].wall, move_color(move), move_target(move)
        )
    cdef int tiles = move_tiles(state, move)
    cdef int room = room_on_target(&state.boards[state.to_move], move_target(move))
    cdef int placed = min(tiles, room)
    return (
        merit + TILE_PLACED * placed - TILE_DROPPED * (tiles - placed)
        + LINE_COMPLETED * ((placed == room) & (room > 0))
    )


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


cdef inline void learn_from_node(
    History* history, const State* state, Move best, bint decisive, const int* tried, int count
) noexcept nogil:
    cdef int index
    nudge_history(history, state, best, HISTORY_REWARD * (1 + decisive))
    for index in range(min(count, <int>MAX_PENALISED)):
        if move_part(tried[index]) != best:
            nudge_history(history, state, move_part(tried[index]), -HISTORY_PENALTY)
