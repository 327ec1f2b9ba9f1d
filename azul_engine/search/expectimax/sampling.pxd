from libc.stdint cimport int64_t

from azul_engine.rules.random cimport Random
from azul_engine.search.core.searcher cimport Task
from azul_engine.search.expectimax.alpha_beta cimport RoundSearch
from azul_engine.search.expectimax.corrections cimport Corrections
from azul_engine.search.expectimax.ranking cimport Contention, Ranking
from azul_engine.search.expectimax.regression cimport Regression

cdef enum:
    MAX_TIER = 40

cdef struct Sampler:
    const Task* task
    RoundSearch* round  # this one, whose ends are sampled
    RoundSearch next_round  # with a history of its own, and no corrections
    int64_t* deals_sampled
    Random random
    float evaluation_deals  # what the evaluation counts for at this stage of the game
    float error_points  # how far off it typically is
    int tier  # at which the best lines' ends are sampled now
    float nodes_per_end  # at that tier, roughly
    int probe_depth  # as deep as it took to reach the deal, since a probe need not be exact
    float probe_nodes
    Regression regression
    Corrections supposed  # by a probe


cdef void open_sampler(
    Sampler* sampler, RoundSearch* search, const Ranking* ranking, int64_t pass_nodes,
    int64_t* deals_sampled,
) noexcept nogil

# The moves that are close enough to the best for the deals to matter.
cdef Contention contention_of(const Sampler* sampler) noexcept nogil

# Go as many tiers up as the nodes allow, and at least `steps`.
cdef void raise_tier(Sampler* sampler, int steps) noexcept nogil

# Sample the ends of the lines of all moves that have a value, at the present tier or one `below`.
cdef void sample_lines(Sampler* sampler, const Ranking* ranking, bint below) noexcept nogil

# Look for other ends that may be the true best lines', and sample them, for about `nodes`.
cdef void probe_ends(Sampler* sampler, const Ranking* ranking, int64_t nodes) noexcept nogil
