"""Expectimax's chance nodes.

A round has far too many ends to sample them all, so sampling is best-first. Each pass deals the
same samples after the best line of every rival move, searches into the next round, and corrects
the evaluation by the mean. Where it is cheap enough, the move is then solved again with the
corrected leaves, and a new best line is sampled in its turn.
"""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from azul_engine.evaluation.evaluator cimport evaluate
from azul_engine.evaluation.outlook cimport Outlook
from azul_engine.evaluation.summary cimport is_between_rounds, is_unscored
from azul_engine.rules.bag cimport deal_sample
from azul_engine.rules.state cimport State, copy_state
from azul_engine.rules.tiling cimport resume_tiling
from azul_engine.search.expectimax.alpha_beta cimport search_state
from azul_engine.search.expectimax.chance cimport CHANCE_SLOTS, ChanceNode, chance_slot
from azul_engine.search.core.control cimport RUNNING
from azul_engine.search.expectimax.split_points cimport MAX_JOBS, Offer, add_errand, draft, publish, reach_next
from azul_engine.search.expectimax.root_move cimport adopt_pending
from azul_engine.search.core.searcher cimport advance, follow
from azul_engine.search.expectimax.table cimport DEEPEST, EXACT, Record, probe, start_epoch, state_key
from azul_engine.search.expectimax.value cimport Value, infinite, make_value, margin_of, win_of

cdef enum:
    MAX_CANDIDATES = 4  # unless more top moves were asked for
    LINES_PER_PASS = 3
    FIRST_SAMPLES = 8
    EVALUATION_SAMPLES = 4  # what the evaluation, which saw many deals in training, counts for
    PASSES_PER_DEPTH = 3
    DEEPEST_SAMPLE = 8
    MAX_DOUBLINGS = 24

cdef float RIVAL_POINTS = 3  # corrections seldom differ by more than this...
cdef float RIVAL_ODDS = 1.8  # ...or change the odds of winning by more


cdef inline bint running(const Sampler* sampler) noexcept nogil:
    return sampler.search.budget.stop_reason == RUNNING


cdef bint solve(
    Sampler* sampler, const RootMove* root_move, Value floor, Verdict* verdict
) noexcept nogil:
    """Search a move to the round's end. Returns whether it is worth more than `floor`."""
    cdef RoundSearch* search = sampler.search
    cdef int64_t doubts = search.horizons + search.deals_ahead
    cdef State child
    advance(&child, &sampler.task.root, root_move.move)
    search.budget.nodes += 1
    if floor > -infinite() and (
        search_state(search, &child, sampler.round_depth, floor, floor + 1) <= floor
    ):
        return False
    verdict.value = search_state(search, &child, sampler.round_depth, floor, infinite())
    verdict.proven = search.horizons + search.deals_ahead == doubts
    verdict.continuation = search.variations[0]
    return running(sampler) and verdict.value > floor


cdef void open_sampler(
    Sampler* sampler, RoundSearch* search, const Task* task, RootMove** ranking, int depth,
    int64_t* deals_sampled,
) noexcept nogil:
    cdef Value best = ranking[0].verdict.value
    cdef float win = win_of(best)
    cdef Value floor = make_value(
        win / (win + RIVAL_ODDS * (1 - win)), margin_of(best) - RIVAL_POINTS
    )
    cdef Rival* rival
    cdef int index
    sampler.search = search
    sampler.task = task
    sampler.ranking = ranking
    sampler.deals_sampled = deals_sampled
    sampler.passes = 0
    sampler.round_depth = depth - 1
    sampler.rival_count = 0
    for index in range(task.move_count):
        rival = &sampler.rivals[sampler.rival_count]
        rival.root_move = ranking[index]
        if index < task.top:
            rival.unsampled = rival.root_move.verdict
        elif sampler.rival_count >= MAX_CANDIDATES or ranking[0].verdict.proven:
            break
        elif not solve(sampler, rival.root_move, floor, &rival.unsampled):
            continue
        rival.solving_nodes = rival.root_move.nodes
        ranking[index] = ranking[sampler.rival_count]
        ranking[sampler.rival_count] = rival.root_move
        sampler.rival_count += 1


