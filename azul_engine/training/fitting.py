"""Fitting the model to self-play samples."""

import copy
from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from azul_engine.evaluation.network import Network
from azul_engine.training.encoding import ENCODED_FIELDS, encode
from azul_engine.training.model import Model, Rows, column

BATCH = 2048
WEIGHT_DECAY = 0.02
WIN_WEIGHT = 30.0  # of the cross-entropy, against squared points
ROUND_END_WEIGHT = 2.0  # deep searches judge nothing else
# The model drifts with each batch's noise; a mean over a few generations drifts far less.
AVERAGING_STEPS = 2000
AVERAGED_SHARE = 0.2  # of the steps so far, while that is fewer: early models are soon outdone

Samples = NDArray[np.uint8]


def encoded(samples: Samples) -> Rows:
    return np.frombuffer(encode(samples), np.dtype(ENCODED_FIELDS, align=True))


def losses(model: Model, rows: Rows, players: int) -> tuple[Tensor, Tensor]:
    """Each sample's squared error in points, and its cross-entropy."""
    forecast = model(rows, players)
    margin, win = (column(rows, name, forecast.margin)[:, :players] for name in ("margin", "win"))
    squared_error = (forecast.margin - margin).square().mean(1)
    # Taking off luck can leave a chance just outside 0 to 1, where the loss has no minimum.
    win = win.clamp(0, 1)
    return squared_error, -(forecast.log_win * win / win.sum(1, keepdim=True)).sum(1)


class Learner:
    """The model being fitted, and its moving average, which plays better and is what we export."""

    def __init__(self, players: int) -> None:
        self.players = players
        self.model = Model().to("cuda" if torch.cuda.is_available() else "cpu")
        self.average = copy.deepcopy(self.model)
        self.optimiser = torch.optim.AdamW(
            self.model.parameters(), weight_decay=WEIGHT_DECAY, betas=(0.9, 0.99), fused=True
        )
        self.steps = 0
        for (
            parameter
        ) in self.model.parameters():  # as the first step would, so there is state to save
            self.optimiser.state[parameter] = {
                "step": parameter.new_zeros(()),
                "exp_avg": torch.zeros_like(parameter),
                "exp_avg_sq": torch.zeros_like(parameter),
            }

    def fit(self, samples: Samples, steps: int, rate: float, random: np.random.Generator) -> None:
        for group in self.optimiser.param_groups:
            group["lr"] = rate
        for _ in range(steps):
            rows = encoded(samples[random.integers(len(samples), size=BATCH)])
            squared_error, entropy = losses(self.model, rows, self.players)
            weight = 1 + (ROUND_END_WEIGHT - 1) * column(rows, "between_rounds", entropy)
            loss = (weight * (squared_error + WIN_WEIGHT * entropy)).mean()
            self.optimiser.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            self.optimiser.step()
            self.model.keep_in_range()
            self._update_average()

    @torch.no_grad()
    def _update_average(self) -> None:
        self.steps += 1
        share = 1 / min(1 + AVERAGED_SHARE * self.steps, AVERAGING_STEPS)
        for mean, latest in zip(self.average.parameters(), self.model.parameters(), strict=True):
            mean.lerp_(latest, share)

    @torch.no_grad()
    def error(self, samples: Samples) -> tuple[float, float]:
        """The average's root-mean-square error in points, and its cross-entropy."""
        squared_error, entropy = losses(self.average, encoded(samples), self.players)
        return float(squared_error.mean().sqrt()), float(entropy.mean())

    def start_from(self, parent: Network) -> None:
        """Take over a network, of any game. Seats that it lacks begin as copies of its last."""
        self.model.load(parent.to_bytes())
        self.model.add_seats(parent.players, self.players)
        self.average.load_state_dict(self.model.state_dict())

    def arrays(self) -> dict[str, NDArray[Any]]:
        """All that `restore` needs to go on exactly as this learner would."""
        arrays: dict[str, NDArray[Any]] = {"steps": np.array(self.steps)}
        return arrays | {name: tensor.cpu().numpy() for name, tensor in self._tensors().items()}

    def restore(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self.steps = int(arrays["steps"])
        for name, tensor in self._tensors().items():
            tensor.copy_(torch.from_numpy(arrays[name].reshape(tensor.shape)))

    def _tensors(self) -> dict[str, Tensor]:
        tensors = {f"average.{name}": mean for name, mean in self.average.state_dict().items()}
        for name, parameter in self.model.named_parameters():
            tensors[f"model.{name}"] = parameter.detach()
            state = self.optimiser.state[parameter]
            tensors |= {f"{part}.{name}": state[part] for part in ("step", "exp_avg", "exp_avg_sq")}
        return tensors
