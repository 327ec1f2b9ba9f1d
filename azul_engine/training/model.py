"""One part of a network in floating point, as PyTorch trains it. csrc/kernel_body.h is its twin."""

import math
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from azul_engine.evaluation.dimensions import (
    BLOCK,
    CEILING,
    COLOR_UNITS,
    CONTEXT,
    INPUT_GROUPS,
    ROOT_OFFSET,
    SEATS,
)
from azul_engine.evaluation.shape import ROWS, Part, Shape
from azul_engine.training.tables import FactoredTable, sum_rows
from azul_engine.training.weight_arrays import (
    Arrays,
    from_part,
    graft,
    symmetrised,
    to_part,
    without_unused,
)

HEAD_GAIN = 4.0  # outputs are points, so head weights must be larger than the rest
REACH_GAIN = 5.0  # these rows are common, and what counts in them is how their axes meet
MAX_FACTOR = 0.999  # the compiled network holds the weights that multiply as fractions of one
LEAST_SHARPNESS = 1 / 64

Rows = NDArray[np.void]


class Outlook(NamedTuple):
    """For each seat, counting from the mover."""

    log_win: Tensor
    margin: Tensor
    placing: Tensor
    lead: Tensor


def sharpness(output: Tensor) -> Tensor:
    return ((output + ROOT_OFFSET) / 16).square() + LEAST_SHARPNESS


def outlook(expected: Tensor, sharp: Tensor) -> Outlook:
    """As csrc/seats.h turns expected scores into chances, margins, placings and leads."""
    scaled = sharp[:, None] * expected
    oneself = torch.eye(expected.shape[1], dtype=torch.bool, device=expected.device)
    opponents = scaled[:, None, :].masked_fill(oneself, -math.inf).logsumexp(2)
    others = expected.shape[1] - 1
    return Outlook(
        log_win=scaled.log_softmax(1),
        margin=(scaled - opponents) / sharp[:, None],
        placing=((scaled[:, :, None] - scaled[:, None, :]).sigmoid().sum(2) - 0.5) / others,
        lead=expected - (expected.sum(1, keepdim=True) - expected) / others,
    )


