"""Fitting a whole network: one learner for positions inside a round, and one for its ends."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from azul_engine.evaluation.shape import Part, Shape
from azul_engine.rules.fields import Variant
from azul_engine.training.learner import BATCH, Learner
from azul_engine.training.samples import Shard, read_shards, split_at_round_ends

INSIDE_SHAPE = Shape(hidden=128, color_tower=32, cells=True)
ROUND_END_SHAPE = Shape(hidden=256, color_tower=32, second=128, mix=256, cells=True)
MIN_STEPS = 10
SHARDS_IN_MEMORY = 200


class Pace(NamedTuple):
    reuse: float  # how often a sample is fitted, on average
    rate_share: float


# A game's positions share their targets' noise, so the inside part memorises it much sooner.
PACES = Pace(reuse=1.5, rate_share=0.4), Pace(reuse=4, rate_share=1)


class Learners(NamedTuple):
    inside: Learner
    round_end: Learner

    def parts(self) -> list[Part]:
        return [learner.average.export() for learner in self]

    def fit(
        self,
        shards: Sequence[Shard],
        new_samples: Sequence[int],
        rate: float,
        random: np.random.Generator,
    ) -> None:
        """Each learner takes steps for its count of new samples, from a random mix of shards."""
        pools = math.ceil(len(shards) / SHARDS_IN_MEMORY)
        for pool in np.array_split(random.permutation(len(shards)), pools):
            samples = split_at_round_ends(read_shards([shards[index] for index in sorted(pool)]))
            for learner, own, count, pace in zip(self, samples, new_samples, PACES, strict=True):
                steps = max(pace.reuse * count // BATCH, MIN_STEPS)
                learner.fit(own, math.ceil(steps / pools), rate * pace.rate_share, random)


def new_learners(players: int, variant: Variant, parents: Sequence[Part] = ()) -> Learners:
    """Each starts from its parent, if there are any, and is at least as large."""

    def learner(least: Shape, parent: Part | None) -> Learner:
        sizes = Shape._make(map(max, least, parent.shape if parent else least))
        return Learner(players, sizes._replace(mirrored=variant == "gray"), parent)

    inside, round_end = (parents[0], parents[-1]) if parents else (None, None)
    return Learners(learner(INSIDE_SHAPE, inside), learner(ROUND_END_SHAPE, round_end))
