"""Evaluating positions, one at a time or all those that follow one."""

from libc.stdint cimport int16_t, int32_t, uint32_t, uint64_t
from libc.string cimport memset

from azul_engine.evaluation.board_cache cimport (
    CachedBoard, fill_slot, share_at, slot_for, view_key,
)
from azul_engine.evaluation.heuristic cimport heuristic_estimate
from azul_engine.evaluation.layout cimport (
    BLOCK, HEAD_BIAS_UNIT, LATE_ROUND, MAX_WIDTH, OUTPUT_UNIT, ROOT_OFFSET, Layers, TableInputs,
    Weights,
)
from azul_engine.evaluation.outlook cimport seats_of
from azul_engine.evaluation.summary cimport (
    Standings, enter_board, open_standings, part_for, player_at,
)
from azul_engine.evaluation.table_inputs cimport (
    Factories, count_factories, count_factory, describe_amounts, describe_player, describe_table,
    marker_seat,
)
from azul_engine.rules.game_state cimport GameState
from azul_engine.rules.moves cimport advance, legal_moves, take_tiles
from azul_engine.rules.random cimport scramble
from azul_engine.rules.state cimport (
    CENTER, EACH_COLOR, LAST_ROUND, MAX_MOVES, MAX_PLAYERS, OVER, TILES_PER_COLOR, Tiles, colors_in,
    copy_state, move_source, next_seat, sum_fields,
)
from azul_engine.rules.tiling cimport best_ranked, final_rank

cdef enum:
    MOVES_AT_ONCE = 12  # whose boards are fetched from the cache side by side
    CACHED_BOARDS = 1 << 14
    SHARES_BYTES = CACHED_BOARDS * BLOCK * 2

CACHE_BYTES = SHARES_BYTES + CACHED_BOARDS * sizeof(CachedBoard)

# What is known of the position being evaluated.
cdef struct Scene:
    Standings standings
    uint64_t keys[MAX_PLAYERS]  # of each seat's board
    uint32_t slots[MAX_PLAYERS]  # in the cache
    const int16_t* shares[MAX_PLAYERS]
    TableInputs inputs
    int16_t merged[MAX_WIDTH]


cdef inline bint game_ends(const Standings* standings) noexcept nogil:
    return standings.between_rounds and (
        standings.longest_row == 5
        or standings.round > LAST_ROUND
        or standings.kept == TILES_PER_COLOR * EACH_COLOR
    )


cdef inline void settle(
    const State* state, const Standings* standings, int players, ScoreEstimate* estimate
) noexcept nogil:
    cdef int seat, player, score
    for seat in range(players):
        player = player_at(state, standings.mover, seat)
        score = state.boards[player].score if state.phase == OVER else standings.banked[seat]
        estimate.scores[player] = score
        estimate.ranks[player] = final_rank(score, standings.boards[seat].wall)
    estimate.winners = best_ranked(estimate.ranks, players)
    estimate.sharpness = 1


cdef inline void locate_board(
    const Evaluation* evaluation, const State* state, int seat, int players, Scene* scene
) noexcept nogil:
    scene.keys[seat] = view_key(evaluation, state, &scene.standings, seat)
    scene.slots[seat] = slot_for(evaluation, scene.keys[seat], seat, players)


cdef inline void seat_player(
    Evaluation* evaluation, const State* state, int seat, int players, Scene* scene
) noexcept nogil:
    fill_slot(evaluation, state, &scene.standings, seat, scene.keys[seat], scene.slots[seat])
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


cdef inline void network_estimate(
    Evaluation* evaluation, const State* state, Scene* scene, const Factories* factories,
    const int16_t* others, int players, ScoreEstimate* estimate,
) noexcept nogil:
    cdef const Standings* standings = &scene.standings
    cdef const Weights* weights = &evaluation.weights[part_for(standings)]
    cdef const Layers* layers = &weights.layers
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
    # As in training.model.sharpness.
    cdef float root = (outputs[0] + <float>ROOT_OFFSET) / <float>16
    estimate.sharpness = (root * root + <float>(1.0 / 64)) * weights.calibration
    if players > 2:
        estimate.sharpness *= evaluation.tempering[standings.round >= LATE_ROUND]
    outputs[0] = 0
    for seat in range(players):
        estimate.scores[player_at(state, standings.mover, seat)] = (
            outputs[seat] + standings.banked[seat]
        )


cdef inline void hand_written_estimate(
    const Evaluation* evaluation, const State* state, const Scene* scene, int players,
    ScoreEstimate* estimate,
) noexcept nogil:
    cdef float promises[MAX_PLAYERS]
    cdef float expected[MAX_PLAYERS]
    cdef int seat
    for seat in range(players):
        promises[seat] = evaluation.boards[scene.slots[seat]].promise
    estimate.sharpness = heuristic_estimate(
        &scene.standings, promises, marker_seat(state, &scene.standings), players, expected
    )
    for seat in range(players):
        estimate.scores[player_at(state, scene.standings.mover, seat)] = expected[seat]


