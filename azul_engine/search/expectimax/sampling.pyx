"""Expectimax's chance nodes: which ends of the round are sampled, and on how many deals.

An end is sampled at a tier. Each tier has more deals than the last, searched a ply deeper, and
the same deals for every end.
"""

from libc.math cimport sqrtf

from azul_engine.evaluation.evaluator cimport predict
from azul_engine.evaluation.outlook cimport ScoreEstimate
from azul_engine.evaluation.summary cimport is_between_rounds, is_unscored
from azul_engine.rules.bag cimport deal_sample
from azul_engine.rules.state cimport DEAL, State, copy_state
from azul_engine.rules.tiling cimport resume_tiling
from azul_engine.rules.wall cimport longest_wall_row
from azul_engine.search.core.budget cimport is_spent
from azul_engine.search.core.control cimport RUNNING
from azul_engine.search.core.goals cimport POINTS
from azul_engine.search.core.guesses cimport open_guesses
from azul_engine.search.core.keys cimport state_key
from azul_engine.search.core.params cimport SearchParams
from azul_engine.search.expectimax.alpha_beta cimport search_deal, search_state
from azul_engine.search.expectimax.corrections cimport (
    MAX_TIER, Correction, Sample, end_key, observe, sampled_tier,
)
from azul_engine.search.expectimax.leaves cimport implied_chance
from azul_engine.search.expectimax.ranking cimport end_of_line, has_value
from azul_engine.search.expectimax.split_points cimport (
    MAX_JOBS, SplitPoint, add_job, begin_split, open_split, reach_next,
)
from azul_engine.search.expectimax.table cimport MAX_DEPTH
from azul_engine.search.expectimax.value cimport Value, infinite, margin_of, odds_at, win_of

cdef enum:
    MAX_DEALS = 1 << 20


cdef void score_round(State* scored, const State* end) noexcept nogil:
    copy_state(scored, end)
    if is_unscored(scored):
        resume_tiling(scored, NULL)


cdef void open_sampler(
    Sampler* sampler, RoundSearch* search, const Ranking* ranking, int64_t* deals_sampled
) noexcept nogil:
    cdef const SearchParams* params = search.params
    cdef State end, scored
    sampler.task = ranking.task
    sampler.round = search
    sampler.next_round.params = params
    sampler.next_round.budget = search.budget
    sampler.next_round.leaves = search.leaves
    sampler.next_round.table = search.table
    open_guesses(&sampler.next_round.guesses, params)
    sampler.deals_sampled = deals_sampled
    end_of_line(ranking, ranking.order[0], &end)
    score_round(&scored, &end)
    sampler.evaluation_deals = params.evaluation_deals
    for _ in range(longest_wall_row(&scored), 4):  # the rounds that must follow the next
        sampler.evaluation_deals *= params.evaluation_growth
    sampler.first_depth = ranking.depth
    sampler.tier = 0
    sampler.tally.key = 0
    sampler.nodes_per_end = params.deal_nodes * params.first_deals
    sampler.samples.count = 0


cdef inline float breadth(const Sampler* sampler) noexcept nogil:
    """A long search can afford to doubt the evaluation further."""
    return 1 + sampler.round.params.breadth_per_tier * sampler.tier


cdef Contention contention_of(const Sampler* sampler) noexcept nogil:
    cdef const SearchParams* params = sampler.round.params
    return Contention(
        <int>(breadth(sampler) * params.contenders),
        breadth(sampler) * params.contender_window / sqrtf(sampler.evaluation_deals),
    )


