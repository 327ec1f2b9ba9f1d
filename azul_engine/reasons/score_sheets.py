"""Where the points go after a move, as the means of many playouts."""

from typing import NamedTuple

Five = tuple[float, ...]


class Sheet(NamedTuple):
    """One player's points from now to the end of the game, and chances at its end."""

    wall: float
    floor: float  # negative, and net of the clamp at zero
    line_points: Five  # the part of `wall` from each pattern line
    rows: Five  # the chance that each is complete
    columns: Five
    colors: Five
    blocked: tuple[Five, ...]  # that a line holds this round's tiles as the next two rounds start
    cells: tuple[Five, ...]


class ScoreSheets(NamedTuple):
    """Sheets by seat."""

    means: tuple[Sheet, ...]
    errors: tuple[Sheet, ...]  # standard errors of the differences from the best move's means

    def wall_chances(self, seat: int) -> tuple[float, ...]:
        """That each cell ends filled, row by row."""
        return tuple(round(chance, 3) for row in self.means[seat].cells for chance in row)
