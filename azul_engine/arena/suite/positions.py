"""A suite's file: positions, each with the proven final margin of every legal move."""

import json
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from azul_engine.formats.errors import DocumentError, InputError
from azul_engine.formats.json_lines import Entry, split_entries
from azul_engine.formats.json_text import MAX_POSITION_BYTES, parse_json
from azul_engine.formats.move_text import NO_MOVE_REASONS
from azul_engine.formats.position_text import is_position_text
from azul_engine.formats.reader import Reader
from azul_engine.formats.wording import listed, quoted
from azul_engine.game.position import Position

SHIPPED = Path(__file__).with_name("positions.jsonl")
MAX_POSITIONS = 100_000

_KEYS = ("version", "source", "position", "margins")
_MAX_MARGIN = 1000


class SuitePosition(NamedTuple):
    """`margins` are for the mover, by move. They are None if the file leaves them to be proven."""

    line: int
    position: Position
    margins: Mapping[str, int] | None


def read_suite(path: Path) -> list[SuitePosition]:
    try:
        with path.open("rb") as stream:
            positions = list(islice(_read_entries(stream), MAX_POSITIONS + 1))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if len(positions) > MAX_POSITIONS:
        raise InputError(f"{path}: holds over {MAX_POSITIONS:,} positions")
    return positions


def suite_line(position: Position, margins: Mapping[str, int], source: str) -> str:
    entry = {"version": 1, "source": source, "position": position.to_text(), "margins": margins}
    return json.dumps(entry, separators=(",", ":"))


def _read_entries(stream: BinaryIO) -> Iterator[SuitePosition]:
    for entry in split_entries(stream):
        try:
            yield _read_entry(entry)
        except InputError as error:
            raise InputError(f"line {entry.line}: {error}") from None


def _read_entry(entry: Entry) -> SuitePosition:
    document: object = entry.text
    if not is_position_text(entry.text):
        document = parse_json(entry.text, MAX_POSITION_BYTES, DocumentError, first_line=entry.line)
    if not (isinstance(document, Mapping) and "position" in map(str.lower, document)):
        return SuitePosition(entry.line, _read_position(document), None)
    reader = Reader(DocumentError)
    given = reader.document(document, "suite position", _KEYS)
    reader.finish()
    position = _read_position(given.get("position"))
    margins = _read_margins(given["margins"], position) if "margins" in given else None
    return SuitePosition(entry.line, position, margins)


def _read_position(value: object) -> Position:
    position = Position.from_text(value) if isinstance(value, str) else Position.from_dict(value)
    if position.phase in NO_MOVE_REASONS:
        raise InputError(f"there is no move to make: {NO_MOVE_REASONS[position.phase]}")
    return position


def _read_margins(value: object, position: Position) -> dict[str, int]:
    if not isinstance(value, Mapping):
        raise InputError(f'margins: must be an object such as {{"2R3": -4}}, not {quoted(value)}')
    reader, margins = Reader(DocumentError), {}
    for text, given in value.items():
        move = position.move(text).text
        margin = reader.integer(given, f"margins.{move}", -_MAX_MARGIN, _MAX_MARGIN)
        if margin is not None:
            margins[move] = margin
    reader.finish()
    if missing := [move.text for move in position.legal_moves() if move.text not in margins]:
        shown = missing if len(missing) < 6 else [*missing[:4], f"{len(missing) - 4} more"]
        raise InputError(
            f"margins: every legal move needs one, but none is given for {listed(shown)}"
        )
    return margins
