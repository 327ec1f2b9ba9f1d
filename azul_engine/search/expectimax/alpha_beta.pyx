"""Principal variation search inside one round, where nothing is hidden.

With three or four players it is paranoid: the others form one side against the player at the root.
"""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from azul_engine.evaluation.summary cimport is_between_rounds
from azul_engine.rules.bits cimport prefetch
from azul_engine.rules.moves cimport advance, distinct_moves, distinct_sources, is_legal
from azul_engine.rules.state cimport MAX_MOVES, OFFER, Move
from azul_engine.search.core.budget cimport is_spent
from azul_engine.search.core.control cimport RUNNING
from azul_engine.search.core.guesses cimport GuessedMoves, guess_moves, learn_guesses, shortlist
from azul_engine.search.core.keys cimport state_key
from azul_engine.search.core.ordering cimport NO_MOVE, merit_part, move_part, pick_best, with_merit
from azul_engine.search.expectimax.leaves cimport cached_word, judge
from azul_engine.search.expectimax.pruning cimport (
    is_futile, late_move_reduction, moves_worth_trying,
)
from azul_engine.search.expectimax.split_points cimport (
    SPLIT_POINTS, add_job, begin_split, close_split, open_split, reach_next,
)
from azul_engine.search.expectimax.table cimport (
    EXACT, LOWER, PROVEN, ROUND_SOLVED, UPPER, Record, bucket_of, probe, store,
)
from azul_engine.search.expectimax.value cimport MARGIN_UNIT, infinite, margin_of

cdef enum:
    RANKED_AT_ONCE = 8  # so that their cached values are fetched side by side

# A node's moves, in the order of search.
cdef struct MovePicker:
    int count  # -1 until they are ranked
    int picked
    bint pruned  # some moves were left out
    int ranked[MAX_MOVES]


cdef inline bint is_ours(const RoundSearch* search, const State* state) noexcept nogil:
    return state.to_move == search.leaves.player


cdef Value leaf_value(RoundSearch* search, const State* state, uint64_t key) noexcept nogil:
    cdef bint over
    cdef Value value = judge(&search.leaves, &search.table, state, key, &over)
    search.doubts = 0 if over else DEAL_AHEAD if is_between_rounds(state) else HORIZON
    return value


cdef inline Value value_for(
    RoundSearch* search, bint ours, const State* state, uint64_t key, int depth, Value alpha,
    Value beta, int ply,
) noexcept nogil:
    """A state's value for one side. A side may move twice running, so signs do not alternate."""
    cdef Value value
    search.variations[ply].length = 0
    if depth <= 0 or is_between_rounds(state):
        value = leaf_value(search, state, key)
        return value if ours else -value
    if is_ours(search, state) == ours:
        return search_node(search, state, key, depth, alpha, beta, ply)
    return -search_node(search, state, key, depth, -beta, -alpha, ply)


cdef inline void evaluate_moves(
    RoundSearch* search, const State* state, const Move* moves, int count, float* margins
) noexcept nogil:
    cdef State children[RANKED_AT_ONCE]
    cdef uint64_t keys[RANKED_AT_ONCE]
    cdef int first = 0, size, index
    cdef float sign = 1 if is_ours(search, state) else -1
    search.budget.nodes += count
    while first < count:
        size = min(count - first, <int>RANKED_AT_ONCE)
        for index in range(size):
            advance(&children[index], state, moves[first + index])
            keys[index] = state_key(&children[index])
            prefetch(cached_word(&search.table, keys[index]))
        for index in range(size):
            margins[first + index] = sign * margin_of(
                leaf_value(search, &children[index], keys[index])
            )
        first += size


cdef inline int likeliest_moves(
    RoundSearch* search, const State* state, int depth, GuessedMoves* guessed, Move* moves
) noexcept nogil:
    """Late move pruning. Returns how many of `guessed.count` moves are left."""
    cdef int most = moves_worth_trying(search.params, depth)
    if state.phase != OFFER:
        guessed.count = distinct_moves(state, moves)
        return guessed.count
    guess_moves(&search.guesses, state, distinct_sources(state), guessed)
    cdef bint is_early = search.guesses.lessons[state.to_move] < search.params.first_lessons
    if is_early or most >= guessed.count and depth > 1:  # at the last ply, guesses give the order
        return distinct_moves(state, moves)
    return shortlist(guessed, most, moves)


