"""The lines that passed between a match and its programs."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple, TextIO

from azul_engine.formats.errors import EngineFailure
from azul_engine.formats.wording import printable

MAX_LINE_BYTES = 16 * 1024


class Line(NamedTuple):
    """`direction` is > for a line to the engine, and < for one from it."""

    time: float
    engine: int
    direction: str
    data: bytes


class AbortedGame(EngineFailure):
    """A game could not be played. Its lines often show why."""

    def __init__(self, message: str, game_id: str, lines: Sequence[Line]) -> None:
        super().__init__(message, game_id, lines)
        self.message, self.game_id, self.lines = message, game_id, lines

    def __str__(self) -> str:
        return self.message


def write_lines(log: TextIO, game_id: str, names: Sequence[str], lines: Iterable[Line]) -> None:
    for time, engine, direction, data in lines:
        stamp = datetime.fromtimestamp(time).isoformat(timespec="milliseconds")
        text = printable(data.decode(errors="replace"))
        log.write(f"{stamp} game {game_id} {names[engine]} {direction} {text}\n")
    log.flush()
