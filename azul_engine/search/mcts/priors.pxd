# How MCTS weighs a node's moves before it has searched them.
from azul_engine.evaluation.evaluator cimport Evaluation, evaluate
from azul_engine.evaluation.outlook cimport Outlook, fast_exp, utility
from azul_engine.rules.state cimport MAX_MOVES, Move, State
from azul_engine.search.core.ordering cimport History, guess_merit, move_part, pick_best, with_merit
from azul_engine.search.core.searcher cimport advance
from azul_engine.search.mcts.tree cimport Waiting

cdef enum:
    SHORTLIST = 12  # no fewer than WAITING_MOVES


cdef inline int shortlist(
    History* history, const State* state, Move* moves, int count
) noexcept nogil:
    """Bring the likeliest moves to the front, and return how many they are."""
    cdef int ranked[MAX_MOVES]
    cdef int index
    if count <= SHORTLIST:
        return count
    for index in range(count):
        ranked[index] = with_merit(moves[index], guess_merit(history, state, moves[index]))
    for index in range(SHORTLIST):
        pick_best(ranked, index, count)
        moves[index] = move_part(ranked[index])
    return SHORTLIST


cdef inline void weigh_moves(
    Evaluation* evaluation, const State* state, const Move* moves, int count, Waiting* weighed
) noexcept nogil:
    """Evaluate each move. Its prior is a softmax of the margins, with a floor."""
    cdef float temperature_in_points = 1.2, least_weight = 0.002
    cdef float margins[MAX_MOVES]
    cdef float best_margin = -1e9, total = 0
    cdef State child
    cdef Outlook outlook
    cdef int index
    for index in range(count):
        advance(&child, state, moves[index])
        evaluate(evaluation, &child, &outlook)
        weighed[index].move = moves[index]
        weighed[index].utility = utility(&outlook, state.to_move)
        margins[index] = outlook.margin[state.to_move]
        best_margin = max(best_margin, margins[index])
    for index in range(count):
        weighed[index].prior = least_weight + fast_exp(
            (margins[index] - best_margin) / temperature_in_points
        )
        total += weighed[index].prior
    for index in range(count):
        weighed[index].prior /= total


cdef inline void pick_waiting(Waiting* moves, int index, int count) noexcept nogil:
    """Bring the best of the moves from `index` on to `index`."""
    cdef int best = index, later
    for later in range(index + 1, count):
        best = later if moves[later].utility > moves[best].utility else best
    moves[index], moves[best] = moves[best], moves[index]
