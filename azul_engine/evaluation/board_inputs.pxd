# The network's view of one board, as if the round ended now.
from libc.stdint cimport uint8_t, uint32_t

from azul_engine.evaluation.layout cimport (
    CELL_AT, COLOR_AT, COLUMN_AT, DEAD_COLUMN_AT, DEAD_ROW_AT, FULL_LINES_AT, LINE_BONUS_AT,
    LINE_CELL_AT, LINE_POINTS_AT, LINE_STATES, OPEN_CELL_AT, OPEN_STATES, PATTERNS, PLACED_AT,
    POINT_STEPS, ROW_AT, WORTH_STEPS, BoardInputs, Reach, set_goals,
)
from azul_engine.rules.bits cimport count_bits, lowest_bit
from azul_engine.rules.projection cimport Projection
from azul_engine.rules.state cimport COLORS, ROWS, full_lines, line_color, line_count
from azul_engine.rules.wall cimport (
    COLOR_BONUS, COLUMN_BONUS, FIRST_COLUMN, ROW_BONUS, RUN, column_bits, columns_used, row_bits,
    standard_column,
)

cdef enum:
    NO_COLUMN = 5

# What a row means for one colour.
cdef enum:
    ON_WALL = 0
    LINE_EMPTY = 1
    LINE_TAKEN = 2  # by another colour
    LINE_FULL = 3  # followed by the states for holding 1 to 4 tiles of this colour

cdef struct WallView:
    uint8_t rows[ROWS]  # the filled columns of each row
    uint8_t columns[5]  # the filled rows of each column
    uint8_t color_rows[COLORS]
    uint8_t in_row[ROWS]
    uint8_t in_column[5]
    uint8_t in_color[COLORS]
    uint8_t points[ROWS][5]
    uint8_t column_for[ROWS][COLORS]  # the best one, or NO_COLUMN


cdef inline void add_input(BoardInputs* inputs, int row) noexcept nogil:
    inputs.board[inputs.count] = row
    inputs.count += 1


cdef inline int rows_used(uint32_t cells) noexcept nogil:
    """A bit for each row that holds one of these cells, of which no row has two."""
    return column_bits((cells + 15U * FIRST_COLUMN) >> 4, 0)


cdef inline void view_wall(const Projection* after, WallView* view) noexcept nogil:
    cdef int row, index, across, down
    for index in range(5):
        view.rows[index] = row_bits(after.wall, index)
        view.columns[index] = column_bits(after.wall, index)
        view.color_rows[index] = rows_used(after.colors[index])
        view.in_row[index] = count_bits(view.rows[index])
        view.in_column[index] = count_bits(view.columns[index])
        view.in_color[index] = count_bits(view.color_rows[index])
    for row in range(ROWS):
        for index in range(5):
            across = RUN[view.rows[row]][index]
            down = RUN[view.columns[index]][row]
            view.points[row][index] = across + down - ((across == 1) | (down == 1))
            view.column_for[row][index] = standard_column(row, index)


cdef inline void view_gray_wall(
    const Projection* after, WallView* view, BoardInputs* inputs
) noexcept nogil:
    """Choose each colour's columns, and report the colours and cells that can never be filled."""
    cdef uint32_t fillable = after.wall
    cdef int dead_colors[ROWS]
    cdef int taken[COLORS]
    cdef int ranks[5]
    cdef int row, color, legal, column, best, wanted
    for color in range(COLORS):
        taken[color] = columns_used(after.colors[color])
    # Masks in place of branches, which these bits would defeat.
    for row in range(ROWS):
        dead_colors[row] = 0
        for column in range(5):
            ranks[column] = 8 * view.points[row][column] + NO_COLUMN - column
        for color in range(COLORS):
            wanted = ((view.color_rows[color] >> row) & 1) - 1
            legal = 31 & wanted & ~(taken[color] | view.rows[row])
            fillable |= legal << (5 * row)
            dead_colors[row] += wanted & (legal == 0)
            best = 0
            for column in range(5):
                best = max(best, ranks[column] & -((legal >> column) & 1))
            view.column_for[row][color] = NO_COLUMN - (best & 7)
    for row in range(ROWS):
        if dead_colors[row]:
            add_input(inputs, DEAD_ROW_AT + 5 * row + dead_colors[row] - 1)
    for column in range(5):
        if column_bits(fillable, column) != 31:
            add_input(
                inputs, DEAD_COLUMN_AT + 5 * column + 4 - count_bits(column_bits(fillable, column))
            )


