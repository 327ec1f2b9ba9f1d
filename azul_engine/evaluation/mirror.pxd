# A gray wall is the same game mirrored, so a network need only ever see one of the two images.
from libc.stdint cimport uint32_t, uint64_t

from azul_engine.rules.projection cimport Projection, open_projection, tile_full_lines
from azul_engine.rules.random cimport scramble
from azul_engine.rules.state cimport COLORS, ROWS, State, line_color, line_count
from azul_engine.rules.wall cimport FIRST_COLUMN


cdef inline uint32_t mirror_wall(uint32_t wall) noexcept nogil:
    return (
        (wall & FIRST_COLUMN) << 4 | (wall & FIRST_COLUMN << 1) << 2 | wall & FIRST_COLUMN << 2
        | (wall >> 2) & FIRST_COLUMN << 1 | (wall >> 4) & FIRST_COLUMN
    )


cdef inline bint prefers_mirror(const Projection* board) noexcept nogil:
    """An arbitrary choice between the two images, but blind to which colour is which."""
    cdef uint32_t wall = board.wall, lines = board.lines
    cdef uint64_t plain = 0, mirrored = 0, color_lines
    cdef int color, row
    if wall != mirror_wall(wall):
        return mirror_wall(wall) < wall
    for color in range(COLORS):
        color_lines = 0
        for row in range(ROWS):
            color_lines *= 8
            color_lines += line_count(lines, row) * (line_color(lines, row) == color)
        plain += scramble(board.colors[color] | color_lines << 32)
        mirrored += scramble(mirror_wall(board.colors[color]) | color_lines << 32)
    return mirrored < plain


cdef inline void project_seen(
    const State* state, int player, bint mirrored, Projection* after
) noexcept nogil:
    """Project the image of the board that a network sees."""
    cdef int color
    open_projection(state, player, after)
    if mirrored and state.gray and prefers_mirror(after):
        after.wall = mirror_wall(after.wall)
        for color in range(COLORS):
            after.colors[color] = mirror_wall(after.colors[color])
    tile_full_lines(after)
