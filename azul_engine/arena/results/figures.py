"""What the games of a match show, in numbers."""

from dataclasses import dataclass
from typing import Literal

from azul_engine.arena.games.conditions import Conditions
from azul_engine.arena.statistics import Estimate
from azul_engine.arena.statistics.sprt import Verdict

Status = Literal["running", "finished", "interrupted", "failed"]


@dataclass(frozen=True, slots=True)
class SeatResult:
    """The first engine's games from one seat. A draw is a shared win."""

    wins: int
    draws: int
    losses: int
    score: float | None


@dataclass(frozen=True, slots=True)
class EngineResult:
    """One engine's standing. `seats` counts the seats it has filled, and `score` is their mean.

    `rating` is fitted Elo above the mean of the field, once every table has played. `faults`
    counts forfeits by cause, and `fault_examples` tells of the first of each cause in this run.
    """

    name: str
    spec: str
    seats: int
    score: float | None
    rating: float | None
    rating_error: float | None
    moves: int
    mean_time_ms: float | None
    worst_time_ms: float | None
    faults: dict[str, int]
    fault_examples: dict[str, str]


@dataclass(frozen=True, slots=True)
class MatchFigures:
    """The whole deals of a match so far, mostly as the first engine sees them.

    `total_games` and `planned_games` count every table; `games` those in which the first engine
    held one seat. `cross_table[i][j]` is engine i's part of the wins that it and j took when they
    met, seat for seat. `release` is the version that refereed, and `failure` what stopped a match
    that has failed. `placing` is the share of its opponents that the first engine finished above.
    `mean_margin` is its lead over the best of them, and `mean_lead` over their mean.
    """

    conditions: Conditions
    status: Status
    total_games: int
    planned_games: int
    estimate: Estimate
    placing: float | None
    placing_interval: tuple[float, float]
    pentanomial: tuple[int, ...] | None
    mean_margin: float | None
    mean_lead: float | None
    by_seat: tuple[SeatResult, ...]
    engines: tuple[EngineResult, ...]
    cross_table: tuple[tuple[float | None, ...], ...]
    llr: float | None
    verdict: Verdict | None
    release: str
    failure: str | None
    warnings: tuple[str, ...]

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def wins(self) -> int:
        return sum(seat.wins for seat in self.by_seat)

    @property
    def draws(self) -> int:
        return sum(seat.draws for seat in self.by_seat)

    @property
    def losses(self) -> int:
        return sum(seat.losses for seat in self.by_seat)

    @property
    def score(self) -> float | None:
        return self.estimate.score

    @property
    def elo(self) -> float | None:
        return self.estimate.elo

    @property
    def elo_error(self) -> float | None:
        return self.estimate.elo_error
