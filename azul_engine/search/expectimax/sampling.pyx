"""Expectimax's chance nodes: which ends of the round are sampled, and on how many deals.

An end is sampled at a tier. Each tier has more deals than the last, searched a ply deeper, and
the same deals for every end.
"""

from libc.math cimport sqrtf
from libc.string cimport memset

from azul_engine.evaluation.evaluator cimport predict
from azul_engine.evaluation.outlook cimport ScoreEstimate
from azul_engine.evaluation.summary cimport is_between_rounds, is_unscored
from azul_engine.rules.bag cimport deal_sample
from azul_engine.rules.bits cimport count_bits
from azul_engine.rules.moves cimport advance
from azul_engine.rules.random cimport random_below, random_stream
from azul_engine.rules.state cimport DEAL, ROWS, State, copy_state
from azul_engine.rules.tiling cimport resume_tiling
from azul_engine.rules.wall cimport row_bits
from azul_engine.search.core.control cimport RUNNING
from azul_engine.search.core.goals cimport POINTS
from azul_engine.search.core.params cimport SearchParams
from azul_engine.search.core.searcher cimport Variation, follow
from azul_engine.search.expectimax.alpha_beta cimport search_deal, search_state
from azul_engine.search.expectimax.corrections cimport Correction
from azul_engine.search.expectimax.leaves cimport implied_chance
from azul_engine.search.expectimax.ranking cimport best_verdict, end_of_line, has_value
from azul_engine.search.expectimax.regression cimport (
    Sample, draw, observe, open_regression, sampled_tier,
)
from azul_engine.search.expectimax.split_points cimport (
    MAX_JOBS, SplitPoint, add_job, begin_split, open_split, reach_next,
)
from azul_engine.search.expectimax.table cimport MAX_DEPTH, start_epoch
from azul_engine.search.expectimax.value cimport (
    Value, infinite, margin_of, odds_at, shifted, win_of,
)

cdef enum:
    MAX_PROBES = 24  # between two passes
    MAX_CONTENDERS = 16
    WIDENING_TIER = 2
    CLOSEST_MOVES = 3  # the other contenders are sampled a tier lower
    MAX_DEALS = 1 << 20
    FIRST_NODES_PER_DEAL = 120
    FORESIGHT = 8  # tiers are chosen for a search up to this many times as long as it has been
    MIN_PLANNED_NODES = 30_000

cdef float DEAL_VARIANCE = 2.5  # in squared points: the part of a deal's luck that is an end's own
cdef float GROWTH_PER_PLY = 2.5  # of a search's nodes


cdef inline bint running(const Sampler* sampler) noexcept nogil:
    return sampler.round.budget.stop_reason == RUNNING


cdef int rounds_to_spare(const State* end) noexcept nogil:
    """How many rounds must follow the next, after an end that may be unscored."""
    cdef State scored
    cdef int longest_row = 0, player, row
    score_round(&scored, end)
    for player in range(scored.players):
        for row in range(ROWS):
            longest_row = max(longest_row, count_bits(row_bits(scored.boards[player].wall, row)))
    return max(4 - longest_row, 0)


cdef void score_round(State* scored, const State* end) noexcept nogil:
    copy_state(scored, end)
    if is_unscored(scored):
        resume_tiling(scored, NULL)


cdef void open_sampler(
    Sampler* sampler, RoundSearch* search, const Ranking* ranking, int64_t pass_nodes,
    int64_t* deals_sampled,
) noexcept nogil:
    cdef const SearchParams* params = search.params
    cdef State end
    sampler.task = ranking.task
    sampler.round = search
    sampler.next_round.params = params
    sampler.next_round.budget = search.budget
    sampler.next_round.leaves = search.leaves
    sampler.next_round.table = search.table
    memset(&sampler.next_round.history, 0, sizeof(search.history))
    sampler.deals_sampled = deals_sampled
    sampler.random = random_stream(ranking.task.seed, 0)
    end_of_line(ranking, ranking.order[0], &end)
    sampler.evaluation_deals = params.evaluation_deals
    for _ in range(rounds_to_spare(&end)):
        sampler.evaluation_deals *= params.evaluation_growth
    sampler.error_points = sqrtf(DEAL_VARIANCE / sampler.evaluation_deals)
    sampler.probe_depth = ranking.depth - 1
    sampler.probe_nodes = pass_nodes / <float>(3 * ranking.top)
    sampler.tier = 0
    sampler.nodes_per_end = FIRST_NODES_PER_DEAL * params.first_deals
    open_regression(&sampler.regression, ranking.task.root.players, params.row_share)


