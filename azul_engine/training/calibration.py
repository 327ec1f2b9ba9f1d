"""Temperature scaling (Guo et al., 2017): a factor on the log-odds of each part of a network.

Self-play searches little, so a lead is not as safe in its games as in the engine's own.
"""

import math
from collections.abc import Sequence
from itertools import cycle

import torch
from torch import Tensor

from azul_engine.evaluation.shape import Part
from azul_engine.training.learner import encoded
from azul_engine.training.model import Model, column
from azul_engine.training.samples import Samples, split_by_part

FACTORS = [hundredths / 100 for hundredths in range(50, 401)]
PRIOR_SPREAD = 0.4  # of a factor's logarithm, so that a few games move it little
CHUNK = 8192


def fit_factors(parts: Sequence[Part], players: int, samples: Samples, games: int) -> list[float]:
    """For each of the four parts. The samples' targets must be the results of their games."""
    return [
        likeliest_factor(*_claims(part, players, own), games) if len(own) else 1.0
        for part, own in zip(cycle(parts), split_by_part(samples))
    ]


def likeliest_factor(log_wins: Tensor, wins: Tensor, games: int) -> float:
    """A game's positions share its result, so together they count as one observation."""

    def cost(factor: float) -> float:
        entropy = -((factor * log_wins).log_softmax(1) * wins).sum(1).mean()
        return games * float(entropy) + (math.log(factor) / PRIOR_SPREAD) ** 2 / 2

    return min(FACTORS, key=cost)


@torch.no_grad()
def _claims(part: Part, players: int, samples: Samples) -> tuple[Tensor, Tensor]:
    model, chunks = Model(part.shape), []
    model.inherit(part)
    for start in range(0, len(samples), CHUNK):
        rows = encoded(samples[start : start + CHUNK], part.shape)
        outlook = model(rows, players)
        wins = column(rows, "win", outlook.margin)[:, :players]
        chunks.append((outlook.log_win, wins))
    log_wins, wins = map(torch.cat, zip(*chunks, strict=True))
    return log_wins, wins
