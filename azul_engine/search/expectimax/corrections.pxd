# What sampling has shown about the evaluation's errors at the ends of this round: a part that
# they all have in common, and each sampled end's own.
from libc.stdint cimport uint64_t

from azul_engine.evaluation.summary cimport is_between_rounds
from azul_engine.rules.random cimport scramble
from azul_engine.rules.state cimport State, next_starter
from azul_engine.search.core.keys cimport boards_key
from azul_engine.search.core.params cimport SearchParams

cdef enum:
    MAX_TIER = 40
    MAX_ENDS = 192
    END_SLOTS = 512

# For the player at the root: log-odds and points.
cdef struct Correction:
    float odds
    float margin

cdef struct Corrections:
    float sharpening  # more log-odds, for each point of the evaluation's margin
    Correction common
    uint64_t end_keys[END_SLOTS]  # 0 in an empty slot
    Correction ends[END_SLOTS]

# What the deals after one end showed.
cdef struct Sample:
    uint64_t key
    int tier  # ends of one tier had the same deals, and so much the same luck
    float noise  # the variance of `error`, where that of the evaluation's own error is 1
    Correction error  # the deals' mean less the evaluation
    float evaluated_margin
    float excess_odds  # of the deals' wins, over those that their mean margin implies

cdef struct Samples:
    int count
    Sample ends[MAX_ENDS]


cdef inline uint64_t end_key(const State* state) noexcept nogil:
    """Scores and floors are left out: they hardly change what the boards will bring."""
    return scramble(boards_key(state, state.players) + next_starter(state)) | 1


cdef inline int end_slot(const Corrections* corrections, uint64_t key) noexcept nogil:
    """The slot with this key, or the empty one for it."""
    cdef uint64_t index = key >> 1
    while corrections.end_keys[index % END_SLOTS] not in (key, 0):
        index += 1
    return index % END_SLOTS


cdef inline Correction correction_at(
    const Corrections* corrections, const State* state
) noexcept nogil:
    if not is_between_rounds(state):
        return corrections.common
    cdef Correction own = corrections.ends[end_slot(corrections, end_key(state))]
    return Correction(corrections.common.odds + own.odds, corrections.common.margin + own.margin)


# The tier at which an end was sampled, or -1.
cdef int sampled_tier(const Samples* samples, uint64_t key) noexcept nogil

cdef void observe(Samples* samples, Sample sample) noexcept nogil

# The likeliest corrections.
cdef void fit(
    const Samples* samples, const SearchParams* params, Corrections* corrections
) noexcept nogil
