"""Fitting a whole network: a learner for each of its parts."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from azul_engine.evaluation.shape import Part, Shape
from azul_engine.training.learner import Learner
from azul_engine.training.recipe import Method
from azul_engine.training.samples import RunError, Samples, Shard, read_shards, split_by_part
from azul_engine.training.settings import Pace, Settings

INSIDE_SHAPE = Shape(reach=True)
ROUND_END_SHAPE = Shape(color_tower=32, reach=True)
MIN_STEPS = 10
SHARDS_IN_MEMORY = 200


class Learners(NamedTuple):
    inside: Learner
    round_end: Learner
    late_inside: Learner
    late_round_end: Learner

    def parts(self) -> list[Part]:
        return [learner.average.export(learner.players) for learner in self]

    def errors(self, samples: Samples) -> tuple[float, float, float]:
        """Inside rounds, the RMS error in points and the cross-entropy; then the ends' error."""
        split = split_by_part(samples)
        totals = np.array([one.total_losses(own) for one, own in zip(self, split, strict=True)])
        inside, ends = (
            totals[kind::2].sum(0) / sum(len(own) for own in split[kind::2]) for kind in (0, 1)
        )
        return math.sqrt(inside[0]), float(inside[1]), math.sqrt(ends[0])

    def fit(
        self,
        shards: Sequence[Shard],
        new_samples: Sequence[int],
        paces: Sequence[Pace],
        rate: float,
        random: np.random.Generator,
    ) -> None:
        """Each learner takes steps for its count of new samples, from a random mix of shards."""
        pools = math.ceil(len(shards) / SHARDS_IN_MEMORY)
        for pool in np.array_split(random.permutation(len(shards)), pools):
            samples = split_by_part(read_shards([shards[index] for index in sorted(pool)]))
            for learner, own, count, pace in zip(self, samples, new_samples, paces, strict=True):
                steps = max(pace.reuse * count // pace.batch, MIN_STEPS)
                learner.fit(
                    own, math.ceil(steps / pools), pace.batch, rate * pace.rate_share, random
                )


def new_learners(settings: Settings, method: Method, parents: Sequence[Part]) -> Learners:
    """Each starts from its parent, if there are any, and is at least as large."""
    learners, named = [], method.shapes
    for part, name in enumerate(Learners._fields):
        parent = parents[part % len(parents)] if parents else None
        least = named.get(name, (INSIDE_SHAPE, ROUND_END_SHAPE)[part % 2])
        shape = Shape._make(map(max, least, parent.shape if parent else least))
        if name in named and shape._replace(mirrored=False) != least:
            raise RunError(f"the recipe's shape for {name} is smaller than its starting weights'")
        shape = shape._replace(mirrored=settings.variant == "gray")
        learners.append(Learner(settings.players, shape, method.optimiser, parent))
    return Learners._make(learners)
