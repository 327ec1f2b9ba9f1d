"""The network in floating point, as PyTorch trains it. csrc/kernel_body.h is its twin."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from azul_engine.evaluation.network import (
    CEILING,
    COLOR_UNITS,
    CONTEXT,
    HIDDEN,
    INPUT_GROUPS,
    MIX,
    WEIGHT_UNITS,
)
from azul_engine.training.tables import FactoredTable, sum_rows

SEATS = 4  # every model has weights for four, so that one game's can start another's
HEAD_GAIN = 4.0  # outputs are points, so head weights must be larger than the rest

Rows = NDArray[np.void]


class Forecast(NamedTuple):
    """For each seat, counting from the mover."""

    log_win: Tensor
    margin: Tensor


def sharpness(output: Tensor) -> Tensor:
    return ((output + 6) / 16).square() + 1 / 64


def forecast(expected: Tensor, sharp: Tensor) -> Forecast:
    """As evaluation/outlook.pxd turns expected scores into chances and margins."""
    scaled = sharp[:, None] * expected
    oneself = torch.eye(expected.shape[1], dtype=torch.bool, device=expected.device)
    rivals = scaled[:, None, :].masked_fill(oneself, -math.inf).logsumexp(2)
    return Forecast(scaled.log_softmax(1), (scaled - rivals) / sharp[:, None])


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.board = FactoredTable(INPUT_GROUPS["board"], HIDDEN, spread=0.05)
        self.hidden = nn.Parameter(torch.randn(SEATS, HIDDEN, MIX) * 0.05)
        self.board_color = FactoredTable(INPUT_GROUPS["board_color"], SEATS * COLOR_UNITS, 0.03)
        self.table_color = FactoredTable(INPUT_GROUPS["table_color"], COLOR_UNITS, spread=0.05)
        self.context = FactoredTable(INPUT_GROUPS["context"], CONTEXT, spread=0.03)
        self.head = FactoredTable(INPUT_GROUPS["head"], SEATS * (MIX + 1), spread=0.02)

    def weights(self) -> dict[str, Tensor]:
        """The arrays of the compiled network, before rounding."""
        head = HEAD_GAIN * self.head().view(-1, SEATS, MIX + 1)
        return {
            "board": self.board(),
            "hidden": self.hidden,
            "context": self.context(),
            "head": head[:, :, :MIX],
            "board_color": self.board_color().view(-1, SEATS, COLOR_UNITS).transpose(0, 1),
            "table_color": self.table_color(),
            "head_bias": head[:, :, MIX],
        }

    def forward(self, rows: Rows, players: int) -> Forecast:
        weights, count = self.weights(), len(rows)
        boards, table = rows["boards"], rows["table"]
        colors = sum_rows(weights["table_color"], table["colors"])
        context = sum_rows(weights["context"], table["context"][:, : 2 * players + 1])
        hidden = sum_rows(weights["board"], boards["board"][:, :players]).relu()
        for seat in range(players):
            colors = colors + sum_rows(weights["board_color"][seat], boards["colors"][:, seat])
        colors = colors + context[:, None, :COLOR_UNITS]
        mix = torch.addmm(
            torch.cat([colors.view(count, -1), context[:, COLOR_UNITS:]], 1),
            hidden.view(count, -1),
            weights["hidden"][:players].view(-1, MIX),
        )
        every_head = torch.addmm(
            weights["head_bias"][:, :players].flatten(),
            mix.clamp(0, CEILING).square(),
            weights["head"][:, :players].reshape(-1, MIX).T,
        ).view(count, -1, players)
        outputs = every_head[torch.arange(count), column(rows, "head", mix).long()]
        banked = column(rows, "banked", mix)[:, :players]
        expected = banked - banked[:, :1] + nn.functional.pad(outputs[:, 1:], (1, 0))
        return forecast(expected, sharpness(outputs[:, 0]))

    @torch.no_grad()
    def add_seats(self, trained: int, players: int) -> None:
        """Share the last trained opponent's influence among it and the seats after it."""
        if players <= trained:
            return
        opponents, share = slice(trained - 1, players), 1 / (players - trained + 1)
        self.hidden[opponents] = share * self.hidden[trained - 1]
        for table, scale in ((self.board_color, share), (self.head, 1.0)):
            for parameter in table.parameters():
                by_seat = parameter.view(len(parameter), SEATS, -1)
                by_seat[:, opponents] = scale * by_seat[:, trained - 1 : trained]

    def keep_in_range(self) -> None:
        """The compiled network holds the hidden weights as fractions of one."""
        with torch.no_grad():
            self.hidden.clamp_(-0.999, 0.999)

    def export(self) -> bytes:
        weights: Mapping[str, Any] = self.weights()
        return b"".join(
            (weights[name].detach().cpu() * unit)
            .round()
            .clamp(-32767, 32767)
            .numpy()
            .astype("<i2")
            .tobytes()
            for name, unit in WEIGHT_UNITS.items()
        )

    @torch.no_grad()
    def load(self, exported: bytes) -> None:
        """The inverse of `export`, but for its rounding."""
        shapes = {name: array.shape for name, array in self.weights().items()}
        integers = torch.from_numpy(np.frombuffer(exported, "<i2").astype(np.float32))
        parts = torch.split(
            integers.to(self.hidden.device), [shapes[n].numel() for n in WEIGHT_UNITS]
        )
        weights = {
            name: part.view(shapes[name]) / unit
            for (name, unit), part in zip(WEIGHT_UNITS.items(), parts, strict=True)
        }
        head = torch.cat([weights["head"], weights["head_bias"][:, :, None]], 2)
        self.board.factor(weights["board"])
        self.hidden.copy_(weights["hidden"])
        self.context.factor(weights["context"])
        self.head.factor(head.flatten(1) / HEAD_GAIN)
        self.board_color.factor(weights["board_color"].transpose(0, 1).flatten(1))
        self.table_color.factor(weights["table_color"])


def column(rows: Rows, name: str, beside: Tensor) -> Tensor:
    """One field of the rows, as a tensor on the same device as `beside`."""
    return torch.from_numpy(rows[name].copy()).to(beside.device)
