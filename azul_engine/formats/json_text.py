"""JSON as editors save it and people type it: any encoding, comments, trailing commas."""

import codecs
import json
import re
from collections import Counter
from typing import Any

from azul_engine.formats.errors import DocumentError, Fault

MIB = 1024 * 1024
MAX_POSITION_BYTES = MIB
MAX_RECORD_BYTES = 16 * MIB
MAX_NESTING = 32

# Text that is not UTF-8 nearly always comes from a Windows editor, in a name or a comment.
WINDOWS_FALLBACK = "azul_engine.windows_fallback"

# Each pattern also matches when left unclosed, so that no text is scanned twice.
_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
_NOT_JSON = re.compile(
    rf"({_STRING})|//[^\r\n]*|#[^\r\n]*|/\*[\s\S]*?(?:\*/|(\Z))"
    r"|```[A-Za-z]*|[^\S \t\r\n]|[\ufeff\u200b\x1a]"
)
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])")
_BRACKET = re.compile(rf"{_STRING}|([\[{{])|([\]}}])")
_HINTS = {
    "'": "JSON needs double quotes",
    "\u201c": "JSON needs straight quotes",
    "\u201d": "JSON needs straight quotes",
}


class ObjectWithDuplicates(dict[str, Any]):
    """A JSON object that gave some keys twice, kept so that each is reported with its path."""

    duplicates: list[str]


def check_size(data: str | bytes, max_bytes: int, error: type[DocumentError]) -> None:
    if len(data) > max_bytes:
        raise error([Fault("", f"the input is over the limit of {max_bytes // MIB} MiB")])


def parse_json(
    data: str | bytes, max_bytes: int, error: type[DocumentError], *, first_line: int = 1
) -> object:
    """Parse one document, or raise `error` with the place and the cause."""

    def refuse(message: str) -> DocumentError:
        return error([Fault("", message)])

    check_size(data, max_bytes, error)
    text = data if isinstance(data, str) else data.decode(detect_encoding(data), WINDOWS_FALLBACK)
    text = without_comments(text.replace("\r\n", "\n").replace("\r", "\n"))
    if not text.strip():
        raise refuse("the input is empty")
    if _nests_too_deep(text):
        raise refuse(f"the input is nested more than {MAX_NESTING} deep")
    text = _TRAILING_COMMA.sub(lambda match: match[1] or " ", text)
    try:
        return json.loads(text, object_pairs_hook=_make_object, strict=False)
    except json.JSONDecodeError as cause:
        raise refuse(_describe_syntax_error(cause, first_line)) from None
    except ValueError:
        raise refuse("a number has too many digits") from None


def detect_encoding(start: bytes) -> str:
    """Name the encoding of JSON text from its first four bytes."""
    return json.detect_encoding(start)


def without_comments(text: str) -> str:
    """Blank out comments, Markdown fences and exotic spaces, keeping every line and column."""

    def blank(match: re.Match[str]) -> str:
        is_string_or_unclosed = match[1] is not None or match[2] is not None
        return match[0] if is_string_or_unclosed else re.sub(r"[^\n]", " ", match[0])

    return _NOT_JSON.sub(blank, text)


def _nests_too_deep(text: str) -> bool:
    depth = 0
    for match in _BRACKET.finditer(text):
        depth += bool(match[1]) - bool(match[2])
        if depth > MAX_NESTING:
            return True
    return False


def _make_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    plain = dict(pairs)
    if len(plain) == len(pairs):
        return plain
    marked = ObjectWithDuplicates(plain)
    marked.duplicates = [key for key, n in Counter(key for key, _ in pairs).items() if n > 1]
    return marked


def _describe_syntax_error(error: json.JSONDecodeError, first_line: int) -> str:
    rest = error.doc[error.pos :].lstrip()
    if not rest:
        cause = "the text ends too soon"
    elif rest.startswith("/*"):
        cause = "a comment is never closed"
    elif error.msg == "Extra data":
        cause = "there is more text after the first object"
    else:
        cause = _HINTS.get(rest[0], error.msg[0].lower() + error.msg[1:].removesuffix(" at"))
    line = first_line + error.lineno - 1
    return f"not valid JSON at line {line}, column {error.colno}: {cause}"


def _decode_as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(WINDOWS_FALLBACK, _decode_as_windows)
