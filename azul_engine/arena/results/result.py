"""What a match returns, or raises."""

from dataclasses import asdict, dataclass
from typing import Any

from azul_engine.arena.results.figures import MatchFigures
from azul_engine.arena.results.report import report_text
from azul_engine.formats.errors import EngineFailure


@dataclass(frozen=True, slots=True, repr=False)
class MatchResult(MatchFigures):
    """A match's figures, which print as its report."""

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
            "placing": self.placing,
            "placing_interval": self.placing_interval,
            "pentanomial": self.pentanomial,
            "mean_margin": self.mean_margin,
            "mean_lead": self.mean_lead,
            "by_seat": [asdict(seat) for seat in self.by_seat],
            "sprt": test,
            "total_games": self.total_games,
            "planned_games": self.planned_games,
            "engines": [asdict(engine) for engine in self.engines],
            "cross_table": self.cross_table,
            "conditions": self.conditions.to_dict(),
            "release": self.release,
            "failure": self.failure,
            "warnings": list(self.warnings),
        }

    def __str__(self) -> str:
        return report_text(self)

    def __repr__(self) -> str:
        return (
            f"<MatchResult {self.engines[0].name!r} +{self.wins} ={self.draws} -{self.losses} "
            f"{self.status}>"
        )


class MatchInterrupted(KeyboardInterrupt):
    """Ctrl-C ended a match; `result` holds what it had shown by then."""

    def __init__(self, result: MatchResult) -> None:
        super().__init__(result)
        self.result = result


class MatchFailed(EngineFailure):
    """An engine, a server or the cluster failed; `result` holds what the match had shown by then.

    If `resumable`, the same match goes on from its folder once the cause is mended.
    """

    def __init__(self, result: MatchResult, resumable: bool) -> None:
        super().__init__(result, resumable)
        self.result, self.resumable = result, resumable

    def __str__(self) -> str:
        return self.result.failure or ""
