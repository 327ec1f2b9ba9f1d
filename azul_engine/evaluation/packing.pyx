"""Weights as a file holds them: bit-packed, which loads several times faster than zlib.

Signs move to the lowest bit (zigzag), and each run of weights takes as many bits as its largest.
Every run's width comes first, in a byte each, and then the runs, lowest bits first.
"""

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

cdef enum:
    RUN = 32  # so that a run is a whole number of 32-bit words
    MAX_WIDTH = 16
    PLANE_RUN = 1024
    MAX_SHIFT = 15


cdef inline uint16_t zigzag(int weight) noexcept:
    return (2 * weight) ^ -(weight < 0)


cdef inline uint16_t from_zigzag(uint16_t bits) noexcept:
    return (bits >> 1) ^ -(bits & 1)


def pack(bytes weights):
    cdef bytes padded = weights + bytes(-len(weights) & (2 * RUN - 1))
    cdef const int16_t* values = <const int16_t*><const char*>padded
    cdef Py_ssize_t runs = len(padded) // (2 * RUN), end = runs, run, index
    cdef bytearray packed = bytearray(runs + len(padded))
    cdef uint8_t* out = packed
    cdef uint32_t bits
    cdef int width, held
    for run in range(runs):
        width = held = bits = 0
        for index in range(run * RUN, (run + 1) * RUN):
            while zigzag(values[index]) >> width:
                width += 1
        out[run] = width
        for index in range(run * RUN, (run + 1) * RUN):
            bits |= <uint32_t>zigzag(values[index]) << held
            held += width
            while held >= 8:
                out[end] = bits & 255
                end, bits, held = end + 1, bits >> 8, held - 8
    return bytes(packed[:end])


cdef inline void unpack_run(const uint8_t* packed, int width, uint16_t* weights) noexcept:
    """It reads up to eight bytes past the run."""
    cdef uint64_t bits
    cdef int first, index
    for first in range(RUN // 2):
        memcpy(&bits, packed + (2 * first * width >> 3), sizeof(bits))
        bits >>= 2 * first * width & 7
        for index in range(2):
            weights[2 * first + index] = (bits >> (index * width)) & ((1 << width) - 1)
    for index in range(RUN):
        weights[index] = from_zigzag(weights[index])


def unpack(const uint8_t[::1] packed, Py_ssize_t size):
    cdef Py_ssize_t runs = (size // 2 + RUN - 1) // RUN, start = runs, end = runs, run
    cdef uint8_t bits[2 * RUN + 8]
    cdef uint16_t last[RUN]
    for run in range(min(runs, len(packed))):
        end += packed[run] * (RUN // 8) if packed[run] <= MAX_WIDTH else len(packed)
    if size <= 0 or size % 2 or end > len(packed):
        raise ValueError("the data does not hold that many weights")
    cdef bytes weights = PyBytes_FromStringAndSize(NULL, size)
    cdef uint16_t* out = <uint16_t*><char*>weights
    for run in range(runs):
        if start + <Py_ssize_t>sizeof(bits) <= end and run + 1 < runs:
            unpack_run(&packed[start], packed[run], out + run * RUN)
        else:  # near the end, where neither side has room to spare
            memcpy(bits, &packed[0] + start, packed[run] * (RUN // 8))
            unpack_run(bits, packed[run], last)
            memcpy(out + run * RUN, last, min(size - 2 * RUN * run, <Py_ssize_t>sizeof(last)))
        start += packed[run] * (RUN // 8)
    return weights, end


def unpack_planes(const uint8_t[::1] planes, Py_ssize_t size):
    """Version 4: a shift for each run, then every zigzag's low byte, then every high byte."""
    cdef Py_ssize_t count = size // 2, runs = (count + PLANE_RUN - 1) // PLANE_RUN, run, index
    if size <= 0 or size % 2 or runs + size > len(planes):
        raise ValueError("the data does not hold that many weights")
    cdef bytes weights = PyBytes_FromStringAndSize(NULL, size)
    cdef uint16_t* out = <uint16_t*><char*>weights
    cdef const uint8_t* low = &planes[runs]
    cdef const uint8_t* high = low + count
    cdef uint16_t factor
    for run in range(runs):
        factor = 1 << (planes[run] & MAX_SHIFT)
        for index in range(run * PLANE_RUN, min((run + 1) * PLANE_RUN, count)):
            out[index] = <uint32_t>from_zigzag(low[index] | high[index] << 8) * factor
    return weights, runs + size
