"""A position as one self-contained SVG picture. Tiles differ by pattern as well as colour.

It uses no ids and no style sheet, so any number of pictures can share a page.
"""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import product
from operator import sub

from azul_engine.formats.tiles import EMPTY, FLOOR_PENALTIES, MARKER, WALL_SIZE, standard_letter
from azul_engine.render.captions import center_symbols, floor_symbols, headline, player_names
from azul_engine.rules.fields import COLOR_LETTERS, StateFields

# Glaze, ink and motif, on a tile 24 units wide: flower, sun, diamond, cross and waves.
_TILES = {
    "B": (
        "#2563b8",
        "#e3efff",
        "M9 9a3.4 3.4 0 1 1 6 0a3.4 3.4 0 1 1 0 6a3.4 3.4 0 1 1-6 0a3.4 3.4 0 1 1 0-6z",
    ),
    "Y": (
        "#f2b826",
        "#7a4a00",
        "M8.5 12a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0"
        "M12 3v2M12 19v2M3 12h2M19 12h2M6 6l1 1M17 17l1 1M18 6l-1 1M7 17l-1 1",
    ),
    "R": ("#c93a30", "#ffe6df", "M12 4l8 8-8 8-8-8zM12 11l1 1-1 1-1-1z"),
    "K": ("#272a33", "#aeb9cc", "M6 6l12 12M18 6L6 18"),
    "W": ("#f1fbfb", "#1b8f9c", "M4 9q4-5 8 0t8 0M4 16q4-5 8 0t8 0"),
    MARKER: ("#2f7d54", "#ffffff", "M9 9l4-3v12M9 18h8"),
}
_INK, _PAPER, _CARD, _EDGE, _ACCENT = "#33291d", "#f3ead8", "#fffaf0", "#cbbb9c", "#2f7d54"
_WARNING = "#c42b2b"
_PITCH = 27
_MARGIN = 16
_BOARD_WIDTH, _BOARD_HEIGHT = 318, 228
_WIDTH = 2 * _BOARD_WIDTH + 3 * _MARGIN
_CENTER_TILES_ACROSS = 21
_CELL_PITCH = 40

Chances = Sequence[float]  # by row and column


def position_svg(fields: StateFields, names: Sequence[str] | None = None) -> str:
    names = player_names(len(fields.players), names)
    title = headline(fields, names)
    parts = [_text(_MARGIN, 30, title, size=16, bold=True), *_factories(fields, 46)]
    symbols, top = center_symbols(fields), 158
    parts.append(_text(_MARGIN, top + 17, "Centre"))
    for index, symbol in enumerate(symbols):
        row, column = divmod(index, _CENTER_TILES_ACROSS)
        parts.append(_tile(76 + column * _PITCH, top + row * _PITCH, symbol))
    top += _PITCH * (2 if len(symbols) > _CENTER_TILES_ACROSS else 1) + _MARGIN
    for seat, name in enumerate(names):
        x = _MARGIN + seat % 2 * (_BOARD_WIDTH + _MARGIN)
        y = top + seat // 2 * (_BOARD_HEIGHT + _MARGIN)
        parts.append(f'<g transform="translate({x} {y})">{"".join(_board(fields, seat, name))}</g>')
    top += (len(names) + 1) // 2 * (_BOARD_HEIGHT + _MARGIN)
    parts += _supply(_MARGIN, top, "Bag", fields.bag)
    parts += _supply(2 * _MARGIN + _BOARD_WIDTH, top, "Lid", fields.lid)
    return _picture(title, top + _PITCH + _MARGIN, parts)


def wall_chances_svg(
    fields: StateFields, seat: int, one: tuple[str, Chances], other: tuple[str, Chances]
) -> str:
    """A wall shaded by each cell's chance after one move, after another, and by the difference."""
    gaps = list(map(sub, one[1], other[1]))
    panels = [(f"After {move}", chances, "") for move, chances in (one, other)]
    panels.append((f"{one[0]} against {other[0]}", gaps, "+"))
    parts = []
    for index, (caption, chances, sign) in enumerate(panels):
        left = _MARGIN + index * (_WIDTH - _MARGIN) // len(panels)
        parts.append(_text(left, 28, caption, bold=True))
        for row, column in product(range(WALL_SIZE), repeat=2):
            x, y = left + column * _CELL_PITCH, 40 + row * _CELL_PITCH
            if (cell := fields.players[seat].wall[row][column]) == EMPTY:
                parts.append(_shaded_cell(x, y, chances[WALL_SIZE * row + column], sign))
            else:
                parts.append(_tile(x + 6, y + 6, cell))
    height = 40 + WALL_SIZE * _CELL_PITCH + _MARGIN
    return _picture("The chance that each wall cell ends filled", height, parts)


