from libc.stdint cimport int64_t

from azul_engine.evaluation.evaluator cimport Evaluation
from azul_engine.rules.state cimport State
from azul_engine.search.core.budget cimport Budget
from azul_engine.search.expectimax.chance cimport ChanceTable
from azul_engine.search.expectimax.split_points cimport Offer
from azul_engine.search.core.ordering cimport History
from azul_engine.search.core.searcher cimport MAX_PLY, Variation
from azul_engine.search.expectimax.table cimport TableView
from azul_engine.search.expectimax.value cimport Value

cdef struct RoundSearch:
    Evaluation* evaluation
    Budget* budget
    TableView table
    ChanceTable* chances  # NULL while the ends of the round are judged by the evaluation alone
    Offer* offers  # NULL unless other threads help
    int player  # against whom all the others play
    # Each counts up whenever a value rests on such a thing, so a subtree that leaves
    # one unchanged is free of it.
    int64_t horizons
    int64_t deals_ahead
    History history
    Variation variations[MAX_PLY + 1]  # the best line from each ply


# The value of a state for `search.player`, with its best line in `search.variations[0]`.
# The value means nothing if the budget ran out meanwhile.
cdef Value search_state(
    RoundSearch* search, const State* state, int depth, Value alpha, Value beta
) noexcept nogil
