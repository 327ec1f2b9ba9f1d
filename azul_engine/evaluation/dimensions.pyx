"""The constants of layout.pxd, for Python."""

from azul_engine.evaluation cimport layout
from azul_engine.rules.state cimport MAX_PLAYERS

SEATS = MAX_PLAYERS
PARTS = layout.PARTS
BLOCK = layout.BLOCK
COLOR_UNITS = layout.COLOR_UNITS
COLOR_STEP = layout.COLOR_STEP
CONTEXT = layout.CONTEXT
MAX_WIDTH = layout.MAX_WIDTH
CEILING = layout.CEILING // layout.UNIT
ROOT_OFFSET = layout.ROOT_OFFSET

# The integer that stands for 1.0 in each kind of weight.
ADDED_UNIT = layout.UNIT
MULTIPLIED_UNIT = layout.HIDDEN_WEIGHT_UNIT
HEAD_UNIT = layout.HEAD_WEIGHT_UNIT
HEAD_BIAS_UNIT = layout.HEAD_BIAS_UNIT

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
    "cells": {"open_cell": (5 * layout.OPEN_STATES, 6, layout.WORTH_STEPS)},
    "board_color": {"cell": (5 * layout.LINE_STATES, layout.WORTH_STEPS), "placed": (6,)},
    "table_color": {
        "piles": (layout.PILE_SIZES, layout.PILE_SIZES, layout.PILE_COUNTS),
        "supply": (layout.BAG_DEPTHS, layout.SUPPLY_STEPS),
    },
    "splits": {"split": (layout.PILE_COUNTS, layout.PAIR_COUNTS, layout.TRIPLE_COUNTS)},
    "context": {
        "tempo": (10, 6, MAX_PLAYERS + 1),
        "clock": (layout.ROUND_STEPS, 6),
        "floor": (MAX_PLAYERS * 8, layout.HEADROOM_STEPS),
        "lead": (MAX_PLAYERS - 1, 2 * layout.MAX_LEAD + 1),
    },
    "reach": {
        "pile_goal": (layout.NEED_STEPS, layout.WORTH_STEPS, layout.NEED_STEPS),
        "other_goal": (layout.TOTAL_STEPS, layout.WORTH_STEPS, layout.NEED_STEPS),
    },
    "head": {"stage": (2, layout.STAGES)},
}
