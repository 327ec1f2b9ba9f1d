from libc.stdint cimport int64_t

from azul_engine.evaluation.evaluator cimport Evaluation
from azul_engine.rules.random cimport Random
from azul_engine.search.core.budget cimport Budget
from azul_engine.search.core.guesses cimport Guesses
from azul_engine.search.core.params cimport SearchParams
from azul_engine.search.core.searcher cimport Task
from azul_engine.search.mcts.solver cimport Solutions, Solver
from azul_engine.search.mcts.tree cimport Edge, FreeList, Pool

# What the threads of a search share.
cdef struct Tree:
    const Task* task
    const SearchParams* params
    Pool pool
    Solutions solutions
    int64_t deals_sampled

# One thread's walk through the tree.
cdef struct Walk:
    Tree* tree
    Pool* pool
    const SearchParams* params
    Evaluation* evaluation
    Budget* budget
    FreeList free
    Random random
    int depth  # the deepest ply reached
    Solver solver
    Guesses guesses


cdef void open_walk(Walk* walk, Tree* tree, Evaluation* evaluation, Budget* budget) noexcept nogil

# Gives the root an edge for each of the task's moves.
cdef void expand_root(Walk* walk) noexcept nogil

# A batch of simulations through one of the root's edges, or with NULL those that PUCT chooses.
# Returns whether there is more to learn.
cdef bint simulate(Walk* walk, Edge* through) noexcept nogil