cdef inline void describe_lines(
    uint32_t lines, const WallView* view, BoardInputs* inputs
) noexcept nogil:
    cdef int row, other, color, column, line, in_column, in_color
    for row in range(1, ROWS):
        if not line_count(lines, row):
            continue
        line = row * (row - 1) // 2 + line_count(lines, row) - 1
        color = line_color(lines, row)
        column = view.column_for[row][color]
        add_input(inputs, LINE_CELL_AT + 6 * line + column)
        if column == NO_COLUMN:
            continue
        add_input(
            inputs,
            LINE_POINTS_AT
            + (line * POINT_STEPS + min(view.points[row][column] - 1, POINT_STEPS - 1)) * 5
            + view.in_row[row],
        )
        # Progress towards bonuses counts the other unfinished lines too.
        in_column = view.in_column[column]
        in_color = view.in_color[color]
        for other in range(1, ROWS):
            if other != row and line_count(lines, other):
                in_column += view.column_for[other][line_color(lines, other)] == column
                in_color += line_color(lines, other) == color
        add_input(inputs, LINE_BONUS_AT + (line * 5 + in_column) * 5 + in_color)


cdef inline int cell_worth(const WallView* view, int row, int color) noexcept nogil:
    """The points and bonuses for a tile, in steps that widen above 7."""
    cdef int column = view.column_for[row][color]
    if column == NO_COLUMN:
        return 0
    cdef int worth = (
        view.points[row][column]
        + ROW_BONUS * (view.in_row[row] == 4)
        + COLUMN_BONUS * (view.in_column[column] == 4)
        + COLOR_BONUS * (view.in_color[color] == 4)
    )
    return min(worth, 8) + (worth > 11) + (worth > 15)


cdef inline void describe_colors(
    uint32_t lines, int full, const WallView* view, BoardInputs* inputs
) noexcept nogil:
    cdef int row, color, held, state, open_mask
    for row in range(ROWS):
        held = line_count(lines, row)
        state = LINE_FULL if (full >> row) & 1 else LINE_TAKEN if held else LINE_EMPTY
        for color in range(COLORS):
            open_mask = ((view.color_rows[color] >> row) & 1) - 1  # a mask, to spare a branch
            inputs.colors[color][row] = (
                CELL_AT
                + (row * LINE_STATES + ON_WALL) * WORTH_STEPS
                + (open_mask & (state * WORTH_STEPS + cell_worth(view, row, color)))
            )
        inputs.colors[line_color(lines, row)][row] += (
            (held != 0) * (LINE_FULL + held - LINE_TAKEN) * WORTH_STEPS
        )
    for color in range(COLORS):
        inputs.colors[color][ROWS] = PLACED_AT + view.in_color[color]


cdef inline void describe_open_cells(
    uint32_t lines, int full, const WallView* view, BoardInputs* inputs
) noexcept nogil:
    """Where each line could still put a tile this round, and what that would be worth."""
    cdef int row, held, color, colors, cell
    for row in range(ROWS):
        if (full >> row) & 1:
            continue
        held = line_count(lines, row)
        colors = 1 << line_color(lines, row) if held else 31
        for color in range(COLORS):
            cell = (row * OPEN_STATES + held) * 6 + view.column_for[row][color]
            inputs.board[inputs.count] = (
                OPEN_CELL_AT + cell * WORTH_STEPS + cell_worth(view, row, color)
            )
            inputs.count += (colors >> color) & ~(view.color_rows[color] >> row) & 1


cdef inline void describe_board(
    const Projection* after, uint32_t lines_now, bint between_rounds, bint cells,
    BoardInputs* inputs,
) noexcept nogil:
    cdef WallView view
    cdef int full = 0, index
    if not between_rounds:
        for index in range(ROWS):
            full |= ((full_lines(lines_now) >> (6 * index)) & 1) << index
    inputs.count = 0
    add_input(inputs, FULL_LINES_AT + (PATTERNS if between_rounds else full))
    view_wall(after, &view)
    for index in range(5):
        add_input(inputs, ROW_AT + PATTERNS * index + view.rows[index])
        add_input(inputs, COLUMN_AT + PATTERNS * index + view.columns[index])
        add_input(inputs, COLOR_AT + PATTERNS * index + view.color_rows[index])
    if after.gray:
        view_gray_wall(after, &view, inputs)
    describe_lines(after.lines, &view, inputs)
    describe_colors(after.lines, full, &view, inputs)
    if cells:
        describe_open_cells(after.lines, full, &view, inputs)


cdef inline void describe_reach(const BoardInputs* inputs, Reach* reach) noexcept nogil:
    """A described board's goals: see csrc/reach.h."""
    cdef int worths[ROWS]
    cdef int needs[ROWS]
    cdef uint8_t cell, state
    cdef int color, row
    for color in range(COLORS):
        for row in range(ROWS):
            cell = inputs.colors[color][row] - CELL_AT - row * LINE_STATES * WORTH_STEPS
            state = cell // WORTH_STEPS
            worths[row] = cell - state * WORTH_STEPS
            needs[row] = (row + 1) * (state == LINE_EMPTY) + (row + 1 + LINE_FULL - state) * (
                state > LINE_FULL
            )
        set_goals(reach, color, worths, needs)
