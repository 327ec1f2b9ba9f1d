"""Simultaneous perturbation stochastic approximation, with one deal for each iteration.

Every option is moved up or down at random, and that engine is compared with the one moved the
opposite way. Then all options step towards the better. The gains fall by Spall's usual exponents.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from azul_engine.arena.tuning.ranges import OptionRange

DEFAULT_LEARNING_RATE = 0.15
DEFAULT_PERTURBATION = 1 / 6

_ALPHA, _GAMMA = 0.602, 0.101
_STABILITY = 0.1  # as a share of the run; it keeps the first steps from being huge


class Trial(NamedTuple):
    """The options of the two sides in one iteration, which counts from 0."""

    iteration: int
    plus: dict[str, float]
    minus: dict[str, float]


@dataclass(frozen=True)
class Spsa:
    """Sizes are shares of an option's range, at the end of a run of `iterations`.

    A step is `learning_rate / √iterations` for each win above a fair share, so that luck alone
    moves an option equally far in a run of any length, and a longer run is a finer one.
    """

    ranges: Sequence[OptionRange]
    iterations: int
    seed: int
    learning_rate: float = DEFAULT_LEARNING_RATE
    perturbation: float = DEFAULT_PERTURBATION

    def trial(self, iteration: int, values: Sequence[float]) -> Trial:
        plus, minus = {}, {}
        draws = self._draws(iteration)
        for option, value, (sign, dither) in zip(self.ranges, values, draws, strict=True):
            shift = self.perturbation * option.width * self._widening(iteration)
            if option.whole:
                shift = max(shift, 0.5)  # or both sides could round to the same number
            plus[option.name] = option.playable(value + sign * shift, dither)
            minus[option.name] = option.playable(value - sign * shift, dither)
        return Trial(iteration, plus, minus)

    def step(self, iteration: int, values: Sequence[float], lead: float) -> list[float]:
        """`lead` is the plus side's wins or placings in the deal, less its fair share."""
        run = self.iterations
        decay = ((1 + _STABILITY) * run / (_STABILITY * run + iteration + 1)) ** _ALPHA
        gain = self.learning_rate / math.sqrt(run) * decay / self._widening(iteration)
        draws = self._draws(iteration)
        return [
            option.clamp(value + gain * lead * sign * option.width)
            for option, value, (sign, _) in zip(self.ranges, values, draws, strict=True)
        ]

    def _widening(self, iteration: int) -> float:
        return math.pow(self.iterations / (iteration + 1), _GAMMA)

    def _draws(self, iteration: int) -> list[tuple[int, float]]:
        """Each option's direction and dither, which follow from the seed alone."""
        chance = random.Random(f"spsa {self.seed} {iteration}")
        return [(1 if chance.random() < 0.5 else -1, chance.random()) for _ in self.ranges]
