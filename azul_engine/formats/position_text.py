"""A position in one line of URL-safe characters. docs/formats.md has the grammar.

No separator is ever doubled or last, because chat programs restyle `__`, `--` and `...`, and
leave a final `.` out of a link.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple
from urllib.parse import unquote

from azul_engine.formats.errors import Fault, PositionError
from azul_engine.formats.places import place_in_words
from azul_engine.formats.position_reader import read_position
from azul_engine.formats.tiles import EMPTY, WALL_SIZE
from azul_engine.formats.wording import listed, quoted
from azul_engine.rules.fields import (
    COLOR_LETTERS,
    COLOR_NAMES,
    PLAYER_COUNTS,
    BoardFields,
    StateFields,
)

MAX_TEXT_LENGTH = 2000  # a position needs under 450; the rest is room for a link around it

_PREFIX = "azul1"
_LINK = "#p="
_NONE = "0"
_SEATS = ("first_player", "to_move", "marker")
_FIELDS_BESIDE_BOARDS = 9
_WRAPPING = "\"'`<>().,;\u201c\u201d\u2018\u2019"
_INVISIBLE = re.compile(r"[\s\u200b\ufeff\xad\x1a]|```(?:json|te?xt)", re.IGNORECASE)
_COMMENT = re.compile(r"(?<!\S)(?:#(?!p=)|//).*")
_FILE_NAME = re.compile(r"[/\\]|\.[a-z]{2,5}$", re.IGNORECASE)


def write_position_text(fields: StateFields) -> str:
    seats = (fields.first_player, fields.to_move, fields.marker)
    return "_".join(
        [
            _PREFIX,
            fields.variant,
            fields.phase,
            str(fields.round),
            _dotted(_NONE if seat is None else seat + 1 for seat in seats),
            _dotted(fields.factories),
            fields.center or _NONE,
            *map(_write_board, fields.players),
            _dotted(fields.bag),
            _dotted(fields.lid),
        ]
    )


def is_position_text(text: str) -> bool:
    """Whether this is meant as position text, even if mistyped, and not as JSON or a file name."""
    if len(text) > MAX_TEXT_LENGTH or "{" in text:
        return False
    bare = _unwrap(text)
    has_the_shape = re.match(r"azul\d", bare, re.IGNORECASE) or bare.count("_") >= 8
    return _LINK in text or bool(has_the_shape and not _FILE_NAME.search(bare))


def read_position_text(text: str) -> tuple[StateFields, list[str]]:
    """Return a position's fields and its oddities, or raise PositionError naming each place."""
    if not isinstance(text, str):
        raise PositionError.of(f"position text is a string, not {quoted(text)}")
    if len(text) > MAX_TEXT_LENGTH:
        raise PositionError.of(f"position text is over {MAX_TEXT_LENGTH} characters")
    parser = _Parser()
    try:
        return read_position(parser.parse(_Span(_unwrap(text), 0)))
    except PositionError as error:
        raise PositionError(map(parser.locate, error.faults)) from None


def _dotted(items: Iterable[object]) -> str:
    return ".".join(str(item) or _NONE for item in items)


def _write_board(board: BoardFields) -> str:
    rows = (re.sub(r"\.+", lambda gap: str(len(gap[0])), cells) for cells in board.wall)
    return f"{board.score}-{_dotted(board.lines)}-{_dotted(rows)}-{board.floor or _NONE}"


def _unwrap(text: str) -> str:
    """Take the text out of a link, quotes, comments, a full stop or wrapped lines."""
    text = unicodedata.normalize("NFKC", text)
    text = unquote(_COMMENT.sub("", text).rpartition(_LINK)[2].partition("&")[0])
    return _INVISIBLE.sub("", text).replace("\\_", "_").strip(_WRAPPING)


class _Span(NamedTuple):
    text: str
    start: int

    def split(self, separator: str) -> list["_Span"]:
        parts, start = [], self.start
        for text in self.text.split(separator):
            parts.append(_Span(text, start))
            start += len(text) + 1
        return parts


