"""A network's weights in memory, and their layout as the trainer needs it."""

from libc.string cimport memcpy

from azul_engine.evaluation cimport layout
from azul_engine.rules.state cimport MAX_PLAYERS

import itertools


cdef extern from "kernel.h":
    const Kernel* ranked_kernel "azul_kernel"(int rank) noexcept

WEIGHTS_BYTES = sizeof(Weights)

HIDDEN = layout.HIDDEN
COLOR_UNITS = layout.COLOR_UNITS
MIX = layout.MIX
CONTEXT = layout.CONTEXT
CEILING = layout.CEILING // layout.UNIT

# The shape of each input group, in the order of layout.pxd.
INPUT_GROUPS = {
    "board": {
        "full_lines": (layout.PATTERNS + 1,),
        "row": (5, layout.PATTERNS),
        "column": (5, layout.PATTERNS),
        "color": (5, layout.PATTERNS),
        "line_cell": (layout.PART_LINES, 6),
        "line_points": (layout.PART_LINES, layout.POINT_STEPS, 5),
        "line_bonus": (layout.PART_LINES, 5, 5),
        "dead_row": (5, 5),
        "dead_column": (5, 5),
    },
    "board_color": {"cell": (5 * layout.LINE_STATES, layout.WORTH_STEPS), "placed": (6,)},
    "table_color": {
        "piles": (layout.PILE_SIZES, layout.PILE_SIZES, layout.PILE_COUNTS),
        "supply": (layout.BAG_DEPTHS, layout.SUPPLY_STEPS),
    },
    "context": {
        "tempo": (10, 6, MAX_PLAYERS + 1),
        "clock": (layout.ROUND_STEPS, 6),
        "floor": (MAX_PLAYERS * 8, layout.HEADROOM_STEPS),
        "lead": (MAX_PLAYERS - 1, 2 * layout.MAX_LEAD + 1),
    },
    "head": {"stage": (2, layout.STAGES)},
}

# The arrays of struct Weights in order, each with the integer that stands for 1.0.
WEIGHT_UNITS = {
    "board": layout.UNIT,
    "hidden": layout.HIDDEN_WEIGHT_UNIT,
    "context": layout.UNIT,
    "head": layout.HEAD_WEIGHT_UNIT,
    "board_color": layout.UNIT,
    "table_color": layout.UNIT,
    "head_bias": layout.HEAD_BIAS_UNIT,
}

cdef object serials = itertools.count(1)


def kernels():
    cdef int rank = 0
    names = []
    while ranked_kernel(rank) != NULL:
        names.append(ranked_kernel(rank).name.decode())
        rank += 1
    return names


cdef class Network:
    def __init__(self, int players, str variant, bytes weights, kernel=None):
        if len(weights) != WEIGHTS_BYTES:
            raise ValueError(f"weights take {WEIGHTS_BYTES} bytes, not {len(weights)}")
        self.pages = Pages(WEIGHTS_BYTES)  # aligned, so that rows span the fewest cache lines
        memcpy(self.pages.start, <const char*>weights, WEIGHTS_BYTES)
        self.weights = <const Weights*>self.pages.start
        self.kernel = ranked_kernel(0 if kernel is None else kernels().index(kernel))
        self.serial = next(serials)
        self.players = players
        self.variant = variant

    def to_bytes(self):
        return self.pages.start[:WEIGHTS_BYTES]
