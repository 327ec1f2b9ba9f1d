from libc.stdint cimport int64_t

from azul_engine.rules.state cimport MAX_MOVES
from azul_engine.search.expectimax.alpha_beta cimport RoundSearch
from azul_engine.search.expectimax.chance cimport ChanceTable, Correction
from azul_engine.search.expectimax.root_move cimport RootMove, Verdict
from azul_engine.search.core.searcher cimport Task

cdef struct Rival:
    RootMove* root_move
    Verdict unsampled
    Correction correction  # at the end of the unsampled line
    int64_t solving_nodes  # what it cost to search this move to the round's end

cdef struct Sampler:
    RoundSearch* search
    const Task* task
    RootMove** ranking
    int64_t* deals_sampled
    int passes
    int round_depth
    int sample_depth
    int rival_count
    Rival rivals[MAX_MOVES]
    ChanceTable chances


# Call once the round is searched to its end. Finds the moves close enough to the best to matter.
cdef void open_sampler(
    Sampler* sampler, RoundSearch* search, const Task* task, RootMove** ranking, int depth,
    int64_t* deals_sampled,
) noexcept nogil

# Ranks those moves again on more deals. Returns False if the budget ran out or no deal matters.
cdef bint sample_further(Sampler* sampler) noexcept nogil
