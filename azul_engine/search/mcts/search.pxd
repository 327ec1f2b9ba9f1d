cimport cython

from azul_engine.rules.state cimport MAX_MOVES, State
from azul_engine.search.core.searcher cimport Searcher, Variation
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

    cdef void rank_root_moves(self) noexcept nogil
    cdef Edge* neglected_move(self, bint listed) noexcept nogil
    cdef bint is_compared(self, const Edge* edge) noexcept nogil
    cdef void trace(self, Node* node, State* state, Variation* line) noexcept nogil
