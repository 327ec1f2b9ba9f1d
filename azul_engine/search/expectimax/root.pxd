cimport cython

from azul_engine.rules.state cimport MAX_MOVES
from azul_engine.search.expectimax.alpha_beta cimport RoundSearch
from azul_engine.search.expectimax.split_points cimport OFFERS, Offer
from azul_engine.search.expectimax.root_move cimport RootMove
from azul_engine.search.expectimax.sampling cimport Sampler
from azul_engine.search.core.searcher cimport Searcher
from azul_engine.search.expectimax.table cimport TranspositionTable
from azul_engine.search.expectimax.value cimport Value


@cython.final
cdef class Expectimax(Searcher):
    cdef TranspositionTable table
    cdef RoundSearch round
    cdef RootMove moves[MAX_MOVES]
    cdef RootMove* ranking[MAX_MOVES]
    cdef int ranked_moves  # how many of the first have a value of their own
    cdef Sampler sampler
    cdef Offer offers[OFFERS]

    cdef bint deepen(self) noexcept nogil
    cdef bint is_ripe_for_sampling(self) noexcept nogil
    cdef bint search_to_depth(self, int depth) noexcept nogil
    cdef void offer_late_moves(self, int first, int depth, Value floor) noexcept nogil
    cdef void search_move(self, RootMove* root_move, int depth, Value floor) noexcept nogil
    cdef void search_late_move(
        self, RootMove* root_move, int depth, Value floor, int lateness
    ) noexcept nogil
    cdef void sample_deals(self) noexcept nogil
