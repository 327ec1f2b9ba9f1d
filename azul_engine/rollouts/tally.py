"""Running means of the candidates' values, and of their differences game by game."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from math import sqrt
from operator import sub
from typing import Any, Literal

from azul_engine.evaluation.goals import Goal, Outlook
from azul_engine.formats.confidence import Z_95
from azul_engine.rollouts.first_round import Opening
from azul_engine.rollouts.results import RolloutCandidate
from azul_engine.search.reporting import rounded_chance

# The order is looked at after every game, so being sure takes far more than a 95% interval.
SURE_STANDARD_ERRORS = 3.5
MIN_GAMES_TO_BE_SURE = 100
_STUDENT_95 = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


def student_95(degrees: int) -> float:
    """The two-sided 95% point of Student's t, within 0.2% by Fisher's series from 5 degrees."""
    z = Z_95
    series = z + (z**3 + z) / (4 * degrees) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * degrees**2)
    series += (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / (384 * degrees**3)
    return _STUDENT_95.get(degrees, series)


@dataclass(slots=True)
class Mean:
    """Welford's running mean and variance."""

    count: int = 0
    value: float = 0.0
    squares: float = 0.0

    def add(self, sample: float) -> None:
        self.count += 1
        step = sample - self.value
        self.value += step / self.count
        self.squares += step * (sample - self.value)

    @property
    def standard_error(self) -> float:
        return sqrt(self.squares / (self.count - 1) / self.count)

    @property
    def error(self) -> float | None:
        return self.standard_error * student_95(self.count - 1) if self.count > 1 else None


class _Means:
    def __init__(self, goal: Goal) -> None:
        self._goal = goal
        self.figures = {name: Mean() for name in Outlook._fields}
        self.utility = Mean()

    def add(self, value: Outlook) -> None:
        for mean, figure in zip(self.figures.values(), value, strict=True):
            mean.add(figure)
        self.utility.add(self._goal.utility(value))


class Tally:
    def __init__(self, openings: Sequence[Opening], goal: Goal) -> None:
        self.games = 0
        self._openings = openings
        self._values = [_Means(goal) for _ in openings]
        self._differences = {pair: _Means(goal) for pair in product(range(len(openings)), repeat=2)}

    def add(self, values: Sequence[Outlook]) -> None:
        """One game of each candidate, on the same deals."""
        self.games += 1
        for means, value in zip(self._values, values, strict=True):
            means.add(value)
        for (one, other), means in self._differences.items():
            means.add(Outlook(*map(sub, values[one], values[other])))

    def verdict(self) -> Literal["sure", "equal"] | None:
        """Why more games would change nothing: `equal` if some moves always came to the same."""
        if self.games < MIN_GAMES_TO_BE_SURE or len(self._openings) < 2:
            return None
        gaps = [self._differences[pair].utility for pair in pairwise(self._order())]
        if any(gap.value < SURE_STANDARD_ERRORS * gap.standard_error for gap in gaps):
            return None
        return "sure" if all(gap.value for gap in gaps) else "equal"

    def candidates(self) -> tuple[RolloutCandidate, ...]:
        order = self._order() if self.games else []
        return tuple(self._candidate(index, order[0]) for index in order)

    def _order(self) -> list[int]:
        return sorted(range(len(self._openings)), key=lambda one: -self._values[one].utility.value)

    def _candidate(self, index: int, best: int) -> RolloutCandidate:
        move, continuation, proven, start = self._openings[index]
        figures: dict[str, Any] = {}
        for name, own in self._values[index].figures.items():
            behind = self._differences[index, best].figures[name]
            figures |= {name: own.value, f"{name}_error": own.error}
            figures |= {
                f"{name}_difference": behind.value,
                f"{name}_difference_error": behind.error,
            }
        # Taking luck off can overshoot.
        figures["win_probability"] = rounded_chance(figures["win_probability"], proven)
        figures["placing"] = min(max(figures["placing"], 0.0), 1.0)
        if self.games > 1 and not proven and start.phase != "over":
            # The rule of three: a result that no game has shown may still be this likely.
            least = min(3 / self.games, 1.0)
            figures["win_probability_error"] = figures["win_probability_error"] or least
        return RolloutCandidate(move, continuation, proven, self.games, **figures)
