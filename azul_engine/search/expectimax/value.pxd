# Alpha-beta's scalar: a player's utility, with the margin riding along in the low bits.
from libc.stdint cimport int16_t, int64_t

from azul_engine.evaluation.outlook cimport win_first

ctypedef int64_t Value

cdef enum:
    MARGIN_BITS = 16
    MARGIN_UNIT = 32  # a point
    UTILITY_UNIT = 1 << 19  # a certain win
    VALUE_BITS = 38
    MAX_MARGIN = 1000


cdef inline Value infinite() noexcept nogil:
    return (1LL << (VALUE_BITS - 1)) - 1


cdef inline Value make_value(float win, float margin) noexcept nogil:
    win = min(max(win, <float>0), <float>1)
    margin = min(max(margin, <float>-MAX_MARGIN), <float>MAX_MARGIN)
    return (
        <int64_t>(win_first(win, margin) * <float>UTILITY_UNIT) * (1 << MARGIN_BITS)
        + <int64_t>(margin * <float>MARGIN_UNIT)
    )


cdef inline int margin_units(Value value) noexcept nogil:
    return <int16_t>value


cdef inline float margin_of(Value value) noexcept nogil:
    return <float>margin_units(value) / <float>MARGIN_UNIT


cdef inline float win_of(Value value) noexcept nogil:
    cdef float utility = <float>((value - margin_units(value)) >> MARGIN_BITS) / <float>UTILITY_UNIT
    return min(max(utility - win_first(0, margin_of(value)), <float>0), <float>1)
