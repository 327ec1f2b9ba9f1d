"""Evaluating positions. A move changes one board, so all work on a single board is cached."""

from libc.stdint cimport int32_t, uint16_t, uint32_t
from libc.string cimport memset

from azul_engine.evaluation.board_inputs cimport describe_board
from azul_engine.evaluation.heuristic cimport board_promise, heuristic_forecast
from azul_engine.evaluation.layout cimport (
    BLOCK, HEAD_BIAS_UNIT, MAX_WIDTH, OUTPUT_UNIT, BoardInputs, Layers, Reach, TableInputs,
)
from azul_engine.evaluation.mirror cimport project_seen
from azul_engine.evaluation.reach cimport describe_reach
from azul_engine.evaluation.summary cimport (
    Standings, enter_board, open_standings, part_for, player_at, summarise,
)
from azul_engine.evaluation.table_inputs cimport (
    Factories, count_factories, count_factory, describe_amounts, describe_player, describe_table,
    marker_seat,
)
from azul_engine.rules.bits cimport prefetch
from azul_engine.rules.game_state cimport GameState
from azul_engine.rules.moves cimport advance, legal_moves, take_tiles
from azul_engine.rules.projection cimport Projection
from azul_engine.rules.random cimport scramble
from azul_engine.rules.state cimport (
    CENTER, EACH_COLOR, LAST_ROUND, MAX_MOVES, MAX_PLAYERS, OVER, TILES_PER_COLOR, Tiles, colors_in,
    copy_state, move_source, next_seat, sum_fields,
)
from azul_engine.rules.tiling cimport best_ranked, final_rank

cdef enum:
    CACHED_BOARDS = 1 << 14
    SHARES_PER_LINE = 32  # of the processor's cache
    SHARES_BYTES = CACHED_BOARDS * BLOCK * 2

CACHE_BYTES = SHARES_BYTES + CACHED_BOARDS * sizeof(CachedBoard)

# What is known of the position being evaluated.
cdef struct Scene:
    Standings standings
    uint32_t slots[MAX_PLAYERS]  # of each seat's board in the cache
    const int16_t* shares[MAX_PLAYERS]
    TableInputs inputs
    int16_t merged[MAX_WIDTH]


cdef inline uint64_t board_key(const State* state, int player) noexcept nogil:
    cdef uint64_t key = state.boards[player].wall | <uint64_t>state.boards[player].lines << 25
    cdef const uint16_t* cells = state.cells[player]
    if state.gray:
        key ^= scramble(scramble(
            cells[0] | <uint64_t>cells[1] << 16 | <uint64_t>cells[2] << 32
            | <uint64_t>cells[3] << 48
        ) + cells[4] + 1)
    return key


cdef inline int16_t* share_at(const Evaluation* evaluation, uint32_t slot) noexcept nogil:
    return evaluation.shares + slot * evaluation.share_size


cdef void cache_board(
    Evaluation* evaluation, const State* state, int player, int seat,
    const Standings* standings, uint32_t slot,
) noexcept nogil:
    cdef const Weights* weights = evaluation.weights
    cdef int16_t* share = share_at(evaluation, slot)
    cdef Projection after
    cdef BoardInputs inputs
    if weights != NULL:
        weights += part_for(standings)
    project_seen(state, player, weights != NULL and weights.sight.mirrored, &after)
    summarise(&after, &evaluation.boards[slot].summary)
    if weights == NULL:
        evaluation.boards[slot].promise = board_promise(&after)
        return
    describe_board(
        &after, state.boards[player].lines, standings.between_rounds, weights.sight.cells, &inputs
    )
    evaluation.kernel.tower(&weights.layers, &inputs, seat, share)
    if weights.layers.reach != NULL:
        describe_reach(&inputs, <Reach*>(share + weights.layers.mix_blocks * BLOCK))


