# Alpha-beta's scalar: a player's log-odds of winning, then the margin. It is linear in both, so
# that values can be shifted by adding, and the margin also rides along in the low bits.
from libc.stdint cimport int16_t, int64_t

from azul_engine.evaluation.outlook cimport fast_exp, fast_log

ctypedef int64_t Value

cdef enum:
    VALUE_BITS = 38
    MARGIN_BITS = 16
    MARGIN_UNIT = 32  # a point
    MAX_MARGIN = 500 * MARGIN_UNIT
    ODDS_UNIT = 2048
    ODDS_WEIGHT = 4  # which makes a point as good as 1/256 in log-odds
    MAX_ODDS = 7 * ODDS_UNIT  # of an estimate; past it, only points count
    CERTAIN = 15 * ODDS_UNIT  # a finished game, which no estimate's margin can outweigh
    POINTS_PER_ODDS = 5  # typically


cdef inline Value infinite() noexcept nogil:
    return (1LL << (VALUE_BITS - 1)) - 1


cdef inline Value pack_value(int odds, int margin) noexcept nogil:
    return <Value>(ODDS_WEIGHT * odds + margin) * (1 << MARGIN_BITS) + margin


cdef inline int bounded(float units, int limit) noexcept nogil:
    return <int>min(max(units, <float>-limit), <float>limit)


cdef inline Value estimate(float odds, float margin) noexcept nogil:
    """From units that may be out of range."""
    return pack_value(bounded(odds, MAX_ODDS), bounded(margin, MAX_MARGIN))


cdef inline Value worth_of(float points) noexcept nogil:
    """The difference that this many points typically make."""
    return estimate(points * ODDS_UNIT / POINTS_PER_ODDS, points * MARGIN_UNIT)


cdef inline int margin_units(Value value) noexcept nogil:
    return <int16_t>value


cdef inline int odds_units(Value value) noexcept nogil:
    return (((value - margin_units(value)) >> MARGIN_BITS) - margin_units(value)) // ODDS_WEIGHT


cdef inline bint is_decided(Value value) noexcept nogil:
    """Whether it is a finished game's, won outright or lost."""
    return odds_units(value) > 2 * MAX_ODDS or odds_units(value) < -2 * MAX_ODDS


cdef inline float margin_of(Value value) noexcept nogil:
    return <float>margin_units(value) / <float>MARGIN_UNIT


cdef inline float chance_at(float odds) noexcept nogil:
    return <float>1 / (1 + fast_exp(-odds / <float>ODDS_UNIT))


cdef inline float odds_at(float chance) noexcept nogil:
    return ODDS_UNIT * fast_log((chance + <float>1e-6) / (1 - chance + <float>1e-6))


cdef inline float win_of(Value value) noexcept nogil:
    return <float>(value > 0) if is_decided(value) else chance_at(odds_units(value))
