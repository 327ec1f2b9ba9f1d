cimport cython
from libc.stdint cimport int64_t, uint32_t

from azul_engine.rules.state cimport MAX_MOVES
from azul_engine.search.core.searcher cimport Searcher
from azul_engine.search.expectimax.alpha_beta cimport RoundSearch
from azul_engine.search.expectimax.corrections cimport Corrections
from azul_engine.search.expectimax.ranking cimport Ranking
from azul_engine.search.expectimax.sampling cimport Sampler
from azul_engine.search.expectimax.split_points cimport SPLIT_POINTS, SharedCorrections, SplitPoint
from azul_engine.search.expectimax.table cimport TranspositionTable


@cython.final
cdef class Expectimax(Searcher):
    cdef TranspositionTable table
    cdef RoundSearch round
    cdef Ranking choice  # the passes that choose the move
    cdef Ranking multipv  # those for the lesser candidates, which lag behind
    cdef int64_t multipv_nodes
    cdef uint32_t multipv_epoch
    cdef bint multipv_sampled  # since its last pass
    cdef int64_t nodes[MAX_MOVES]
    cdef bint sampling  # has begun
    cdef int64_t fitted_deals
    cdef Sampler sampler
    cdef Corrections corrections
    cdef SplitPoint split_points[SPLIT_POINTS]
    cdef SharedCorrections shared

    cdef bint has_multipv(self) noexcept nogil
    cdef bint is_final(self, const Ranking* ranking) noexcept nogil
    cdef bint is_ripe_for_sampling(self) noexcept nogil
    cdef bint is_multipv_due(self) noexcept nogil
    cdef bint prepare_pass(self) noexcept nogil
    cdef bint is_multipv_shallow(self) noexcept nogil
    cdef bint may_sample_multipv(self) noexcept nogil
    cdef void deepen_multipv(self) noexcept nogil
    cdef bint sample(self) noexcept nogil
