# The lines that expectimax reports, from the ranking that chose the move and the one that lags.
from azul_engine.rules.state cimport MAX_MOVES
from azul_engine.search.core.searcher cimport Line
from azul_engine.search.expectimax.ranking cimport Ranking, Verdict, best_verdict, has_value
from azul_engine.search.expectimax.value cimport (
    Value, chance_units, corrected, is_decided, margin_of, margin_units, odds_at, win_of,
)

cdef struct Candidate:
    int move
    Value value
    const Verdict* verdict


cdef inline Value caught_up(
    const Verdict* verdict, const Ranking* listing, const Ranking* choice
) noexcept nogil:
    """A lagging value, moved as far as the best move's has since: gaps change less than values."""
    cdef const Verdict* then = &listing.verdicts[choice.order[0]]
    cdef Value now = best_verdict(choice).value
    if not has_value(then):
        then = best_verdict(listing)
    if not verdict.doubts or is_decided(verdict.value):
        return verdict.value
    return corrected(
        chance_units(verdict.value), margin_units(verdict.value),
        odds_at(win_of(now)) - odds_at(win_of(then.value)), margin_of(now) - margin_of(then.value),
    )


cdef inline bint find_candidate(
    const Ranking* choice, const Ranking* listing, int move, Candidate* candidate
) noexcept nogil:
    """The move's value from the deeper ranking that has one, if either has."""
    cdef const Verdict* verdict = &choice.verdicts[move]
    candidate[0] = Candidate(move, verdict.value, verdict)
    if listing == NULL or move == choice.order[0]:
        return has_value(verdict)
    cdef const Verdict* listed = &listing.verdicts[move]
    if has_value(verdict) and (
        choice.task.compared[move] or verdict.depth >= max(listed.depth, min(choice.depth, 2))
    ):
        return True
    if not has_value(listed):
        return False
    candidate[0] = Candidate(move, caught_up(listed, listing, choice), listed)
    if listed.doubts and not has_value(verdict):
        candidate.value = min(candidate.value, verdict.bound)
    return True


cdef inline void write_line(
    Line* line, const Ranking* choice, const Candidate* candidate
) noexcept nogil:
    line.move = choice.task.moves[candidate.move]
    line.win = win_of(candidate.value)
    line.margin = margin_of(candidate.value)
    line.visits = choice.nodes[candidate.move]
    line.proven = not candidate.verdict.doubts and candidate.value == candidate.verdict.value
    line.continuation = candidate.verdict.continuation


cdef inline int list_candidates(
    const Ranking* choice, const Ranking* listing, Line* lines
) noexcept nogil:
    """Write the top moves and those compared, best first. Returns how many they are."""
    cdef Candidate candidates[MAX_MOVES]
    cdef Candidate found
    cdef int count = 0, written = 0, index, place
    for index in range(choice.task.move_count):
        if not find_candidate(choice, listing, choice.order[index], &found):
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
            write_line(&lines[written], choice, &candidates[index])
            written += 1
    return written
