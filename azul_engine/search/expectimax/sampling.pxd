from libc.stdint cimport int64_t, uint64_t

from azul_engine.search.core.searcher cimport Task
from azul_engine.search.expectimax.alpha_beta cimport RoundSearch
from azul_engine.search.expectimax.corrections cimport Samples
from azul_engine.search.expectimax.ranking cimport Contention, Ranking

# The deals after one end so far, kept in case the search pauses.
cdef struct Tally:
    uint64_t key  # of the end and the tier
    int64_t begun_at  # nodes
    int deals
    double wins
    double margins
    double luck  # a control variate: how much better the searched deals look than the many

cdef struct Sampler:
    const Task* task
    RoundSearch* round  # this one, whose ends are sampled
    RoundSearch next_round  # with guesses of its own, and no corrections
    int64_t* deals_sampled
    float evaluation_deals  # what the evaluation counts for at this stage of the game
    int tier  # at which the best lines' ends are sampled now
    float nodes_per_end  # at that tier, roughly
    int first_depth  # of the pass that first reached a deal
    Tally tally
    Samples samples


cdef void open_sampler(
    Sampler* sampler, RoundSearch* search, const Ranking* ranking, int64_t* deals_sampled
) noexcept nogil

# The moves that are close enough to the best for the deals to matter.
cdef Contention contention_of(const Sampler* sampler) noexcept nogil

# Go as many tiers up as the nodes allow, and at least `steps`.
cdef void raise_tier(Sampler* sampler, int steps) noexcept nogil

# Sample the ends of the lines of all moves that have a value, at the present tier or one `below`.
cdef void sample_lines(Sampler* sampler, const Ranking* ranking, bint below) noexcept nogil
