"""Very short playouts, which show where each line's points go. They look one move ahead."""

from libc.math cimport sqrt
from libc.stdint cimport INT64_MAX, int64_t, uint32_t, uint64_t

from azul_engine.evaluation.board_cache cimport Evaluation
from azul_engine.evaluation.evaluator cimport Evaluator, predict_moves
from azul_engine.evaluation.outlook cimport ScoreEstimate, fast_log
from azul_engine.rules.bag cimport deal_sample
from azul_engine.rules.game_state cimport GameState
from azul_engine.rules.moves cimport distinct_moves, play_logged
from azul_engine.rules.random cimport Random, random_fraction, random_stream
from azul_engine.rules.state cimport (
    DEAL, MAX_MOVES, MAX_PLAYERS, OVER, ROWS, Move, State, copy_state, line_count,
)
from azul_engine.rules.tiling cimport (
    FLOOR_CHARGED, LINE_DROPPED, SCORE_CLAMPED, TILE_PLACED, Event, ScoreLog,
)
from azul_engine.rules.wall cimport cells_of, full_colors, full_columns, full_rows
from azul_engine.search.core.budget cimport Budget, is_spent, open_budget, publish_nodes
from azul_engine.search.core.control cimport SearchControl

from azul_engine.reasons.score_sheets import ScoreSheets, Sheet
from azul_engine.search.core.control import STOP_REASONS

# Where each field of a `Sheet` begins in a player's figures.
cdef enum:
    WALL = 0
    FLOOR_POINTS = 1
    LINE_POINTS = 2
    FULL_ROWS = 7
    FULL_COLUMNS = 12
    FULL_COLORS = 17
    BLOCKED = 22
    CELLS = 32
    FIGURES = 57

cdef enum:
    BLOCKED_ROUNDS = 2
    LINES = 9

MAX_LINES = LINES
# With three or four players, the others' choices in the present round are this many points astray.
cdef float SLIP = 0.5

cdef struct Game:
    State state
    int figures[MAX_PLAYERS][FIGURES]
    int held[MAX_PLAYERS]  # a bit for each line that still holds tiles of the first round
    int deals

cdef struct Sums:
    int64_t figures[MAX_PLAYERS][FIGURES]
    int64_t squares[MAX_PLAYERS][FIGURES]  # of the differences from the first line's game


cdef void play_scored(Game* game, Move move) noexcept nogil:
    cdef ScoreLog log
    cdef Event event
    cdef int index
    log.count = 0
    play_logged(&game.state, move, &log)
    for index in range(log.count):
        event = log.events[index]
        if event.kind == FLOOR_CHARGED or event.kind == SCORE_CLAMPED:
            game.figures[event.player][<int>FLOOR_POINTS] += event.points
        elif event.kind == TILE_PLACED or event.kind == LINE_DROPPED:
            game.figures[event.player][<int>WALL] += event.points
            game.figures[event.player][LINE_POINTS + event.row] += event.points
            game.held[event.player] &= ~(1 << event.row)


cdef void note_blocked_lines(Game* game) noexcept nogil:
    cdef int player, row
    for player in range(game.state.players):
        for row in range(ROWS):
            if not game.deals and line_count(game.state.boards[player].lines, row):
                game.held[player] |= 1 << row
            game.figures[player][BLOCKED + ROWS * game.deals + row] = game.held[player] >> row & 1


cdef void note_walls(Game* game) noexcept nogil:
    cdef int player, index, colors
    cdef uint32_t wall
    for player in range(game.state.players):
        wall = game.state.boards[player].wall
        colors = full_colors(wall, cells_of(&game.state, player))
        for index in range(5):
            game.figures[player][FULL_ROWS + index] = full_rows(wall) >> 5 * index & 1
            game.figures[player][FULL_COLUMNS + index] = full_columns(wall) >> index & 1
            game.figures[player][FULL_COLORS + index] = colors >> index & 1
        for index in range(25):
            game.figures[player][CELLS + index] = wall >> index & 1


cdef inline float gumbel_noise(Random* random) noexcept nogil:
    return -fast_log(-fast_log(<float>0.001 + <float>0.998 * random_fraction(random)))


