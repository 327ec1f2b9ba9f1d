# A board as it would be if the round ended now.
from libc.stdint cimport uint32_t

from azul_engine.rules.bits cimport lowest_bit
from azul_engine.rules.state cimport (
    COLORS, FLOOR_SLOTS, Board, State, field_of_bit, full_lines, line_color,
)
from azul_engine.rules.wall cimport (
    COLOR_CELLS, FLOOR_COST, best_column, columns_used, row_bits, split_gray_wall, standard_column,
    tile_points,
)

cdef struct Projection:
    uint32_t wall
    uint32_t colors[COLORS]  # the part of the wall that each fills
    uint32_t lines
    bint gray
    int points  # for the tiles placed
    int dropped  # tiles of gray lines that have no column


cdef inline void open_projection(const State* state, int player, Projection* board) noexcept nogil:
    """The board as it is, before `tile_full_lines`."""
    cdef int color
    board.wall = state.boards[player].wall
    board.lines = state.boards[player].lines
    board.gray = state.gray
    board.points = 0
    board.dropped = 0
    if state.gray:
        split_gray_wall(state.cells[player], board.colors)
    else:
        for color in range(COLORS):
            board.colors[color] = board.wall & COLOR_CELLS[color]


cdef inline int open_columns(const Projection* board, int row, int color) noexcept nogil:
    """A bit for each column where a tile from this line may go."""
    if not board.gray:
        return 1 << standard_column(row, color)
    return 31 & ~(row_bits(board.wall, row) | columns_used(board.colors[color]))


cdef inline void tile_full_lines(Projection* board) noexcept nogil:
    """On the gray wall, each goes to the column that scores most."""
    cdef uint32_t lines = board.lines, full = full_lines(lines)
    cdef int row, color, columns, column
    board.lines &= ~(63 * full)
    while full:
        row = field_of_bit(lowest_bit(full))
        full &= full - 1
        color = line_color(lines, row)
        columns = open_columns(board, row, color)
        if not columns:
            board.dropped += row + 1
            continue
        column = best_column(board.wall, row, columns)
        board.points += tile_points(board.wall, row, column)
        board.wall |= 1U << (5 * row + column)
        board.colors[color] |= 1U << (5 * row + column)


cdef inline void project(const State* state, int player, Projection* after) noexcept nogil:
    open_projection(state, player, after)
    tile_full_lines(after)


cdef inline int projected_floor(const Board* board, int dropped) noexcept nogil:
    return min(board.floor_slots + dropped, <int>FLOOR_SLOTS)


cdef inline int projected_floor_cost(const Board* board, int dropped) noexcept nogil:
    return FLOOR_COST[projected_floor(board, dropped)]
