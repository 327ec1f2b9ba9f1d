"""The contract between a referee and a running engine."""

from abc import ABC, abstractmethod
from typing import Literal, NamedTuple

from azul_engine.game.position import Position

Cause = Literal["crash", "timeout", "flood", "illegal_move", "bad_reply", "error"]

# Under a node limit alone, an engine outside our process still needs a moment when it is hung.
UNTIMED_LIMIT_MS = 10_000


class Forfeit(Exception):
    """The engine to move has lost the game by a fault of its own."""

    def __init__(self, cause: Cause, detail: str) -> None:
        super().__init__(detail)
        self.cause = cause


class MoveRequest(NamedTuple):
    """Everything an engine is told, and how long past `time_ms` we wait for it."""

    position: Position
    game_id: str
    seed: int
    time_ms: float | None
    nodes: int | None
    margin_ms: float = 0.0

    @property
    def patience_seconds(self) -> float:
        return ((self.time_ms or UNTIMED_LIMIT_MS) + self.margin_ms) / 1000


class Player(ABC):
    @abstractmethod
    def choose(self, request: MoveRequest) -> str:
        """The text of a move, which the caller checks; or raise Forfeit."""

    def close(self) -> None:  # noqa: B027 (not every player holds something)
        """Stop the engine."""

    def stderr(self) -> str:
        """The last of what the engine wrote to its standard error."""
        return ""
