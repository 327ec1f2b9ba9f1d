"""From a few sampled ends of the round to corrections for them all: a Gaussian process.

Two ends covary by the terms that they share (corrections.pxd), so a noisy sample moves its own end
only part of the way, and like ends a little too. The fit is algorithm 2.1 of Rasmussen and Williams
(2006), with the Cholesky factor kept from one sample to the next.
"""

from libc.math cimport sqrt, sqrtf
from libc.stdint cimport int8_t
from libc.string cimport memmove, memset

from azul_engine.rules.game_state cimport GameState
from azul_engine.rules.random cimport random_bits, random_fraction
from azul_engine.rules.state cimport next_starter
from azul_engine.search.expectimax.corrections cimport (
    ROW_STATES, STARTER_TERMS, TERMS, add_correction, correction_at, correction_of, end_key,
    end_slot, row_term,
)

cdef enum:
    SHARPENING_TIER = 3  # lower tiers have too few deals to tell how they spread

cdef float COMMON_VARIANCE = 2
cdef float COMMON_LUCK = 2  # the noise that ends of one tier share, for each part that they do not
cdef float EVEN_GAME = 2  # squared points: a smaller margin says little of what a point is worth


cdef void open_regression(Regression* regression, int players, float row_share) noexcept nogil:
    regression.term_count = players * ROWS + 1
    regression.row_share = row_share
    regression.count = 0
    regression.factored = 0


cdef int find_end(const Regression* regression, uint64_t key) noexcept nogil:
    cdef int index
    for index in range(regression.count):
        if regression.ends[index].key == key:
            return index
    return -1


cdef int sampled_tier(const Regression* regression, const State* end) noexcept nogil:
    cdef int index = find_end(regression, end_key(end))
    return -1 if index < 0 else regression.ends[index].tier


cdef void forget(Regression* regression, int index) noexcept nogil:
    regression.count -= 1
    regression.factored = min(regression.factored, index)
    memmove(
        &regression.ends[index], &regression.ends[index + 1],
        (regression.count - index) * sizeof(SampledEnd),
    )