def _shaded_cell(x: int, y: int, chance: float, sign: str) -> str:
    percent = round(100 * chance)
    return (
        f'<rect x="{x}" y="{y}" width="36" height="36" rx="5" stroke="{_EDGE}" '
        f'fill="{_WARNING if chance < 0 else _ACCENT}" fill-opacity="{0.6 * abs(chance):.2f}"/>'
    ) + _text(x + 18, y + 23, f"{percent:{sign}}" if percent else "0", anchor="middle")


def _picture(title: str, height: int, parts: Sequence[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" '
        f'width="{_WIDTH}" height="{height}" role="img" font-family="sans-serif" fill="{_INK}" '
        f'stroke-linecap="round" stroke-linejoin="round"><title>{_escaped(title)}</title>'
        f'<rect width="{_WIDTH}" height="{height}" rx="12" fill="{_PAPER}"/>{"".join(parts)}</svg>'
    )


def _factories(fields: StateFields, top: int) -> Iterator[str]:
    spacing = (_WIDTH - 2 * _MARGIN) // len(fields.factories)
    radius = min(42, spacing // 2 - 1)
    for index, tiles in enumerate(fields.factories):
        x, y = _MARGIN + index * spacing + spacing // 2, top + 42
        yield f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{_CARD}" stroke="{_EDGE}"/>'
        for slot, letter in enumerate(tiles):
            yield _tile(x - 25 + slot % 2 * 26, y - 25 + slot // 2 * 26, letter)
        yield _text(x, y + radius + 16, str(index + 1), anchor="middle")


def _board(fields: StateFields, seat: int, name: str) -> Iterator[str]:
    board = fields.players[seat]
    is_mover = seat == fields.to_move and fields.phase != "over"
    border = f'stroke="{_ACCENT}" stroke-width="3"' if is_mover else f'stroke="{_EDGE}"'
    yield f'<rect width="{_BOARD_WIDTH}" height="{_BOARD_HEIGHT}" rx="10" fill="{_CARD}" {border}/>'
    yield _text(12, 24, name, size=14, bold=True)
    yield _text(_BOARD_WIDTH - 12, 25, str(board.score), size=18, bold=True, anchor="end")
    yield f'<rect x="170" y="32" width="140" height="140" rx="6" fill="{_PAPER}"/>'
    for row, (tiles, cells) in enumerate(zip(board.lines, board.wall, strict=True)):
        y = 36 + row * _PITCH
        yield _text(12, y + 16, str(row + 1), size=11)
        for slot, letter in enumerate(tiles.ljust(row + 1, EMPTY)):
            yield _tile(26 + (WALL_SIZE - 1 - slot) * _PITCH, y, letter)
        for column, cell in enumerate(cells):
            x = 174 + column * _PITCH
            if cell == EMPTY and fields.variant == "standard":
                yield f'<g opacity=".16">{_tile(x, y, standard_letter(row, column))}</g>'
            else:
                yield _tile(x, y, cell)
    yield _text(12, 199, "Floor")
    for slot, symbol in enumerate(floor_symbols(fields, seat).ljust(len(FLOOR_PENALTIES), EMPTY)):
        yield _tile(53 + slot * _PITCH, 182, symbol)
    for slot, penalty in enumerate(FLOOR_PENALTIES):
        yield _text(65 + slot * _PITCH, 219, f"-{penalty}", size=10, anchor="middle")


def _supply(x: int, y: int, label: str, counts: Sequence[int]) -> Iterator[str]:
    yield _text(x, y + 17, label)
    for index, (letter, count) in enumerate(zip(COLOR_LETTERS, counts, strict=True)):
        yield _tile(x + 36 + 56 * index, y, letter)
        yield _text(x + 64 + 56 * index, y + 17, str(count))


def _tile(x: int, y: int, symbol: str) -> str:
    square = f'<rect x="{x}" y="{y}" width="24" height="24" rx="4"'
    if symbol == EMPTY:
        return f'{square} fill="none" stroke="{_EDGE}"/>'
    glaze, ink, motif = _TILES[symbol]
    return (
        f'{square} fill="{glaze}" stroke="{_INK}" stroke-opacity=".5"/>'
        f'<path transform="translate({x} {y})" d="{motif}" fill="none" stroke="{ink}" '
        'stroke-width="2"/>'
    )


def _text(
    x: int, y: int, words: str, *, size: int = 13, bold: bool = False, anchor: str = "start"
) -> str:
    style = f'font-size="{size}" text-anchor="{anchor}"' + (' font-weight="bold"' if bold else "")
    return f'<text x="{x}" y="{y}" {style}>{_escaped(words)}</text>'


def _escaped(words: str) -> str:
    """Pure ASCII, so that the picture survives any encoding it is saved in."""
    return escape(words).encode("ascii", "xmlcharrefreplace").decode()
