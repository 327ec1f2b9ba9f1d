"""Splits a file into its documents: the whole of it, or one on each line.

A file of many may be of any size: only each document is limited.
"""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import BinaryIO, NamedTuple, cast

from azul_engine.formats.errors import DocumentError, Fault, RecordError
from azul_engine.formats.json_text import (
    MAX_RECORD_BYTES,
    WINDOWS_FALLBACK,
    check_size,
    detect_encoding,
    parse_json,
    without_comments,
)
from azul_engine.formats.position_text import is_position_text
from azul_engine.formats.wording import counted

_CONTENT_LINE = re.compile(
    r"(?:[\s\ufeff\u200b\x1a]++|(?://|#(?!p=)).*+|/\*.*?\*/|```[A-Za-z]*+)*+(.*+)"
)
_GAME_LINE = re.compile(r'\n[ \t]*+\{(?=.*?"(?:rounds|faience-game/\d+)").*+(?<!,)', re.IGNORECASE)


class Entry(NamedTuple):
    """One document's text, and the line of the file on which it begins."""

    text: str
    line: int = 1

    def parse(self, error: type[DocumentError]) -> object:
        return parse_json(self.text, MAX_RECORD_BYTES, error, first_line=self.line)


def split_entries(stream: BinaryIO) -> Iterator[Entry]:
    blocks = _blocks(stream)
    head = next(blocks, "")
    if not _has_entry_per_line(head):
        check_size(head, MAX_RECORD_BYTES, RecordError)
        yield Entry(head)
        return
    block, line = head, 1
    while block:
        counted_to = 0
        for start, end in _content_lines(block):
            line += block.count("\n", counted_to, start)
            counted_to = start
            check_size(text := block[start:end], MAX_RECORD_BYTES, RecordError)
            yield Entry(text, line)
        line += block.count("\n", counted_to)
        block = next(blocks, "")


def choose_entry(entries: Iterable[Entry], game: int | None) -> Entry:
    """The entry numbered `game`, from 1, or the only one."""
    if game is not None and game < 1:
        raise _refusal(f"games are counted from 1, so there is no game {game}")
    count, entry = 0, Entry("")
    for count, entry in enumerate(entries, 1):
        if count == game:
            return entry
    if count == 1 and (game is None or not _first_lines(entry.text, 1).startswith("{")):
        return entry  # if it is no game at all, reading it will say what it is
    if game is not None:
        raise _refusal(f"there is no game {game}: the file holds {counted(count, 'game')}")
    raise _refusal(f"the file holds {count} games; choose one with --game, from 1 to {count}")


def _blocks(stream: BinaryIO) -> Iterator[str]:
    """Whole lines, a record's limit at a time."""
    buffered = io.BufferedReader(cast(io.RawIOBase, stream))
    text = io.TextIOWrapper(buffered, detect_encoding(buffered.peek(4)[:4]), WINDOWS_FALLBACK)
    try:
        while block := text.read(MAX_RECORD_BYTES):
            yield block + text.readline(MAX_RECORD_BYTES + 1)
    finally:
        if not stream.closed:
            text.detach()  # left attached, the wrappers would close the caller's stream
            buffered.detach()


def _content_lines(text: str) -> Iterator[tuple[int, int]]:
    """Where each line that is more than space and comments begins and ends."""
    for match in _CONTENT_LINE.finditer(text):
        if match[1]:
            yield text.rfind("\n", 0, match.start(1)) + 1, match.end()


def _first_lines(text: str, count: int) -> str:
    return "\n".join(match[1] for match in islice(_CONTENT_LINE.finditer(text), count))


def _has_entry_per_line(head: str) -> bool:
    first, _, second = _first_lines(head, 2).partition("\n")
    if not second or first.startswith(("[", "<")):
        return False
    if _is_whole(first) and (second.startswith("{") or is_position_text(second)):
        return True
    # One object laid out over lines begins just as a file does whose first game is cut short.
    later_games = len(list(islice(_GAME_LINE.finditer(head, head.find(first)), 2)))
    return later_games >= (1 if first.startswith("{") else 2)


def _is_whole(line: str) -> bool:
    bare = re.sub(r'"(?:[^"\\]|\\.)*+"', "", without_comments(line))
    return is_position_text(line) or (bare.startswith("{") and bare.count("{") == bare.count("}"))


def _refusal(message: str) -> RecordError:
    return RecordError([Fault("", message)])
