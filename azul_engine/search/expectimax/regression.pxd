from libc.stdint cimport uint16_t, uint64_t

from azul_engine.rules.random cimport Random
from azul_engine.rules.state cimport MAX_PLAYERS, ROWS, State
from azul_engine.search.expectimax.corrections cimport MAX_ENDS, Correction, Corrections

# What the deals after one end showed.
cdef struct Sample:
    float noise  # the variance of `error`, where that of the evaluation's own error is 1
    Correction error  # the deals' mean less the evaluation
    float evaluated_margin
    float excess_odds  # of the deals' wins, over those that their mean margin implies

cdef struct SampledEnd:
    uint64_t key
    uint16_t terms[MAX_PLAYERS * ROWS + 1]
    int tier  # ends of one tier had the same deals, and so much the same luck
    Sample sample

cdef struct Regression:
    int term_count  # of each end
    float row_share
    int count
    SampledEnd ends[MAX_ENDS]  # the oldest first
    int factored  # how many rows of `factor` are up to date
    double factor[MAX_ENDS][MAX_ENDS]  # Cholesky's, of the covariance between the ends


cdef void open_regression(Regression* regression, int players, float row_share) noexcept nogil

# The tier at which an end was sampled, or -1.
cdef int sampled_tier(const Regression* regression, const State* end) noexcept nogil

cdef void observe(Regression* regression, const State* end, int tier, Sample sample) noexcept nogil

# The likeliest corrections.
cdef void fit(Regression* regression, Corrections* corrections) noexcept nogil

# Corrections drawn at random from those that the samples allow, if errors are about `points`.
cdef void draw(
    Regression* regression, Corrections* corrections, float points, Random* random
) noexcept nogil
