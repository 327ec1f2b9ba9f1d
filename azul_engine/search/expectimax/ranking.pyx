"""Passes over the root's moves: the best few get values, and the rest only bounds."""

from libc.string cimport memcpy

from azul_engine.rules.moves cimport advance
from azul_engine.search.core.control cimport RUNNING
from azul_engine.search.core.searcher cimport follow
from azul_engine.search.expectimax.alpha_beta cimport HORIZON, search_state
from azul_engine.search.expectimax.pruning cimport root_reduction
from azul_engine.search.expectimax.split_points cimport (
    SplitPoint, add_job, begin_split, close_split, open_split, reach_next,
)
from azul_engine.search.expectimax.value cimport midway, shifted


cdef void sort_moves(Ranking* ranking, int count) noexcept nogil:
    """Sort the first moves. Ties, and so all moves without a value, keep their order."""
    cdef int index, place, move
    for index in range(count):
        move = ranking.order[index]
        place = index
        while place and (
            ranking.verdicts[ranking.order[place - 1]].value < ranking.verdicts[move].value
        ):
            ranking.order[place] = ranking.order[place - 1]
            place -= 1
        ranking.order[place] = move


cdef void record_value(
    Verdict* verdict, const RoundSearch* search, Value value, int depth
) noexcept nogil:
    verdict.value = value
    verdict.bound = value
    verdict.depth = depth
    verdict.doubts = search.doubts
    verdict.continuation = search.variations[0]


cdef void open_ranking(
    Ranking* ranking, RoundSearch* search, const Task* task, int64_t* nodes
) noexcept nogil:
    cdef State child
    cdef int move
    ranking.task = task
    ranking.nodes = nodes
    ranking.top = task.full_top
    ranking.depth = 1
    ranking.doubts = 0
    ranking.latest = Pass(0, Contention(1, 0), 0, 0, task.move_count)
    for move in range(task.move_count):
        advance(&child, &task.root, task.moves[move])
        record_value(&ranking.verdicts[move], search, search_state(search, &child, 0, 0, 1), 1)
        ranking.doubts |= search.doubts
        ranking.order[move] = move
        nodes[move] = 1
    search.budget.nodes += task.move_count
    sort_moves(ranking, task.move_count)


cdef void copy_ranking(Ranking* copy, const Ranking* ranking) noexcept nogil:
    copy.task = ranking.task
    copy.nodes = ranking.nodes
    copy.top = ranking.top
    copy.depth = ranking.depth
    copy.doubts = ranking.doubts
    copy.latest = ranking.latest
    memcpy(copy.order, ranking.order, ranking.task.move_count * sizeof(int))
    memcpy(copy.verdicts, ranking.verdicts, ranking.task.move_count * sizeof(Verdict))


cdef Value search_late_move(
    RoundSearch* search, const State* child, int depth, int reduction, Value alpha
) noexcept nogil:
    """Show cheaply that a move is no better than `alpha`, or else find its value."""
    cdef Value value = search_state(search, child, depth - reduction, alpha, alpha + 1)
    if value > alpha and reduction:
        value = search_state(search, child, depth, alpha, alpha + 1)
    if value > alpha:
        value = search_state(search, child, depth, alpha, infinite())
    return value


cdef void search_root_move(
    Ranking* ranking, RoundSearch* search, int place, int depth, Value alpha
) noexcept nogil:
    cdef int move = ranking.order[place]
    cdef int64_t nodes = search.budget.nodes
    cdef State child
    cdef Value value
    advance(&child, &ranking.task.root, ranking.task.moves[move])
    search.budget.nodes += 1
    if alpha == -infinite():
        value = search_state(search, &child, depth - 1, -infinite(), infinite())
    else:
        value = search_late_move(
            search, &child, depth - 1, root_reduction(search.params, depth, place - ranking.top),
            alpha,
        )
    record_value(&ranking.pending[move], search, value, depth)
    if value <= alpha:
        ranking.pending[move].value = -infinite()  # a bound says little; keep the order instead
        ranking.pending[move].bound = alpha
    ranking.nodes[move] += search.budget.nodes - nodes


