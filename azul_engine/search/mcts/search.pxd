cimport cython

from azul_engine.system.pages cimport Pages
from azul_engine.rules.random cimport Random
from azul_engine.rules.state cimport State
from azul_engine.search.core.ordering cimport History
from azul_engine.search.core.searcher cimport Searcher, Variation
from azul_engine.search.mcts.tree cimport Node, Pool, Waiting


@cython.final
cdef class Mcts(Searcher):
    cdef Pages pages
    cdef Pool pool
    cdef Random random
    cdef History history

    cdef void visit(self, Node* node, const State* state, int ply) noexcept nogil
    cdef void visit_chance(self, Node* node, const State* state, int ply) noexcept nogil
    cdef void expand(self, Node* node, const State* state) noexcept nogil
    cdef void expand_root(self, Node* root) noexcept nogil
    cdef void line_up_moves(self, Node* node, const State* state) noexcept nogil
    cdef Node* add_move(self, Node* node, const State* state, Waiting waiting) noexcept nogil
    cdef Node* add_next_move(self, Node* node, const State* state) noexcept nogil
    cdef Node* select(self, Node* node, const State* state) noexcept nogil
    cdef const Node* best_child(self, const Node* node, int player) noexcept nogil
    cdef void trace(self, const Node* node, Variation* continuation) noexcept nogil
