# The hand-written evaluation: the score if the game ended now, plus what each board promises.
from azul_engine.evaluation.summary cimport Standings
from azul_engine.rules.bits cimport count_bits
from azul_engine.rules.projection cimport Projection, open_columns
from azul_engine.rules.state cimport COLORS, ROWS, line_color, line_count
from azul_engine.rules.wall cimport (
    COLOR_BONUS, COLUMN_BONUS, FIRST_COLUMN, best_column, column_bits, tile_points,
)


cdef inline float bonus_progress(int tiles, int bonus) noexcept nogil:
    """An unfinished column or colour is worth more with each tile, up to half its bonus."""
    return 0 if tiles == 5 else <float>(bonus * tiles * tiles) / 32


cdef inline float line_promise(const Projection* after, int row) noexcept nogil:
    cdef float tile_worth = 0.35, missing_tile_cost = 0.3, share_of_points = 0.5
    cdef int held = line_count(after.lines, row), columns
    if not held:
        return 0
    columns = open_columns(after, row, line_color(after.lines, row))
    if not columns:
        return -row - 1  # it can only fall to the floor
    cdef int points = tile_points(after.wall, row, best_column(after.wall, row, columns))
    return (
        tile_worth * held
        + share_of_points * points * held / (row + 1)
        - missing_tile_cost * (row + 1 - held)
    )


cdef inline float board_promise(const Projection* after) noexcept nogil:
    cdef float wall_tile_worth = 1.0, inner_tile_worth = 0.3
    cdef unsigned int inner_columns = FIRST_COLUMN * 0b01110
    cdef float promise = (
        wall_tile_worth * count_bits(after.wall)
        + inner_tile_worth * count_bits(after.wall & inner_columns)
    )
    cdef int index
    for index in range(5):
        promise += bonus_progress(count_bits(column_bits(after.wall, index)), COLUMN_BONUS)
    for index in range(COLORS):
        promise += bonus_progress(count_bits(after.colors[index]), COLOR_BONUS) / 2
    for index in range(ROWS):
        promise += line_promise(after, index)
    return promise


cdef inline float heuristic_estimate(
    const Standings* standings, const float* promises, int starter_seat, int players,
    float* expected,
) noexcept nogil:
    """Fill in each seat's expected score, and return the sharpness of that estimate."""
    cdef float starting_worth = 1.5, spread_a_round = 1.5, spread_of_last_round = 3
    cdef int rounds_left = 5 - standings.longest_row, seat
    cdef float trust = <float>min(rounds_left, 2) / 2  # promises need rounds to come true
    for seat in range(players):
        expected[seat] = standings.banked[seat] + trust * promises[seat]
        if seat == starter_seat and rounds_left:
            expected[seat] += starting_worth
    return <float>1 / (spread_of_last_round + spread_a_round * rounds_left)