cdef void observe(
    Regression* regression, const State* end, int tier, Sample sample
) noexcept nogil:
    cdef int replaced = find_end(regression, end_key(end)), index
    if replaced < 0 and regression.count == MAX_ENDS:
        replaced = 0
        for index in range(MAX_ENDS):
            if regression.ends[index].tier < regression.ends[replaced].tier:
                replaced = index
    if replaced >= 0:
        forget(regression, replaced)
    cdef SampledEnd* sampled = &regression.ends[regression.count]
    regression.count += 1
    sampled.key = end_key(end)
    sampled.tier = tier
    sampled.sample = sample
    for index in range(regression.term_count - 1):
        sampled.terms[index] = row_term(end, index // ROWS, index % ROWS)
    sampled.terms[regression.term_count - 1] = STARTER_TERMS + next_starter(end)


cdef inline float term_variance(const Regression* regression) noexcept nogil:
    return regression.row_share / regression.term_count


cdef double covariance(const Regression* regression, int first, int second) noexcept nogil:
    cdef const SampledEnd* one = &regression.ends[first]
    cdef const SampledEnd* other = &regression.ends[second]
    cdef int shared = 0, index
    for index in range(regression.term_count):
        shared += one.terms[index] == other.terms[index]
    return (
        COMMON_VARIANCE
        + shared * term_variance(regression)
        + (one.tier == other.tier) * COMMON_LUCK * one.sample.noise
        + (first == second) * (1 - regression.row_share + one.sample.noise)
    )


cdef void factorise(Regression* regression) noexcept nogil:
    cdef int row, column, index
    cdef double rest
    for row in range(regression.factored, regression.count):
        for column in range(row + 1):
            rest = covariance(regression, row, column)
            for index in range(column):
                rest -= regression.factor[row][index] * regression.factor[column][index]
            regression.factor[row][column] = (
                sqrt(rest) if column == row else rest / regression.factor[column][column]
            )
    regression.factored = regression.count


cdef void solve(Regression* regression, Correction* vector) noexcept nogil:
    """Multiply by the inverse of the covariance."""
    cdef int row, index
    cdef float pivot
    factorise(regression)
    for row in range(regression.count):
        for index in range(row):
            add_correction(&vector[row], vector[index], -regression.factor[row][index])
        pivot = regression.factor[row][row]
        vector[row] = Correction(vector[row].odds / pivot, vector[row].margin / pivot)
    for row in range(regression.count - 1, -1, -1):
        pivot = regression.factor[row][row]
        vector[row] = Correction(vector[row].odds / pivot, vector[row].margin / pivot)
        for index in range(row):
            add_correction(&vector[index], vector[row], -regression.factor[row][index])


cdef void explain(
    Regression* regression, Corrections* corrections, Correction* errors
) noexcept nogil:
    """Add to the corrections what best accounts for these errors, one for each end."""
    cdef const SampledEnd* end
    cdef int index, term, slot
    solve(regression, errors)
    for index in range(regression.count):
        end = &regression.ends[index]
        add_correction(&corrections.common, errors[index], COMMON_VARIANCE)
        for term in range(regression.term_count):
            add_correction(
                &corrections.terms[end.terms[term]], errors[index], term_variance(regression)
            )
        slot = end_slot(corrections, end.key)
        corrections.end_keys[slot] = end.key
        add_correction(&corrections.ends[slot], errors[index], 1 - regression.row_share)


cdef float sharpening_of(const Regression* regression) noexcept nogil:
    """Deals show a lead to be safer than the evaluation holds, above all before a last round.

    That error changes sign with the lead, so ends must not share it as they do the rest.
    """
    cdef float product = 0, square = 0, margin
    cdef const Sample* sample
    cdef int index
    for index in range(regression.count):
        if regression.ends[index].tier < SHARPENING_TIER:
            continue
        sample = &regression.ends[index].sample
        margin = sample.evaluated_margin + sample.error.margin
        product += margin * sample.excess_odds / sample.noise
        square += (margin * margin + EVEN_GAME) / sample.noise
    return product / square if product > 0 else 0


cdef void open_corrections(
    const Regression* regression, Corrections* corrections, Correction* errors
) noexcept nogil:
    """Start them from the sharpening, and write the error that it leaves at each end."""
    cdef const Sample* sample
    cdef int index
    memset(corrections, 0, sizeof(Corrections))
    corrections.sharpening = sharpening_of(regression)
    for index in range(regression.count):
        sample = &regression.ends[index].sample
        errors[index] = sample.error
        errors[index].odds -= corrections.sharpening * sample.evaluated_margin


cdef void fit(Regression* regression, Corrections* corrections) noexcept nogil:
    cdef Correction errors[MAX_ENDS]
    open_corrections(regression, corrections, errors)
    explain(regression, corrections, errors)


cdef inline Correction random_error(float points, float variance, Random* random) noexcept nogil:
    return correction_of(points * sqrtf(12 * variance) * (random_fraction(random) - <float>0.5))


cdef void draw(
    Regression* regression, Corrections* corrections, float points, Random* random
) noexcept nogil:
    """Matheron's rule: suppose any errors at all, then fit what the samples differ from them by."""
    cdef Correction errors[MAX_ENDS]
    cdef const SampledEnd* end
    cdef int index, term, slot
    open_corrections(regression, corrections, errors)
    cdef Correction step = correction_of(points * sqrtf(3 * term_variance(regression)) / 128)
    cdef uint64_t bits = 0
    for index in range((regression.term_count - 1) * ROW_STATES):
        bits = bits >> 8 if index % 8 else random_bits(random)
        add_correction(&corrections.terms[index], step, <int8_t>bits)
    for index in range(STARTER_TERMS, TERMS):
        add_correction(&corrections.terms[index], step, <int8_t>random_bits(random))
    for index in range(regression.count):
        end = &regression.ends[index]
        slot = end_slot(corrections, end.key)
        corrections.end_keys[slot] = end.key
        corrections.ends[slot] = random_error(points, 1 - regression.row_share, random)
        add_correction(&errors[index], random_error(points, end.sample.noise, random), 1)
        add_correction(&errors[index], corrections.ends[slot], -1)
        for term in range(regression.term_count):
            add_correction(&errors[index], corrections.terms[end.terms[term]], -1)
    explain(regression, corrections, errors)
    corrections.unknown_points = points * sqrtf(3 * (1 - regression.row_share))
    corrections.unknown_seed = random_bits(random)


def fitted_points(samples, ends, float row_share):
    cdef Regression regression
    cdef Corrections corrections
    cdef Sample sample
    cdef GameState end = ends[0]
    memset(&sample, 0, sizeof(Sample))
    open_regression(&regression, end.players, row_share)
    for end, tier, points, noise in samples:
        sample.noise = noise
        sample.error = correction_of(points)
        observe(&regression, &end.state, tier, sample)
        factorise(&regression)
    fit(&regression, &corrections)
    fitted = []
    for end in ends:
        fitted.append(correction_at(&corrections, &end.state).margin)
    return fitted
