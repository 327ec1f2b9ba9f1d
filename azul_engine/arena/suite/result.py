"""What a suite has shown of an engine: as JSON, and in words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Any

from azul_engine.arena.results.figures import Status
from azul_engine.arena.results.report import columns, labelled
from azul_engine.arena.suite.examiner import Mark
from azul_engine.formats.confidence import Z_95
from azul_engine.formats.wording import counted

_SHOWN_MISSES = 5
_SHOWN_BEST_MOVES = 3


@dataclass(frozen=True)
class SuiteResult:
    name: str
    spec: str
    file: str
    marks: Sequence[Mark]
    planned: int
    status: Status
    failure: str | None = None

    @property
    def solved(self) -> int:
        return sum(mark.loss == 0 and not mark.fault for mark in self.marks)

    @property
    def mean_loss(self) -> float | None:
        return fmean(mark.loss for mark in self.marks) if self.marks else None

    @property
    def mean_loss_error(self) -> float | None:
        """Half a 95% interval, for the mean over all positions of this kind."""
        count = len(self.marks)
        return Z_95 * stdev(m.loss for m in self.marks) / math.sqrt(count) if count > 1 else None

    @property
    def misses(self) -> list[Mark]:
        """The worst first."""
        missed = (mark for mark in self.marks if mark.loss or mark.fault)
        return sorted(missed, key=lambda mark: (-mark.loss, mark.line))

    def to_dict(self) -> dict[str, Any]:
        return {
            "version": 1,
            "status": self.status,
            "engine": {"name": self.name, "spec": self.spec},
            "positions": len(self.marks),
            "planned_positions": self.planned,
            "solved": self.solved,
            "mean_loss": self.mean_loss,
            "mean_loss_error": self.mean_loss_error,
            "forfeits": sum(mark.fault is not None for mark in self.marks),
            "misses": [mark._asdict() for mark in self.misses],
            "failure": self.failure,
        }

    def __str__(self) -> str:
        count = len(self.marks)
        unfinished = "" if self.status == "finished" else f" of {self.planned} ({self.status})"
        rows = [("Engine", self.spec), ("Positions", f"{count}{unfinished}")]
        if self.mean_loss is not None:
            error = "" if self.mean_loss_error is None else f" ± {self.mean_loss_error:.2f}"
            rows.append(("Solved", f"{self.solved} ({self.solved / count:.1%})"))
            rows.append(("Mean loss", f"{self.mean_loss:.2f}{error} points"))
        lines = [f"{self.name} on {self.file}", *labelled(rows)]
        if misses := self.misses:
            table = [["Worst misses", "Played", "Best", "Points lost"]]
            for line, _, move, best, loss, _ in misses[:_SHOWN_MISSES]:
                shown = " ".join(best[:_SHOWN_BEST_MOVES])
                table.append([f"line {line}", move or "forfeit", shown, str(loss)])
            lines += ["", *columns(table)]
        if faults := [mark.fault for mark in misses if mark.fault]:
            lines += ["", f"{counted(len(faults), 'forfeit')}, such as on {faults[0]}"]
        return "\n".join(lines)