class Model(nn.Module):
    """A mirrored shape is for the gray wall, and treats the five colours alike too."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape, self.blocks = shape, shape.mix // BLOCK
        first_units, color_units = shape.hidden + shape.color_tower, self.blocks * COLOR_UNITS
        self.board = FactoredTable(INPUT_GROUPS["board"], shape.hidden, spread=0.04)
        self.cells = FactoredTable(INPUT_GROUPS["cells"], shape.hidden * shape.cells, spread=0.015)
        self.color_tower = FactoredTable(INPUT_GROUPS["board_color"], shape.color_tower, spread=0.1)
        self.second = nn.Parameter(torch.randn(first_units, shape.second) * 0.04)
        self.second_bias = nn.Parameter(torch.zeros(shape.second))
        self.hidden = nn.Parameter(torch.randn(SEATS, first_units + shape.second, shape.mix) * 0.03)
        # Opponents are much alike, so they learn together what they have in common.
        self.opponent = nn.Parameter(torch.zeros(first_units + shape.second, shape.mix))
        self.color_to_mix = nn.Parameter(torch.randn(SEATS, shape.color_tower, color_units) * 0.03)
        self.board_color = FactoredTable(INPUT_GROUPS["board_color"], SEATS * color_units, 0.03)
        self.table_color = FactoredTable(INPUT_GROUPS["table_color"], color_units, spread=0.05)
        self.splits = FactoredTable(INPUT_GROUPS["splits"], color_units, spread=0.0)
        self.context = FactoredTable(INPUT_GROUPS["context"], self.blocks * CONTEXT, spread=0.03)
        self.head = FactoredTable(INPUT_GROUPS["head"], SEATS * (shape.mix + 1), spread=0.02)
        reach_width = shape.reach * SEATS * self.blocks * CONTEXT
        self.reach = FactoredTable(INPUT_GROUPS["reach"], reach_width, 0.0, REACH_GAIN)

    def arrays(self) -> Arrays:
        head = HEAD_GAIN * self.head().view(ROWS["head"], SEATS, -1)
        to_mix = torch.cat([self.hidden[:1], self.hidden[1:] + self.opponent])
        arrays = {
            "board": torch.cat([self.board(), self.cells()]) if self.shape.cells else self.board(),
            "color_tower": self.color_tower(),
            "second": self.second,
            "second_bias": self.second_bias,
            "to_mix": to_mix.clamp(-MAX_FACTOR, MAX_FACTOR),
            "color_to_mix": self.color_to_mix,
            "context": self.context(),
            "head": head[:, :, :-1],
            "board_color": self.board_color().unflatten(1, (SEATS, -1)).transpose(0, 1),
            "table_color": torch.cat([self.table_color(), self.splits()]),
            "head_bias": head[:, :, -1],
            "reach": self.reach()
            .view(self.shape.reach * ROWS["reach"], SEATS, self.blocks * CONTEXT)
            .transpose(0, 1),
        }
        return symmetrised(arrays) if self.shape.mirrored else arrays

    def forward(self, rows: Rows, players: int) -> Outlook:
        arrays, count = self.arrays(), len(rows)
        colors, shared = self._sum_inputs(arrays, rows, players)
        boards = rows["boards"][:, :players]
        units = sum_rows(arrays["board"], boards["board"], rectified=True)
        if self.shape.color_tower:
            by_color = boards["colors"].swapaxes(1, 2)
            towers = sum_rows(arrays["color_tower"], by_color, rectified=True)
            colors = colors + towers.flatten(2) @ arrays["color_to_mix"][:players].flatten(0, 1)
            units = torch.cat([units, towers.sum(1)], 2)
        if self.shape.second:
            second = nn.functional.linear(units, arrays["second"].T, arrays["second_bias"])
            units = torch.cat([units, second.relu()], 2)
        mix = torch.addmm(
            torch.cat([colors.flatten(1), shared], 1),
            units.flatten(1),
            _colors_first(arrays["to_mix"][:players].flatten(0, 1)),
        )
        mix = nn.functional.hardtanh(mix, 0, CEILING)
        every_head = torch.addmm(
            arrays["head_bias"][:, :players].flatten(),
            mix * mix,
            _colors_first(arrays["head"][:, :players].flatten(0, 1)).T,
        ).view(count, -1, players)
        outputs = every_head[torch.arange(count), column(rows, "head", mix).long()]
        banked = column(rows, "banked", mix)[:, :players]
        expected = banked - banked[:, :1] + nn.functional.pad(outputs[:, 1:], (1, 0))
        return outlook(expected, sharpness(outputs[:, 0]))

    def _sum_inputs(self, arrays: Arrays, rows: Rows, players: int) -> tuple[Tensor, Tensor]:
        """What goes straight to the mixing layer: to each colour's units, and to the shared."""
        seats = np.arange(players, dtype=np.int16)
        board_rows = rows["boards"]["colors"][:, :players].swapaxes(1, 2)
        context_rows = rows["table"]["context"][:, : 2 * players + 1]
        color_context, shared_context = _split_context(arrays["context"])
        board_color = arrays["board_color"][:players].flatten(0, 1)
        by_color = [
            (board_color, board_rows + ROWS["board_color"] * seats[:, None]),
            (arrays["table_color"], rows["table"]["colors"]),
        ]
        shared = [(shared_context, context_rows)]
        if self.shape.reach:
            goals = rows["reach"][:, :, :players] + ROWS["reach"] * seats[:, None]
            color_reach, shared_reach = _split_context(arrays["reach"][:players].flatten(0, 1))
            by_color.append((color_reach, goals))
            shared.append((shared_reach, goals))
        colors = _sum_tables(by_color, (len(rows), 5))
        colors = colors + sum_rows(color_context, context_rows)[:, None]
        return colors, _sum_tables(shared, (len(rows),))

    @torch.no_grad()
    def keep_in_range(self) -> None:
        for parameter in (self.hidden, self.second, self.color_to_mix):
            parameter.clamp_(-MAX_FACTOR, MAX_FACTOR)

    @torch.no_grad()
    def export(self, players: int = SEATS) -> Part:
        return to_part(self.shape, without_unused(self.arrays(), players))

    @torch.no_grad()
    def inherit(self, parent: Part) -> None:
        """Take on the values of a part that is no larger. New units start with no say in them."""
        arrays = {name: array.cpu().clone() for name, array in self.arrays().items()}
        graft(arrays, self.shape, from_part(parent), parent.shape)
        arrays = {name: array.to(self.hidden.device) for name, array in arrays.items()}
        self.board.factor(arrays["board"][: ROWS["board"]])
        if self.shape.cells:
            self.cells.factor(arrays["board"][ROWS["board"] :])
        self.color_tower.factor(arrays["color_tower"])
        self.second.copy_(arrays["second"])
        self.second_bias.copy_(arrays["second_bias"])
        self.hidden.copy_(arrays["to_mix"])
        self.opponent.zero_()
        self.color_to_mix.copy_(arrays["color_to_mix"])
        self.context.factor(arrays["context"])
        head = torch.cat([arrays["head"], arrays["head_bias"][:, :, None]], 2)
        self.head.factor(head.flatten(1) / HEAD_GAIN)
        self.board_color.factor(arrays["board_color"].transpose(0, 1).flatten(1))
        self.table_color.factor(arrays["table_color"][: ROWS["table_color"]])
        self.splits.factor(arrays["table_color"][ROWS["table_color"] :])
        if self.shape.reach:
            self.reach.factor(arrays["reach"].transpose(0, 1).flatten(1))


def _split_context(table: Tensor) -> tuple[Tensor, Tensor]:
    """The columns that go to a colour's units, and those that go to the shared."""
    blocks = table.view(len(table), -1, CONTEXT)
    return blocks[:, :, :COLOR_UNITS].flatten(1), blocks[:, :, COLOR_UNITS:].flatten(1)


def _colors_first(weights: Tensor) -> Tensor:
    """The mixing layer's columns as `forward` has them: each colour's units, then the shared."""
    blocks = weights.view(len(weights), -1, BLOCK)
    colors = torch.unflatten(blocks[:, :, : 5 * COLOR_UNITS], 2, (5, COLOR_UNITS)).transpose(1, 2)
    return torch.cat([colors.flatten(1), blocks[:, :, 5 * COLOR_UNITS :].flatten(1)], 1)


def _sum_tables(inputs: list[tuple[Tensor, NDArray[np.int16]]], bags: tuple[int, ...]) -> Tensor:
    """One sum over several tables, each with its indexes."""
    starts = accumulate((len(table) for table, _ in inputs), initial=0)
    indexes = [own.reshape(*bags, -1) + next(starts) for _, own in inputs]
    return sum_rows(torch.cat([table for table, _ in inputs]), np.concatenate(indexes, -1))


def column(rows: Rows, name: str, beside: Tensor) -> Tensor:
    """One field of the rows, as a tensor on the same device as `beside`."""
    return torch.from_numpy(rows[name].copy()).to(beside.device)
