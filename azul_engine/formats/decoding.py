"""From a file's bytes to text: UTF-8, UTF-16, UTF-32, or Windows-1252 from an old editor."""

import json
import re
from collections.abc import Iterator
from typing import BinaryIO

from azul_engine.formats.errors import DocumentError, RecordError
from azul_engine.formats.file_kinds import refuse_other_kinds

_CODE_UNIT = 4  # the widest; a cut at a multiple of it splits no unit of any encoding
_MAX_OVERRUN = 64 * 1024
# Four bytes of plain letters, by the width of a letter. A piece that begins so shows its encoding.
_NARROW_LETTERS = re.compile(rb"[a-z]{4}")
_WIDE_LETTERS = re.compile(rb"([a-z]\0){2}|(\0[a-z]){2}|[a-z]\0{3}|\0{3}[a-z]")
# What Python's "surrogateescape" leaves for a byte that is not UTF-8, and what Windows meant by it.
_WINDOWS_LETTERS = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)
}


def decode_text(data: bytes, error: type[DocumentError] = RecordError) -> str:
    """Libraries choose one encoding for a file, but one that two editors saved has both."""
    refuse_other_kinds(data, error)
    encoding = json.detect_encoding(data)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    return data.decode(encoding, errors).translate(_WINDOWS_LETTERS)


def decode_stream(stream: BinaryIO, size: int) -> Iterator[str]:
    """The text in pieces of at least `size` bytes, a multiple of 4, cut before a plain letter."""
    data = bytearray()
    while more := stream.read(max(size - len(data), 0) + _CODE_UNIT - len(data) % _CODE_UNIT):
        data += more
        if len(data) <= size or len(data) % _CODE_UNIT:
            continue
        letters = _WIDE_LETTERS if 0 in data[:_CODE_UNIT] else _NARROW_LETTERS
        if letters.fullmatch(data[-_CODE_UNIT:]) or len(data) > size + _MAX_OVERRUN:
            yield decode_text(bytes(data[:-_CODE_UNIT]))
            data = data[-_CODE_UNIT:]
    yield decode_text(bytes(data))
