from libc.stdint cimport int64_t, uint64_t

from azul_engine.evaluation.evaluator cimport Evaluation
from azul_engine.evaluation.outlook cimport Outlook
from azul_engine.rules.state cimport State
from azul_engine.search.core.budget cimport Budget
from azul_engine.search.core.params cimport SearchParams
from azul_engine.search.core.searcher cimport Task, Variation

# `check` is a hash of the key and the value, so that an entry that two threads tore matches no key.
cdef struct Solution:
    int64_t check
    Outlook value

# The states that are solved, shared by the threads of a search.
cdef struct Solutions:
    Solution* entries
    uint64_t mask
    uint64_t salt  # differs for each search, which spares clearing them

cdef struct Solver:
    const Task* task
    const SearchParams* params
    const Solutions* solutions
    Evaluation* evaluation
    Budget* budget
    int64_t node_limit


# Plays out every line, each choosing as the task has it. False if that takes over `nodes`, or
# if a line reaches a deal; what was solved on the way is kept for the next attempt.
cdef bint solve(Solver* solver, const State* state, int64_t nodes, Outlook* outlook) noexcept nogil

# Appends the best moves from a solved state, solving again what is no longer stored.
cdef void extend_by_solving(
    Solver* solver, State* state, int64_t nodes, Variation* line
) noexcept nogil
