"""Fitting one part of a network to samples."""

import copy
from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from azul_engine.evaluation.shape import Part, Shape
from azul_engine.training.encoding import ENCODED_FIELDS, encode
from azul_engine.training.model import Model, Rows, column
from azul_engine.training.samples import Samples

BATCH = 1024
WEIGHT_DECAY = 0.02
WIN_WEIGHT = 30.0  # of the cross-entropy, against squared points
# Of the learning rate. Adam moves a rare input's own row as fast as any, and so learns its noise.
OWN_ROW_SHARE = 0.1
WARM_UP_STEPS = 50  # Adam's first steps are large, and would undo what a parent knew
# The model drifts with each batch's noise; a mean over a few generations drifts far less.
AVERAGING_STEPS = 2000
AVERAGED_SHARE = 0.2  # of the steps so far, while that is fewer: early models are soon outdone


def encoded(samples: Samples, shape: Shape) -> Rows:
    rows = encode(samples, shape.cells, shape.mirrored)
    return np.frombuffer(rows, np.dtype(ENCODED_FIELDS, align=True))


def losses(model: Model, samples: Samples, players: int) -> tuple[Tensor, Tensor]:
    """The mean squared error in points, and the mean cross-entropy."""
    rows = encoded(samples, model.shape)
    outlook = model(rows, players)
    margin, win = (column(rows, name, outlook.margin)[:, :players] for name in ("margin", "win"))
    # Taking off luck can leave a chance just outside 0 to 1, where the loss has no minimum.
    win = win.clamp(0, 1)
    entropy = -(outlook.log_win * win / win.sum(1, keepdim=True)).sum(1)
    return (outlook.margin - margin).square().mean(), entropy.mean()


class Learner:
    """The model being fitted, and its moving average, which plays better and is what we export."""

    def __init__(self, players: int, shape: Shape, parent: Part | None = None) -> None:
        self.players = players
        self.model = Model(shape).to("cuda" if torch.cuda.is_available() else "cpu")
        if parent is not None:
            self.model.inherit(parent)
        self.average = copy.deepcopy(self.model)
        groups: dict[float, list[Tensor]] = {1: [], OWN_ROW_SHARE: []}
        for name, parameter in self.model.named_parameters():
            groups[OWN_ROW_SHARE if name.endswith(".own") else 1].append(parameter)
        self.optimiser = torch.optim.AdamW(
            [{"params": parameters, "share": share} for share, parameters in groups.items()],
            weight_decay=WEIGHT_DECAY,
            betas=(0.9, 0.99),
            fused=True,
        )
        self.steps = 0
        # As the first step would, so that there is state to save.
        for parameter in self.model.parameters():
            self.optimiser.state[parameter] = {
                "step": parameter.new_zeros(()),
                "exp_avg": torch.zeros_like(parameter),
                "exp_avg_sq": torch.zeros_like(parameter),
            }

    def fit(self, samples: Samples, steps: int, rate: float, random: np.random.Generator) -> None:
        """No sample is used again before all have been."""
        if not len(samples):
            return
        size = min(BATCH, len(samples))
        passes = [random.permutation(len(samples)) for _ in range(steps * size // len(samples) + 1)]
        for batch in np.concatenate(passes)[: steps * size].reshape(-1, size):
            self.steps += 1
            for group in self.optimiser.param_groups:
                group["lr"] = rate * group["share"] * min(self.steps / WARM_UP_STEPS, 1)
            squared_error, entropy = losses(self.model, samples[batch], self.players)
            self.optimiser.zero_grad()
            (squared_error + WIN_WEIGHT * entropy).backward()  # type: ignore[no-untyped-call]
            self.optimiser.step()
            self.model.keep_in_range()
            self._update_average()

    @torch.no_grad()
    def _update_average(self) -> None:
        share = 1 / min(1 + AVERAGED_SHARE * self.steps, AVERAGING_STEPS)
        for mean, latest in zip(self.average.parameters(), self.model.parameters(), strict=True):
            mean.lerp_(latest, share)

    @torch.no_grad()
    def total_losses(self, samples: Samples) -> NDArray[np.float64]:
        """The average's two losses, summed over the samples."""
        if not len(samples):
            return np.zeros(2)
        return np.array(
            [len(samples) * float(x) for x in losses(self.average, samples, self.players)]
        )

    def arrays(self, prefix: str) -> dict[str, NDArray[Any]]:
        """All that `restore` needs to go on exactly as this learner would."""
        arrays = {name: tensor.cpu().numpy() for name, tensor in self._tensors().items()}
        arrays["steps"] = np.array(self.steps)
        return {prefix + name: array for name, array in arrays.items()}

    def restore(self, arrays: Mapping[str, NDArray[Any]], prefix: str) -> None:
        self.steps = int(arrays[prefix + "steps"])
        for name, tensor in self._tensors().items():
            tensor.copy_(torch.from_numpy(arrays[prefix + name].reshape(tensor.shape)))

    def _tensors(self) -> dict[str, Tensor]:
        tensors = {f"average.{name}": mean for name, mean in self.average.state_dict().items()}
        for name, parameter in self.model.named_parameters():
            tensors[f"model.{name}"] = parameter.detach()
            state = self.optimiser.state[parameter]
            tensors |= {f"{part}.{name}": state[part] for part in ("step", "exp_avg", "exp_avg_sq")}
        return tensors
