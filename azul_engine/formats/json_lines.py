"""Splits a file into its documents: the whole of it, one on each line, or the games of a list.

A file with one on each line may be of any size: only each document is limited.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import BinaryIO, NamedTuple

from azul_engine.formats.decoding import decode_stream
from azul_engine.formats.errors import RecordError
from azul_engine.formats.json_text import (
    MAX_RECORD_BYTES,
    check_size,
    is_whole_object,
    objects_in_list,
)
from azul_engine.formats.position_text import is_position_text
from azul_engine.formats.wording import counted

MAX_GAMES_COUNTED = 100_000

_MAX_LINES_TRIED = 20
# Passes over blank lines and comments, and captures the next line that is neither.
_CONTENT_LINE = re.compile(
    r"(?:[\s\ufeff\u200b\x1a]++|(?://|#(?!p=)).*+|/\*.*?\*/|```[A-Za-z]*+5?)*+(.*+)"
)
_GAME_WORD = re.compile('"(?:rounds|faience-game/1)"', re.IGNORECASE)
_GAME_LINE = re.compile(rf"\n[ \t]*+(\{{.*?{_GAME_WORD.pattern}.*+)", re.IGNORECASE)


class Entry(NamedTuple):
    """One document's text, and the line of the file on which it begins."""

    text: str
    line: int = 1


def split_entries(stream: BinaryIO) -> Iterator[Entry]:
    pieces = decode_stream(stream, MAX_RECORD_BYTES)
    head = next(pieces)
    if _has_entry_per_line(head):
        yield from _entry_per_line(chain([head], pieces, ["\n"]))
        return
    for piece in pieces:
        check_size(len(head) + len(piece), MAX_RECORD_BYTES, RecordError)
        head += piece
    is_list = _first_two_lines(head)[0].startswith("[") and _GAME_WORD.search(head)
    games = objects_in_list(head, MAX_RECORD_BYTES, RecordError) if is_list else []
    yield from map(Entry, games or [head])


def choose_entry(entries: Iterable[Entry], game: int | None) -> Entry:
    """The entry numbered `game`, from 1, or the only one."""
    if game is not None and game < 1:
        raise RecordError.of(f"games are counted from 1, so there is no game {game}")
    count, entry = 0, Entry("")
    for count, entry in enumerate(entries, 1):
        if count == game:
            return entry
        if game is None and count > MAX_GAMES_COUNTED:
            many = f"over {MAX_GAMES_COUNTED:,} games"
            raise RecordError.of(f"the file holds {many}; choose one with --game")
    if count == 1 and (game is None or not _first_two_lines(entry.text)[0].startswith("{")):
        return entry  # if it is no game at all, reading it will say what it is
    if game is not None:
        raise RecordError.of(f"there is no game {game}: the file holds {counted(count, 'game')}")
    raise RecordError.of(f"the file holds {count} games; choose one with --game, from 1 to {count}")


def _entry_per_line(pieces: Iterable[str]) -> Iterator[Entry]:
    line, unfinished = 1, ""
    for piece in pieces:
        text, newline, unfinished = (unfinished + piece).rpartition("\n")
        start = 0
        for match in _CONTENT_LINE.finditer(text):
            if match[1]:
                line += text.count("\n", start, match.start(1))
                start = text.rfind("\n", 0, match.start(1)) + 1
                yield Entry(text[start : match.end()], line)
        line += text.count("\n", start) + len(newline)
        check_size(len(unfinished), MAX_RECORD_BYTES, RecordError)


def _has_entry_per_line(head: str) -> bool:
    first, second = _first_two_lines(head)
    if not second or first.startswith(("[", "<")):
        return False
    if (second.startswith("{") or is_position_text(second)) and (
        is_position_text(first) or is_whole_object(first)
    ):
        return True
    # One object laid out over lines begins just as a file does whose first game is cut short.
    later = islice(_GAME_LINE.finditer(head, head.find(first)), _MAX_LINES_TRIED)
    games = (match for match in later if is_whole_object(match[1]))
    needed = 1 if first.startswith("{") else 2
    return len(list(islice(games, needed))) == needed


def _first_two_lines(text: str) -> tuple[str, str]:
    lines = (match[1] for match in _CONTENT_LINE.finditer(text))
    return next(lines, ""), next(lines, "")
