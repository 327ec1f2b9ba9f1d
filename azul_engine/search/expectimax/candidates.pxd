# The lines that expectimax reports, from the ranking that chose the move and the one that lags.
from azul_engine.evaluation.evaluator cimport predict
from azul_engine.evaluation.outlook cimport ScoreEstimate, Outlook, clear_outlook, outlook_of
from azul_engine.rules.state cimport MAX_MOVES, State
from azul_engine.search.core.goals cimport PLACE, POINTS, WIN
from azul_engine.search.core.searcher cimport Line, follow
from azul_engine.search.expectimax.leaves cimport Leaves, points_in
from azul_engine.search.expectimax.ranking cimport Ranking, Verdict, best_verdict, has_value
from azul_engine.search.expectimax.value cimport (
    Value, chance_units, corrected, is_decided, margin_of, margin_units, odds_at, win_of,
)

cdef struct Candidate:
    int move
    Value value
    const Verdict* verdict


cdef inline Value caught_up(
    const Verdict* verdict, const Ranking* multipv, const Ranking* choice
) noexcept nogil:
    """A lagging value, moved as far as the best move's has since: gaps change less than values."""
    cdef const Verdict* then = &multipv.verdicts[choice.order[0]]
    cdef Value now = best_verdict(choice).value
    if not has_value(then):
        then = best_verdict(multipv)
    if not verdict.doubts or is_decided(verdict.value):
        return verdict.value
    return corrected(
        chance_units(verdict.value), margin_units(verdict.value),
        odds_at(win_of(now)) - odds_at(win_of(then.value)), margin_of(now) - margin_of(then.value),
    )


cdef inline bint find_candidate(
    const Ranking* choice, const Ranking* multipv, int move, Candidate* candidate
) noexcept nogil:
    """The move's value from the deeper ranking that has one, if either has."""
    cdef const Verdict* verdict = &choice.verdicts[move]
    candidate[0] = Candidate(move, verdict.value, verdict)
    if multipv == NULL or move == choice.order[0]:
        return has_value(verdict)
    cdef const Verdict* listed = &multipv.verdicts[move]
    if has_value(verdict) and (
        choice.task.compared[move] or verdict.depth >= max(listed.depth, min(choice.depth, 2))
    ):
        return True
    if not has_value(listed):
        return False
    candidate[0] = Candidate(move, caught_up(listed, multipv, choice), listed)
    if listed.doubts and not has_value(verdict):
        candidate.value = min(candidate.value, verdict.bound)
    return True


cdef inline void duel_outlook(Value value, int player, Outlook* outlook) noexcept nogil:
    clear_outlook(outlook)
    outlook.win[player] = win_of(value)
    outlook.win[1 - player] = 1 - win_of(value)
    outlook.margin[player] = margin_of(value)
    outlook.margin[1 - player] = -margin_of(value)
    outlook.placing = outlook.win
    outlook.lead = outlook.margin


cdef inline void outlook_at_end(
    Line* line, State end, const Leaves* leaves, Value value
) noexcept nogil:
    """A value holds two of one player's figures. The rest come from where its line ends."""
    cdef ScoreEstimate estimate
    follow(&end, &line.move, 1)
    follow(&end, line.continuation.moves, line.continuation.length)
    predict(leaves.evaluation, &end, &estimate)
    outlook_of(&estimate, end.players, &line.outlook)
    if line.solved:
        return
    estimate.scores[leaves.player] += margin_of(value) - points_in(leaves, &line.outlook)
    outlook_of(&estimate, end.players, &line.outlook)
    if leaves.goal == WIN:
        line.outlook.win[leaves.player] = win_of(value)
    elif leaves.goal == PLACE:
        line.outlook.placing[leaves.player] = win_of(value)


cdef inline void write_line(
    Line* line, const Ranking* choice, const Leaves* leaves, const Candidate* candidate
) noexcept nogil:
    cdef bint is_duel = choice.task.root.players == 2
    line.move = choice.task.moves[candidate.move]
    line.visits = choice.nodes[candidate.move]
    line.solved = not candidate.verdict.doubts and candidate.value == candidate.verdict.value
    line.continuation = candidate.verdict.continuation
    if is_duel and leaves.goal == WIN:
        duel_outlook(candidate.value, leaves.player, &line.outlook)
    else:
        outlook_at_end(line, choice.task.root, leaves, candidate.value)
    # A worst case is a proof only if nothing can be better, or nobody has a move left.
    line.proven = line.solved and (
        is_duel or not line.continuation.length
        or (leaves.goal != POINTS and line.outlook.win[leaves.player] == 1)
    )


cdef inline int list_candidates(
    const Ranking* choice, const Ranking* multipv, const Leaves* leaves, Line* lines
) noexcept nogil:
    """Write the top moves and those compared, best first. Returns how many they are."""
    cdef Candidate candidates[MAX_MOVES]
    cdef Candidate found
    cdef int count = 0, written = 0, index, place
    for index in range(choice.task.move_count):
        if not find_candidate(choice, multipv, choice.order[index], &found):
            continue
        # A move that was searched less than the best is never shown as better.
        found.value = min(found.value, best_verdict(choice).value)
        place = count
        while place and candidates[place - 1].value < found.value:
            candidates[place] = candidates[place - 1]
            place -= 1
        candidates[place] = found
        count += 1
    for index in range(count):
        if index < choice.task.top or choice.task.compared[candidates[index].move]:
            write_line(&lines[written], choice, leaves, &candidates[index])
            written += 1
    return written
