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
from azul_engine.search.budget cimport is_spent
from azul_engine.search.chance cimport Correction, correction_at
from azul_engine.search.control cimport RUNNING
from azul_engine.search.ordering cimport guess_merit, nudge_history
from azul_engine.search.searcher cimport advance
from azul_engine.search.transposition cimport (
    EXACT, LOWER, PROVEN, ROUND_SOLVED, UPPER, Record, bucket_of, probe, state_key, store,
)
from azul_engine.search.value cimport MARGIN_UNIT, infinite, make_value, margin_units

cdef enum:
    MOVE_BITS = 9  # a move is kept in the low bits of its merit, so that sorting is by one number
    NO_MOVE = (1 << MOVE_BITS) - 1
    FIRST = 1 << 20  # the merit of the table's move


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


cdef inline int pick_best(int* ranked, int index, int count) noexcept nogil:
    """Take the best of the moves from `index` on. Most nodes need only the first few."""
    cdef int best = ranked[index], later, other
    for later in range(index + 1, count):
        other = ranked[later]
        ranked[later] = min(other, best)
        best = max(other, best)
    ranked[index] = best
    return best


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
        ranked[count] = merit * (1 << MOVE_BITS) + (NO_MOVE - moves[index])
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


cdef Value search_node(
    RoundSearch* search, const State* state, int depth, Value alpha, Value beta, int ply
) noexcept nogil:
    if is_spent(search.budget):
        return 0
    cdef int* tune = search.tune
    cdef bint ours = state.to_move == search.player, principal = beta - alpha > 1, over
    cdef bint tabled = depth >= tune[22]
    cdef uint64_t key = 0
    cdef Record record
    cdef Move table_move = NO_MOVE
    if tabled:
        key = state_key(state)
        prefetch(bucket_of(&search.table, key))
    cdef Value value
    cdef int gap
    if not principal and depth <= tune[0]:
        value = judge(search, state, &over)
        value = value if ours else -value
        gap = margin_units(value) - margin_units(beta)
        if value >= beta and gap >= tune[1] + tune[2] * depth:
            search.horizons += 1
            return beta
        if value <= alpha and -gap >= tune[3] + tune[4] * depth:
            search.horizons += 1
            return alpha

    if tabled and probe(&search.table, key, &record):
        if not principal and settles(&record, depth, alpha, beta):
            search.horizons += record.depth < ROUND_SOLVED
            search.deals_ahead += record.depth < PROVEN
            return record.value
        if is_legal(state, record.move):
            table_move = record.move

    cdef int64_t horizons = search.horizons, deals_ahead = search.deals_ahead
    cdef bint by_evaluation = depth >= tune[5]
    cdef int ranked[MAX_MOVES]
    cdef Move tried[MAX_MOVES]
    cdef int count = -1, index = 0, searched = 0, reduction, merit = 0, top_merit = 0
    cdef Move move
    cdef State child
    record.value = -infinite()
    record.bound = UPPER
    while True:
        if searched == 0 and table_move != NO_MOVE:
            move = table_move
        else:
            if count < 0:
                count = rank_moves(search, state, by_evaluation, table_move, ranked)
            if index == count:
                break
            merit = pick_best(ranked, index, count)
            move = NO_MOVE - (merit & NO_MOVE)
            merit >>= MOVE_BITS
            if index == 0:
                top_merit = merit
            index += 1

        reduction = 0
        if searched:
            if by_evaluation:
                reduction = (
                    tune[6] * (top_merit - merit) // MARGIN_UNIT + tune[7] * min(searched, 12)
                    + tune[8] * min(depth, 10) + tune[9] - tune[13] * principal
                ) // 100
                reduction = max(reduction, 0)
                if reduction >= depth + tune[12] and not principal:
                    search.horizons += 1
                    break
                reduction = min(reduction, depth - 1)
            else:
                if not principal and searched >= tune[10] + tune[11] * depth:
                    search.horizons += 1
                    break
                reduction = depth > 1 and searched >= tune[14]

        advance(&child, state, move)
        search.budget.nodes += 1
        if searched and depth > 1 and not is_between_rounds(&child):
            value = value_for(search, ours, &child, depth - 1 - reduction, alpha, alpha + 1, ply + 1)
            if value > alpha and reduction:
                value = value_for(search, ours, &child, depth - 1, alpha, alpha + 1, ply + 1)
            if alpha < value < beta:
                value = value_for(search, ours, &child, depth - 1, alpha, beta, ply + 1)
        else:
            value = value_for(search, ours, &child, depth - 1, alpha, beta, ply + 1)
        if search.budget.stop_reason != RUNNING:
            return 0
        tried[searched] = move
        searched += 1
        if value > record.value:
            record.value = value
            record.move = move
        if value > alpha:
            alpha = value
            record.bound = EXACT
            if principal:
                extend_variation(search, ply, move)
            if value >= beta:
                record.bound = LOWER
                break

    if searched > 1 or record.bound != UPPER:
        nudge_history(&search.history, state, record.move, tune[15] * (1 + (record.bound != UPPER)))
        for index in range(min(searched, 8)):
            if tried[index] != record.move:
                nudge_history(&search.history, state, tried[index], -tune[16])

    if not tabled:
        return record.value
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
