"""JSON as people type and paste it, with comments, trailing commas and a Markdown fence.

The standard library parses; what is not JSON is first blanked out in place, so that errors keep
their line and column. No lenient parser reads all of it. json5, pyjson5, jsonyx and rapidjson
refuse `#` comments, fences and zero-width spaces. hjson refuses fences and no-break spaces, and
takes a line with a missing comma for one string.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from azul_engine.formats.decoding import decode_text
from azul_engine.formats.errors import DocumentError

MIB = 1024 * 1024
MAX_POSITION_BYTES = MIB
MAX_RECORD_BYTES = 16 * MIB
MAX_NESTING = 32
_SNIFFED_LENGTH = 1024
# Commas, quotes and brackets. Parsed values take many times the memory of their text.
MAX_PUNCTUATION = 1_000_000

# Each pattern also matches when left unclosed, so that no text is scanned twice.
_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
_NOT_JSON = re.compile(
    rf"({_STRING})|(?://|#).*|/\*[\s\S]*?(?:\*/|(\Z))"
    r"|```[A-Za-z]*5?|(?:[^\S \t\n]|[\ufeff\u200b\x1a])++"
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


def check_size(size: int, max_bytes: int, error: type[DocumentError]) -> None:
    if size > max_bytes:
        raise error.of(f"the input is over the limit of {max_bytes // MIB} MiB")


def check_limits(text: str, max_bytes: int, error: type[DocumentError]) -> None:
    check_size(len(text), max_bytes, error)
    if _has_too_many_values(text):
        limit = f"{MAX_PUNCTUATION:,} commas, quotes and brackets"
        raise error.of(f"the input is over the limit of {limit}")


def parse_json(
    data: str | bytes, max_bytes: int, error: type[DocumentError], *, first_line: int = 1
) -> object:
    """Parse one document, or raise `error` with the place and the cause."""

    check_size(len(data), max_bytes, error)
    text = data if isinstance(data, str) else decode_text(bytes(data), error)
    if "\0" in text[:_SNIFFED_LENGTH]:
        raise error.of("this is not a text file")
    check_limits(text, max_bytes, error)
    text = _without_comments(_unix_newlines(text))
    if not text or text.isspace():
        raise error.of("the input is empty")
    if any(depth > MAX_NESTING for depth, _ in _brackets(text)):
        raise error.of(f"the input is nested more than {MAX_NESTING} deep")
    text = _TRAILING_COMMA.sub(lambda match: match[1] or " ", text)
    try:
        return json.loads(text, object_pairs_hook=_make_object, strict=False)
    except json.JSONDecodeError as cause:
        raise error.of(_describe_syntax_error(cause, first_line)) from None
    except ValueError:
        raise error.of("a number has too many digits") from None


def is_whole_object(line: str) -> bool:
    """Whether the line opens an object, and ends by closing it."""
    if not line.lstrip().startswith("{") or _has_too_many_values(line):
        return False
    line = _without_comments(line).rstrip()
    depths = [depth for depth, _ in _brackets(line)]
    return line.endswith("}") and depths[-1] == 0 and depths.count(0) == 1


def objects_in_list(text: str, max_bytes: int, error: type[DocumentError]) -> list[str]:
    """The text of each item of a JSON list; none unless all are objects."""
    items = parse_json(text, max_bytes, error)
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        return []
    text, objects, start = _without_comments(text), [], 0
    for depth, bracket in _brackets(text):
        if (depth, bracket[0]) == (2, "{"):
            start = bracket.start()
        elif (depth, bracket[0]) == (1, "}"):
            objects.append(text[start : bracket.end()])
    return objects


def _unix_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _has_too_many_values(text: str) -> bool:
    return len(text) > MAX_PUNCTUATION and sum(map(text.count, ',"[]{}')) > MAX_PUNCTUATION


def _without_comments(text: str) -> str:
    """Blank out comments, fences and exotic spaces; what follows keeps its line and column."""

    def blank(match: re.Match[str]) -> str:
        found = match[0]
        if match[1] is not None or match[2] is not None:  # a string, or an unclosed comment
            return found
        return "\n" * found.count("\n") + " " * len(found.rpartition("\n")[2])

    return _NOT_JSON.sub(blank, text, count=MAX_PUNCTUATION)


def _brackets(text: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Each bracket, with the depth of nesting after it."""
    depth = 0
    for match in _BRACKET.finditer(text):
        if match.lastindex:
            depth += 1 if match[1] else -1
            yield depth, match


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
