"""Between `StateFields` and the packed state.

Packing checks every invariant that the core relies on, so no caller can corrupt memory.
"""

from libc.stdint cimport uint16_t, uint32_t

from azul_engine.rules.bits cimport count_bits
from azul_engine.rules.state cimport (
    CENTER, COLORS, DEAL, EACH_COLOR, FACTORY_SIZE, FLOOR, FLOOR_SLOTS, LAST_ROUND, MAX_PLAYERS,
    NOBODY, OFFER, OVER, ROWS, TILES_PER_COLOR, TILING, Board, count_of, factory_count,
    full_lines, line_color, line_count, start_game, tiles_of,
)
from azul_engine.rules.tiling cimport empty_line, first_full_line
from azul_engine.rules.wall cimport (
    cell_color, cells_of, color_cells, legal_columns, row_bits, row_colors, standard_column,
)

from azul_engine.rules.fields import COLOR_LETTERS, PHASES, VARIANTS, BoardFields, StateFields

cdef str LETTERS = COLOR_LETTERS
# Far above any real score, since play can go on from the highest score that a file may state.
cdef int SCORE_LIMIT = 1000


cdef int require(bint holds, str fault) except -1:
    if not holds:
        raise ValueError(f"impossible state: {fault}")
    return 0


cdef int color_of(str letter) except -1:
    cdef int color = LETTERS.find(letter)
    require(color >= 0, "unknown colour")
    return color


cdef Tiles pack_counts(object counts) except? 0xFFFFFFFF:
    cdef Tiles tiles = 0
    require(len(counts) == COLORS, "counts are not by colour")
    for color, count in enumerate(counts):
        require(0 <= count <= TILES_PER_COLOR, "a count is out of range")
        tiles += tiles_of(color, count)
    return tiles


cdef Tiles pack_tiles(str letters) except? 0xFFFFFFFF:
    counts = [letters.count(letter) for letter in LETTERS]
    require(sum(counts) == len(letters), "unknown colour")
    return pack_counts(counts)


cdef int pack_wall(object rows, State* state, int player) except -1:
    cdef Board* board = &state.boards[player]
    cdef const uint16_t* cells = cells_of(state, player)
    cdef int row, column, color
    require(len(rows) == ROWS and all([len(text) == 5 for text in rows]), "a wall is not 5 by 5")
    for row in range(ROWS):
        for column, letter in enumerate(rows[row]):
            if letter == ".":
                continue
            color = color_of(letter)
            if state.gray:
                require(
                    not (row_colors(board.wall, cells, row) >> color) & 1
                    and (legal_columns(board.wall, cells, row, color) >> column) & 1,
                    "a colour repeats in a wall row or column",
                )
                state.cells[player][row] |= (color + 1) << (3 * column)
            else:
                require(column == standard_column(row, color), "a wall tile is misplaced")
            board.wall |= 1U << (5 * row + column)
    return 0


cdef int pack_board(object fields, State* state, int player) except -1:
    cdef Board* board = &state.boards[player]
    cdef int row, color, count
    require(0 <= fields.score <= SCORE_LIMIT, "a score is out of range")
    require(len(fields.floor) <= FLOOR_SLOTS, "a floor is overfull")
    require(len(fields.lines) == ROWS, "a board does not have five lines")
    pack_wall(fields.wall, state, player)
    board.score = fields.score
    board.floor = pack_tiles(fields.floor)
    board.floor_slots = min(len(fields.floor) + (state.marker == player), FLOOR_SLOTS)
    board.targets = <uint32_t>EACH_COLOR << FLOOR
    for row in range(ROWS):
        line = fields.lines[row]
        if not line:
            empty_line(board, cells_of(state, player), row)
            continue
        require(len(line) <= row + 1 and len(set(line)) == 1, "a line is mixed or overfull")
        color, count = color_of(line[0]), len(line)
        require(
            not (row_colors(board.wall, cells_of(state, player), row) >> color) & 1,
            "a line's colour is in its wall row",
        )
        board.lines |= <uint32_t>(count | color << 3) << (6 * row)
        board.targets |= <uint32_t>(count <= row) << (6 * color + row)
    return 0