cdef void rank_moves(
    RoundSearch* search, const State* state, int depth, Move skipped, MovePicker* picker
) noexcept nogil:
    """Evaluate the likeliest moves but `skipped`."""
    cdef Move moves[MAX_MOVES]
    cdef float margins[MAX_MOVES]
    cdef GuessedMoves guessed
    cdef int listed = likeliest_moves(search, state, depth, &guessed, moves), count = 0
    cdef int index
    for index in range(listed):
        moves[count] = moves[index]
        count += moves[index] != skipped
    picker.count = count
    picker.pruned = listed < guessed.count
    evaluate_moves(search, state, moves, count, margins)
    for index in range(count):
        picker.ranked[index] = with_merit(moves[index], <int>(margins[index] * MARGIN_UNIT))
    learn_guesses(&search.guesses, state, &guessed, moves, margins, count)


cdef Value search_frontier(
    RoundSearch* search, const State* state, Value beta, int ply
) noexcept nogil:
    """The last ply, where to evaluate a move is to search it. That is cheaper than the table."""
    cdef Move moves[MAX_MOVES]
    cdef float margins[MAX_MOVES]
    cdef GuessedMoves guessed
    cdef State child
    cdef Value value, best = -infinite()
    cdef int count = likeliest_moves(search, state, 1, &guessed, moves), tried = 0
    cdef int doubts = HORIZON * (count < guessed.count), sign = 1 if is_ours(search, state) else -1
    while tried < count and best < beta:
        advance(&child, state, moves[tried])
        value = sign * leaf_value(search, &child, state_key(&child))
        doubts = search.doubts | (0 if value >= beta else doubts)
        margins[tried] = margin_of(value)
        if value > best:
            best = value
            search.variations[ply].moves[0] = moves[tried]
        tried += 1
    search.variations[ply].length = 1
    search.budget.nodes += tried
    search.doubts = doubts
    learn_guesses(&search.guesses, state, &guessed, moves, margins, tried)
    return best


cdef inline int reduction_at(
    const RoundSearch* search, const MovePicker* picker, int index, int depth, bint principal
) noexcept nogil:
    """One rule for leader and workers: a job of another depth would be wasted."""
    cdef float shortfall = merit_part(picker.ranked[0]) - merit_part(picker.ranked[index])
    return late_move_reduction(search.params, depth, shortfall / MARGIN_UNIT, principal)


cdef void split_moves(
    RoundSearch* search, SplitPoint* split, const State* state, MovePicker* picker, int depth,
    Value alpha, bint principal,
) noexcept nogil:
    """Make a job of the first look at each move that is yet to be picked."""
    cdef int index, child_depth
    begin_split(split, state, alpha if is_ours(search, state) else -alpha - 1, search.table.epoch)
    for index in range(picker.picked, picker.count):
        pick_best(picker.ranked, index, picker.count)
        child_depth = depth - 1 - reduction_at(search, picker, index, depth, principal)
        if child_depth < search.params.job_depth:
            break
        add_job(split, move_part(picker.ranked[index]), child_depth)
    open_split(split)


cdef inline Value search_move(
    RoundSearch* search, const State* state, Move move, bint first, int depth, int reduction,
    Value alpha, Value beta, int ply,
) noexcept nogil:
    """Expect any move but the first to be no better than `alpha`, and look closer only if it is."""
    cdef bint ours = is_ours(search, state)
    cdef State child
    advance(&child, state, move)
    search.budget.nodes += 1
    cdef uint64_t key = state_key(&child)
    if first or depth <= 0 or is_between_rounds(&child):
        return value_for(search, ours, &child, key, depth, alpha, beta, ply)
    cdef Value value = value_for(
        search, ours, &child, key, depth - reduction, alpha, alpha + 1, ply
    )
    if value > alpha and reduction:
        value = value_for(search, ours, &child, key, depth, alpha, alpha + 1, ply)
    if alpha < value < beta:
        value = value_for(search, ours, &child, key, depth, alpha, beta, ply)
    return value


cdef inline void extend_variation(RoundSearch* search, int ply, Move move) noexcept nogil:
    cdef Variation* line = &search.variations[ply]
    cdef const Variation* rest = &search.variations[ply + 1]
    line.moves[0] = move
    memcpy(&line.moves[1], rest.moves, rest.length * sizeof(Move))
    line.length = rest.length + 1


