# A board as it would be if the round ended now.
from libc.stdint cimport uint16_t, uint32_t
from libc.string cimport memcpy

from azul_engine.rules.bits cimport lowest_bit
from azul_engine.rules.state cimport (
    FLOOR_SLOTS, ROWS, Board, State, field_of_bit, full_lines, line_color,
)
from azul_engine.rules.wall cimport FLOOR_COST, best_column, legal_columns, tile_points

cdef struct Projection:
    uint32_t wall
    uint32_t lines  # those that are not full
    uint16_t cells[ROWS]
    bint gray
    int points  # for the tiles placed
    int dropped  # tiles of gray lines that have no column


cdef inline const uint16_t* projected_cells(const Projection* projection) noexcept nogil:
    return <const uint16_t*>projection.cells if projection.gray else NULL


cdef inline void project(const State* state, int player, Projection* after) noexcept nogil:
    """Tile the full lines; on the gray wall, each to the column that scores most."""
    cdef const Board* board = &state.boards[player]
    cdef uint32_t full = full_lines(board.lines)
    cdef int row, color, columns, column
    after.wall = board.wall
    after.lines = board.lines & ~(63 * full)
    after.gray = state.gray
    after.points = 0
    after.dropped = 0
    if state.gray:
        memcpy(after.cells, state.cells[player], sizeof(after.cells))
    while full:
        row = field_of_bit(lowest_bit(full))
        full &= full - 1
        color = line_color(board.lines, row)
        columns = legal_columns(after.wall, projected_cells(after), row, color)
        if not columns:
            after.dropped += row + 1
            continue
        column = best_column(after.wall, row, columns)
        after.points += tile_points(after.wall, row, column)
        after.wall |= 1U << (5 * row + column)
        if state.gray:
            after.cells[row] |= (color + 1) << (3 * column)


cdef inline int projected_floor(const Board* board, int dropped) noexcept nogil:
    return min(board.floor_slots + dropped, <int>FLOOR_SLOTS)


cdef inline int projected_floor_cost(const Board* board, int dropped) noexcept nogil:
    return FLOOR_COST[projected_floor(board, dropped)]
