"""The differences between two moves' score sheets that account for a loss."""

from collections.abc import Iterator
from math import hypot
from typing import NamedTuple

from azul_engine.reasons.differences import Difference, Fact
from azul_engine.reasons.outcome import BONUS_POINTS
from azul_engine.reasons.score_sheets import Five, ScoreSheets, Sheet

STANDARD_ERRORS = 2.5  # dozens of differences are looked at, so a 95% interval is too little
_MIN_POINTS = 0.4  # of lead
_MOSTLY = 0.75
_MIN_BLOCKED, _MIN_MORE_BLOCKED = 0.5, 0.3


class _Seat(NamedTuple):
    """One player's sheets after the two moves."""

    better: Sheet
    worse: Sheet
    errors: Sheet  # of their differences
    player: int | None  # None for the mover
    weight: float  # of this player's points in the mover's lead

    def gain(self, better: float, worse: float, error: float) -> float:
        """What a difference adds to the mover's lead, if it is beyond its error."""
        return self.weight * (better - worse) * (abs(better - worse) > STANDARD_ERRORS * error)

    def difference(
        self, gain: float, code: str, sides: dict[str, tuple[int, int]], **numbers: int
    ) -> Difference:
        if self.player is not None:
            code, numbers = f"opponent_{code}", {"player": self.player, **numbers}

        def told(side: int) -> Fact:
            own = {name: pair[side] for name, pair in sides.items()}
            versus = {f"versus_{name}": pair[1 - side] for name, pair in sides.items()}
            return Fact(code, numbers | own | versus)

        return Difference(gain, told(0), told(1))


def long_term_differences(
    better: ScoreSheets, worse: ScoreSheets, mover: int, round_number: int, loss: float, most: int
) -> list[Difference]:
    """The fewest that explain half of `loss`, largest first. None, if `most` of them do not."""
    opponents = len(better.means) - 1
    seats = [
        _Seat(
            better.means[seat],
            worse.means[seat],
            max(better.errors[seat], worse.errors[seat]),  # the best move's are all zero
            None if seat == mover else seat,
            1 if seat == mover else -1 / opponents,
        )
        for seat in range(opponents + 1)
    ]
    # Unless the playouts agree on which move is better, its gains would be picked out unfairly.
    if loss <= 0 or sum(s.weight * (_total(s.better) - _total(s.worse)) for s in seats) <= 0:
        return []
    found = [
        each
        for seat in seats
        for each in (_wall(seat), _floor(seat, round_number), *_bonuses(seat))
        if each.points >= _MIN_POINTS
    ]
    found.sort(key=lambda each: -each.points)
    for count in range(1, most + 1):
        if sum(each.points for each in found[:count]) >= loss / 2:
            return found[:count]
    return []


def _chances(sheet: Sheet) -> dict[str, Five]:
    return {"row": sheet.rows, "column": sheet.columns, "color": sheet.colors}


def _total(sheet: Sheet) -> float:
    bonuses = sum(BONUS_POINTS[kind] * sum(each) for kind, each in _chances(sheet).items())
    return sheet.wall + sheet.floor + bonuses


def _tenths(better: float, worse: float) -> dict[str, tuple[int, int]]:
    return {"tenths": (round(10 * abs(better)), round(10 * abs(worse)))}


def _percent(better: float, worse: float) -> dict[str, tuple[int, int]]:
    return {"percent": (round(100 * better), round(100 * worse))}


def _wall(seat: _Seat) -> Difference:
    better, worse, errors = seat[:3]
    gain = seat.gain(better.wall, worse.wall, errors.wall)
    by_line = list(map(seat.gain, better.line_points, worse.line_points, errors.line_points))
    main = {"line": by_line.index(max(by_line))} if max(by_line) > gain / 2 else {}
    return seat.difference(gain, "later_wall_points", _tenths(better.wall, worse.wall), **main)


def _floor(seat: _Seat, round_number: int) -> Difference:
    better, worse, errors = seat[:3]
    gain = seat.gain(better.floor, worse.floor, errors.floor)
    costs = _tenths(better.floor, worse.floor)
    if seat.player is None:
        for later, chances in reversed(list(enumerate(worse.blocked))):
            excess = list(map(seat.gain, chances, better.blocked[later], errors.blocked[later]))
            line = excess.index(max(excess))
            if chances[line] >= _MIN_BLOCKED and excess[line] >= _MIN_MORE_BLOCKED:
                sides = costs | _percent(better.blocked[later][line], chances[line])
                number = round_number + 1 + later
                return seat.difference(gain, "blocked_line", sides, line=line, round=number)
    return seat.difference(gain, "later_floor", costs)


def _bonuses(seat: _Seat) -> Iterator[Difference]:
    """The main one of each kind. A column given up for another is worth only the difference."""
    for kind, points in BONUS_POINTS.items():
        better, worse, errors = (_chances(sheet)[kind] for sheet in seat[:3])
        gains = list(map(seat.gain, better, worse, errors))
        index = gains.index(max(gains))
        net = seat.gain(sum(better), sum(worse), hypot(*errors))
        pair, numbers = (better[index], worse[index]), {kind: index}
        if net < _MOSTLY * gains[index]:
            numbers["net_tenths"] = round(10 * points * net / abs(seat.weight))
        sides = _percent(*pair) | _tenths(points * pair[0], points * pair[1])
        yield seat.difference(points * min(gains[index], net), f"{kind}_chance", sides, **numbers)