cdef void split_late_moves(
    const Ranking* ranking, RoundSearch* search, int first, int depth, Value alpha
) noexcept nogil:
    cdef SplitPoint* split = &search.split_points[0]
    cdef int place, child_depth
    if split.terms.alpha == alpha and reach_next(split):
        return
    begin_split(split, &ranking.task.root, alpha, search.table.epoch)
    for place in range(first, ranking.task.move_count):
        child_depth = depth - 1 - root_reduction(search.params, depth, place - ranking.top)
        if child_depth < search.params.job_depth:
            break
        add_job(split, ranking.task.moves[ranking.order[place]], child_depth)
    open_split(split)


cdef inline Value alpha_among(
    const Value* leaders, int count, int top, Contention contention
) noexcept nogil:
    """What a move must beat to get a value, after `count` values that are in order."""
    if count < top:
        return -infinite()
    cdef Value contending = shifted(leaders[top - 1], -contention.window)
    if count >= contention.count:
        contending = max(contending, leaders[contention.count - 1])
    return min(leaders[top - 1], contending)


cdef int insert_leader(Value* leaders, int count, Value value) noexcept nogil:
    cdef int place = count
    if value == -infinite():
        return count
    while place and leaders[place - 1] < value:
        leaders[place] = leaders[place - 1]
        place -= 1
    leaders[place] = value
    return count + 1


cdef void open_pass(Ranking* ranking, int depth, Contention contention) noexcept nogil:
    ranking.latest = Pass(depth, contention, 0, 0, 0)


cdef void continue_pass(Ranking* ranking, RoundSearch* search) noexcept nogil:
    cdef Pass* latest = &ranking.latest
    cdef Value leaders[MAX_MOVES]
    cdef int moves = ranking.task.move_count, valued = 0, place, move
    cdef int64_t nodes = search.budget.nodes
    cdef bint helped = search.split_points != NULL
    cdef Value alpha
    if helped:  # until the top moves are searched, the last pass's alpha is the best guess
        for place in range(moves):
            valued = insert_leader(leaders, valued, ranking.verdicts[ranking.order[place]].value)
        split_late_moves(
            ranking, search, ranking.top, latest.depth,
            alpha_among(leaders, valued, ranking.top, latest.contention),
        )
        valued = 0
    for place in range(moves):
        move = ranking.order[place]
        if place == latest.done:
            alpha = alpha_among(leaders, valued, ranking.top, latest.contention)
            if helped and place >= ranking.top:
                split_late_moves(ranking, search, place + 1, latest.depth, alpha)
            search_root_move(
                ranking, search, place, latest.depth,
                -infinite() if ranking.task.compared[move] else alpha,
            )
            if search.budget.stop_reason != RUNNING:
                break
            latest.doubts |= ranking.pending[move].doubts
            latest.done += 1
        valued = insert_leader(leaders, valued, ranking.pending[move].value)
    if helped:
        close_split(&search.split_points[0])
    latest.nodes += search.budget.nodes - nodes
    if latest.done == moves:
        close_pass(ranking)


cdef void close_pass(Ranking* ranking) noexcept nogil:
    cdef Pass* latest = &ranking.latest
    cdef int moves = ranking.task.move_count, place
    # It counts once the top moves are in: any move that overtook them did so at full depth. New
    # corrections may have sunk the best, though, so then it takes a second.
    cdef int enough = min(max(ranking.top, 1 + (latest.contention.count > 1)), moves)
    if latest.depth and latest.done >= enough:
        for place in range(latest.done):
            ranking.verdicts[ranking.order[place]] = ranking.pending[ranking.order[place]]
        sort_moves(ranking, latest.done)
        ranking.depth = latest.depth
        ranking.doubts = latest.doubts if latest.done == moves else HORIZON
    latest.depth = 0


cdef void end_of_line(const Ranking* ranking, int move, State* end) noexcept nogil:
    cdef const Verdict* verdict = &ranking.verdicts[move]
    advance(end, &ranking.task.root, ranking.task.moves[move])
    follow(end, verdict.continuation.moves, verdict.continuation.length)


cdef void revalue(Ranking* ranking, RoundSearch* search) noexcept nogil:
    cdef Verdict* verdict
    cdef State end
    cdef int move
    for move in range(ranking.task.move_count):
        verdict = &ranking.verdicts[move]
        if has_value(verdict):
            end_of_line(ranking, move, &end)
            verdict.value = midway(verdict.value, search_state(search, &end, 0, 0, 1))
        verdict.bound = infinite()
    sort_moves(ranking, ranking.task.move_count)