cdef void raise_tier(Sampler* sampler, int steps) noexcept nogil:
    cdef const SearchParams* params = sampler.round.params
    cdef float growth = params.branching * params.deal_growth, spent = sampler.round.budget.nodes
    cdef float planned = min(
        max(params.planning_ratio * spent, params.least_planned_nodes),
        max(<float>sampler.task.expected_nodes, spent),
    )
    while sampler.tier < MAX_TIER and (
        steps > 0
        or growth * sampler.nodes_per_end * breadth(sampler) * params.ends_per_search <= planned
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


cdef bint tally_deals(Sampler* sampler, const State* scored, int tier, int deals) noexcept nogil:
    """Search `deals`, and only evaluate many more. False if the budget runs out."""
    cdef RoundSearch* search = &sampler.next_round
    cdef Tally* tally = &sampler.tally
    cdef int evaluated = <int>(search.params.luck_deals * deals), deal
    cdef State dealt
    cdef Value value = 0
    cdef float glance
    for deal in range(tally.deals, evaluated):
        copy_state(&dealt, scored)
        deal_sample(&dealt, sampler.task.seed, deal)
        search.budget.nodes += 1
        if deal < deals:
            if sampler.round.split_points != NULL:
                split_deals(sampler, scored, tier, deal + 1, deals)
            value = search_deal(search, &dealt, depth_at(tier, deal))
        if is_spent(search.budget):
            return False
        glance = margin_of(search_state(search, &dealt, 0, 0, 1))
        tally.deals += 1
        tally.luck -= glance / evaluated
        if deal < deals:
            tally.luck += glance / deals
            tally.wins += win_of(value)
            tally.margins += margin_of(value)
            sampler.deals_sampled[0] += 1
    return True


cdef Sample sample_of(Sampler* sampler, const State* end, int tier, int deals) noexcept nogil:
    cdef RoundSearch* search = &sampler.next_round
    cdef const Tally* tally = &sampler.tally
    cdef ScoreEstimate estimate
    cdef Value value = search_state(search, end, 0, 0, 1)
    predict(search.leaves.evaluation, end, &estimate)
    # Wins are a noisier measure than points, so a few deals lean on what their mean margin implies.
    cdef float margin = tally.margins / deals, trust = search.params.margin_deals, excess = 0
    cdef float implied = implied_chance(&search.leaves, &estimate, margin)
    if search.leaves.goal != POINTS:
        excess = odds_at((tally.wins + trust * implied) / (deals + trust)) - odds_at(implied)
    margin -= tally.luck
    cdef float odds = odds_at(implied_chance(&search.leaves, &estimate, margin)) + excess
    return Sample(
        key=end_key(end), tier=tier, noise=sampler.evaluation_deals / deals,
        error=Correction(odds - odds_at(win_of(value)), margin - margin_of(value)),
        evaluated_margin=margin_of(value), excess_odds=excess,
    )


cdef void sample_end(Sampler* sampler, const State* end, int tier) noexcept nogil:
    cdef int deals = deals_at(sampler.round.params, tier)
    cdef State scored
    if not is_between_rounds(end) or sampled_tier(&sampler.samples, end_key(end)) >= tier:
        return
    score_round(&scored, end)
    if scored.phase != DEAL:
        return
    if sampler.tally.key != state_key(end) + tier:
        sampler.tally = Tally(state_key(end) + tier, sampler.round.budget.nodes, 0, 0, 0, 0)
    if not tally_deals(sampler, &scored, tier, deals):
        return
    if tier == sampler.tier:
        sampler.nodes_per_end += sampler.round.budget.nodes - sampler.tally.begun_at
        sampler.nodes_per_end /= 2
    observe(&sampler.samples, sample_of(sampler, end, tier, deals))
    sampler.tally.key = 0


cdef void sample_lines(Sampler* sampler, const Ranking* ranking, bint below) noexcept nogil:
    cdef int64_t nodes
    cdef int place, move, lower
    cdef State end
    for place in range(ranking.task.move_count):
        move = ranking.order[place]
        if has_value(&ranking.verdicts[move]) and sampler.round.budget.stop_reason == RUNNING:
            nodes = sampler.round.budget.nodes
            end_of_line(ranking, move, &end)
            lower = below or place >= sampler.round.params.closest_moves
            sample_end(sampler, &end, max(sampler.tier - lower, 0))
            ranking.nodes[move] += sampler.round.budget.nodes - nodes