class _Parser:
    """Turns the text into a position document, remembering where each field stood."""

    def __init__(self) -> None:
        self._starts: dict[str, int] = {}

    def parse(self, line: _Span) -> dict[str, Any]:
        fields = line.split("_")
        _check_outline(fields)
        _, variant, phase, round_number, seats, factories, center, *boards, bag, lid = fields
        return {
            "variant": self._word(variant, "variant"),
            "phase": self._word(phase, "phase"),
            "round": self._number(round_number, "round"),
            **self._seats(seats, len(boards)),
            "factories": self._list(factories, "factories", 2 * len(boards) + 1, self._tiles),
            "center": self._tiles(center, "center"),
            "players": [self._board(span, f"players[{seat}]") for seat, span in enumerate(boards)],
            "bag": self._color_counts(bag, "bag"),
            "lid": self._color_counts(lid, "lid"),
        }

    def locate(self, fault: Fault) -> Fault:
        """The same fault as a sentence, with the character at which its field begins."""
        if fault.field not in self._starts:
            return fault
        return Fault("", f"at character {self._starts[fault.field] + 1}: {fault.in_words()}")

    def _seats(self, span: _Span, players: int) -> dict[str, int | None]:
        seats: dict[str, int | None] = {}
        for key, part in zip(_SEATS, self._parts(span, "seats", ".", len(_SEATS)), strict=True):
            seat, low = self._number(part, key), int(key != "marker")
            if not low <= seat <= players:
                raise _refusal(key, f"must be from {low} to {players}, not {seat}")
            seats[key] = seat - 1 if seat else None
        return seats

    def _board(self, span: _Span, path: str) -> dict[str, Any]:
        score, lines, wall, floor = self._parts(span, path, "-", len(BoardFields._fields))
        return {
            "score": self._number(score, f"{path}.score"),
            "lines": self._list(lines, f"{path}.lines", WALL_SIZE, self._tiles),
            "wall": self._list(wall, f"{path}.wall", WALL_SIZE, self._wall_row),
            "floor": self._tiles(floor, f"{path}.floor"),
        }

    def _color_counts(self, span: _Span, path: str) -> dict[str, int]:
        parts = zip(COLOR_NAMES, self._parts(span, path, ".", len(COLOR_NAMES)), strict=True)
        return {name: self._number(part, f"{path}.{name}") for name, part in parts}

    def _list(
        self, span: _Span, path: str, length: int, read: Callable[[_Span, str], str]
    ) -> list[str]:
        parts = self._parts(span, path, ".", length)
        return [read(part, f"{path}[{index}]") for index, part in enumerate(parts)]

    def _parts(self, span: _Span, path: str, separator: str, length: int) -> list[_Span]:
        self._word(span, path)
        parts = span.split(separator)
        if len(parts) != length:
            message = f"must have {length} parts joined by {separator!r}, not {len(parts)}"
            raise _refusal(path, message)
        return parts

    def _wall_row(self, span: _Span, path: str) -> str:
        self._check_symbols(span, path, COLOR_LETTERS + "12345", "tiles and counts of empty cells")
        cells = re.sub(r"\d", lambda gap: EMPTY * int(gap[0]), span.text)
        if len(cells) != WALL_SIZE:
            raise _refusal(path, f"must come to 5 cells, but {quoted(span.text)} is {len(cells)}")
        return cells

    def _tiles(self, span: _Span, path: str) -> str:
        if self._word(span, path) == _NONE:
            return ""
        self._check_symbols(span, path, COLOR_LETTERS, f"tiles ({listed(COLOR_LETTERS)}) or 0")
        return span.text

    def _number(self, span: _Span, path: str) -> int:
        self._check_symbols(span, path, "0123456789", "a number")
        return int(span.text)

    def _word(self, span: _Span, path: str) -> str:
        self._starts[path] = span.start
        return span.text

    def _check_symbols(self, span: _Span, path: str, allowed: str, meaning: str) -> None:
        if not self._word(span, path):
            raise _refusal(path, f"is missing: give {meaning}")
        for offset, symbol in enumerate(span.text):
            if symbol not in allowed + allowed.lower():
                self._starts[path] += offset
                raise _refusal(path, f"must be {meaning}, not {quoted(symbol)}")


def _check_outline(fields: Sequence[_Span]) -> None:
    prefix = fields[0].text.lower()
    if re.fullmatch(r"azul([2-9]|[1-9]\d+)", prefix):
        newer = f"position text version {quoted(int(prefix[4:]))} is newer than this release"
        raise _refusal("", f"{newer}, which reads version 1")
    if prefix != _PREFIX:
        raise _refusal("", f"position text begins with '{_PREFIX}_', not {quoted(fields[0].text)}")
    # With a field lost or added, name the first that is out of place, not all that follow it.
    players = sum("-" in field.text for field in fields)
    players = min(max(players, min(PLAYER_COUNTS)), max(PLAYER_COUNTS))
    if len(fields) - _FIELDS_BESIDE_BOARDS == players:
        return
    outline = [
        *[("variant", "[a-z]+"), ("phase", "[a-z]+"), ("round", r"\d+")],
        *[("seats", r"\d\.\d\.\d"), ("factories", r"\w+(\.\w+){4,8}"), ("center", r"\w+")],
        *[(f"players[{seat}]", r"\d+(-[\w.]+){2}-(0|[a-z]+)") for seat in range(players)],
        *[(key, r"\d+(\.\d+){4}") for key in ("bag", "lid")],
    ]
    for index, (path, pattern) in enumerate(outline, 1):
        place, field = place_in_words(path), fields[min(index, len(fields) - 1)]
        if index == len(fields):
            end = field.start + len(field.text)
            raise _refusal("", f"the text stops at character {end}, before {place}")
        if not re.fullmatch(pattern, field.text, re.IGNORECASE):
            cause = "the text may be cut short" if field is fields[-1] else "check the '_' near it"
            message = f"expected {place}, not {quoted(field.text)}; {cause}"
            raise _refusal("", f"at character {field.start + 1}: {message}")
    raise _refusal("", f"at character {fields[len(outline) + 1].start}: text follows the lid")


def _refusal(path: str, message: str) -> PositionError:
    return PositionError([Fault(path, message)])
