"""Where a line of play leaves each player."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from azul_engine.game.position import Position, state_of
from azul_engine.rules.fields import COLOR_LETTERS, BoardFields, ScoreEvent

BONUS_POINTS = {"row": 2, "column": 7, "color": 10}
_FULL = 5
_LONG_LINES = (2, 3, 4)


class Bonus(NamedTuple):
    kind: Literal["row", "column", "color"]
    number: int  # of the row, column or colour, from 0


class PlayerOutcome(NamedTuple):
    """In a line that stops inside the round, points are those due, and no tile has moved."""

    total: int  # the score if the game ended here
    wall_points: int
    floor_points: int  # what the floor costs, 0 or more
    tiles: tuple[ScoreEvent, ...]  # moved to the wall
    bonuses: frozenset[Bonus]  # complete on the wall
    near_bonuses: frozenset[Bonus]  # one tile short
    near_lines: dict[int, int]  # the colour of each long pattern line that is one tile short

    @property
    def full_rows(self) -> int:
        return sum(bonus.kind == "row" for bonus in self.bonuses)


class Outcome(NamedTuple):
    end: Position
    players: tuple[PlayerOutcome, ...]
    starter: int | None  # of the next round, if that is known and there is one

    @property
    def ends_round(self) -> bool:
        return self.end.phase in ("deal", "over")

    def opponents(self, seat: int) -> list[int]:
        return [each.total for other, each in enumerate(self.players) if other != seat]

    def lead(self, seat: int) -> float:
        return self.players[seat].total - sum(self.opponents(seat)) / (len(self.players) - 1)

    def bonus_lead(self, seat: int) -> float:
        """The part of `lead` that is end bonuses."""
        points = [sum(BONUS_POINTS[bonus.kind] for bonus in each.bonuses) for each in self.players]
        return points[seat] - (sum(points) - points[seat]) / (len(points) - 1)


def is_last_round(position: Position) -> bool:
    """Whether a wall row is complete, or is sure to be when the round is scored."""
    fields = state_of(position).fields()
    for board in fields.players:
        for row, (line, cells) in enumerate(zip(board.lines, board.wall, strict=True)):
            if "." not in cells:
                return True
            if len(line) > row and cells.count(".") == 1:
                # On the gray wall, the last column may have that colour already.
                column = cells.index(".")
                if all(other[column] != line[0] for other in board.wall):
                    return True
    return False


def play_line(position: Position, moves: Sequence[str]) -> Outcome:
    events: list[ScoreEvent] = []
    for move in moves:
        events += position.scoring(move)
        position = position.play(move)
    fields = state_of(position).fields()
    players = tuple(
        _player(position, seat, board, [each for each in events if each.player == seat])
        for seat, board in enumerate(fields.players)
    )
    starter = {"deal": fields.to_move, "over": None}.get(fields.phase, fields.marker)
    return Outcome(position, players, starter)


def _player(
    end: Position, seat: int, board: BoardFields, events: list[ScoreEvent]
) -> PlayerOutcome:
    tiles = tuple(event for event in events if event.kind == "tile")
    wall_points = sum(event.points for event in tiles)
    floor_points = -sum(event.points for event in events if event.kind in ("floor", "clamp"))
    total = end.scores[seat]
    if end.phase in ("offer", "tiling"):
        due, cost = state_of(end).round_points(seat)
        wall_points += due
        floor_points = min(abs(cost), total + due)
        total += due - floor_points
    filled = _filled(board.wall)
    bonuses = frozenset(bonus for bonus, count in filled.items() if count == _FULL)
    near = frozenset(bonus for bonus, count in filled.items() if count == _FULL - 1)
    if end.phase != "over":
        total += sum(BONUS_POINTS[bonus.kind] for bonus in bonuses)
    near_lines = {
        line: COLOR_LETTERS.index(board.lines[line][0])
        for line in _LONG_LINES
        if len(board.lines[line]) == line
    }
    return PlayerOutcome(total, wall_points, floor_points, tiles, bonuses, near, near_lines)


def _filled(wall: Sequence[str]) -> Counter[Bonus]:
    counts: Counter[Bonus] = Counter()
    for row, cells in enumerate(wall):
        for column, letter in enumerate(cells):
            if letter != ".":
                color = COLOR_LETTERS.index(letter)
                counts.update([Bonus("row", row), Bonus("column", column), Bonus("color", color)])
    return counts