cdef int check_conservation(const State* state) except -1:
    cdef int color, total, index, row
    cdef const Board* board
    for color in range(COLORS):
        total = count_of(state.bag, color) + count_of(state.lid, color)
        for index in range(CENTER + 1):
            total += count_of(state.sources[index], color)
        for index in range(state.players):
            board = &state.boards[index]
            total += count_of(board.floor, color)
            total += count_bits(color_cells(board.wall, cells_of(state, index), color))
            for row in range(ROWS):
                total += line_count(board.lines, row) * (line_color(board.lines, row) == color)
        require(total == TILES_PER_COLOR, "a colour does not have 20 tiles")
    return 0


cdef int check_phase(const State* state) except -1:
    cdef const Board* board
    cdef int player, row, color
    require((state.offered != 0) == (state.phase == OFFER), "the table does not fit the phase")
    for player in range(state.players):
        board = &state.boards[player]
        if state.phase == DEAL or state.phase == OVER:
            require(not board.floor_slots and not full_lines(board.lines), "a board is unscored")
        elif state.phase == TILING and player <= state.to_move:
            require(
                state.gray and (full_lines(board.lines) != 0) == (player == state.to_move),
                "the mover is not the next to tile",
            )
    if state.phase == TILING:
        board = &state.boards[state.to_move]
        row = first_full_line(board)
        color = line_color(board.lines, row)
        require(
            legal_columns(board.wall, state.cells[state.to_move], row, color),
            "the line to tile has no column",
        )
    return 0


cdef int pack_state(object fields, State* state) except -1:
    cdef int players, index
    require(2 <= len(fields.players) <= MAX_PLAYERS, "not 2 to 4 players")
    players = len(fields.players)
    seats = (fields.first_player, fields.to_move, fields.marker or 0)
    require(all([0 <= seat < players for seat in seats]), "a seat is out of range")
    require(1 <= fields.round <= LAST_ROUND, "the round is out of range")
    start_game(state, players, VARIANTS.index(fields.variant), fields.first_player)
    state.phase = PHASES.index(fields.phase)
    state.round = fields.round
    state.to_move = fields.to_move
    state.marker = NOBODY if fields.marker is None else fields.marker
    state.bag = pack_counts(fields.bag)
    state.lid = pack_counts(fields.lid)
    require(len(fields.factories) == factory_count(state), "the wrong number of factories")
    for index, factory in enumerate(fields.factories):
        require(len(factory) <= FACTORY_SIZE, "a factory is overfull")
        state.sources[index] = pack_tiles(factory)
    state.sources[CENTER] = pack_tiles(fields.center)
    for index in range(players):
        pack_board(fields.players[index], state, index)
    check_conservation(state)
    for index in range(CENTER + 1):
        state.offered += state.sources[index]
        state.stocked |= (state.sources[index] != 0) << index
    return check_phase(state)


cdef str unpack_tiles(Tiles tiles):
    cdef int color
    if not tiles:
        return ""
    return "".join([LETTERS[color] * count_of(tiles, color) for color in range(COLORS)])


cdef tuple unpack_counts(Tiles tiles):
    cdef int color
    return tuple([count_of(tiles, color) for color in range(COLORS)])


cdef str unpack_wall_row(const State* state, int player, int row):
    cdef int filled = row_bits(state.boards[player].wall, row), column
    return "".join([
        LETTERS[cell_color(cells_of(state, player), row, column)] if (filled >> column) & 1 else "."
        for column in range(5)
    ])


cdef object unpack_board(const State* state, int player):
    cdef uint32_t lines = state.boards[player].lines
    cdef int row
    return BoardFields(
        state.boards[player].score,
        tuple([LETTERS[line_color(lines, row)] * line_count(lines, row) for row in range(ROWS)]),
        tuple([unpack_wall_row(state, player, row) for row in range(ROWS)]),
        unpack_tiles(state.boards[player].floor),
    )


cdef object unpack_state(const State* state):
    cdef int index
    return StateFields(
        VARIANTS[state.gray],
        PHASES[state.phase],
        state.round,
        state.first_player,
        state.to_move,
        None if state.marker == NOBODY else state.marker,
        tuple([unpack_tiles(state.sources[index]) for index in range(factory_count(state))]),
        unpack_tiles(state.sources[CENTER]),
        tuple([unpack_board(state, index) for index in range(state.players)]),
        unpack_counts(state.bag),
        unpack_counts(state.lid),
    )
