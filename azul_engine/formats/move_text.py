"""Move text, and why a move is illegal."""

import re

from azul_engine.formats.errors import IllegalMoveError, MoveTextError
from azul_engine.formats.position_checks import first_full_line
from azul_engine.formats.reader import plain_letters
from azul_engine.formats.tiles import EMPTY, NAME_OF_LETTER
from azul_engine.formats.wording import quoted
from azul_engine.rules.fields import COLOR_LETTERS, MoveFields, StateFields

_MOVE = re.compile(r"[1-9C][BYRKW][1-5F]|[1-5]@[1-5]")
NO_MOVE_REASONS = {
    "deal": "the factories are not dealt yet",
    "over": "the game is over",
}


class BrokenRuleError(IllegalMoveError):
    """A well-formed move is illegal. `rule` is a stable code for the cause, to translate by."""

    def __init__(self, message: str, rule: str = "") -> None:
        super().__init__(message)
        self.rule = rule


def write_move(move: MoveFields) -> str:
    line = "F" if move.line is None else move.line + 1
    if move.column is not None:
        return f"{line}@{move.column + 1}"
    source = "C" if move.factory is None else move.factory + 1
    return f"{source}{COLOR_LETTERS[move.color]}{line}"


def read_move(text: object) -> str:
    """Return move text as it is written: in capitals, without spaces."""
    move = "".join(plain_letters(text).split()).upper() if isinstance(text, str) else ""
    if not _MOVE.fullmatch(move):
        raise MoveTextError(
            f"{quoted(text)} is not a move: write source (1-9 or C), colour (B Y R K W) and "
            "line (1-5 or F), as in 2R3, or a gray placement as line@column, as in 2@4"
        )
    return move


def illegal_move(fields: StateFields, move: str) -> BrokenRuleError:
    """The error for well-formed move text that is not a legal move."""
    rule, cause = _why_illegal(fields, move)
    return BrokenRuleError(f"{move} is illegal: {cause}", rule)


def _why_illegal(fields: StateFields, move: str) -> tuple[str, str]:
    if fields.phase in NO_MOVE_REASONS:
        return "wrong_phase", NO_MOVE_REASONS[fields.phase]
    if fields.phase == "tiling":
        return _why_not_placed(fields, move)
    if "@" in move:
        if fields.variant == "standard":
            return "not_gray_wall", "columns are chosen only on the gray wall"
        return "tiles_remain", "there are still tiles to take"
    return _why_not_taken(fields, move)


def _why_not_taken(fields: StateFields, move: str) -> tuple[str, str]:
    source, letter, target = move[0], move[1], move[2]
    name = NAME_OF_LETTER[letter]
    if source != "C" and int(source) > len(fields.factories):
        return "no_such_factory", f"there are only {len(fields.factories)} factories"
    tiles = fields.center if source == "C" else fields.factories[int(source) - 1]
    if letter not in tiles:
        place = "the centre" if source == "C" else f"factory {source}"
        if not tiles:
            return "source_empty", f"{place} is empty"
        return "color_absent", f"{place} has no {name}"
    board = fields.players[fields.to_move]
    line = board.lines[int(target) - 1]
    if len(line) == int(target):
        return "line_full", f"line {target} is full"
    if line and line[0] != letter:
        return "line_other_color", f"line {target} holds {NAME_OF_LETTER[line[0]]}"
    return "color_in_row", f"wall row {target} already has {name}"


def _why_not_placed(fields: StateFields, move: str) -> tuple[str, str]:
    due = first_full_line(fields.players)
    assert due is not None
    seat, row = due
    if not move.startswith(f"{row + 1}@"):
        return "placement_due", (
            f"Player {seat + 1}'s line {row + 1} must be placed now, as {row + 1}@COLUMN: "
            "players place in seat order, each from the top line down"
        )
    board, column = fields.players[seat], move[-1]
    if board.wall[row][int(column) - 1] != EMPTY:
        return "cell_taken", f"column {column} of wall row {row + 1} is taken"
    name = NAME_OF_LETTER[board.lines[row][0]]
    return "color_in_column", f"wall column {column} already has {name}"