cdef Move greedy_move(
    Evaluation* evaluation, const State* state, Budget* budget, Random* slips
) noexcept nogil:
    """The move that leaves the mover furthest ahead, give or take Gumbel noise from `slips`."""
    cdef Move moves[MAX_MOVES]
    cdef ScoreEstimate estimates[MAX_MOVES]
    cdef int count = distinct_moves(state, moves), best = 0, index, player
    cdef float lead, best_lead = 0
    budget.nodes += count
    if count > 1:
        predict_moves(evaluation, state, moves, count, estimates)
        for index in range(count):
            lead = 0
            for player in range(state.players):
                lead += estimates[index].scores[state.to_move] - estimates[index].scores[player]
            lead /= state.players - 1
            if slips != NULL:
                lead += SLIP * gumbel_noise(slips)
            if not index or lead > best_lead:
                best, best_lead = index, lead
    return moves[best]


cdef object sheet_of(list figures):
    def five(int start):
        return tuple(figures[start:start + 5])

    return Sheet(
        figures[<int>WALL], figures[<int>FLOOR_POINTS], five(LINE_POINTS), five(FULL_ROWS),
        five(FULL_COLUMNS), five(FULL_COLORS),
        tuple([five(BLOCKED + 5 * deals) for deals in range(BLOCKED_ROUNDS)]),
        tuple([five(CELLS + 5 * row) for row in range(ROWS)]),
    )


cdef class Playouts:
    cdef Game starts[LINES]
    cdef Sums sums[LINES]
    cdef int lines, players, mover
    cdef uint64_t seed
    cdef readonly int games
    cdef readonly int64_t nodes

    def __init__(self, GameState root not None, lines, seed):
        if not 0 < len(lines) <= LINES:
            raise ValueError(f"playouts take 1 to {MAX_LINES} lines")
        self.lines, self.seed = len(lines), seed
        self.players, self.mover = root.state.players, root.state.to_move
        cdef GameState reached
        cdef int index
        for index, line in enumerate(lines):
            reached = root
            copy_state(&self.starts[index].state, &root.state)
            for code in line:
                play_scored(&self.starts[index], reached.legal(code))
                reached = reached.play(code)

    def play(
        self, Evaluator evaluator not None, int games, nodes=None, SearchControl own=None,
        SearchControl callers=None,
    ):
        cdef Budget budget
        open_budget(&budget, INT64_MAX if nodes is None else nodes)
        if own is not None:
            budget.signals[0] = &own.signals
        if callers is not None:
            budget.signals[1] = &callers.signals
        with nogil:
            while self.games < games and self.play_each_line(&evaluator.evaluation, &budget):
                self.games += 1
            publish_nodes(&budget)
        self.nodes += budget.nodes
        return STOP_REASONS[<int>budget.stop_reason]

    cdef bint play_each_line(self, Evaluation* evaluation, Budget* budget) noexcept nogil:
        """One more game of every line, or of none if the budget runs out."""
        cdef Game games[LINES]
        cdef int line, player, index, figure
        for line in range(self.lines):
            games[line] = self.starts[line]
            if not self.finish(&games[line], evaluation, budget):
                return False
        for line in range(self.lines):
            for player in range(self.players):
                for index in range(FIGURES):
                    figure = games[line].figures[player][index]
                    self.sums[line].figures[player][index] += figure
                    figure -= games[0].figures[player][index]
                    self.sums[line].squares[player][index] += figure * figure
        return True

    cdef bint finish(self, Game* game, Evaluation* evaluation, Budget* budget) noexcept nogil:
        cdef Random slips = random_stream(~self.seed, self.games)
        cdef bint may_slip
        while game.state.phase != OVER:
            if is_spent(budget):
                return False
            if game.state.phase == DEAL:
                if game.deals < BLOCKED_ROUNDS:
                    note_blocked_lines(game)
                game.deals += 1
                deal_sample(&game.state, self.seed, self.games)
            else:
                may_slip = self.players > 2 and not game.deals and game.state.to_move != self.mover
                play_scored(
                    game, greedy_move(evaluation, &game.state, budget, &slips if may_slip else NULL)
                )
        note_walls(game)
        return True

    def score_sheets(self):
        if self.games < 2:
            raise ValueError("an error needs two games")
        cdef int line, player, index
        cdef double games = self.games, gap, spread
        found = []
        for line in range(self.lines):
            means, errors = [], []
            for player in range(self.players):
                own_means, own_errors = [], []
                for index in range(FIGURES):
                    own_means.append(self.sums[line].figures[player][index] / games)
                    gap = self.sums[line].figures[player][index]
                    gap -= self.sums[0].figures[player][index]
                    spread = self.sums[line].squares[player][index] - gap * gap / games
                    own_errors.append(sqrt(max(spread, 0) / (games - 1) / games))
                means.append(sheet_of(own_means))
                errors.append(sheet_of(own_errors))
            found.append(ScoreSheets(tuple(means), tuple(errors)))
        return found
