"""Options, input files and output that several commands share."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer

from azul_engine.formats.duration import parse_duration
from azul_engine.formats.errors import DocumentError, InputError
from azul_engine.formats.json_text import MAX_POSITION_BYTES
from azul_engine.game.position import Position

if TYPE_CHECKING:
    from azul_engine.game.record import GameRecord

PositionFile = Annotated[
    str, typer.Argument(metavar="FILE", help="A position file, or - for standard input.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
PlayersOption = Annotated[int, typer.Option("--players", help="The number of players, 2 to 4.")]
VariantOption = Annotated[str, typer.Option("--variant", help="The wall: standard or gray.")]
SeedOption = Annotated[
    int | None, typer.Option("--seed", help="A 32-bit seed.", show_default="random")
]
WeightsOption = Annotated[
    Path | None, typer.Option("--weights", help="Network weights to use instead of the shipped.")
]


def milliseconds(time: str | None) -> float | None:
    """The value of a `--time` option."""
    return None if time is None else parse_duration(time)


def read_position(file: str) -> Position:
    with _input_file(file) as stream:
        return Position.from_json(stream.read(MAX_POSITION_BYTES + 1))


def read_record(file: str, game: int | None = None) -> "GameRecord":
    """Read a record, or the game numbered `game`, from 1, of a `.jsonl` file."""
    from azul_engine.game.record import GameRecord

    with _input_file(file) as stream:
        return GameRecord.from_file(stream, game)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)


@contextmanager
def _input_file(file: str) -> Iterator[BinaryIO]:
    """Open a file, or standard input, and put its name on whatever is wrong with it."""
    name = "standard input" if file == "-" else file
    try:
        if file != "-":
            with Path(file).open("rb") as stream:
                yield stream
        elif sys.stdin is None:
            raise InputError("standard input is closed")
        else:
            yield sys.stdin.buffer
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror or error}") from None
    except DocumentError as error:
        if len(error.faults) == 1:
            raise InputError(f"{name}: {error}") from None
        lines = "".join(f"\n  {fault}" for fault in error.faults)
        raise InputError(f"{name} has {len(error.faults)} faults:{lines}") from None
