"""The plain values that pass between Python and the compiled rules."""

from typing import Literal, NamedTuple

Variant = Literal["standard", "gray"]
Phase = Literal["offer", "tiling", "deal", "over"]

COLOR_LETTERS = "BYRKW"
COLOR_NAMES = ("blue", "yellow", "red", "black", "white")
VARIANTS: tuple[Variant, ...] = ("standard", "gray")
PHASES: tuple[Phase, ...] = ("offer", "tiling", "deal", "over")
PLAYER_COUNTS = (2, 3, 4)
TILES_PER_COLOR = 20
LAST_ROUND = 100
MAX_SCORE = 345  # 25 tiles at 10 points, and every end bonus
MAX_SEED = 2**32 - 1


class BoardFields(NamedTuple):
    """One player's board. Tiles are letters, and `.` is an empty wall cell."""

    score: int
    lines: tuple[str, ...]
    wall: tuple[str, ...]
    floor: str


class StateFields(NamedTuple):
    """Everything in a position, named as in a position file. Bag and lid count by colour."""

    variant: Variant
    phase: Phase
    round: int
    first_player: int
    to_move: int
    marker: int | None
    factories: tuple[str, ...]
    center: str
    players: tuple[BoardFields, ...]
    bag: tuple[int, ...]
    lid: tuple[int, ...]


class MoveFields(NamedTuple):
    """What a legal move does. A gray placement has a `column`, no `factory` and one tile."""

    factory: int | None
    color: int
    line: int | None
    column: int | None
    tiles: int
    tiles_to_floor: int  # every tile that misses the line, those past the seventh slot too
    takes_marker: bool


class ScoreEvent(NamedTuple):
    """One step of scoring. `points` over a player's events add up to the change in score.

    `tile` has a row, column and colour. `dropped_line` (no gray column is legal) has a row and
    colour and no points. `floor` is the full penalty, and `clamp` what raises a score back to 0.
    `row_bonus`, `column_bonus` and `color_bonus` have the one index they are named for.
    """

    kind: Literal[
        "tile", "dropped_line", "floor", "clamp", "row_bonus", "column_bonus", "color_bonus"
    ]
    player: int
    points: int
    row: int | None = None
    column: int | None = None
    color: int | None = None
