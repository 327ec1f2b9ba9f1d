"""Reads whatever a person saved or pasted: a position, its text, a game, or a game a line."""

from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import BinaryIO, NamedTuple

from azul_engine.formats.errors import DocumentError, Fault, PositionError, RecordError
from azul_engine.formats.json_lines import MAX_GAMES_COUNTED, Entry, choose_entry, split_entries
from azul_engine.formats.json_text import MAX_POSITION_BYTES, check_size
from azul_engine.formats.position_text import is_position_text
from azul_engine.game.importers.recognition import is_game, parse_document
from azul_engine.game.position import Position
from azul_engine.game.record import GameRecord

MAX_SKIPPED_GAMES = 20


class Upload(NamedTuple):
    """What a file held: `document` is game number `game` of `games`; both are 0 for a position."""

    document: Position | GameRecord
    game: int
    games: int
    warnings: tuple[str, ...]


def read_document(stream: BinaryIO, game: int | None = None) -> Position | GameRecord:
    """Read a file's only position or game, or the one numbered `game`, from 1."""
    return _read_entry(choose_entry(split_entries(stream), game))


def read_games(stream: BinaryIO) -> Iterator[GameRecord | RecordError]:
    """Each game of a file in turn, with the error in the place of a broken one."""
    for entry in split_entries(stream):
        try:
            yield GameRecord.from_dict(parse_document(entry.text, RecordError, entry.line))
        except RecordError as error:
            yield error


def read_positions(stream: BinaryIO) -> Iterator[Position]:
    """Each position of a file that has one, or one a line, as JSON or as text."""
    for entry in split_entries(stream):
        try:
            yield _read_position(entry)
        except DocumentError as error:
            place = f"line {entry.line}"
            raise PositionError(Fault(place, str(fault)) for fault in error.faults) from None


def read_upload(content: bytes, game: int | None = None) -> Upload:
    """Read the game numbered `game`, or else the first that is sound, warning of those before."""
    games = sum(1 for _ in islice(split_entries(BytesIO(content)), MAX_GAMES_COUNTED + 1))
    if games > MAX_GAMES_COUNTED:
        raise RecordError.of(f"the file holds over {MAX_GAMES_COUNTED:,} games")
    if game is not None or games == 1:
        return _upload(read_document(BytesIO(content), game), game or 1, games, [])
    errors: list[DocumentError] = []
    for number, entry in enumerate(split_entries(BytesIO(content)), 1):
        try:
            return _upload(_read_entry(entry), number, games, errors)
        except DocumentError as error:
            errors.append(error)
        if len(errors) > MAX_SKIPPED_GAMES:
            break
    raise errors[0]


def _upload(
    document: Position | GameRecord, game: int, games: int, skipped: list[DocumentError]
) -> Upload:
    warnings = tuple(
        f"game {number} cannot be read: {error.faults[0].in_words()}"
        for number, error in enumerate(skipped, 1)
    )
    if isinstance(document, GameRecord):
        return Upload(document, game, games, warnings + document.first_position().warnings)
    return Upload(document, 0, 0, warnings + document.warnings)


def _read_entry(entry: Entry) -> Position | GameRecord:
    if is_position_text(entry.text):
        return Position.from_text(entry.text)
    document = parse_document(entry.text, PositionError, entry.line)
    if is_game(document):
        return GameRecord.from_dict(document)
    check_size(len(entry.text), MAX_POSITION_BYTES, PositionError)
    return Position.from_dict(document)


def _read_position(entry: Entry) -> Position:
    document = _read_entry(entry)
    if isinstance(document, GameRecord):
        raise PositionError.of("this is a game record, not a position")
    return document
