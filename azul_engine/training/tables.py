"""Weight tables that are indexed by one-hot inputs."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from azul_engine.training.row_sums import gather_rows, scatter_rows

LEAD_KNOTS = 9


class FactoredTable(nn.Module):
    """A row for each input, trained as its own part plus a part for each of its coordinates.

    Rare inputs so learn from their common neighbours, and the export folds the parts together.
    """

    def __init__(
        self, groups: Mapping[str, tuple[int, ...]], width: int, spread: float, own_gain: float = 1
    ) -> None:
        super().__init__()
        self.own_gain = own_gain  # how much faster than usual the rows' own parts learn
        recipes = [
            _lead_recipe(shape) if name == "lead" else _recipe(shape)
            for name, shape in groups.items()
        ]
        recipe = torch.block_diag(*recipes)  # type: ignore[no-untyped-call]
        own = torch.cat(
            [
                torch.full((math.prod(shape), 1), float(name != "lead"))
                for name, shape in groups.items()
            ]
        )
        self.recipe: Tensor
        self.has_own: Tensor
        self.register_buffer("recipe", recipe.to_sparse(), persistent=False)
        self.register_buffer("has_own", own, persistent=False)
        self.own = nn.Parameter(torch.zeros(recipe.shape[0], width))
        self.shared = nn.Parameter(spread * torch.randn(recipe.shape[1], width))

    def forward(self) -> Tensor:
        if not self.own.numel():
            return self.own
        rows: Tensor = torch.sparse.mm(self.recipe, self.shared)
        return torch.addcmul(rows, self.has_own, self.own, value=self.own_gain)

    @torch.no_grad()
    def factor(self, rows: Tensor) -> None:
        """Take on these rows, putting as much as possible in the shared parts."""
        recipe = self.recipe.to_dense().double()
        shared = torch.linalg.pinv(recipe) @ rows.double()
        self.shared.copy_(shared)
        self.own.copy_(self.has_own * (rows - recipe @ shared) / self.own_gain)


def _recipe(shape: tuple[int, ...]) -> Tensor:
    """Which shared parts each row of a group takes: one for the group, and one for each axis."""
    coordinates = torch.unravel_index(torch.arange(math.prod(shape)), shape)
    parts = [torch.eye(size)[index] for size, index in zip(shape, coordinates, strict=True)]
    return torch.cat([torch.ones(math.prod(shape), 1), *parts], 1)


def _lead_recipe(shape: tuple[int, ...]) -> Tensor:
    """Leads interpolate between knots, so that noise can never make a point worth losing."""
    seats, leads = shape
    position = torch.linspace(0, LEAD_KNOTS - 1, leads)[:, None]
    return torch.kron(torch.eye(seats), (1 - (position - torch.arange(LEAD_KNOTS)).abs()).relu())


class _SumRows(torch.autograd.Function):
    """Several times faster on a CPU than `embedding_bag`, whose backward pass sorts."""

    @staticmethod
    def forward(context: Any, table: Tensor, bags: NDArray[np.int16], rectified: bool) -> Tensor:
        context.bags, context.rectified, context.shape = bags, rectified, table.shape
        sums = torch.empty(len(bags), table.shape[1])
        gather_rows(table.detach().contiguous().numpy(), bags, rectified, sums.numpy())
        context.save_for_backward(sums)
        return sums

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        table, sums = torch.zeros(context.shape), context.saved_tensors[0].detach()
        gradient = gradients[0].contiguous().numpy()
        scatter_rows(table.numpy(), context.bags, context.rectified, sums.numpy(), gradient)
        return table, None, None


def sum_rows(table: Tensor, indexes: NDArray[np.int16], rectified: bool = False) -> Tensor:
    """Sum the rows named along the last axis of `indexes`, where -1 names none."""
    bags = np.ascontiguousarray(indexes).reshape(-1, indexes.shape[-1])
    sums: Tensor
    if table.device.type == "cpu":
        sums = _SumRows.apply(table, bags, rectified)  # type: ignore[no-untyped-call, unused-ignore]
    else:
        sums = sum_rows_anywhere(table, bags, rectified)
    return sums.view(*indexes.shape[:-1], -1)


def sum_rows_anywhere(table: Tensor, bags: NDArray[np.int16], rectified: bool) -> Tensor:
    indexes = torch.from_numpy(bags).to(table.device).long()
    present = (indexes >= 0).to(table.dtype)
    sums = nn.functional.embedding_bag(
        indexes.clamp(min=0), table, mode="sum", per_sample_weights=present
    )
    return sums.relu() if rectified else sums
