"""A legal move, with its parts."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from azul_engine.formats.move_text import write_move
from azul_engine.rules.fields import COLOR_NAMES, MoveFields


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """What a move does in the position that gave it. Indexes count from 0.

    `factory` is None for the centre, `line` None for the floor, and `column` None except in a
    gray-wall placement. `tiles_to_floor` counts every tile that misses the line.
    """

    text: str
    factory: int | None
    color: str
    line: int | None
    column: int | None
    tiles: int
    tiles_to_floor: int
    takes_marker: bool

    @staticmethod
    @cache  # there are only a few thousand different moves
    def from_fields(fields: MoveFields) -> "Move":
        factory, color, line, column, tiles, tiles_to_floor, takes_marker = fields
        text, name = write_move(fields), COLOR_NAMES[color]
        return Move(text, factory, name, line, column, tiles, tiles_to_floor, bool(takes_marker))

    def words(self) -> str:
        """The move for people: `2 red from factory 2 to line 3`."""
        line = "the floor" if self.line is None else f"line {self.line + 1}"
        if self.column is not None:
            return f"{self.color} from {line} to column {self.column + 1}"
        source = "the centre" if self.factory is None else f"factory {self.factory + 1}"
        return f"{self.tiles} {self.color} from {source} to {line}"

    def to_dict(self) -> dict[str, Any]:
        """The JSON form, in which a part that is None is absent."""
        parts = ((name, getattr(self, name)) for name in self.__match_args__)
        return {name: value for name, value in parts if value is not None}

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Move {self.text}: {self.words()}>"
