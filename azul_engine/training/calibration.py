"""Temperature scaling (Guo et al., 2017): a factor on the log-odds of each part of a network.

Self-play searches little, so a lead is not as safe in its games as in the engine's own.
"""

import math
from collections.abc import Sequence
from itertools import cycle

import torch
from torch import Tensor

from azul_engine.evaluation.dimensions import ROOT_OFFSET
from azul_engine.evaluation.shape import Part
from azul_engine.training.learner import encoded
from azul_engine.training.model import LEAST_SHARPNESS, Model, column
from azul_engine.training.samples import Samples, split_by_part
from azul_engine.training.weight_arrays import from_part, to_part

FACTORS = [hundredths / 100 for hundredths in range(50, 201)]
PRIOR_SPREAD = 0.2  # of a factor's logarithm, so that a few games move it little
CHUNK = 8192


def fit_factors(parts: Sequence[Part], players: int, samples: Samples, games: int) -> list[float]:
    """For each of the four parts. The samples' targets must be the results of their games."""
    return [
        likeliest_factor(*_claims(part, players, own), games) if len(own) else 1.0
        for part, own in zip(cycle(parts), split_by_part(samples))
    ]


def likeliest_factor(log_wins: Tensor, sharpness: Tensor, wins: Tensor, games: int) -> float:
    """A game's positions share its result, so together they count as one observation."""

    def cost(factor: float) -> float:
        gain = factor + (1 - factor) * LEAST_SHARPNESS / sharpness  # the floor is not scaled
        entropy = -((gain[:, None] * log_wins).log_softmax(1) * wins).sum(1).mean()
        return games * float(entropy) + (math.log(factor) / PRIOR_SPREAD) ** 2 / 2

    return min(FACTORS, key=cost)


def sharpened(parts: Sequence[Part], factors: Sequence[float]) -> list[Part]:
    """One or two parts serve for all four."""
    return [_sharpened(part, factor) for part, factor in zip(cycle(parts), factors)]


def _sharpened(part: Part, factor: float) -> Part:
    """The first seat's output is the root of the sharpness, but for an offset and a floor."""
    arrays, scale = from_part(part), math.sqrt(factor)
    arrays["head"][:, 0] *= scale
    arrays["head_bias"][:, 0] = scale * (arrays["head_bias"][:, 0] + ROOT_OFFSET) - ROOT_OFFSET
    return to_part(part.shape, arrays)


@torch.no_grad()
def _claims(part: Part, players: int, samples: Samples) -> tuple[Tensor, Tensor, Tensor]:
    model, chunks = Model(part.shape), []
    model.inherit(part)
    for start in range(0, len(samples), CHUNK):
        rows = encoded(samples[start : start + CHUNK], part.shape)
        outlook = model(rows, players)
        wins = column(rows, "win", outlook.margin)[:, :players]
        chunks.append((outlook.log_win, outlook.sharpness, wins))
    log_wins, sharpness, wins = map(torch.cat, zip(*chunks, strict=True))
    return log_wins, sharpness, wins