cdef inline void open_estimate(const Standings* standings, ScoreEstimate* estimate) noexcept nogil:
    memset(estimate.scores, 0, sizeof(estimate.scores))
    estimate.last_round = standings.longest_row == 5
    estimate.winners = 0


cdef inline void estimate_for(
    Evaluation* evaluation, const State* state, int players, ScoreEstimate* estimate
) noexcept nogil:
    cdef Scene scene
    cdef Factories factories
    cdef int seat
    open_standings(state, &scene.standings)
    for seat in range(players):
        locate_board(evaluation, state, seat, players, &scene)
    for seat in range(players):
        seat_player(evaluation, state, seat, players, &scene)
    open_estimate(&scene.standings, estimate)
    if state.phase == OVER or game_ends(&scene.standings):
        settle(state, &scene.standings, players, estimate)
    elif evaluation.weights == NULL:
        hand_written_estimate(evaluation, state, &scene, players, estimate)
    else:
        factories = count_factories(state, players)
        network_estimate(
            evaluation, state, &scene, &factories, others_share(evaluation, &scene, players),
            players, estimate,
        )


cdef void predict(
    Evaluation* evaluation, const State* state, ScoreEstimate* estimate
) noexcept nogil:
    # A constant count lets the compiler unroll the loops over seats and factories.
    if state.players == 2:
        estimate_for(evaluation, state, 2, estimate)
    elif state.players == 3:
        estimate_for(evaluation, state, 3, estimate)
    else:
        estimate_for(evaluation, state, 4, estimate)


cdef inline void estimate_moves_for(
    Evaluation* evaluation, const State* state, const Move* moves, int count, int players,
    ScoreEstimate* estimates,
) noexcept nogil:
    """Inside a round a move changes one board and one source, so all else is looked at once."""
    cdef Factories before = count_factories(state, players), after
    cdef Scene scene
    cdef State children[MOVES_AT_ONCE]
    cdef uint64_t keys[MOVES_AT_ONCE]
    cdef uint32_t slots[MOVES_AT_ONCE]
    cdef int last = players - 1, seat, index, source
    open_standings(state, &scene.standings)
    scene.standings.mover = next_seat(state, state.to_move)
    for seat in range(last):
        locate_board(evaluation, state, seat, players, &scene)
    for index in range(count):
        copy_state(&children[index], state)
        take_tiles(&children[index], moves[index])
        keys[index] = view_key(evaluation, &children[index], &scene.standings, last)
        slots[index] = slot_for(evaluation, keys[index], last, players)
    for seat in range(last):
        seat_player(evaluation, state, seat, players, &scene)
    cdef const int16_t* others = others_share(evaluation, &scene, players)
    cdef int longest_row = scene.standings.longest_row
    cdef Tiles kept = scene.standings.kept
    for index in range(count):
        source = move_source(moves[index])
        after = before
        count_factory(&after, state.sources[source] * (source != CENTER), -1)
        scene.standings.longest_row = longest_row
        scene.standings.kept = kept
        scene.keys[last], scene.slots[last] = keys[index], slots[index]
        seat_player(evaluation, &children[index], last, players, &scene)
        open_estimate(&scene.standings, &estimates[index])
        network_estimate(
            evaluation, &children[index], &scene, &after, others, players, &estimates[index]
        )


cdef void predict_moves(
    Evaluation* evaluation, const State* state, const Move* moves, int count,
    ScoreEstimate* estimates
) noexcept nogil:
    cdef State child
    cdef int index
    if evaluation.weights == NULL or sum_fields(colors_in(state.offered)) < 2:
        for index in range(count):  # these moves may end the round
            advance(&child, state, moves[index])
            predict(evaluation, &child, &estimates[index])
    elif count > MOVES_AT_ONCE:
        index = MOVES_AT_ONCE
        predict_moves(evaluation, state, moves, index, estimates)
        predict_moves(evaluation, state, moves + index, count - index, estimates + index)
    elif state.players == 2:
        estimate_moves_for(evaluation, state, moves, count, 2, estimates)
    elif state.players == 3:
        estimate_moves_for(evaluation, state, moves, count, 3, estimates)
    else:
        estimate_moves_for(evaluation, state, moves, count, 4, estimates)


cdef class Evaluator:
    def __init__(self, Network network=None, tempering=(1, 1)):
        self.evaluation.tempering = tempering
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
        return seats_of(&outlook, game.players)

    def outlooks_after_moves(self, GameState game not None):
        cdef Move moves[MAX_MOVES]
        cdef ScoreEstimate estimates[MAX_MOVES]
        cdef Outlook outlook
        cdef int count = legal_moves(&game.state, moves), index
        predict_moves(&self.evaluation, &game.state, moves, count, estimates)
        after = {}
        for index in range(count):
            outlook_of(&estimates[index], game.state.players, &outlook)
            after[moves[index]] = seats_of(&outlook, game.players)
        return after
