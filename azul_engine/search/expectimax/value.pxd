# Alpha-beta's scalar: a player's utility, with the margin riding along in the low bits. An even
# game is 0, so that the other side's value is its negative.
#
# Under the goal `place`, the chance is the placing and the margin is the lead. Under `points`, the
# margin is the lead, and the chance only follows it.
from libc.stdint cimport int16_t, int64_t

from azul_engine.evaluation.outlook cimport fast_exp, fast_log
from azul_engine.search.core.goals cimport DUEL_WIN_POINTS

ctypedef int64_t Value

cdef enum:
    VALUE_BITS = 38
    MARGIN_BITS = 16
    MARGIN_UNIT = 32  # a point
    MAX_MARGIN = 500 * MARGIN_UNIT
    CHANCE_UNIT = DUEL_WIN_POINTS * MARGIN_UNIT  # from a loss to a win
    CERTAIN = CHANCE_UNIT // 2  # only a finished game has this chance, or its negative
    POINTS_PER_ODDS = 5  # typically, in log-odds


cdef inline Value infinite() noexcept nogil:
    return (1LL << (VALUE_BITS - 1)) - 1


cdef inline Value pack_value(int chance, int margin) noexcept nogil:
    return <Value>(chance + margin) * (1 << MARGIN_BITS) + margin


cdef inline int bounded(float units, int limit) noexcept nogil:
    return <int>min(max(units, <float>-limit), <float>limit)


cdef inline int uncertain_chance(float win) noexcept nogil:
    return bounded((win - <float>0.5) * CHANCE_UNIT, CERTAIN - 1)


cdef inline int margin_units(Value value) noexcept nogil:
    return <int16_t>value


cdef inline int chance_units(Value value) noexcept nogil:
    return ((value - margin_units(value)) >> MARGIN_BITS) - margin_units(value)


cdef inline bint is_decided(Value value) noexcept nogil:
    return not -CERTAIN < chance_units(value) < CERTAIN


cdef inline float margin_of(Value value) noexcept nogil:
    return <float>margin_units(value) / <float>MARGIN_UNIT


cdef inline float win_of(Value value) noexcept nogil:
    return <float>(CERTAIN + min(max(chance_units(value), -CERTAIN), <int>CERTAIN)) / CHANCE_UNIT


cdef inline Value midway(Value one, Value other) noexcept nogil:
    return pack_value(
        (chance_units(one) + chance_units(other)) // 2,
        (margin_units(one) + margin_units(other)) // 2,
    )


cdef inline float chance_at(float odds) noexcept nogil:
    return <float>1 / (<float>1 + fast_exp(-odds))


cdef inline float odds_at(float win) noexcept nogil:
    """Log-odds, kept within about 7: past that, differences are noise."""
    return fast_log((win + <float>0.001) / (1 - win + <float>0.001))


cdef inline Value corrected(int chance, int margin, float odds, float points) noexcept nogil:
    """An estimate that is better by these log-odds and points."""
    cdef float wins = CERTAIN + chance, losses = (CERTAIN - chance) * fast_exp(-odds)
    return pack_value(
        uncertain_chance(wins / (wins + losses)), bounded(margin + points * MARGIN_UNIT, MAX_MARGIN)
    )


cdef inline Value shifted(Value value, float points) noexcept nogil:
    """What a value would typically be with this many more points."""
    cdef int chance = chance_units(value), margin = margin_units(value)
    if is_decided(value) or not points:
        return pack_value(chance, margin + <int>(points * MARGIN_UNIT))
    return corrected(chance, margin, points / POINTS_PER_ODDS, points)