cdef inline void search_moves(
    RoundSearch* search, const State* state, Move table_move, int depth, Value alpha, Value beta,
    int ply, Record* best,
) noexcept nogil:
    """Fill in the best move, its value and the kind of bound that is."""
    cdef bint principal = beta - alpha > 1
    cdef int searched = 0, reduction = 0, doubts = 0
    cdef Move move = table_move
    cdef Value value, split_alpha = infinite()  # until the node is split
    cdef SplitPoint* split = NULL
    cdef MovePicker picker
    if search.split_points != NULL and ply + 1 < SPLIT_POINTS:
        split = &search.split_points[ply + 1] if depth >= search.params.split_depth else NULL
    picker.count = -1
    picker.picked = 0
    best.value = -infinite()
    best.bound = UPPER
    while alpha < beta:
        # 1. Pick a move. The table's comes before the rest are ranked, which it often spares.
        if searched or table_move == NO_MOVE:
            if picker.count < 0:
                rank_moves(search, state, depth, table_move, &picker)
            if picker.picked == picker.count:
                doubts |= HORIZON * picker.pruned
                break
            pick_best(picker.ranked, picker.picked, picker.count)
            move = move_part(picker.ranked[picker.picked])

            # 2. Late move reductions and pruning.
            if searched:
                reduction = reduction_at(search, &picker, picker.picked, depth, principal)
            if reduction >= depth:
                doubts |= HORIZON
                break
            picker.picked += 1

            # 3. Split, but not before one move has failed to cut the node off.
            if split != NULL and searched:
                if alpha == split_alpha:
                    reach_next(split)
                else:
                    split_moves(search, split, state, &picker, depth, alpha, principal)
                    split_alpha = alpha

        # 4. Search it. A cut-off rests on that move alone, and any other value on them all.
        value = search_move(
            search, state, move, not searched, depth - 1, reduction, alpha, beta, ply + 1
        )
        if search.budget.stop_reason != RUNNING:
            return
        doubts = search.doubts | (0 if value >= beta else doubts)
        searched += 1
        if value > best.value:
            best.value = value
            best.move = move
        if value > alpha:
            alpha = value
            best.bound = LOWER if value >= beta else EXACT
            if principal:
                extend_variation(search, ply, move)
    if split_alpha != infinite():
        close_split(split)
    search.doubts = doubts


cdef inline bint settles(const Record* record, int depth, Value alpha, Value beta) noexcept nogil:
    return record.depth >= depth and (
        (record.bound & LOWER and record.value >= beta)
        or (record.bound & UPPER and record.value <= alpha)
    )


cdef inline int doubts_at(int stored_depth) noexcept nogil:
    return 0 if stored_depth == PROVEN else DEAL_AHEAD if stored_depth == ROUND_SOLVED else HORIZON


cdef Value search_node(
    RoundSearch* search, const State* state, uint64_t key, int depth, Value alpha, Value beta,
    int ply,
) noexcept nogil:
    cdef bint principal = beta - alpha > 1
    cdef Move table_move = NO_MOVE
    cdef Record record
    cdef Value evaluation
    if is_spent(search.budget):
        return 0
    if depth > 1:
        prefetch(bucket_of(&search.table, key))

    # 1. Reverse futility pruning and razoring.
    if not principal and depth <= search.params.futility_depth:
        evaluation = leaf_value(search, state, key) * (1 if is_ours(search, state) else -1)
        if is_futile(search.params, evaluation, beta, depth):
            return beta if evaluation >= beta else alpha
    if depth == 1:
        return search_frontier(search, state, beta, ply)

    # 2. The table. Principal nodes are searched anyway, for a whole best line.
    if probe(&search.table, key, &record):
        if not principal and settles(&record, depth, alpha, beta):
            search.doubts = doubts_at(record.depth)
            return record.value
        if is_legal(state, record.move):
            table_move = record.move

    # 3. The moves.
    search_moves(search, state, table_move, depth, alpha, beta, ply, &record)
    if search.budget.stop_reason != RUNNING:
        return 0
    record.effort = depth
    record.depth = depth if search.doubts & HORIZON else ROUND_SOLVED if search.doubts else PROVEN
    store(&search.table, key, &record)
    return record.value


cdef Value search_state(
    RoundSearch* search, const State* state, int depth, Value alpha, Value beta
) noexcept nogil:
    return value_for(search, True, state, state_key(state), depth, alpha, beta, 0)


cdef Value search_deal(RoundSearch* search, const State* dealt, int depth) noexcept nogil:
    cdef Record record
    cdef int reached = 1 + (depth - 1) % 2
    cdef Value value = 0
    if probe(&search.table, state_key(dealt), &record) and record.bound == EXACT:
        if record.depth >= depth:
            return record.value if is_ours(search, dealt) else -record.value
        reached = max(reached, depth - 2 * ((depth - record.depth - 1) // 2))
    # Deepening by two plies orders the moves for less than it saves.
    reached += 2 * (reached + 2 <= min(depth, 4))
    while reached <= depth:
        value = search_state(search, dealt, reached, -infinite(), infinite())
        if not search.doubts & HORIZON:
            break
        reached += 2
    return value
