"""The sizes of a network's layers, and the arrays of 16-bit weights that they call for."""

import math
from itertools import accumulate
from typing import NamedTuple

from azul_engine.evaluation.dimensions import (
    ADDED_UNIT,
    BLOCK,
    COLOR_STEP,
    COLOR_UNITS,
    CONTEXT,
    HEAD_BIAS_UNIT,
    HEAD_UNIT,
    INPUT_GROUPS,
    MAX_WIDTH,
    MULTIPLIED_UNIT,
    SEATS,
)

ROWS = {table: sum(map(math.prod, groups.values())) for table, groups in INPUT_GROUPS.items()}


class Array(NamedTuple):
    dimensions: tuple[int, ...]
    unit: int  # the integer that stands for 1.0


class Shape(NamedTuple):
    """The defaults are the one shape that version 1 of the weights file had."""

    hidden: int = BLOCK  # a board's first layer
    color_tower: int = 0  # a layer for each colour of a board
    second: int = 0  # a board's second layer
    mix: int = BLOCK  # where the boards and the table meet
    cells: bool = False  # as in struct Sight
    mirrored: bool = False
    reach: bool = False  # it is told what each player could complete: see csrc/reach.h

    def is_valid(self) -> bool:
        widths = self.hidden, self.color_tower, self.second, self.mix
        steps = BLOCK, COLOR_STEP, BLOCK, BLOCK
        return min(self.hidden, self.mix) > 0 and all(
            0 <= width <= MAX_WIDTH and width % step == 0
            for width, step in zip(widths, steps, strict=True)
        )

    def arrays(self) -> dict[str, Array]:
        """In the order in which they are stored. Every network has weights for four seats."""
        blocks, first_units = self.mix // BLOCK, self.hidden + self.color_tower
        table_rows = ROWS["table_color"] + ROWS["splits"]
        return {
            "board": Array((ROWS["board"] + self.cells * ROWS["cells"], self.hidden), ADDED_UNIT),
            "color_tower": Array((ROWS["board_color"], self.color_tower), ADDED_UNIT),
            "second": Array((first_units, self.second), MULTIPLIED_UNIT),
            "second_bias": Array((self.second,), ADDED_UNIT),
            "to_mix": Array((SEATS, blocks, first_units + self.second, BLOCK), MULTIPLIED_UNIT),
            "color_to_mix": Array((SEATS, blocks, self.color_tower, COLOR_UNITS), MULTIPLIED_UNIT),
            "context": Array((blocks, ROWS["context"], CONTEXT), ADDED_UNIT),
            "head": Array((ROWS["head"], blocks, SEATS, BLOCK), HEAD_UNIT),
            "board_color": Array((SEATS, blocks, ROWS["board_color"], COLOR_UNITS), ADDED_UNIT),
            "table_color": Array((blocks, table_rows, COLOR_UNITS), ADDED_UNIT),
            "reach": Array((blocks, SEATS, self.reach * ROWS["reach"], CONTEXT), ADDED_UNIT),
            "head_bias": Array((ROWS["head"], SEATS), HEAD_BIAS_UNIT),
        }

    def offsets(self) -> dict[str, int]:
        """Where each array starts, and then where they `end`, counted in weights."""
        arrays = self.arrays()
        sizes = (math.prod(array.dimensions) for array in arrays.values())
        return dict(zip([*arrays, "end"], accumulate(sizes, initial=0), strict=True))

    def size(self) -> int:
        """In bytes."""
        return 2 * self.offsets()["end"]


class Part(NamedTuple):
    shape: Shape
    weights: bytes
