"""A position for a terminal. Tiles are letters too, so it reads without colour."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.text import Text

from azul_engine.formats.tiles import (
    EMPTY,
    FACTORY_SIZE,
    FLOOR_PENALTIES,
    MARKER,
    NAME_OF_LETTER,
    standard_letter,
)
from azul_engine.formats.wording import counted
from azul_engine.render.captions import center_symbols, floor_symbols, headline, player_names
from azul_engine.rules.fields import COLOR_LETTERS, StateFields

_TILE_STYLES = {
    "B": "bold color(231) on color(26)",
    "Y": "bold color(16) on color(220)",
    "R": "bold color(231) on color(160)",
    "K": "bold color(231) on color(238)",
    "W": "bold color(16) on color(195)",
    MARKER: "bold color(16) on color(114)",
}
_CELL_TINTS = {
    "B": "color(33)",
    "Y": "color(178)",
    "R": "color(160)",
    "K": "color(242)",
    "W": "color(116)",
}
_CELL = 3
_BOARD_WIDTH = 36
_GAP = 4
_LABEL_WIDTH = 7


def position_text(fields: StateFields, names: Sequence[str] | None = None, width: int = 80) -> Text:
    """Draw the table and the boards, as many abreast as `width` columns allow."""
    names = player_names(len(fields.players), names)
    factories = [
        [Text.assemble(f"{number} [", _tiles(tiles.ljust(FACTORY_SIZE)), "]")]
        for number, tiles in enumerate(fields.factories, 1)
    ]
    lines = [Text(headline(fields, names), "bold"), Text()]
    lines += _abreast(factories, FACTORY_SIZE * _CELL + _GAP, width)
    lines += [*_center(center_symbols(fields), width), Text()]
    boards = [_board(fields, seat, name) for seat, name in enumerate(names)]
    lines += _abreast(boards, _BOARD_WIDTH, width)
    lines += [_supply("Bag", fields.bag), _supply("Lid", fields.lid), _legend()]
    return Text("\n").join(lines)


def _tiles(symbols: str) -> Text:
    return Text.assemble(*((f" {s} ", _TILE_STYLES.get(s, "dim")) for s in symbols))


def _abreast(blocks: list[list[Text]], block_width: int, width: int) -> list[Text]:
    across = max(1, (width + _GAP) // (block_width + _GAP))
    lines = []
    for first in range(0, len(blocks), across):
        for parts in zip_longest(*blocks[first : first + across], fillvalue=Text()):
            line = Text()
            for part in parts[:-1]:
                line.append_text(part).append(" " * (block_width + _GAP - part.cell_len))
            lines.append(line.append_text(parts[-1]))
    return lines


def _center(symbols: str, width: int) -> list[Text]:
    across = max(1, (width - _LABEL_WIDTH) // _CELL)
    return [
        Text.assemble(
            ("" if first else "Centre").ljust(_LABEL_WIDTH), _tiles(symbols[first:][:across])
        )
        for first in range(0, len(symbols) or 1, across)
    ]


def _board(fields: StateFields, seat: int, name: str) -> list[Text]:
    board = fields.players[seat]
    is_mover = seat == fields.to_move and fields.phase != "over"
    title = f"{'>' if is_mover else ' '} {name}: {counted(board.score, 'point')}"
    lines = [Text.assemble((title, "bold" if is_mover else ""))]
    for row, (tiles, cells) in enumerate(zip(board.lines, board.wall, strict=True)):
        line = Text.assemble(f"{row + 1} ", _tiles(tiles.rjust(row + 1, EMPTY).rjust(5)), " | ")
        for column, cell in enumerate(cells):
            if cell == EMPTY and fields.variant == "standard":
                line.append(f" {EMPTY} ", _CELL_TINTS[standard_letter(row, column)])
            else:
                line.append_text(_tiles(cell))
        lines.append(line)
    floor = floor_symbols(fields, seat)
    cost = sum(FLOOR_PENALTIES[: len(floor)])
    slots = _tiles(floor.ljust(len(FLOOR_PENALTIES), EMPTY))
    return [*lines, Text.assemble("Floor ", slots, f" -{cost}" if cost else ""), Text()]


def _supply(label: str, counts: Sequence[int]) -> Text:
    line = Text(label.ljust(_LABEL_WIDTH))
    for letter, count in zip(COLOR_LETTERS, counts, strict=True):
        line.append_text(_tiles(letter)).append(f" {count:<3}")
    line.rstrip()
    return line


def _legend() -> Text:
    meanings = {**NAME_OF_LETTER, MARKER: "first-player marker"}
    return Text(", ".join(f"{symbol} {name}" for symbol, name in meanings.items()), "dim")
