"""Finds one game in a file that holds a record, or a record a line."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import BinaryIO, cast

from azul_engine.formats.errors import Fault, RecordError
from azul_engine.formats.json_text import (
    MAX_RECORD_BYTES,
    WINDOWS_FALLBACK,
    detect_encoding,
    without_comments,
)
from azul_engine.formats.wording import counted


def record_text(stream: BinaryIO, game: int | None = None) -> str:
    """Return the text of the game numbered `game`, from 1, or of the only one.

    A file of many games may be of any size: only each record is limited.
    """
    if game is not None and game < 1:
        raise _refusal(f"games are counted from 1, so there is no game {game}")
    with _text_lines(stream) as lines:
        return _choose(_records(lines), game)


def count_records(stream: BinaryIO) -> int:
    """The number of games in a file; 1 for any single document."""
    with _text_lines(stream) as lines:
        return sum(1 for _ in _records(lines))


@contextmanager
def _text_lines(stream: BinaryIO) -> Iterator[Iterator[str]]:
    buffered = io.BufferedReader(cast(io.RawIOBase, stream))
    text = io.TextIOWrapper(buffered, detect_encoding(buffered.peek(4)[:4]), WINDOWS_FALLBACK)
    try:
        yield iter(lambda: text.readline(MAX_RECORD_BYTES + 1), "")
    finally:
        text.detach()  # left attached, the wrappers would close the caller's stream
        buffered.detach()


def _choose(records: Iterable[str], game: int | None) -> str:
    count, record = 0, ""
    for count, record in enumerate(records, 1):
        if count == game:
            return record
    if count == 1 and not without_comments(record).lstrip().startswith("{"):
        return record  # no game at all: reading it will say what it is
    if game is not None:
        raise _refusal(f"there is no game {game}: the file holds {counted(count, 'game')}")
    if count > 1:
        raise _refusal(f"the file holds {count} games; choose one with --game, from 1 to {count}")
    return record


def _records(lines: Iterator[str]) -> Iterator[str]:
    """A file has a record a line if its first two lines of JSON both open an object."""
    head: list[str] = []
    content: list[str] = []
    for line in _within_limit(lines):
        head.append(line)
        if stripped := without_comments(line).strip():
            content.append(stripped)
        if len(content) == 2:
            break
    if len(content) < 2 or not all(line.startswith("{") for line in content):
        yield "".join(_within_limit(chain(head, lines)))
        return
    for line in chain(head, lines):
        _check_size(len(line))
        if line.lstrip().startswith("{") or without_comments(line).strip():
            yield line


def _within_limit(lines: Iterable[str]) -> Iterator[str]:
    size = 0
    for line in lines:
        _check_size(len(line))
        yield line
        size += len(line)
        _check_size(size)


def _check_size(size: int) -> None:
    if size > MAX_RECORD_BYTES:
        raise _refusal("a record is over the limit of 16 MiB")


def _refusal(message: str) -> RecordError:
    return RecordError([Fault("", message)])
