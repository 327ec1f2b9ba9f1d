# A gray wall is the same game mirrored, so a network need only ever see one of the two images.
from libc.stdint cimport uint16_t, uint32_t, uint64_t

from azul_engine.rules.projection cimport Projection, project
from azul_engine.rules.random cimport scramble
from azul_engine.rules.state cimport COLORS, ROWS, State, copy_state, line_color, line_count
from azul_engine.rules.wall cimport FIRST_COLUMN, color_cells


cdef inline uint32_t mirror_wall(uint32_t wall) noexcept nogil:
    return (
        (wall & FIRST_COLUMN) << 4 | (wall & FIRST_COLUMN << 1) << 2 | wall & FIRST_COLUMN << 2
        | (wall >> 2) & FIRST_COLUMN << 1 | (wall >> 4) & FIRST_COLUMN
    )


cdef inline uint16_t mirror_cells(uint16_t row) noexcept nogil:
    return (row & 7) << 12 | (row & 7 << 3) << 6 | row & 7 << 6 | (row >> 6) & 7 << 3 | row >> 12


cdef inline bint prefers_mirror(const State* state, int player) noexcept nogil:
    """An arbitrary choice between the two images, but blind to which colour is which."""
    cdef uint32_t wall = state.boards[player].wall, lines = state.boards[player].lines, cells
    cdef uint64_t plain = 0, mirrored = 0, color_lines
    cdef int color, row
    if wall != mirror_wall(wall):
        return mirror_wall(wall) < wall
    for color in range(COLORS):
        color_lines = 0
        for row in range(ROWS):
            color_lines *= 8
            color_lines += line_count(lines, row) * (line_color(lines, row) == color)
        cells = color_cells(wall, state.cells[player], color)
        plain += scramble(cells | color_lines << 32)
        mirrored += scramble(mirror_wall(cells) | color_lines << 32)
    return mirrored < plain


cdef inline void project_seen(
    const State* state, int player, bint mirrored, Projection* after
) noexcept nogil:
    """Project the image of the board that a network sees."""
    cdef State image
    cdef int row
    if not (mirrored and state.gray and prefers_mirror(state, player)):
        project(state, player, after)
        return
    copy_state(&image, state)
    image.boards[player].wall = mirror_wall(state.boards[player].wall)
    for row in range(ROWS):
        image.cells[player][row] = mirror_cells(state.cells[player][row])
    project(&image, player, after)
