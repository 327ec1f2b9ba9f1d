"""Principal variation search inside one round, where nothing is hidden.

With three or four players it is paranoid: the others form one side against the player at the root.
"""

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from azul_engine.evaluation.evaluator cimport evaluate
from azul_engine.evaluation.outlook cimport Outlook
from azul_engine.evaluation.summary cimport is_between_rounds
from azul_engine.rules.bits cimport prefetch
from azul_engine.rules.moves cimport distinct_moves, is_legal
from azul_engine.rules.state cimport MAX_MOVES, Move
from azul_engine.search.core.budget cimport is_spent
from azul_engine.search.expectimax.chance cimport Correction, correction_at
from azul_engine.search.core.control cimport RUNNING
from azul_engine.search.expectimax.split_points cimport (
    OFFERS, MIN_JOB_DEPTH, Offer, add_errand, draft, publish, reach_next, withdraw,
)
from azul_engine.search.core.ordering cimport (
    NO_MOVE, guess_merit, learn_from_node, merit_part, move_part, pick_best, with_merit,
)
from azul_engine.search.expectimax.pruning cimport (
    EVALUATED_DEPTH, FUTILE_DEPTH, is_far_ahead, is_far_behind, late_move_reduction,
)
from azul_engine.search.core.searcher cimport advance
from azul_engine.search.expectimax.table cimport (
    EXACT, LOWER, PROVEN, ROUND_SOLVED, UPPER, Record, bucket_of, probe, state_key, store,
)
from azul_engine.search.expectimax.value cimport infinite, make_value, margin_units


cdef inline Value judge(RoundSearch* search, const State* state, bint* over) noexcept nogil:
    cdef Outlook outlook
    cdef Correction correction
    over[0] = evaluate(search.evaluation, state, &outlook)
    if search.chances != NULL and not over[0]:
        correction = correction_at(search.chances, state_key(state))
        outlook.win[search.player] += correction.win
        outlook.margin[search.player] += correction.margin
    return make_value(outlook.win[search.player], outlook.margin[search.player])


cdef inline Value value_for(
    RoundSearch* search, bint ours, const State* state, int depth, Value alpha, Value beta, int ply
) noexcept nogil:
    """A state's value for one side. A side may move twice running, so signs do not alternate."""
    cdef bint over
    cdef Value value
    search.variations[ply].length = 0
    if depth <= 0 or is_between_rounds(state):
        value = judge(search, state, &over)
        if is_between_rounds(state):
            search.deals_ahead += not over
        else:
            search.horizons += 1
        return value if ours else -value
    if (state.to_move == search.player) == ours:
        return search_node(search, state, depth, alpha, beta, ply)
    return -search_node(search, state, depth, -beta, -alpha, ply)


cdef inline int rank_moves(
    RoundSearch* search, const State* state, bint by_evaluation, Move skipped, int* ranked
) noexcept nogil:
    """Rank every move but `skipped`, by a guess or by the margin after playing it."""
    cdef Move moves[MAX_MOVES]
    cdef State child
    cdef int count = 0, index, merit
    cdef bint over
    for index in range(distinct_moves(state, moves)):
        if moves[index] == skipped:
            continue
        if by_evaluation:
            advance(&child, state, moves[index])
            search.budget.nodes += 1
            merit = margin_units(judge(search, &child, &over))
            merit = merit if state.to_move == search.player else -merit
        else:
            merit = guess_merit(&search.history, state, moves[index])
        ranked[count] = with_merit(moves[index], merit)
        count += 1
    return count


cdef inline void extend_variation(RoundSearch* search, int ply, Move move) noexcept nogil:
    cdef Variation* line = &search.variations[ply]
    cdef const Variation* rest = &search.variations[ply + 1]
    line.moves[0] = move
    memcpy(&line.moves[1], rest.moves, rest.length * sizeof(Move))
    line.length = rest.length + 1


cdef inline bint settles(const Record* record, int depth, Value alpha, Value beta) noexcept nogil:
    return record.depth >= depth and (
        (record.bound & LOWER and record.value >= beta)
        or (record.bound & UPPER and record.value <= alpha)
    )


cdef inline Value search_later_child(
    RoundSearch* search, bint ours, const State* child, int depth, int reduction, Value alpha,
    Value beta, int ply,
) noexcept nogil:
    """Expect the move to be no better than `alpha`, and look closer only if it is."""
    cdef Value value = value_for(search, ours, child, depth - reduction, alpha, alpha + 1, ply)
    if value > alpha and reduction:
        value = value_for(search, ours, child, depth, alpha, alpha + 1, ply)
    if alpha < value < beta:
        value = value_for(search, ours, child, depth, alpha, beta, ply)
    return value


cdef inline int reduction_at(
    const int* ranked, int index, int depth, int searched, bint principal
) noexcept nogil:
    """One rule for leader and helpers: an errand of another depth would be wasted."""
    return late_move_reduction(
        depth, searched, merit_part(ranked[0]) - merit_part(ranked[index]), principal
    )


