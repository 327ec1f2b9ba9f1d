"""Evaluating positions. A move changes one board, so all work on a single board is cached."""

from libc.stdint cimport int32_t, uint16_t, uint32_t
from libc.string cimport memset

from azul_engine.evaluation.board_inputs cimport describe_board
from azul_engine.evaluation.heuristic cimport board_promise, heuristic_forecast
from azul_engine.evaluation.layout cimport (
    BLOCK, HEAD_BIAS_UNIT, OUTPUT_UNIT, BoardInputs, Layers, TableInputs,
)
from azul_engine.evaluation.mirror cimport project_seen
from azul_engine.evaluation.summary cimport (
    Standings, enter_board, open_standings, player_at, summarise,
)
from azul_engine.evaluation.table_inputs cimport describe_table, marker_seat
from azul_engine.rules.bits cimport prefetch
from azul_engine.rules.game_state cimport GameState
from azul_engine.rules.projection cimport Projection
from azul_engine.rules.random cimport scramble
from azul_engine.rules.state cimport EACH_COLOR, LAST_ROUND, MAX_PLAYERS, OVER, TILES_PER_COLOR
from azul_engine.rules.tiling cimport best_ranked, final_rank

cdef enum:
    CACHED_BOARDS = 1 << 14
    SHARES_PER_LINE = 32  # of the processor's cache
    SHARES_BYTES = CACHED_BOARDS * BLOCK * 2

CACHE_BYTES = SHARES_BYTES + CACHED_BOARDS * sizeof(CachedBoard)


cdef inline uint64_t board_key(const State* state, int player) noexcept nogil:
    cdef uint64_t key = state.boards[player].wall | <uint64_t>state.boards[player].lines << 25
    cdef const uint16_t* cells = state.cells[player]
    if state.gray:
        key ^= scramble(scramble(
            cells[0] | <uint64_t>cells[1] << 16 | <uint64_t>cells[2] << 32
            | <uint64_t>cells[3] << 48
        ) + cells[4] + 1)
    return key


cdef void cache_board(
    Evaluation* evaluation, const State* state, int player, int seat, bint between_rounds,
    uint32_t slot,
) noexcept nogil:
    cdef const Weights* weights = evaluation.weights
    cdef Projection after
    cdef BoardInputs inputs
    if weights != NULL:
        weights += between_rounds
    project_seen(state, player, weights != NULL and weights.sight.mirrored, &after)
    summarise(&after, &evaluation.boards[slot].summary)
    if weights == NULL:
        evaluation.boards[slot].promise = board_promise(&after)
        return
    describe_board(&after, state.boards[player].lines, between_rounds, weights.sight.cells, &inputs)
    evaluation.kernel.tower(
        &weights.layers, &inputs, seat, evaluation.shares + slot * evaluation.share_size
    )