cdef inline uint32_t find_board(
    Evaluation* evaluation, const State* state, const Standings* standings, int seat, int players
) noexcept nogil:
    cdef int player = player_at(state, standings.mover, seat), line
    cdef uint64_t view = 1 + 2 * part_for(standings) + 8 * seat  # never 0, as an empty slot is
    cdef uint64_t key = board_key(state, player) ^ evaluation.salt ^ view << 56
    # Each seat has slots of its own, so that one board of a position cannot evict another.
    cdef uint32_t slot = <uint32_t>(
        ((key * 0x9E3779B97F4A7C15ULL) >> 32) * (evaluation.boards_cached // players) >> 32
    ) * players + seat
    for line in range(BLOCK // SHARES_PER_LINE):
        prefetch(share_at(evaluation, slot) + line * SHARES_PER_LINE)
    if evaluation.boards[slot].key != key:
        evaluation.boards[slot].key = key
        cache_board(evaluation, state, player, seat, standings, slot)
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


cdef inline void seat_player(
    Evaluation* evaluation, const State* state, int seat, int players, Scene* scene
) noexcept nogil:
    scene.slots[seat] = find_board(evaluation, state, &scene.standings, seat, players)
    scene.shares[seat] = share_at(evaluation, scene.slots[seat])
    enter_board(state, &scene.standings, seat, &evaluation.boards[scene.slots[seat]].summary)
    describe_player(state, &scene.standings, seat, players, &scene.inputs)


cdef inline const int16_t* others_share(
    const Evaluation* evaluation, Scene* scene, int players
) noexcept nogil:
    """Of the mixing layer, from every seat but the last."""
    if players == 2:
        return scene.shares[0]
    evaluation.kernel.merge(
        &evaluation.weights[part_for(&scene.standings)].layers, &scene.inputs, scene.shares,
        players, scene.merged,
    )
    return scene.merged


cdef inline void network_forecast(
    Evaluation* evaluation, const State* state, Scene* scene, const Factories* factories,
    const int16_t* others, int players, Forecast* forecast,
) noexcept nogil:
    cdef const Standings* standings = &scene.standings
    cdef const Layers* layers = &evaluation.weights[part_for(standings)].layers
    cdef int32_t sums[MAX_PLAYERS]
    cdef float outputs[MAX_PLAYERS]
    cdef int seat, head = describe_table(
        state, standings, factories, players, &evaluation.supply, &scene.inputs
    )
    if layers.reach != NULL:
        describe_amounts(state, standings, factories, &scene.inputs)
    evaluation.kernel.mix(layers, &scene.inputs, others, scene.shares, players, head, sums)
    for seat in range(players):
        outputs[seat] = (
            <float>sums[seat] / <float>OUTPUT_UNIT
            + <float>layers.head_bias[head * MAX_PLAYERS + seat] / <float>HEAD_BIAS_UNIT
        )
    cdef float root = (outputs[0] + <float>6) / <float>16  # as in training.model.sharpness
    forecast.sharpness = root * root + <float>(1.0 / 64)
    outputs[0] = 0
    for seat in range(players):
        forecast.scores[player_at(state, standings.mover, seat)] = (
            outputs[seat] + standings.banked[seat]
        )


cdef inline void hand_written_forecast(
    const Evaluation* evaluation, const State* state, const Scene* scene, int players,
    Forecast* forecast,
) noexcept nogil:
    cdef float promises[MAX_PLAYERS]
    cdef float expected[MAX_PLAYERS]
    cdef int seat
    for seat in range(players):
        promises[seat] = evaluation.boards[scene.slots[seat]].promise
    forecast.sharpness = heuristic_forecast(
        &scene.standings, promises, marker_seat(state, &scene.standings), players, expected
    )
    for seat in range(players):
        forecast.scores[player_at(state, scene.standings.mover, seat)] = expected[seat]


cdef inline void open_forecast(const Standings* standings, Forecast* forecast) noexcept nogil:
    memset(forecast.scores, 0, sizeof(forecast.scores))
    forecast.last_round = standings.longest_row == 5
    forecast.winners = 0


cdef inline void forecast_for(
    Evaluation* evaluation, const State* state, int players, Forecast* forecast
) noexcept nogil:
    cdef Scene scene
    cdef Factories factories
    cdef int seat
    open_standings(state, &scene.standings)
    for seat in range(players):
        seat_player(evaluation, state, seat, players, &scene)
    open_forecast(&scene.standings, forecast)
    if state.phase == OVER or game_ends(&scene.standings):
        settle(state, &scene.standings, players, forecast)
    elif evaluation.weights == NULL:
        hand_written_forecast(evaluation, state, &scene, players, forecast)
    else:
        factories = count_factories(state, players)
        network_forecast(
            evaluation, state, &scene, &factories, others_share(evaluation, &scene, players),
            players, forecast,
        )


cdef void predict(Evaluation* evaluation, const State* state, Forecast* forecast) noexcept nogil:
    # A constant count lets the compiler unroll the loops over seats and factories.
    if state.players == 2:
        forecast_for(evaluation, state, 2, forecast)
    elif state.players == 3:
        forecast_for(evaluation, state, 3, forecast)
    else:
        forecast_for(evaluation, state, 4, forecast)


cdef inline void forecast_moves_for(
    Evaluation* evaluation, const State* state, const Move* moves, int count, int players,
    Forecast* forecasts,
) noexcept nogil:
    """Inside a round a move changes one board and one source, so all else is looked at once."""
    cdef Factories before = count_factories(state, players), after
    cdef Scene scene
    cdef State child
    cdef int seat, index, source
    open_standings(state, &scene.standings)
    scene.standings.mover = next_seat(state, state.to_move)
    for seat in range(players - 1):
        seat_player(evaluation, state, seat, players, &scene)
    cdef const int16_t* others = others_share(evaluation, &scene, players)
    cdef int longest_row = scene.standings.longest_row
    cdef Tiles kept = scene.standings.kept
    for index in range(count):
        copy_state(&child, state)
        take_tiles(&child, moves[index])
        source = move_source(moves[index])
        after = before
        count_factory(&after, state.sources[source] * (source != CENTER), -1)
        scene.standings.longest_row = longest_row
        scene.standings.kept = kept
        seat_player(evaluation, &child, players - 1, players, &scene)
        open_forecast(&scene.standings, &forecasts[index])
        network_forecast(evaluation, &child, &scene, &after, others, players, &forecasts[index])


cdef void predict_moves(
    Evaluation* evaluation, const State* state, const Move* moves, int count, Forecast* forecasts
) noexcept nogil:
    cdef State child
    cdef int index
    if evaluation.weights == NULL or sum_fields(colors_in(state.offered)) < 2:
        for index in range(count):  # these moves may end the round
            advance(&child, state, moves[index])
            predict(evaluation, &child, &forecasts[index])
    elif state.players == 2:
        forecast_moves_for(evaluation, state, moves, count, 2, forecasts)
    elif state.players == 3:
        forecast_moves_for(evaluation, state, moves, count, 3, forecasts)
    else:
        forecast_moves_for(evaluation, state, moves, count, 4, forecasts)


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
            if network.share_size > self.evaluation.share_size:
                self.evaluation.share_size = network.share_size
                self.evaluation.boards_cached = CACHED_BOARDS * BLOCK // network.share_size
                memset(self.evaluation.boards, 0, CACHED_BOARDS * sizeof(CachedBoard))

    def outlook(self, GameState game not None):
        cdef Outlook outlook
        evaluate(&self.evaluation, &game.state, &outlook)
        return [(outlook.win[player], outlook.margin[player]) for player in range(game.players)]

    def outlooks_after_moves(self, GameState game not None):
        cdef Move moves[MAX_MOVES]
        cdef Forecast forecasts[MAX_MOVES]
        cdef Outlook outlook
        cdef int count = legal_moves(&game.state, moves), index
        predict_moves(&self.evaluation, &game.state, moves, count, forecasts)
        after = {}
        for index in range(count):
            outlook_of(&forecasts[index], game.state.players, &outlook)
            after[moves[index]] = [
                (outlook.win[player], outlook.margin[player]) for player in range(game.players)
            ]
        return after
