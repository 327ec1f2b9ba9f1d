"""What a search returns. Values are always for the player to move."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal

from azul_engine.evaluation.goals import Outlook
from azul_engine.game.move import Move
from azul_engine.reasons import Reason, with_names

StopReason = Literal["time", "nodes", "solved", "forced", "stopped", "deadline", "load"]


def solved_assumption(searcher: str) -> str:
    """What a value that is solved, but not proven, takes for granted."""
    if searcher == "expectimax":
        return "if the others join against the mover"
    return "if the others play as people are taken to"


@dataclass(frozen=True, slots=True)
class Candidate:
    """A move with its value. `continuation` holds the moves expected after it, as text."""

    move: Move
    win_probability: float
    margin: float
    visits: int
    continuation: tuple[str, ...]
    proven: bool  # the win probability is exact, whatever the others do
    solved: bool  # every line that the value rests on reached the end of the game
    placing: float
    lead: float
    reasons: tuple[Reason, ...] = ()  # with the option `explain`
    wall_chances: tuple[float, ...] = field(default=(), repr=False)  # the mover's, row by row
    # For this project's other packages: each seat's, unrounded.
    outlooks: tuple[Outlook, ...] = field(default=(), repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        reasons = [reason.to_dict() for reason in self.reasons]
        return {
            "move": self.move.to_dict(),
            "win_probability": self.win_probability,
            "margin": self.margin,
            "placing": self.placing,
            "lead": self.lead,
            "visits": self.visits,
            "continuation": list(self.continuation),
            "proven": self.proven,
            "solved": self.solved,
            **({"reasons": reasons} if reasons else {}),
            **({"wall_chances": list(self.wall_chances)} if self.wall_chances else {}),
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

    def with_names(self, names: Sequence[str]) -> "Analysis":
        """The same, with reasons that call the players by these names."""

        def named(candidates: Sequence[Candidate]) -> tuple[Candidate, ...]:
            return tuple(replace(one, reasons=with_names(one.reasons, names)) for one in candidates)

        return replace(self, candidates=named(self.candidates), compared=named(self.compared))

    def to_dict(self) -> dict[str, Any]:
        compared = [candidate.to_dict() for candidate in self.compared]
        return {
            "move": self.move.to_dict(),
            "candidates": [candidate.to_dict() for candidate in self.candidates],
            **({"compared": compared} if compared else {}),
            "statistics": asdict(self.statistics),
            "warnings": list(self.warnings),
        }
