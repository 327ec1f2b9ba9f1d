# Guessing what the evaluation will make of a move, so that only the likeliest are evaluated.
#
# A guess is a fixed rule of thumb plus two terms that are learned during the search: one for what
# the move does to its player's board, and one for the pile that it takes off the table.
from libc.stdint cimport int16_t

from azul_engine.rules.state cimport (
    CENTER, COLORS, FLOOR, MAX_MOVES, MAX_PLAYERS, NOBODY, Move, State, move_color, move_source,
    move_target, move_tiles, room_on_target,
)
from azul_engine.search.core.ordering cimport MAX_TILES, move_part, with_merit

cdef enum:
    GUESS_UNIT = 256  # a point
    MAX_TERM = 16 * GUESS_UNIT
    TILE_PLACED = 130
    TILE_DROPPED = 230
    LINE_COMPLETED = 330
    NO_RANK = -(1 << 30)

cdef struct Guesses:
    # By player, taking the marker, tiles, room on the line, and colour and target.
    int16_t boards[MAX_PLAYERS][2][MAX_TILES + 1][FLOOR + 1][32]
    int16_t piles[MAX_PLAYERS][CENTER + 1][COLORS]

cdef struct Guess:
    int merit
    int16_t* board
    int16_t* pile


cdef inline Guess guess_at(Guesses* guesses, const State* state, Move move) noexcept nogil:
    cdef int tiles = min(move_tiles(state, move), <int>MAX_TILES)
    cdef int room = room_on_target(&state.boards[state.to_move], move_target(move))
    cdef int placed = min(tiles, room)
    cdef bint takes_marker = (move_source(move) == CENTER) & (state.marker == NOBODY)
    cdef Guess guess
    guess.board = &guesses.boards[state.to_move][takes_marker][tiles][room][move & 31]
    guess.pile = &guesses.piles[state.to_move][move_source(move)][move_color(move)]
    guess.merit = (
        guess.board[0] + guess.pile[0] + TILE_PLACED * placed - TILE_DROPPED * (tiles - placed)
        + LINE_COMPLETED * ((placed == room) & (room > 0))
    )
    return guess


cdef inline void shortlist(
    Guesses* guesses, const State* state, Move* moves, int count, int wanted
) noexcept nogil:
    """Write the `wanted` likeliest moves over the first."""
    cdef int ranked[MAX_MOVES + 8]
    cdef int ceiling = -NO_RANK, best, place, index
    for index in range(count):
        ranked[index] = with_merit(moves[index], guess_at(guesses, state, moves[index]).merit)
    for index in range(8):
        ranked[count + index] = NO_RANK
    for place in range(wanted):  # passes without branches, which compilers vectorise
        best = NO_RANK
        for index in range((count + 7) & ~7):
            best = max(best, ranked[index] if ranked[index] < ceiling else <int>NO_RANK)
        moves[place] = move_part(best)
        ceiling = best


cdef inline void nudge_term(int16_t* term, int change) noexcept nogil:
    term[0] = min(max(term[0] + change, -MAX_TERM), <int>MAX_TERM)


cdef inline void learn_guesses(
    Guesses* guesses, const State* state, const Move* moves, const float* margins, int count,
    float rate,
) noexcept nogil:
    """Only differences between the moves count, so the mean error is taken off."""
    cdef Guess made[MAX_MOVES]
    cdef float mean_error = 0, change
    cdef int index
    for index in range(count):
        made[index] = guess_at(guesses, state, moves[index])
        mean_error += GUESS_UNIT * margins[index] - made[index].merit
    mean_error /= count
    for index in range(count):
        change = rate * (GUESS_UNIT * margins[index] - made[index].merit - mean_error)
        nudge_term(made[index].board, <int>change)
        nudge_term(made[index].pile, <int>change // 4)