cdef Contention contention_of(const Sampler* sampler) noexcept nogil:
    cdef const SearchParams* params = sampler.round.params
    # A long search can afford to doubt the evaluation further.
    cdef int more = max(sampler.tier - WIDENING_TIER, 0)
    return Contention(
        min(<int>params.contenders + more, <int>MAX_CONTENDERS),
        params.contender_window * sampler.error_points * (1 + more / <float>5),
    )


cdef void raise_tier(Sampler* sampler, int steps) noexcept nogil:
    cdef const SearchParams* params = sampler.round.params
    cdef float growth = GROWTH_PER_PLY * params.deal_growth, spent = sampler.round.budget.nodes
    cdef float planned = min(
        max(FORESIGHT * spent, <float>MIN_PLANNED_NODES),
        max(<float>sampler.task.expected_nodes, spent),
    )
    while sampler.tier < MAX_TIER and (
        steps > 0 or growth * sampler.nodes_per_end * params.ends_per_search <= planned
    ):
        sampler.tier += 1
        sampler.nodes_per_end *= growth
        steps -= 1


cdef int deals_at(const SearchParams* params, int tier) noexcept nogil:
    cdef float deals = params.first_deals
    for _ in range(tier):
        deals = min(deals * params.deal_growth, <float>MAX_DEALS)
    return 2 * <int>(deals / 2 + <float>0.5)


cdef inline int depth_at(int tier, int deal) noexcept nogil:
    """A search flatters whoever moves last in it, so every other deal has a ply more."""
    return min(1 + tier + deal % 2, <int>MAX_DEPTH)


cdef void split_deals(
    Sampler* sampler, const State* scored, int tier, int first, int deals
) noexcept nogil:
    cdef SplitPoint* split = &sampler.round.split_points[0]
    cdef int deal
    if reach_next(split):
        return
    begin_split(split, scored, -infinite(), sampler.next_round.table.epoch)
    for deal in range(first, min(deals, first + MAX_JOBS)):
        add_job(split, deal, depth_at(tier, deal))
    open_split(split)


cdef void sample_end(Sampler* sampler, const State* end, int tier) noexcept nogil:
    cdef RoundSearch* search = &sampler.next_round
    cdef State scored, dealt
    cdef ScoreEstimate estimate
    cdef Sample sample
    if not is_between_rounds(end) or sampled_tier(&sampler.regression, end) >= tier:
        return
    score_round(&scored, end)
    if scored.phase != DEAL:
        return

    cdef int deals = deals_at(search.params, tier), deal
    cdef int64_t nodes = search.budget.nodes
    cdef double wins = 0, margins = 0
    cdef Value value
    for deal in range(deals):
        if sampler.round.split_points != NULL:
            split_deals(sampler, &scored, tier, deal + 1, deals)
        copy_state(&dealt, &scored)
        deal_sample(&dealt, sampler.task.seed, deal)
        search.budget.nodes += 1
        value = search_deal(search, &dealt, depth_at(tier, deal))
        if not running(sampler):
            return
        wins += win_of(value)
        margins += margin_of(value)
        sampler.deals_sampled[0] += 1
    if tier == sampler.tier:
        sampler.nodes_per_end = (sampler.nodes_per_end + search.budget.nodes - nodes) / 2

    # Wins are a noisier measure than points, so a few deals lean on what their mean margin implies.
    predict(search.leaves.evaluation, end, &estimate)
    cdef float margin = margins / deals, trust = search.params.margin_deals
    cdef float implied = implied_chance(&search.leaves, &estimate, margin)
    cdef float odds = odds_at(
        implied if search.leaves.goal == POINTS else (wins + trust * implied) / (deals + trust)
    )
    value = search_state(search, end, 0, 0, 1)
    sample.noise = sampler.evaluation_deals / deals
    sample.error = Correction(odds - odds_at(win_of(value)), margin - margin_of(value))
    sample.evaluated_margin = margin_of(value)
    sample.excess_odds = odds - odds_at(implied)
    observe(&sampler.regression, end, tier, sample)


