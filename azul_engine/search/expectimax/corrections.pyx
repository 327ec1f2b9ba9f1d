"""From noisy samples of a few ends of the round to corrections, by partial pooling.

A sample's error is the sum of the common error, its end's own, its tier's luck and noise, each
normal. The posterior means are those of a random-effects model (Gelman et al., Bayesian Data
Analysis, 5.4).
"""

from libc.string cimport memset

from azul_engine.rules.game_state cimport GameState


cdef int sampled_tier(const Samples* samples, uint64_t key) noexcept nogil:
    cdef int index
    for index in range(samples.count):
        if samples.ends[index].key == key:
            return samples.ends[index].tier
    return -1


cdef void observe(Samples* samples, Sample sample) noexcept nogil:
    """It replaces its end's earlier sample, or if there is no room, one of the lowest tier."""
    cdef int place = 0, lowest = 0
    while place < samples.count and samples.ends[place].key != sample.key:
        lowest = place if samples.ends[place].tier < samples.ends[lowest].tier else lowest
        place += 1
    samples.ends[lowest if place == MAX_ENDS else place] = sample
    samples.count += place == samples.count < MAX_ENDS


cdef float sharpening_of(const Samples* samples, const SearchParams* params) noexcept nogil:
    """Deals show a lead to be safer than the evaluation holds, above all before a last round.

    That error changes sign with the lead, so ends must not share it as they do the rest.
    """
    cdef float product = 0, square = 0, margin
    cdef const Sample* sample
    cdef int index
    for index in range(samples.count):
        sample = &samples.ends[index]
        if sample.tier >= params.sharpening_tier:
            margin = sample.evaluated_margin + sample.error.margin
            product += margin * sample.excess_odds / sample.noise
            square += (margin * margin + params.even_variance) / sample.noise
    return product / square if product > 0 else 0


cdef float pool_errors(
    const Samples* samples, const SearchParams* params, float* errors
) noexcept nogil:
    """Returns the common error, and leaves each end's own in `errors`."""
    cdef int counts[MAX_TIER + 1]
    cdef float means[MAX_TIER + 1]
    cdef float precisions[MAX_TIER + 1]  # of a tier's mean, for each of its samples
    cdef float common = 0, precision = 1 / params.common_variance, noise
    cdef int index, tier
    memset(counts, 0, sizeof(counts))
    memset(means, 0, sizeof(means))
    for index in range(samples.count):
        tier, noise = samples.ends[index].tier, samples.ends[index].noise
        counts[tier] += 1
        means[tier] += (errors[index] - means[tier]) / counts[tier]
        precisions[tier] = 1 / (1 + noise + counts[tier] * params.common_luck * noise)
    for index in range(samples.count):
        common += precisions[samples.ends[index].tier] * errors[index]
        precision += precisions[samples.ends[index].tier]
    common /= precision
    for index in range(samples.count):
        tier, noise = samples.ends[index].tier, samples.ends[index].noise
        errors[index] = (
            (errors[index] - means[tier]) / (1 + noise) + (means[tier] - common) * precisions[tier]
        )
    return common


cdef void fit(
    const Samples* samples, const SearchParams* params, Corrections* corrections
) noexcept nogil:
    cdef float odds[MAX_ENDS]
    cdef float margins[MAX_ENDS]
    cdef const Sample* sample
    cdef int index, slot
    memset(corrections, 0, sizeof(Corrections))
    corrections.sharpening = sharpening_of(samples, params)
    for index in range(samples.count):
        sample = &samples.ends[index]
        odds[index] = sample.error.odds - corrections.sharpening * sample.evaluated_margin
        margins[index] = sample.error.margin
    corrections.common.odds = pool_errors(samples, params, odds)
    corrections.common.margin = pool_errors(samples, params, margins)
    for index in range(samples.count):
        slot = end_slot(corrections, samples.ends[index].key)
        corrections.end_keys[slot] = samples.ends[index].key
        corrections.ends[slot] = Correction(odds[index], margins[index])


def fitted_points(observed, ends, parameters):
    cdef SearchParams params = parameters._asdict()
    cdef Samples samples
    cdef Corrections corrections
    cdef GameState end
    samples.count = 0
    for end, tier, points, noise in observed:
        observe(&samples, Sample(end_key(&end.state), tier, noise, Correction(0, points), 0, 0))
    fit(&samples, &params, &corrections)
    fitted = []
    for end in ends:
        fitted.append(correction_at(&corrections, &end.state).margin)
    return fitted