cdef inline uint32_t find_board(
    Evaluation* evaluation, const State* state, const Standings* standings, int seat, int players
) noexcept nogil:
    cdef int player = player_at(state, standings.mover, seat), line
    cdef uint64_t view = 1 + 2 * standings.between_rounds + 4 * seat  # never 0, as an empty slot is
    cdef uint64_t key = board_key(state, player) ^ evaluation.salt ^ view << 56
    # Each seat has slots of its own, so that one board of a position cannot evict another.
    cdef uint32_t slot = <uint32_t>(
        ((key * 0x9E3779B97F4A7C15ULL) >> 32) * (evaluation.boards_cached // players) >> 32
    ) * players + seat
    for line in range(BLOCK // SHARES_PER_LINE):
        prefetch(evaluation.shares + slot * evaluation.share_size + line * SHARES_PER_LINE)
    if evaluation.boards[slot].key != key:
        evaluation.boards[slot].key = key
        cache_board(evaluation, state, player, seat, standings.between_rounds, slot)
    return slot


cdef inline bint game_ends(const Standings* standings) noexcept nogil:
    return standings.between_rounds and (
        standings.longest_row == 5
        or standings.round > LAST_ROUND
        or standings.kept == TILES_PER_COLOR * EACH_COLOR
    )


cdef inline void settle(
    const State* state, const Standings* standings, int players, Forecast* forecast
) noexcept nogil:
    cdef int ranks[MAX_PLAYERS]
    cdef int seat, player, score
    for seat in range(players):
        player = player_at(state, standings.mover, seat)
        score = state.boards[player].score if state.phase == OVER else standings.banked[seat]
        forecast.scores[player] = score
        ranks[player] = final_rank(score, standings.boards[seat].wall)
    forecast.winners = best_ranked(ranks, players)


cdef inline float network_forecast(
    Evaluation* evaluation, const State* state, const Standings* standings,
    const uint32_t* slots, int players, float* expected,
) noexcept nogil:
    """Fill in each seat's expected score, and return the sharpness of that forecast."""
    cdef const Layers* layers = &evaluation.weights[standings.between_rounds].layers
    cdef const int16_t* shares[MAX_PLAYERS]
    cdef int32_t sums[MAX_PLAYERS]
    cdef TableInputs inputs
    cdef int head = describe_table(state, standings, players, &evaluation.supply, &inputs), seat
    for seat in range(players):
        shares[seat] = evaluation.shares + slots[seat] * evaluation.share_size
    evaluation.kernel.mix(layers, &inputs, shares, players, head, sums)
    for seat in range(players):
        expected[seat] = (
            <float>sums[seat] / <float>OUTPUT_UNIT
            + <float>layers.head_bias[head * MAX_PLAYERS + seat] / <float>HEAD_BIAS_UNIT
        )
    cdef float root = (expected[0] + <float>6) / <float>16  # as in training.model.sharpness
    expected[0] = standings.banked[0]
    for seat in range(1, players):
        expected[seat] += standings.banked[seat]
    return root * root + <float>(1.0 / 64)


cdef inline void forecast_for(
    Evaluation* evaluation, const State* state, int players, Forecast* forecast
) noexcept nogil:
    cdef Standings standings
    cdef uint32_t slots[MAX_PLAYERS]
    cdef float promises[MAX_PLAYERS]
    cdef float by_seat[MAX_PLAYERS]
    cdef int seat
    open_standings(state, &standings)
    for seat in range(players):
        slots[seat] = find_board(evaluation, state, &standings, seat, players)
        enter_board(state, &standings, seat, &evaluation.boards[slots[seat]].summary)
    for seat in range(MAX_PLAYERS):
        forecast.scores[seat] = 0
    forecast.last_round = standings.longest_row == 5
    if state.phase == OVER or game_ends(&standings):
        settle(state, &standings, players, forecast)
        return
    forecast.winners = 0
    if evaluation.weights != NULL:
        forecast.sharpness = network_forecast(
            evaluation, state, &standings, slots, players, by_seat
        )
    else:
        for seat in range(players):
            promises[seat] = evaluation.boards[slots[seat]].promise
        forecast.sharpness = heuristic_forecast(
            &standings, promises, marker_seat(state, &standings), players, by_seat
        )
    for seat in range(players):
        forecast.scores[player_at(state, standings.mover, seat)] = by_seat[seat]


cdef void predict(Evaluation* evaluation, const State* state, Forecast* forecast) noexcept nogil:
    # A constant count lets the compiler unroll the loops over seats and factories.
    if state.players == 2:
        forecast_for(evaluation, state, 2, forecast)
    elif state.players == 3:
        forecast_for(evaluation, state, 3, forecast)
    else:
        forecast_for(evaluation, state, 4, forecast)


cdef class Evaluator:
    def __init__(self, Network network=None):
        self.pages = Pages(CACHE_BYTES, touched_all_over=True)
        self.evaluation.shares = <int16_t*>self.pages.start
        self.evaluation.boards = <CachedBoard*>(self.pages.start + SHARES_BYTES)
        self.evaluation.share_size = BLOCK
        self.evaluation.boards_cached = CACHED_BOARDS
        self.use(network)

    def use(self, Network network):
        self.network = network
        if network is None:
            self.evaluation.weights = NULL
            self.evaluation.salt = 0
        else:
            self.evaluation.weights = network.weights
            self.evaluation.kernel = network.kernel
            self.evaluation.salt = scramble(network.serial)
            if network.widest_mix > self.evaluation.share_size:
                self.evaluation.share_size = network.widest_mix
                self.evaluation.boards_cached = CACHED_BOARDS * BLOCK // network.widest_mix
                memset(self.evaluation.boards, 0, CACHED_BOARDS * sizeof(CachedBoard))

    def outlook(self, GameState game not None):
        cdef Outlook outlook
        evaluate(&self.evaluation, &game.state, &outlook)
        return [(outlook.win[player], outlook.margin[player]) for player in range(game.players)]