cdef void offer_moves(
    RoundSearch* search, Offer* offer, const State* state, int* ranked, int index, int count,
    int searched, int depth, Value alpha, bint principal,
) noexcept nogil:
    """Offer the first look at each move from `index` on, as `search_moves` will take it."""
    cdef int child_depth
    if state.to_move != search.player:
        alpha = -alpha - 1
    draft(offer, state, alpha, alpha + 1, search.table.epoch, search.chances)
    for index in range(index, count):
        pick_best(ranked, index, count)
        searched += 1
        child_depth = depth - 1 - reduction_at(ranked, index, depth, searched, principal)
        if child_depth < MIN_JOB_DEPTH:
            break
        add_errand(offer, move_part(ranked[index]), child_depth)
    publish(offer)


cdef inline void search_moves(
    RoundSearch* search, const State* state, Move table_move, int depth, Value alpha, Value beta,
    int ply, Record* best,
) noexcept nogil:
    """Fill in the best move, its value and the kind of bound that is."""
    cdef bint ours = state.to_move == search.player, principal = beta - alpha > 1
    cdef int ranked[MAX_MOVES]
    cdef int count = -1, index = 0, searched = 0, reduction = 0
    cdef Move move = table_move
    cdef State child
    cdef Value value, offered_alpha = infinite()  # until something is offered
    cdef Offer* offer = NULL
    if search.offers != NULL and depth >= EVALUATED_DEPTH and ply + 1 < OFFERS:
        offer = &search.offers[ply + 1]
    best.value = -infinite()
    best.bound = UPPER
    while alpha < beta:
        if searched or table_move == NO_MOVE:
            if count < 0:  # not sooner: the table's move often makes the others needless
                count = rank_moves(search, state, depth >= EVALUATED_DEPTH, table_move, ranked)
            if index == count:
                break
            pick_best(ranked, index, count)
            move = move_part(ranked[index])
            if searched:
                reduction = reduction_at(ranked, index, depth, searched, principal)
            if reduction >= depth:
                search.horizons += 1
                break
            index += 1
            # Not before one move is searched: it often makes the others needless.
            if offer != NULL and searched:
                if alpha == offered_alpha:
                    reach_next(offer)
                else:
                    offer_moves(
                        search, offer, state, ranked, index, count, searched, depth, alpha,
                        principal,
                    )
                    offered_alpha = alpha

        advance(&child, state, move)
        search.budget.nodes += 1
        if searched and depth > 1 and not is_between_rounds(&child):
            value = search_later_child(
                search, ours, &child, depth - 1, reduction, alpha, beta, ply + 1
            )
        else:
            value = value_for(search, ours, &child, depth - 1, alpha, beta, ply + 1)
        if search.budget.stop_reason != RUNNING:
            return
        searched += 1
        if value > best.value:
            best.value = value
            best.move = move
        if value > alpha:
            alpha = value
            best.bound = LOWER if value >= beta else EXACT
            if principal:
                extend_variation(search, ply, move)
    if offered_alpha != infinite():
        withdraw(offer)
    learn_from_node(&search.history, state, best.move, best.bound != UPPER, ranked, index)


cdef Value search_node(
    RoundSearch* search, const State* state, int depth, Value alpha, Value beta, int ply
) noexcept nogil:
    if is_spent(search.budget):
        return 0
    cdef bint principal = beta - alpha > 1, over
    cdef uint64_t key = state_key(state)
    cdef Value value
    prefetch(bucket_of(&search.table, key))  # it arrives while the state is evaluated
    if not principal and depth <= FUTILE_DEPTH:
        value = judge(search, state, &over)
        value = value if state.to_move == search.player else -value
        if is_far_ahead(value, beta, depth) or is_far_behind(value, alpha, depth):
            search.horizons += 1
            return beta if value >= beta else alpha

    cdef Record record
    cdef Move table_move = NO_MOVE
    if probe(&search.table, key, &record):
        # Principal nodes are always searched, so that the best line is whole.
        if not principal and settles(&record, depth, alpha, beta):
            search.horizons += record.depth < ROUND_SOLVED
            search.deals_ahead += record.depth < PROVEN
            return record.value
        if is_legal(state, record.move):
            table_move = record.move

    cdef int64_t horizons = search.horizons, deals_ahead = search.deals_ahead
    search_moves(search, state, table_move, depth, alpha, beta, ply, &record)
    if search.budget.stop_reason != RUNNING:
        return 0
    record.effort = depth
    record.depth = (
        depth if search.horizons != horizons
        else ROUND_SOLVED if search.deals_ahead != deals_ahead
        else PROVEN
    )
    record.sampled = search.table.epoch != search.table.search_epoch
    store(&search.table, key, &record)
    return record.value


cdef Value search_state(
    RoundSearch* search, const State* state, int depth, Value alpha, Value beta
) noexcept nogil:
    return value_for(search, True, state, depth, alpha, beta, 0)
