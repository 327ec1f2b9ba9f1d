"""From a file's bytes to text: UTF-8, UTF-16, UTF-32, or Windows-1252 from an old editor.

JSON's own rule names the encoding. charset-normalizer, which goes by statistics, takes some
valid UTF-8 and even ASCII for something else.
"""

import codecs
import json
from collections.abc import Iterator
from io import IncrementalNewlineDecoder
from typing import BinaryIO

from azul_engine.formats.errors import DocumentError, RecordError
from azul_engine.formats.file_kinds import refuse_other_kinds

_ELSE_WINDOWS = "azul_engine.windows-1252"


def _rest_as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start :].decode("cp1252", "replace"), len(error.object)


codecs.register_error(_ELSE_WINDOWS, _rest_as_windows)


def decode_text(data: bytes, error: type[DocumentError] = RecordError) -> str:
    refuse_other_kinds(data, error)
    return data.decode(json.detect_encoding(data), _ELSE_WINDOWS)


def decode_stream(stream: BinaryIO, size: int) -> Iterator[str]:
    """The text of each `size` bytes, with Unix line endings."""
    data = stream.read(size)
    refuse_other_kinds(data, RecordError)
    decoder = codecs.getincrementaldecoder(json.detect_encoding(data))(_ELSE_WINDOWS)
    lines = IncrementalNewlineDecoder(decoder, translate=True)
    while data:
        yield lines.decode(data)
        data = stream.read(size)
    yield lines.decode(b"", final=True)
