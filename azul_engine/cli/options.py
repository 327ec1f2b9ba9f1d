"""Options, input files and output that several commands share."""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from azul_engine.formats.duration import parse_duration
from azul_engine.formats.errors import DocumentError, InputError, RecordError
from azul_engine.formats.position_text import is_position_text
from azul_engine.formats.wording import quoted
from azul_engine.game import documents
from azul_engine.game.position import Position
from azul_engine.game.record import GameRecord
from azul_engine.render.captions import player_names

PositionFile = Annotated[
    str,
    typer.Argument(metavar="FILE", help="A position file, position text, or - for standard input."),
]
AtOption = Annotated[
    str | None,
    typer.Option(
        "--at",
        metavar="ROUND.MOVE",
        help="With a game as FILE: the position before this move, such as 3.8, or end.",
    ),
]
GameOption = Annotated[
    int | None, typer.Option("--game", metavar="N", help="Which game of a .jsonl file, from 1.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
PlayersOption = Annotated[int, typer.Option("--players", help="The number of players, 2 to 4.")]
VariantOption = Annotated[str, typer.Option("--variant", help="The wall: standard or gray.")]
GoalOption = Annotated[
    str, typer.Option("--goal", metavar="GOAL", help="win, place or points: what is played for.")
]
SeedOption = Annotated[
    int | None, typer.Option("--seed", help="A 32-bit seed.", show_default="random")
]
WeightsOption = Annotated[
    Path | None, typer.Option("--weights", help="Network weights to use instead of the shipped.")
]


def milliseconds(time: str | None) -> float | None:
    """The value of a `--time` option."""
    return None if time is None else parse_duration(time)


def read_position(file: str, at: str | None = None, game: int | None = None) -> Position:
    """Read a position from its file or its text, or the point `at` of a game."""
    return read_named_position(file, at, game)[0]


def read_named_position(
    file: str, at: str | None = None, game: int | None = None
) -> tuple[Position, tuple[str, ...] | None]:
    """The position, and the players' names if it comes from a game that has them."""
    document: Position | GameRecord
    if is_position_text(file) and not os.path.exists(file):  # noqa: PTH110 (Path raises if long)
        with _naming_faults("position text"):
            document = Position.from_text(file)
    else:
        with _input_file(file) as stream:
            document = documents.read_document(stream, game)
    if isinstance(document, GameRecord):
        position = _point_of_game(document, at)
        _warn_of_resignations(document, position)
        return position, document.names
    if at is not None:
        raise InputError("--at chooses a point of a game, but this is a position")
    return document, None


def read_positions(file: str) -> list[Position]:
    """Read a file of positions, one a line, as JSON or as text."""
    with _input_file(file) as stream:
        return list(documents.read_positions(stream))


def read_record(file: str, game: int | None = None) -> GameRecord:
    """Read a record, or the game numbered `game`, from 1, of a `.jsonl` file."""
    with _input_file(file) as stream:
        return GameRecord.from_file(stream, game)


def read_records(file: str) -> Iterator[GameRecord | RecordError]:
    """Each game of a file in turn, with the error in the place of a broken one."""
    with _input_file(file) as stream:
        yield from documents.read_games(stream)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)


def _point_of_game(record: GameRecord, at: str | None) -> Position:
    advice = "3.8 is the position before round 3's eighth move, and end is the last one"
    if at is None:
        raise InputError(f"this is a game record, not a position; choose one with --at: {advice}")
    if at.strip().lower() == "end":
        return record.last_position()
    point = re.fullmatch(r"([0-9]{1,9})(?:[.,:]([0-9]{1,9}))?", at.strip())
    if not point:
        raise InputError(f"--at: {quoted(at)} is not a point of a game; {advice}")
    try:
        return record.position_at(int(point[1]), int(point[2] or 1))
    except InputError as error:
        raise InputError(f"--at: {error}") from None


def _warn_of_resignations(record: GameRecord, position: Position) -> None:
    """A position alone does not show that a seat can no longer win."""
    moves = [step.before for step in record.replay() if step.move]
    played = moves.index(position) if position in moves else len(moves)
    print_warnings(
        f"{name} has resigned and comes last, whatever that seat scores"
        for seat, name in enumerate(player_names(record.players, record.names))
        if record.has_resigned(seat, played)
    )


@contextmanager
def _input_file(file: str) -> Iterator[BinaryIO]:
    """Open a file, or standard input, and put its name on whatever is wrong with it."""
    name = "standard input" if file == "-" else file
    try:
        with _naming_faults(name):
            if file != "-":
                with Path(file).open("rb") as stream:
                    yield stream
            elif sys.stdin is None:
                raise InputError("standard input is closed")
            else:
                yield sys.stdin.buffer
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror or error}") from None


@contextmanager
def _naming_faults(name: str) -> Iterator[None]:
    try:
        yield
    except DocumentError as error:
        if len(error.faults) == 1:
            raise InputError(f"{name}: {error}") from None
        lines = "".join(f"\n  {fault}" for fault in error.faults)
        raise InputError(f"{name} has {len(error.faults)} faults:{lines}") from None
