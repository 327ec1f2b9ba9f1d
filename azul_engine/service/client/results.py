"""What a client's calls return, beyond the library's own types."""

from typing import NamedTuple

from azul_engine.game.move import Move
from azul_engine.game.position import Position
from azul_engine.rules.fields import ScoreEvent
from azul_engine.search.results import Analysis
from azul_engine.service.limits import Limits


class PlayedMove(NamedTuple):
    position: Position
    move: Move
    scoring: tuple[ScoreEvent, ...]


class GameStep(NamedTuple):
    """A move by `player`, or a deal of `factories`, and the position after it."""

    position: Position
    move: Move | None
    player: int | None
    scoring: tuple[ScoreEvent, ...]
    factories: tuple[str, ...]
    analysis: Analysis | None  # of a bot's move


class PlayedTurn(NamedTuple):
    position: Position
    steps: tuple[GameStep, ...]
    winners: tuple[int, ...]
    moves: tuple[Move, ...]  # the legal ones in `position`
    seed: int


class EngineInfo(NamedTuple):
    version: str
    searchers: tuple[str, ...]
    levels: tuple[int, ...]
    limits: Limits
