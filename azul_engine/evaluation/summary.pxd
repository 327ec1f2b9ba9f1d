# What both evaluations need to know of each board, and of the game as a whole.
#
# A state may be "unscored": its table is empty but its standard walls are not yet tiled. Searches
# stop there, because the cached summaries already know what tiling would do.
from libc.stdint cimport uint8_t, uint16_t

from azul_engine.evaluation.layout cimport LATE_ROUND
from azul_engine.rules.bits cimport count_bits
from azul_engine.rules.projection cimport Projection, projected_floor_cost
from azul_engine.rules.state cimport (
    COLORS, MAX_PLAYERS, OFFER, ROWS, TILING, State, Tiles, line_color, line_count, next_starter,
    tiles_of,
)
from azul_engine.rules.wall cimport COLOR_BONUS, line_bonuses, row_bits

# A board as if the round ended now, floor and score aside: those change too often to cache.
cdef struct BoardSummary:
    uint16_t points
    uint8_t bonus
    uint8_t dropped
    Tiles kept  # on the wall or in unfinished lines
    unsigned int wall
    int longest_row

# Seats count from the mover, who between rounds is the next starter.
cdef struct Standings:
    int mover
    bint between_rounds
    int round  # the one being played or about to be
    int longest_row
    Tiles kept
    int scores[MAX_PLAYERS]  # after tiling and floors, before the clamp at zero
    int banked[MAX_PLAYERS]  # final scores, if the game ended now
    const BoardSummary* boards[MAX_PLAYERS]


cdef inline bint is_between_rounds(const State* state) noexcept nogil:
    return state.offered == 0 and state.phase != TILING


cdef inline bint is_unscored(const State* state) noexcept nogil:
    return state.offered == 0 and state.phase == OFFER


cdef inline int player_at(const State* state, int mover, int seat) noexcept nogil:
    return mover + seat - (state.players if mover + seat >= state.players else 0)


cdef inline void summarise(const Projection* after, BoardSummary* summary) noexcept nogil:
    cdef int index, placed
    summary.points = after.points
    summary.bonus = line_bonuses(after.wall)
    summary.dropped = after.dropped
    summary.wall = after.wall
    summary.kept = 0
    summary.longest_row = 0
    for index in range(COLORS):
        placed = count_bits(after.colors[index])
        summary.kept += tiles_of(index, placed)
        summary.bonus += COLOR_BONUS * (placed == 5)
    for index in range(ROWS):
        summary.kept += tiles_of(line_color(after.lines, index), line_count(after.lines, index))
        summary.longest_row = max(summary.longest_row, count_bits(row_bits(after.wall, index)))


cdef inline void open_standings(const State* state, Standings* standings) noexcept nogil:
    standings.between_rounds = is_between_rounds(state)
    standings.mover = next_starter(state) if standings.between_rounds else state.to_move
    standings.round = state.round + is_unscored(state)
    standings.longest_row = 0
    standings.kept = 0


cdef inline int part_for(const Standings* standings) noexcept nogil:
    return 2 * (standings.round >= LATE_ROUND) + standings.between_rounds


cdef inline void enter_board(
    const State* state, Standings* standings, int seat, const BoardSummary* summary
) noexcept nogil:
    cdef int player = player_at(state, standings.mover, seat)
    cdef int score = state.boards[player].score + summary.points
    score -= projected_floor_cost(&state.boards[player], summary.dropped)
    standings.boards[seat] = summary
    standings.scores[seat] = score
    standings.banked[seat] = max(score, 0) + summary.bonus
    standings.longest_row = max(standings.longest_row, summary.longest_row)
    standings.kept += summary.kept
