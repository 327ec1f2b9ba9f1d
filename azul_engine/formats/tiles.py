"""Tiles, wall rows and counts by colour, however they are spelt."""

import re
from collections.abc import Iterable

from azul_engine.formats.reader import MAX_WORD_LENGTH, Reader, normal_form, plain_letters
from azul_engine.formats.wording import quoted
from azul_engine.rules.fields import COLOR_LETTERS, COLOR_NAMES, TILES_PER_COLOR

WALL_SIZE = 5
FACTORY_SIZE = 4
FLOOR_PENALTIES = (1, 1, 2, 2, 2, 3, 3)
EMPTY = "."
MARKER = "1"
ANY_TILE = "X"
NAME_OF_LETTER = dict(zip(COLOR_LETTERS, COLOR_NAMES, strict=True))

_LETTER_OF_NAME = dict(zip(COLOR_NAMES, COLOR_LETTERS, strict=True))
_WORD = re.compile(r"light[\s_-]*blue|[a-z]+|[^\s,]", re.IGNORECASE | re.ASCII)
_TILE_ADVICE = "tiles are B (blue), Y (yellow), R (red), K (black) and W (white)"


def factory_count(players: int) -> int:
    return 2 * players + 1


def standard_letter(row: int, column: int) -> str:
    """The colour printed on a cell of the standard wall."""
    return COLOR_LETTERS[(column - row) % WALL_SIZE]


def count_colors(groups: Iterable[str]) -> tuple[int, ...]:
    tiles = "".join(groups)
    return tuple(tiles.count(letter) for letter in COLOR_LETTERS)


def read_tiles(reader: Reader, value: object, path: str, *, marker: bool = False) -> str | None:
    """Read a heap of tiles into colour order; `marker` lets a file list the marker, last."""
    order = COLOR_LETTERS + (MARKER if marker and not reader.strict else "")
    symbols = _read_symbols(reader, value, path, order if reader.strict else order + EMPTY)
    return None if symbols is None else "".join(s * symbols.count(s) for s in order)


def read_wall_row(reader: Reader, value: object, path: str) -> str | None:
    """Read five cells. `X` is left for the caller, who knows the wall, to give a colour."""
    allowed = COLOR_LETTERS + EMPTY + ("" if reader.strict else ANY_TILE)
    cells = _read_symbols(reader, value, path, allowed)
    if cells is None or len(cells) == WALL_SIZE:
        return cells
    reader.fault(path, f"a wall row has 5 cells, not {len(cells)}; write '.' for an empty one")
    return None


def read_color_counts(reader: Reader, value: object, path: str) -> tuple[int, ...] | None:
    """Read a bag or a lid. A colour left out counts zero, as it does in protobuf."""
    faults_before = len(reader.faults)
    members = reader.members(value, path, COLOR_NAMES) or {}
    counts = tuple(
        reader.integer(members.get(name), f"{path}.{name}", 0, TILES_PER_COLOR) or 0
        for name in COLOR_NAMES
    )
    return counts if len(reader.faults) == faults_before else None


def _read_symbols(reader: Reader, value: object, path: str, allowed: str) -> str | None:
    if value is None:
        return ""
    if isinstance(value, str) and len(value) <= MAX_WORD_LENGTH and not value.strip(allowed):
        return value
    if reader.strict:
        reader.fault(path, f"must be a string of the letters {allowed}, not {quoted(value)}")
        return None
    if not isinstance(value, str | list | tuple):
        reader.fault(path, f'must be tiles, such as "BBR", not {quoted(value)}')
        return None
    items = [value] if isinstance(value, str) else value
    if sum(len(item) + 1 if isinstance(item, str) else 1 for item in items) > MAX_WORD_LENGTH:
        reader.fault(path, "is far too long to be tiles")
        return None
    symbols = []
    for item in items:
        for word in _words(item):
            letters = _letters(word) if isinstance(word, str) else None
            if letters is None or letters.strip(allowed):
                reader.fault(path, f"{quoted(word)} is not a tile; {_TILE_ADVICE}")
                return None
            symbols.append(letters)
    return "".join(symbols)


def _words(item: object) -> list[object]:
    if type(item) in (int, float) and item == 1:
        return [MARKER]
    if isinstance(item, str):
        return _WORD.findall(" ".join(plain_letters(item).split())) or [EMPTY]
    return [EMPTY if item is None else item]


def _letters(word: str) -> str | None:
    if word in ("-", "_"):
        return EMPTY
    return _LETTER_OF_NAME.get(normal_form(word), word.upper()) if word.isascii() else None
