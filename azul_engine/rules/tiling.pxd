# The end of a round: tiling, floors, and the end of the game.
from libc.stdint cimport uint16_t, uint32_t

from azul_engine.rules.bits cimport count_bits, lowest_bit
from azul_engine.rules.state cimport (
    COLORS, DEAL, EACH_COLOR, LAST_ROUND, MAX_PLAYERS, NOBODY, OVER, ROWS, TILING, Board, State,
    drop_on_floor, field_of_bit, full_lines, line_color, next_starter, tiles_of,
)
from azul_engine.rules.wall cimport (
    COLOR_BONUS, COLUMN_BONUS, FLOOR_COST, ROW_BONUS, cells_of, end_bonus, full_colors,
    full_columns, full_rows, legal_columns, row_colors, standard_column, tile_points,
)

cdef enum EventKind:
    TILE_PLACED
    LINE_DROPPED
    FLOOR_CHARGED
    SCORE_CLAMPED
    ROW_COMPLETED
    COLUMN_COMPLETED
    COLOR_COMPLETED

cdef struct Event:
    EventKind kind
    int player, points, row, column, color  # -1 where one does not apply

# The scoring of one move, for people. The search passes NULL.
cdef struct ScoreLog:
    int count
    Event events[MAX_PLAYERS * (ROWS + 2 + 3 * 5)]


cdef inline void log_event(
    ScoreLog* log, EventKind kind, int player, int points, int row, int column, int color
) noexcept nogil:
    if log != NULL:
        log.events[log.count] = Event(kind, player, points, row, column, color)
        log.count += 1


cdef inline int first_full_line(const Board* board) noexcept nogil:
    return field_of_bit(lowest_bit(full_lines(board.lines)))


cdef inline void empty_line(Board* board, const uint16_t* cells, int row) noexcept nogil:
    cdef uint32_t allowed = 31 & ~row_colors(board.wall, cells, row)
    board.lines &= ~(63U << (6 * row))
    # The product spreads five adjacent bits to one in each colour's field.
    board.targets |= (allowed * 0x108421U & EACH_COLOR) << row


cdef inline void place_tile(
    State* state, int player, int row, int column, ScoreLog* log
) noexcept nogil:
    cdef Board* board = &state.boards[player]
    cdef int color = line_color(board.lines, row)
    cdef int points = tile_points(board.wall, row, column)
    board.score += points
    board.wall |= 1U << (5 * row + column)
    if state.gray:
        state.cells[player][row] |= (color + 1) << (3 * column)
    state.lid += tiles_of(color, row)
    empty_line(board, cells_of(state, player), row)
    log_event(log, TILE_PLACED, player, points, row, column, color)


cdef inline void log_bonuses(const State* state, int player, ScoreLog* log) noexcept nogil:
    cdef uint32_t wall = state.boards[player].wall
    cdef int index
    for index in range(ROWS):
        if (full_rows(wall) >> (5 * index)) & 1:
            log_event(log, ROW_COMPLETED, player, ROW_BONUS, index, -1, -1)
    for index in range(5):
        if (full_columns(wall) >> index) & 1:
            log_event(log, COLUMN_COMPLETED, player, COLUMN_BONUS, -1, index, -1)
    for index in range(COLORS):
        if (full_colors(wall, cells_of(state, player)) >> index) & 1:
            log_event(log, COLOR_COMPLETED, player, COLOR_BONUS, -1, -1, index)


cdef inline void end_game(State* state, ScoreLog* log) noexcept nogil:
    cdef int player
    for player in range(state.players):
        state.boards[player].score += end_bonus(state.boards[player].wall, cells_of(state, player))
        if log != NULL:
            log_bonuses(state, player, log)
    state.phase = OVER


cdef inline void charge_floor(State* state, int player, ScoreLog* log) noexcept nogil:
    cdef Board* board = &state.boards[player]
    cdef int cost = FLOOR_COST[board.floor_slots]
    if log != NULL and cost:
        log_event(log, FLOOR_CHARGED, player, -cost, -1, -1, -1)
        if cost > board.score:
            log_event(log, SCORE_CLAMPED, player, cost - board.score, -1, -1, -1)
    board.score = max(board.score - cost, 0)
    state.lid += board.floor
    board.floor = 0
    board.floor_slots = 0


cdef inline void end_round(State* state, ScoreLog* log) noexcept nogil:
    cdef uint32_t rows = 0
    cdef int player
    for player in range(state.players):
        charge_floor(state, player, log)
        rows |= full_rows(state.boards[player].wall)
    state.first_player = next_starter(state)
    state.to_move = state.first_player
    state.marker = NOBODY
    if rows or state.round >= LAST_ROUND or not (state.bag | state.lid):
        end_game(state, log)
    else:
        state.round += 1
        state.phase = DEAL


cdef inline void resume_tiling(State* state, ScoreLog* log) noexcept nogil:
    """With the table empty, tile up to the next gray choice, or to the end of the round."""
    cdef int player, row, color
    cdef Board* board
    for player in range(state.players):
        board = &state.boards[player]
        while full_lines(board.lines):
            row = first_full_line(board)
            color = line_color(board.lines, row)
            if not state.gray:
                place_tile(state, player, row, standard_column(row, color), log)
            elif legal_columns(board.wall, state.cells[player], row, color):
                state.phase = TILING
                state.to_move = player
                return
            else:
                drop_on_floor(state, board, color, row + 1)
                empty_line(board, state.cells[player], row)
                log_event(log, LINE_DROPPED, player, 0, row, -1, color)
    end_round(state, log)


cdef inline int final_rank(int score, uint32_t wall) noexcept nogil:
    """Orders players as the end of the game does: by score, then by full rows."""
    return 8 * score + count_bits(full_rows(wall))


cdef inline int best_ranked(const int* ranks, int players) noexcept nogil:
    """A bit for each player who has the highest rank."""
    cdef int best = -1, seats = 0, player
    for player in range(players):
        if ranks[player] > best:
            best = ranks[player]
            seats = 0
        seats |= (ranks[player] == best) << player
    return seats


cdef inline int winners(const State* state) noexcept nogil:
    cdef int ranks[MAX_PLAYERS]
    cdef int player
    for player in range(state.players):
        ranks[player] = final_rank(state.boards[player].score, state.boards[player].wall)
    return best_ranked(ranks, state.players)