cdef void sample_lines(Sampler* sampler, const Ranking* ranking, bint below) noexcept nogil:
    cdef int64_t nodes
    cdef int place, move
    cdef State end
    for place in range(ranking.task.move_count):
        move = ranking.order[place]
        if has_value(&ranking.verdicts[move]) and running(sampler):
            nodes = sampler.round.budget.nodes
            end_of_line(ranking, move, &end)
            sample_end(sampler, &end, max(sampler.tier - (below or place >= CLOSEST_MOVES), 0))
            ranking.nodes[move] += sampler.round.budget.nodes - nodes


cdef void probe_end(Sampler* sampler, const Ranking* ranking, int move, int skipped) noexcept nogil:
    """Thompson sampling: suppose errors that the samples allow, and see where the line ends then.

    The line stays as it is for `skipped` plies, which makes the search that much cheaper.
    """
    cdef RoundSearch* search = sampler.round
    cdef const Variation* line = &ranking.verdicts[move].continuation
    cdef Value alpha = -infinite()
    cdef State state
    if not has_value(&ranking.verdicts[move]):
        alpha = shifted(best_verdict(ranking).value, -contention_of(sampler).window)
    skipped = min(skipped, max(line.length - 2, 0))
    cdef int depth = max(sampler.probe_depth, line.length + 2) - skipped
    advance(&state, &sampler.task.root, sampler.task.moves[move])
    follow(&state, line.moves, skipped)
    search.budget.nodes += 1 + skipped
    draw(
        &sampler.regression, &sampler.supposed, search.params.probe_spread * sampler.error_points,
        &sampler.random,
    )
    cdef Value value = search_state(search, &state, depth, alpha, infinite())
    if value > alpha and running(sampler):
        follow(&state, search.variations[0].moves, search.variations[0].length)
        sample_end(sampler, &state, max(sampler.tier - 1, 0))


cdef void probe_ends(Sampler* sampler, const Ranking* ranking, int64_t nodes) noexcept nogil:
    cdef RoundSearch* search = sampler.round
    cdef const Corrections* corrections = search.leaves.corrections
    cdef int64_t start = search.budget.nodes
    cdef float cost = sampler.probe_nodes
    cdef int skipped = 0, valued = 0, moves = sampler.task.move_count, move
    # A probe should cost less than the samples that it leads to.
    while cost > sampler.nodes_per_end / 4:
        cost /= GROWTH_PER_PLY
        skipped += 1
    while valued < moves and has_value(&ranking.verdicts[ranking.order[valued]]):
        valued += 1
    search.leaves.corrections = &sampler.supposed
    for _ in range(MAX_PROBES if search.params.probe_spread else 0):
        if search.budget.nodes - start >= nodes or not running(sampler):
            break
        if not start_epoch(&search.table):
            break
        # Any move may turn out the best, but one without a value has no line to start from.
        if skipped <= 1 and valued < moves and random_below(&sampler.random, 2):
            move = random_below(&sampler.random, 1 + random_below(&sampler.random, moves - valued))
            probe_end(sampler, ranking, ranking.order[valued + move], 0)
        else:
            move = random_below(&sampler.random, valued)
            probe_end(sampler, ranking, ranking.order[move], skipped)
    search.leaves.corrections = corrections
