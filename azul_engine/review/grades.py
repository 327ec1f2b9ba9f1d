"""The grades of a move, and the losses at which each begins."""

from typing import Literal, NamedTuple

from azul_engine.search.core.findings import win_first

Grade = Literal["forced", "best", "good", "inaccuracy", "mistake", "blunder"]

GRADES: tuple[Grade, ...] = ("forced", "best", "good", "inaccuracy", "mistake", "blunder")


class Threshold(NamedTuple):
    grade: Grade
    win_probability: float
    points: float


# Either loss earns the grade: once a game is decided, only the points still tell moves apart.
THRESHOLDS = (
    Threshold("blunder", 0.20, 9.0),
    Threshold("mistake", 0.10, 5.0),
    Threshold("inaccuracy", 0.05, 2.5),
)


# Less than this is the rounding of the search's tables.
_MIN_POINTS, _MIN_WIN_PROBABILITY = 0.05, 0.001


def is_loss(win_probability: float, points: float) -> bool:
    """Whether a move is worse than another that has this much more of each."""
    is_visible = win_probability >= _MIN_WIN_PROBABILITY or points >= _MIN_POINTS
    return is_visible and win_first(win_probability, points) > 0


def grade_loss(points: float, win_probability: float) -> Grade:
    """Grade a move that had alternatives by what it lost against the best of them."""
    for threshold in THRESHOLDS:
        if points >= threshold.points or win_probability >= threshold.win_probability:
            return threshold.grade
    return "good" if points > 0 or win_probability > 0 else "best"
