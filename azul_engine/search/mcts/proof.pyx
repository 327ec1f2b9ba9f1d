"""Proving that a result does not depend on what the others do, by AND/OR search."""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from azul_engine.evaluation.evaluator cimport evaluate
from azul_engine.evaluation.outlook cimport Outlook
from azul_engine.evaluation.summary cimport is_between_rounds
from azul_engine.rules.moves cimport advance, distinct_moves
from azul_engine.rules.state cimport MAX_MOVES, Move
from azul_engine.search.core.budget cimport is_spent
from azul_engine.search.core.keys cimport state_key

cdef enum:
    ANSWERS = 1 << 13

# Can the player get over `threshold`, with the others' help or against them all?
cdef struct Question:
    int player
    float threshold
    bint helped
    Evaluation* evaluation
    Budget* budget
    int64_t node_limit
    uint64_t answers[ANSWERS]  # a state's key, xor its answer


cdef bint gets_over(Question* question, const State* state) noexcept nogil:
    """What is unknown counts against the proof: as yes with help, and as no without."""
    cdef Outlook result
    if is_between_rounds(state):
        if not evaluate(question.evaluation, state, &result):
            return question.helped
        return result.win[question.player] > question.threshold
    cdef uint64_t key = state_key(state)
    cdef uint64_t* stored = &question.answers[(key >> 1) % ANSWERS]
    if stored[0] ^ key < 2:
        return stored[0] ^ key
    if question.budget.nodes > question.node_limit or is_spent(question.budget):
        return question.helped

    cdef Move moves[MAX_MOVES]
    cdef State child
    cdef bint wanted = question.helped or state.to_move == question.player, answer = not wanted
    cdef int index
    for index in range(distinct_moves(state, moves)):
        advance(&child, state, moves[index])
        question.budget.nodes += 1
        if gets_over(question, &child) == wanted:
            answer = wanted
            break
    stored[0] = key ^ answer
    return answer


cdef bint ask(Question* question, const State* state, float threshold, bint helped) noexcept nogil:
    question.threshold = threshold
    question.helped = helped
    memset(question.answers, 0, sizeof(question.answers))
    return gets_over(question, state)


cdef bint prove(
    const State* state, int player, float share, Evaluation* evaluation, Budget* budget,
    int64_t nodes,
) noexcept nogil:
    cdef float rounding = 0.01
    cdef Question question
    question.player = player
    question.evaluation = evaluation
    question.budget = budget
    question.node_limit = budget.nodes + nodes
    return (share == 0 or ask(&question, state, share - rounding, False)) and (
        share == 1 or not ask(&question, state, share + rounding, True)
    )
