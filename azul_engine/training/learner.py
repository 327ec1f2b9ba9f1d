"""Fitting one part of a network to samples."""

import copy
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from azul_engine.evaluation.shape import Part, Shape
from azul_engine.training.encoding import ENCODED_FIELDS, encode
from azul_engine.training.model import Model, Rows, column
from azul_engine.training.optimisers import Optimisers
from azul_engine.training.samples import Samples
from azul_engine.training.settings import Optimiser

WIN_WEIGHT = 30.0  # of the cross-entropy, against squared points
LEAST_CHANCE = 1e-6
# The model drifts with each batch's noise; a mean over a few generations drifts far less.
AVERAGING_STEPS = 2000
AVERAGED_SHARE = 0.2  # of the steps so far, while that is fewer: early models are soon outdone


def encoded(samples: Samples, shape: Shape) -> Rows:
    rows = encode(samples, shape.cells, shape.mirrored)
    return np.frombuffer(rows, np.dtype(ENCODED_FIELDS, align=True))


class Losses(NamedTuple):
    """Means over the samples: two cross-entropies, and two squared errors in points."""

    win: Tensor
    margin: Tensor
    placing: Tensor
    lead: Tensor

    def total(self) -> Tensor:
        """With two players the last two repeat the first two."""
        return (self.margin + self.lead + WIN_WEIGHT * (self.win + self.placing)) / 2


def losses(model: Model, samples: Samples, players: int) -> Losses:
    rows = encoded(samples, model.shape)
    outlook = model(rows, players)
    win, margin, placing, lead = (
        column(rows, name, outlook.margin)[:, :players] for name in Losses._fields
    )
    known = ~lead.isnan()  # older runs' samples have no placing or lead
    placing, lead = placing.nan_to_num(), lead.nan_to_num()
    # Taking off luck can leave a chance just outside 0 to 1, where the loss has no minimum.
    win, placing = win.clamp(0, 1), placing.clamp(0, 1)
    placing_entropy = torch.nn.functional.binary_cross_entropy(
        outlook.placing.clamp(LEAST_CHANCE, 1 - LEAST_CHANCE), placing, reduction="none"
    )
    return Losses(
        win=-(outlook.log_win * win / win.sum(1, keepdim=True)).sum(1).mean(),
        margin=(outlook.margin - margin).square().mean(),
        placing=(known * placing_entropy).mean(),
        lead=(known * (outlook.lead - lead).square()).mean(),
    )


class Learner:
    """The model being fitted, and its moving average, which plays better and is what we export."""

    def __init__(
        self, players: int, shape: Shape, optimiser: Optimiser, parent: Part | None = None
    ) -> None:
        self.players = players
        self.model = Model(shape).to("cuda" if torch.cuda.is_available() else "cpu")
        if parent is not None:
            self.model.inherit(parent)
        self.average = copy.deepcopy(self.model)
        self.optimisers = Optimisers(self.model, optimiser)
        self.steps = 0

    def fit(
        self, samples: Samples, steps: int, size: int, rate: float, random: np.random.Generator
    ) -> None:
        """In batches of `size`. No sample is used again before all have been."""
        if not len(samples):
            return
        size = min(size, len(samples))
        passes = [random.permutation(len(samples)) for _ in range(steps * size // len(samples) + 1)]
        for batch in np.concatenate(passes)[: steps * size].reshape(-1, size):
            self.steps += 1
            self.optimisers.descend(losses(self.model, samples[batch], self.players).total(), rate)
            self.model.keep_in_range()
            self._update_average()

    @torch.no_grad()
    def _update_average(self) -> None:
        share = 1 / min(1 + AVERAGED_SHARE * self.steps, AVERAGING_STEPS)
        for mean, latest in zip(self.average.parameters(), self.model.parameters(), strict=True):
            mean.lerp_(latest, share)

    @torch.no_grad()
    def total_losses(self, samples: Samples) -> NDArray[np.float64]:
        """The average's losses in margins and in wins, summed over the samples."""
        if not len(samples):
            return np.zeros(2)
        means = losses(self.average, samples, self.players)
        return np.array([len(samples) * float(mean) for mean in (means.margin, means.win)])

    def arrays(self, prefix: str) -> dict[str, NDArray[Any]]:
        """All that is needed to go on exactly as this learner would."""
        arrays = {name: tensor.cpu().numpy() for name, tensor in self._tensors().items()}
        arrays |= self.optimisers.arrays() | {"steps": np.array(self.steps)}
        return {prefix + name: array for name, array in arrays.items()}

    def restore_models(self, arrays: Mapping[str, NDArray[Any]], prefix: str) -> None:
        self.steps = int(arrays[prefix + "steps"])
        for name, tensor in self._tensors().items():
            tensor.copy_(torch.from_numpy(arrays[prefix + name].reshape(tensor.shape)))

    def _tensors(self) -> dict[str, Tensor]:
        return self.average.state_dict(prefix="average.") | self.model.state_dict(prefix="model.")
