cimport cython
from libc.stdint cimport int64_t

from azul_engine.rules.state cimport MAX_MOVES, State
from azul_engine.search.core.searcher cimport Line, Searcher, Variation
from azul_engine.search.mcts.simulation cimport Tree, Walk
from azul_engine.search.mcts.tree cimport Edge, Node
from azul_engine.system.pages cimport Pages


@cython.final
cdef class Mcts(Searcher):
    cdef Pages pages
    cdef Pages solution_pages
    cdef Tree tree
    cdef Walk walk
    cdef Edge* ranking[MAX_MOVES]  # of the root's edges
    cdef Edge* compared[MAX_MOVES]
    cdef int compared_count
    cdef int64_t batches
    cdef int64_t next_proof  # at this many nodes

    cdef void rank_root_moves(self) noexcept nogil
    cdef Edge* neglected_move(self, bint listed) noexcept nogil
    cdef bint is_compared(self, const Edge* edge) noexcept nogil
    cdef bint is_listed(self, int place) noexcept nogil
    cdef void prove_lines(self, int64_t nodes) noexcept nogil
    cdef void trace(self, Node* node, State* state, Variation* line) noexcept nogil
    cdef void trace_solved(self, State* state, Variation* line) noexcept nogil
    cdef void fill_line(self, const Edge* edge, Line* line) noexcept nogil
