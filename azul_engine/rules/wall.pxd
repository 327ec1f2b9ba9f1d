# Wall geometry and points. `cells` is a player's State.cells, or NULL on the standard wall.
from libc.stdint cimport uint8_t, uint16_t, uint32_t

from azul_engine.rules.bits cimport count_bits, lowest_bit
from azul_engine.rules.state cimport COLORS, ROWS, State


cdef extern from "rule_tables.h" nogil:
    const uint8_t FLOOR_COST "AZUL_FLOOR_COST"[8]
    const uint8_t RUN "AZUL_RUN"[32][8]
    const uint32_t COLOR_CELLS "AZUL_COLOR_CELLS"[5]

cdef enum:
    FIRST_COLUMN = 0x108421
    EACH_CELL = 0x1249  # the lowest bit of each cell in a row of State.cells
    ROW_BONUS = 2
    COLUMN_BONUS = 7
    COLOR_BONUS = 10


cdef inline const uint16_t* cells_of(const State* state, int player) noexcept nogil:
    return <const uint16_t*>state.cells[player] if state.gray else NULL


cdef inline int standard_column(int row, int color) noexcept nogil:
    return row + color - (5 if row + color >= 5 else 0)


cdef inline int row_bits(uint32_t wall, int row) noexcept nogil:
    return (wall >> (5 * row)) & 31


cdef inline int longest_wall_row(const State* state) noexcept nogil:
    cdef int longest = 0, player, row
    for player in range(state.players):
        for row in range(ROWS):
            longest = max(longest, count_bits(row_bits(state.boards[player].wall, row)))
    return longest


cdef inline int column_bits(uint32_t wall, int column) noexcept nogil:
    # The product gathers bits 0, 5, 10, 15 and 20 side by side.
    return ((((wall >> column) & FIRST_COLUMN) * 0x11111U) >> 16) & 31


cdef inline int tile_points(uint32_t wall, int row, int column) noexcept nogil:
    cdef int across = RUN[row_bits(wall, row)][column]
    cdef int down = RUN[column_bits(wall, column)][row]
    return across + down - ((across == 1) | (down == 1))


cdef inline uint32_t full_rows(uint32_t wall) noexcept nogil:
    """The first cell of each full row."""
    return wall & (wall >> 1) & (wall >> 2) & (wall >> 3) & (wall >> 4) & FIRST_COLUMN


cdef inline uint32_t full_columns(uint32_t wall) noexcept nogil:
    return wall & (wall >> 5) & (wall >> 10) & (wall >> 15) & (wall >> 20) & 31


cdef inline int cell_color(const uint16_t* cells, int row, int column) noexcept nogil:
    """The colour of a filled cell."""
    if cells == NULL:
        return (column + 5 - row) % 5
    return ((cells[row] >> (3 * column)) & 7) - 1


cdef inline void split_gray_wall(const uint16_t* cells, uint32_t* colors) noexcept nogil:
    """The part of the wall that is filled with each colour."""
    cdef uint32_t planes[3]
    cdef uint32_t spread
    cdef int bit, row
    for bit in range(3):
        planes[bit] = 0
        for row in range(ROWS):
            spread = (cells[row] >> bit) & EACH_CELL
            spread = (spread | spread >> 2) & 0x10C3
            planes[bit] |= ((spread | spread >> 4 | spread >> 8) & 31) << (5 * row)
    colors[0] = planes[0] & ~planes[1] & ~planes[2]
    colors[1] = planes[1] & ~planes[0]
    colors[2] = planes[1] & planes[0]
    colors[3] = planes[2] & ~planes[0]
    colors[4] = planes[2] & planes[0]


cdef inline uint32_t color_cells(uint32_t wall, const uint16_t* cells, int color) noexcept nogil:
    """The part of the wall that is filled with this colour."""
    cdef uint32_t found = 0, differs, same
    cdef int row
    if cells == NULL:
        return wall & COLOR_CELLS[color]
    for row in range(ROWS):
        differs = cells[row] ^ ((color + 1) * EACH_CELL)
        same = ~(differs | differs >> 1 | differs >> 2) & EACH_CELL
        found |= ((1U << (lowest_bit(same | 1 << 15) // 3U)) & 31) << (5 * row)
    return found


cdef inline int columns_used(uint32_t wall) noexcept nogil:
    return (wall | wall >> 5 | wall >> 10 | wall >> 15 | wall >> 20) & 31


cdef inline int row_colors(uint32_t wall, const uint16_t* cells, int row) noexcept nogil:
    """A bit for each colour in a wall row."""
    cdef int filled = row_bits(wall, row), colors = 0, column
    if cells == NULL:
        return (filled >> row | filled << (5 - row)) & 31
    for column in range(5):
        colors |= 1 << ((cells[row] >> (3 * column)) & 7)
    return colors >> 1


cdef inline int legal_columns(
    uint32_t wall, const uint16_t* cells, int row, int color
) noexcept nogil:
    """A bit for each column where a tile from this line may go."""
    if cells == NULL:
        return 1 << standard_column(row, color)
    return 31 & ~(row_bits(wall, row) | columns_used(color_cells(wall, cells, color)))


cdef inline int best_column(uint32_t wall, int row, int columns) noexcept nogil:
    """Of at least one column, the one that scores most."""
    cdef int best = lowest_bit(columns), column
    columns &= columns - 1
    while columns:
        column = lowest_bit(columns)
        if tile_points(wall, row, column) > tile_points(wall, row, best):
            best = column
        columns &= columns - 1
    return best


cdef inline int full_colors(uint32_t wall, const uint16_t* cells) noexcept nogil:
    cdef int colors = 0, color
    for color in range(COLORS):
        colors |= (count_bits(color_cells(wall, cells, color)) == 5) << color
    return colors


cdef inline int line_bonuses(uint32_t wall) noexcept nogil:
    return ROW_BONUS * count_bits(full_rows(wall)) + COLUMN_BONUS * count_bits(full_columns(wall))


cdef inline int end_bonus(uint32_t wall, const uint16_t* cells) noexcept nogil:
    return line_bonuses(wall) + COLOR_BONUS * count_bits(full_colors(wall, cells))
