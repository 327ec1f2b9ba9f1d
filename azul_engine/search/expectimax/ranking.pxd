from libc.stdint cimport int64_t

from azul_engine.rules.state cimport MAX_MOVES, State
from azul_engine.search.core.searcher cimport Task, Variation
from azul_engine.search.expectimax.alpha_beta cimport RoundSearch
from azul_engine.search.expectimax.value cimport Value, infinite

cdef struct Verdict:
    Value value  # minus infinity for a move that was only shown to be no better than `bound`
    Value bound
    int depth
    int doubts
    Variation continuation

# A pass values the top moves, and then those within `window` of the last, up to `count` in all.
cdef struct Contention:
    int count
    float window  # in points

# One iteration of deepening.
cdef struct Pass:
    int depth  # 0 once it is closed
    Contention contention
    int done  # moves
    int doubts
    int64_t nodes

# The root's moves as the latest pass left them. Moves are indexes into the task's.
cdef struct Ranking:
    const Task* task
    int64_t* nodes  # spent on each move
    int top  # how many of the best get a value of their own
    int depth
    int doubts  # behind the order, if the pass was finished
    int order[MAX_MOVES]  # best first
    Verdict verdicts[MAX_MOVES]
    Pass latest
    Verdict pending[MAX_MOVES]  # from a pass that is open


cdef inline bint has_value(const Verdict* verdict) noexcept nogil:
    return verdict.value != -infinite()


cdef inline const Verdict* best_verdict(const Ranking* ranking) noexcept nogil:
    return &ranking.verdicts[ranking.order[0]]


# Values every move by the evaluation, which no limit interrupts.
cdef void open_ranking(
    Ranking* ranking, RoundSearch* search, const Task* task, int64_t* nodes
) noexcept nogil

cdef void copy_ranking(Ranking* copy, const Ranking* ranking) noexcept nogil

cdef void open_pass(Ranking* ranking, int depth, Contention contention) noexcept nogil

# Search the open pass's moves, and close it unless the budget runs out first.
cdef void continue_pass(Ranking* ranking, RoundSearch* search) noexcept nogil

# Of an unfinished pass, as much counts as safely can.
cdef void close_pass(Ranking* ranking) noexcept nogil

# Moves values half way to what new corrections make of their lines, until a pass says more: the
# side that a correction harms can often leave the line.
cdef void revalue(Ranking* ranking, RoundSearch* search) noexcept nogil

cdef void end_of_line(const Ranking* ranking, int move, State* end) noexcept nogil
