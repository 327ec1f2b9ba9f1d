"""Weights rearranged so that they compress well, and come out of zlib quickly.

Each run of weights is divided by the largest power of two that divides them all, and their signs
move to the lowest bit. Then come the runs' powers, every weight's low byte, and every high byte.
"""

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport int16_t, uint8_t, uint16_t

from azul_engine.rules.bits cimport lowest_bit

cdef enum:
    RUN = 1024
    MAX_SHIFT = 15


cdef Py_ssize_t runs_in(Py_ssize_t count) noexcept:
    return (count + RUN - 1) // RUN


def planes_size(Py_ssize_t size):
    return runs_in(size // 2) + size


def to_planes(bytes data):
    cdef Py_ssize_t count = len(data) // 2, runs = runs_in(count), run, index
    cdef const int16_t* weights = <const int16_t*><const char*>data
    cdef bytes planes = PyBytes_FromStringAndSize(NULL, runs + 2 * count)
    cdef uint8_t* shifts = planes
    cdef uint16_t bits
    cdef int weight
    for run in range(runs):
        bits = 1 << MAX_SHIFT
        for index in range(run * RUN, min((run + 1) * RUN, count)):
            bits |= weights[index]
        shifts[run] = lowest_bit(bits)
        for index in range(run * RUN, min((run + 1) * RUN, count)):
            weight = weights[index] >> shifts[run]
            bits = (2 * weight) ^ -(weight < 0)
            shifts[runs + index] = bits & 255
            shifts[runs + count + index] = bits >> 8
    return planes


def from_planes(const uint8_t[::1] planes, Py_ssize_t size):
    if size <= 0 or size % 2 or len(planes) != planes_size(size):
        raise ValueError("the planes do not hold that many weights")
    cdef Py_ssize_t count = size // 2, runs = runs_in(count), run, index
    cdef bytes data = PyBytes_FromStringAndSize(NULL, size)
    cdef uint16_t* weights = <uint16_t*><char*>data
    cdef const uint8_t* low = &planes[runs]
    cdef const uint8_t* high = low + count
    cdef uint16_t bits, factor
    for run in range(runs):
        factor = 1 << (planes[run] & MAX_SHIFT)
        for index in range(run * RUN, min((run + 1) * RUN, count)):
            bits = low[index] | high[index] << 8
            weights[index] = <uint16_t>((bits >> 1) ^ -(bits & 1)) * factor
    return data
