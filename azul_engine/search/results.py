"""What a search returns. Values are always for the player to move."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal, NamedTuple

from azul_engine.game.move import Move
from azul_engine.reasons import Reason

StopReason = Literal["time", "nodes", "solved", "forced", "stopped", "deadline", "load"]


def proof_assumption(players: int, searcher: str) -> str:
    """What `proven` takes for granted, to be shown beside it. With two players, nothing."""
    if players == 2:
        return ""
    if searcher == "expectimax":
        return "at least this, even if the others join against the mover"
    return "if each player plays for their own win, then for points"


class Prospect(NamedTuple):
    """One player's outlook."""

    win_probability: float
    margin: float


@dataclass(frozen=True, slots=True)
class Candidate:
    """A move with its value. `continuation` holds the moves expected after it, as text."""

    move: Move
    win_probability: float
    margin: float
    visits: int
    continuation: tuple[str, ...]
    proven: bool
    reasons: tuple[Reason, ...] = ()  # with the option `explain`

    def to_dict(self) -> dict[str, Any]:
        reasons = [reason.to_dict() for reason in self.reasons]
        return {
            "move": self.move.to_dict(),
            "win_probability": self.win_probability,
            "margin": self.margin,
            "visits": self.visits,
            "continuation": list(self.continuation),
            "proven": self.proven,
            **({"reasons": reasons} if reasons else {}),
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
    compared: tuple[Candidate, ...] = ()  # the moves of the option `compare`, in its order
    # For this project's other packages: each seat's, after the best candidate.
    prospects: tuple[Prospect, ...] = field(default=(), repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        compared = [candidate.to_dict() for candidate in self.compared]
        return {
            "move": self.move.to_dict(),
            "candidates": [candidate.to_dict() for candidate in self.candidates],
            **({"compared": compared} if compared else {}),
            "statistics": asdict(self.statistics),
            "warnings": list(self.warnings),
        }
