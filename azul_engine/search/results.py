"""What a search returns. Values are always for the player to move."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from azul_engine.game.move import Move

StopReason = Literal["time", "nodes", "solved", "forced", "stopped", "deadline", "load"]


@dataclass(frozen=True, slots=True)
class Candidate:
    """A move with its value. `continuation` holds the moves expected after it, as text."""

    move: Move
    win_probability: float
    margin: float
    visits: int
    continuation: tuple[str, ...]
    proven: bool

    def to_dict(self) -> dict[str, Any]:
        return {
            "move": self.move.to_dict(),
            "win_probability": self.win_probability,
            "margin": self.margin,
            "visits": self.visits,
            "continuation": list(self.continuation),
            "proven": self.proven,
        }


@dataclass(frozen=True, slots=True)
class Statistics:
    """What a search did. `stop_reason` is empty in a progress report."""

    searcher: str
    nodes: int
    depth: int
    deals_sampled: int
    elapsed_ms: float
    seed: int
    stop_reason: StopReason | Literal[""]


@dataclass(frozen=True, slots=True)
class Analysis:
    """The move to play, the candidates (best first), and how they were found."""

    move: Move
    candidates: tuple[Candidate, ...]
    statistics: Statistics
    warnings: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            "move": self.move.to_dict(),
            "candidates": [candidate.to_dict() for candidate in self.candidates],
            "statistics": asdict(self.statistics),
            "warnings": list(self.warnings),
        }