cdef void start_pass(Sampler* sampler) noexcept nogil:
    """Samples double each pass. Every few passes they start over, two plies deeper."""
    cdef int stage = min(sampler.passes // PASSES_PER_DEPTH, DEEPEST_SAMPLE // 2 - 1)
    cdef int doublings = sampler.passes - stage * PASSES_PER_DEPTH
    if doublings == 0 or sampler.chances.used > CHANCE_SLOTS // 2:
        memset(&sampler.chances, 0, sizeof(ChanceTable))
    sampler.sample_depth = 2 * (stage + 1)  # even, so that either starter is judged alike
    sampler.chances.samples = FIRST_SAMPLES << min(stage + doublings, <int>MAX_DOUBLINGS)
    sampler.round_depth = min(sampler.round_depth + (sampler.passes > 1), <int>DEEPEST)
    sampler.passes += 1


cdef void offer_deals(Sampler* sampler, const State* scored, int first) noexcept nogil:
    cdef Offer* offer = &sampler.search.offers[0]
    cdef int deal
    if reach_next(offer):
        return
    draft(offer, scored, -infinite(), infinite(), sampler.search.table.epoch, NULL)
    for deal in range(first, min(sampler.chances.samples, first + MAX_JOBS)):
        add_errand(offer, deal, sampler.sample_depth)
    publish(offer)


cdef Value value_of_deal(Sampler* sampler, const State* dealt) noexcept nogil:
    cdef Record record
    if (
        sampler.task.helped and probe(&sampler.search.table, state_key(dealt), &record)
        and record.bound == EXACT and record.depth == sampler.sample_depth
    ):
        # The table holds values for the side to move.
        return record.value if dealt.to_move == sampler.search.player else -record.value
    return search_state(sampler.search, dealt, sampler.sample_depth, -infinite(), infinite())


cdef void add_samples(Sampler* sampler, const State* leaf, ChanceNode* node) noexcept nogil:
    cdef State scored, dealt
    cdef Value value
    copy_state(&scored, leaf)
    if is_unscored(&scored):
        resume_tiling(&scored, NULL)
    sampler.search.chances = NULL
    while node.samples < sampler.chances.samples:
        if sampler.task.helped:
            offer_deals(sampler, &scored, node.samples + 1)
        copy_state(&dealt, &scored)
        deal_sample(&dealt, sampler.task.seed, node.samples)
        value = value_of_deal(sampler, &dealt)
        if not running(sampler):
            return
        node.win_sum += win_of(value)
        node.margin_sum += margin_of(value)
        node.samples += 1
        sampler.deals_sampled[0] += 1


cdef bint sample_line(
    Sampler* sampler, RootMove* root_move, const Verdict* verdict, Correction* correction
) noexcept nogil:
    """Find the correction at the end of a line. Returns whether that took new samples."""
    cdef State leaf
    cdef Outlook outlook
    cdef int player = sampler.search.player
    follow(&sampler.task.root, root_move.move, &verdict.continuation, &leaf)
    correction[0] = Correction(0, 0)
    if not is_between_rounds(&leaf) or evaluate(sampler.search.evaluation, &leaf, &outlook):
        return False

    cdef uint64_t key = state_key(&leaf)
    cdef ChanceNode* node = chance_slot(&sampler.chances, key)
    if node.key == 0 and sampler.chances.used == CHANCE_SLOTS - 1:
        return False
    sampler.chances.used += node.key == 0
    node.key = key
    cdef bint is_new = node.samples < sampler.chances.samples
    cdef int64_t nodes = sampler.search.budget.nodes
    add_samples(sampler, &leaf, node)
    root_move.nodes += sampler.search.budget.nodes - nodes
    cdef double weight = node.samples + EVALUATION_SAMPLES
    node.correction.win = (node.win_sum - node.samples * outlook.win[player]) / weight
    node.correction.margin = (node.margin_sum - node.samples * outlook.margin[player]) / weight
    correction[0] = node.correction
    return is_new


cdef void solve_with_corrections(Sampler* sampler, Rival* rival, Correction mean) noexcept nogil:
    cdef RoundSearch* search = sampler.search
    cdef Verdict* verdict = &rival.root_move.pending
    cdef Correction unused
    cdef int line
    # Ends of the round under one move are alike, so those not sampled get part of its correction.
    sampler.chances.inherited.win = (mean.win + rival.correction.win) / 2
    sampler.chances.inherited.margin = (mean.margin + rival.correction.margin) / 2
    for line in range(LINES_PER_PASS):
        if not start_epoch(&search.table):
            return
        search.chances = &sampler.chances
        solve(sampler, rival.root_move, -infinite(), verdict)
        if not running(sampler) or line == LINES_PER_PASS - 1:
            return
        if not sample_line(sampler, rival.root_move, verdict, &unused):
            return


cdef bint sample_further(Sampler* sampler) noexcept nogil:
    cdef int64_t nodes = sampler.search.budget.nodes
    cdef Correction mean = Correction(0, 0)
    cdef bint sampled = False
    cdef Rival* rival
    cdef int index
    start_pass(sampler)
    for index in range(sampler.rival_count):
        rival = &sampler.rivals[index]
        sampled |= sample_line(sampler, rival.root_move, &rival.unsampled, &rival.correction)
        mean.win += rival.correction.win / sampler.rival_count
        mean.margin += rival.correction.margin / sampler.rival_count
    if not sampled:
        return False

    cdef int64_t nodes_a_rival = (sampler.search.budget.nodes - nodes) // sampler.rival_count
    for index in range(sampler.rival_count):
        rival = &sampler.rivals[index]
        rival.root_move.pending = rival.unsampled
        if rival.unsampled.proven:
            continue
        rival.root_move.pending.value = make_value(
            win_of(rival.unsampled.value) + rival.correction.win,
            margin_of(rival.unsampled.value) + rival.correction.margin,
        )
        if rival.solving_nodes < nodes_a_rival and running(sampler):
            solve_with_corrections(sampler, rival, mean)
    if running(sampler):
        adopt_pending(sampler.ranking, sampler.rival_count)
    return running(sampler)
