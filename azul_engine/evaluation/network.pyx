"""A network's weights in memory."""

from libc.stdint cimport int16_t
from libc.string cimport memcpy

from azul_engine.evaluation.layout cimport (
    BLOCK, BOARD_COLOR_ROWS, CONTEXT_ROWS, PARTS, TABLE_COLOR_ROWS, Layers, Sight,
)

import itertools

from azul_engine.evaluation.shape import Part


cdef extern from "kernel.h":
    const Kernel* ranked_kernel "azul_kernel"(int rank) noexcept

cdef object serials = itertools.count(1)


def kernels():
    cdef int rank = 0
    names = []
    while ranked_kernel(rank) != NULL:
        names.append(ranked_kernel(rank).name.decode())
        rank += 1
    return names


cdef size_t aligned(size_t size) noexcept:
    """So that rows span the fewest cache lines."""
    return (size + 127) & ~<size_t>127


cdef void lay_out(Weights* weights, const int16_t* start, object shape) except *:
    cdef Layers* layers = &weights.layers
    offsets = shape.offsets()
    weights.sight = Sight(cells=shape.cells, mirrored=shape.mirrored)
    layers.hidden_units = shape.hidden
    layers.color_units = shape.color_tower
    layers.second_units = shape.second
    layers.mix_blocks = shape.mix // BLOCK
    layers.board_color_rows = BOARD_COLOR_ROWS
    layers.table_color_rows = TABLE_COLOR_ROWS
    layers.context_rows = CONTEXT_ROWS
    layers.board = start + <size_t>offsets["board"]
    layers.color_tower = start + <size_t>offsets["color_tower"]
    layers.second = start + <size_t>offsets["second"]
    layers.second_bias = start + <size_t>offsets["second_bias"]
    layers.to_mix = start + <size_t>offsets["to_mix"]
    layers.color_to_mix = start + <size_t>offsets["color_to_mix"]
    layers.board_color = start + <size_t>offsets["board_color"]
    layers.table_color = start + <size_t>offsets["table_color"]
    layers.context = start + <size_t>offsets["context"]
    layers.head = start + <size_t>offsets["head"]
    layers.head_bias = start + <size_t>offsets["head_bias"]
    layers.reach = start + <size_t>offsets["reach"] if shape.reach else NULL


cdef class Network:
    def __init__(self, int players, str variant, parts, kernel=None, calibration=(1, 1, 1, 1)):
        cdef bytes weights
        cdef int index
        self.shapes = tuple([shape for shape, _ in parts])
        if len(parts) not in (1, 2, PARTS):
            raise ValueError("a network has one, two or four parts")
        if any([not shape.is_valid() or len(weights) != shape.size() for shape, weights in parts]):
            raise ValueError("the weights do not fit their shape")
        self.pages = Pages(
            sum([aligned(shape.size()) for shape in self.shapes]), touched_all_over=True
        )
        cdef char* start = self.pages.start
        for index, (shape, weights) in enumerate(parts):
            memcpy(start, <const char*>weights, len(weights))
            lay_out(&self.weights[index], <const int16_t*>start, shape)
            start += aligned(len(weights))
            self.share_size = max(self.share_size, shape.mix + BLOCK * shape.reach)
        for index in range(len(parts), PARTS):
            self.weights[index] = self.weights[index % len(parts)]
        for index in range(PARTS):
            self.weights[index].calibration = calibration[index]
        self.kernel = ranked_kernel(0 if kernel is None else kernels().index(kernel))
        self.serial = next(serials)
        self.players = players
        self.variant = variant

    @property
    def parts(self):
        return tuple([
            Part(shape, (<const char*>self.weights[index].layers.board)[:shape.size()])
            for index, shape in enumerate(self.shapes)
        ])
