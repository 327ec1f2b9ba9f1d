"""What a rollout returns. Values are the mover's, and an error is half a 95% interval."""

from dataclasses import asdict, dataclass, fields
from typing import Any, Literal

from azul_engine.game.move import Move

StopReason = Literal["games", "sure", "equal", "stopped", ""]


@dataclass(frozen=True, slots=True)
class Breakdown:
    """One seat's points still to come. With its present score they make its expected final one."""

    wall: float
    floor: float  # negative, and net of the clamp at zero
    rows: float
    columns: float
    colors: float
    cells: tuple[tuple[float, ...], ...]  # by row, the chance that each ends filled

    @property
    def total(self) -> float:
        return self.wall + self.floor + self.rows + self.columns + self.colors

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"cells": [list(row) for row in self.cells]}


@dataclass(frozen=True, slots=True)
class RolloutCandidate:
    """A move's value, and that less the best candidate's. One game gives no error."""

    move: Move
    continuation: tuple[str, ...]  # the rest of this round; with over two players, the likeliest
    proven: bool  # the win probability is exact
    games: int
    win_probability: float
    win_probability_error: float | None
    margin: float
    margin_error: float | None
    win_probability_difference: float
    win_probability_difference_error: float | None
    margin_difference: float
    margin_difference_error: float | None
    placing: float
    placing_error: float | None
    placing_difference: float
    placing_difference_error: float | None
    lead: float
    lead_error: float | None
    lead_difference: float
    lead_difference_error: float | None
    breakdown: tuple[Breakdown, ...] = ()  # by seat

    def to_dict(self) -> dict[str, Any]:
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        return values | {
            "move": self.move.to_dict(),
            "continuation": list(self.continuation),
            "breakdown": [each.to_dict() for each in self.breakdown],
        }


@dataclass(frozen=True, slots=True)
class Rollout:
    """The candidates, best first. `stop_reason` is empty in a progress report."""

    candidates: tuple[RolloutCandidate, ...]  # none, if it was stopped before any game ended
    games: int
    nodes: int
    seed: int
    stop_reason: StopReason
    goal: str
    warnings: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            "candidates": [candidate.to_dict() for candidate in self.candidates],
            "goal": self.goal,
            "games": self.games,
            "nodes": self.nodes,
            "seed": self.seed,
            "stop_reason": self.stop_reason,
            "warnings": list(self.warnings),
        }
