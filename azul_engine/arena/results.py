"""What a match returns."""

from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple

from azul_engine.arena.conditions import Conditions
from azul_engine.arena.statistics import Estimate
from azul_engine.arena.statistics.sprt import Verdict

Status = Literal["running", "finished", "interrupted"]


class TimeUsed(NamedTuple):
    moves: int = 0
    total_ms: float = 0.0
    worst_ms: float = 0.0

    def plus(self, other: "TimeUsed") -> "TimeUsed":
        return TimeUsed(
            self.moves + other.moves,
            self.total_ms + other.total_ms,
            max(self.worst_ms, other.worst_ms),
        )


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
class MatchResult:
    """The whole deals of a match so far, mostly as the first engine sees them.

    `total_games` and `planned_games` count every table; `games` those in which the first engine
    held one seat. `cross_table[i][j]` is engine i's part of the wins that it and j took when they
    met, seat for seat.
    """

    conditions: Conditions
    status: Status
    total_games: int
    planned_games: int
    estimate: Estimate
    pentanomial: tuple[int, ...] | None
    mean_margin: float | None
    by_seat: tuple[SeatResult, ...]
    engines: tuple[EngineResult, ...]
    cross_table: tuple[tuple[float | None, ...], ...]
    llr: float | None
    verdict: Verdict | None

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

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        sprt, test = self.conditions.sprt, None
        if sprt:
            test = {**asdict(sprt), "llr": self.llr, "bounds": sprt.bounds, "verdict": self.verdict}
        return {
            "version": 1,
            "status": self.status,
            "games": self.games,
            "wins": self.wins,
            "draws": self.draws,
            "losses": self.losses,
            **asdict(self.estimate),
            "pentanomial": self.pentanomial,
            "mean_margin": self.mean_margin,
            "by_seat": [asdict(seat) for seat in self.by_seat],
            "sprt": test,
            "total_games": self.total_games,
            "planned_games": self.planned_games,
            "engines": [asdict(engine) for engine in self.engines],
            "cross_table": self.cross_table,
            "conditions": self.conditions.to_dict(),
        }

    def __str__(self) -> str:
        from azul_engine.arena.report import report_text

        return report_text(self)

    def __repr__(self) -> str:
        return (
            f"<MatchResult {self.engines[0].name!r} +{self.wins} ={self.draws} -{self.losses} "
            f"{self.status}>"
        )
