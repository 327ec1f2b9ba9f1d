"""Running means of the candidates' values, and of their differences game by game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise, product
from math import sqrt

from azul_engine.game.move import Move
from azul_engine.rollouts.results import RolloutCandidate
from azul_engine.search.core.findings import win_first
from azul_engine.search.results import Prospect

# The order is looked at after every game, so being sure takes far more than a 95% interval.
SURE_STANDARD_ERRORS = 3.5
MIN_GAMES_TO_BE_SURE = 100
_Z_95 = 1.959964
_STUDENT_95 = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


def student_95(degrees: int) -> float:
    """The two-sided 95% point of Student's t, within 0.2% by Fisher's series from 5 degrees."""
    z = _Z_95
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


@dataclass(frozen=True, slots=True)
class _Means:
    win: Mean = field(default_factory=Mean)
    margin: Mean = field(default_factory=Mean)
    utility: Mean = field(default_factory=Mean)

    def add(self, win: float, margin: float) -> None:
        self.win.add(win)
        self.margin.add(margin)
        self.utility.add(win_first(win, margin))


class Tally:
    def __init__(self, lines: Sequence[tuple[Move, tuple[str, ...]]]) -> None:
        self.games = 0
        self._lines = lines
        self._values = [_Means() for _ in lines]
        self._differences = {pair: _Means() for pair in product(range(len(lines)), repeat=2)}

    def add(self, values: Sequence[Prospect]) -> None:
        """One game of each candidate, on the same deals."""
        self.games += 1
        for means, value in zip(self._values, values, strict=True):
            means.add(*value)
        for (one, other), means in self._differences.items():
            (win, margin), (other_win, other_margin) = values[one], values[other]
            means.add(win - other_win, margin - other_margin)

    def is_order_sure(self) -> bool:
        """Candidates that come to the same in every game are surely equal."""
        if self.games < MIN_GAMES_TO_BE_SURE or len(self._lines) < 2:
            return False
        gaps = (self._differences[pair].utility for pair in pairwise(self._order()))
        return all(gap.value >= SURE_STANDARD_ERRORS * gap.standard_error for gap in gaps)

    def candidates(self) -> tuple[RolloutCandidate, ...]:
        order = self._order() if self.games else []
        return tuple(self._candidate(index, order[0]) for index in order)

    def _order(self) -> list[int]:
        return sorted(range(len(self._lines)), key=lambda one: -self._values[one].utility.value)

    def _candidate(self, index: int, best: int) -> RolloutCandidate:
        own, behind = self._values[index], self._differences[index, best]
        return RolloutCandidate(
            *self._lines[index],
            games=self.games,
            win_probability=min(max(own.win.value, 0.0), 1.0),  # taking luck off can overshoot
            win_probability_error=own.win.error,
            margin=own.margin.value,
            margin_error=own.margin.error,
            win_probability_difference=behind.win.value,
            win_probability_difference_error=behind.win.error,
            margin_difference=behind.margin.value,
            margin_difference_error=behind.margin.error,
        )
