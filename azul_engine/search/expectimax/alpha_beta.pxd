from azul_engine.rules.state cimport State
from azul_engine.search.core.budget cimport Budget
from azul_engine.search.core.guesses cimport Guesses
from azul_engine.search.core.params cimport SearchParams
from azul_engine.search.core.searcher cimport MAX_PLY, Variation
from azul_engine.search.expectimax.leaves cimport Leaves
from azul_engine.search.expectimax.split_points cimport SplitPoint
from azul_engine.search.expectimax.table cimport TableView
from azul_engine.search.expectimax.value cimport Value

# What a value may rest on besides finished games.
cdef enum Doubt:
    HORIZON = 1  # the evaluation inside the round, or a move that was not tried
    DEAL_AHEAD = 2  # the evaluation at the round's end

cdef struct RoundSearch:
    const SearchParams* params
    Budget* budget
    Leaves leaves
    TableView table
    SplitPoint* split_points  # NULL unless other threads help
    int doubts  # behind the value that was last returned
    Guesses guesses
    Variation variations[MAX_PLY + 1]  # the best line from each ply


# The value of a state for the player at the root, with its best line in `search.variations[0]`.
# The value means nothing if the budget ran out meanwhile.
cdef Value search_state(
    RoundSearch* search, const State* state, int depth, Value alpha, Value beta
) noexcept nogil

# The same for a freshly dealt state, which another thread may have searched already.
cdef Value search_deal(RoundSearch* search, const State* dealt, int depth) noexcept nogil
