"""The contract between a referee and a running engine."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from azul_engine.arena.spec_options import OwnValue
from azul_engine.game.position import Position
from azul_engine.rules.fields import Variant
from azul_engine.search.clock import Clock

Cause = Literal["crash", "timeout", "flood", "illegal_move", "bad_reply", "error"]

# Under a node limit alone, an engine outside our process still needs a moment when it is hung.
UNTIMED_LIMIT_MS = 10_000


class Forfeit(Exception):
    """The engine to move has lost the game by a fault of its own."""

    def __init__(self, cause: Cause, detail: str) -> None:
        super().__init__(detail)
        self.cause = cause


class MoveRequest(NamedTuple):
    """Everything an engine is told, and how long past its time we wait for it.

    `last_moves` were played since this engine's last move in the game, or since the start.
    """

    position: Position
    game_id: str
    seed: int
    time_ms: float | None
    nodes: int | None
    margin_ms: float = 0.0
    clock: Clock | None = None
    last_moves: tuple[str, ...] = ()

    @property
    def limit_ms(self) -> float | None:
        """The longest that the move may take, before the margin."""
        return self.clock.remaining_ms if self.clock else self.time_ms

    @property
    def patience_seconds(self) -> float:
        limit_ms = UNTIMED_LIMIT_MS if self.limit_ms is None else self.limit_ms
        return (limit_ms + self.margin_ms) / 1000


class Reply(NamedTuple):
    """The text of a move, which the caller checks, and what the engine says about it."""

    move: str
    notes: Mapping[str, Any] = {}


class GameEnd(NamedTuple):
    """How a game ended, for an engine that held `seats` in it."""

    position: Position
    game_id: str
    last_moves: tuple[str, ...]
    seats: tuple[int, ...]
    winners: tuple[int, ...]


class Player(ABC):
    announced_name: str | None = None

    @abstractmethod
    def choose(self, request: MoveRequest) -> Reply:
        """Answer, or raise Forfeit."""

    def prepare(self, players: int, variant: Variant) -> None:  # noqa: B027 (few load anything)
        """Load what this kind of game needs, before any time counts."""

    def set_options(self, options: Mapping[str, OwnValue]) -> None:  # noqa: B027 (few have any)
        """Play with these in place of the specification's `option.NAME`."""

    def end_game(self, end: GameEnd) -> None:  # noqa: B027 (few want to know)
        """Tell the engine, or raise Forfeit if it can no longer be told."""

    def close(self) -> None:  # noqa: B027 (not every player holds something)
        """Stop the engine."""

    def stderr(self) -> str:
        """The last of what the engine wrote to its standard error."""
        return ""
