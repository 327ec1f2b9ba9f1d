"""The grades of a move, and the losses at which each begins."""

from typing import Literal, NamedTuple

from azul_engine.evaluation.goals import Goal, Outlook, Valued, goal_chance

Grade = Literal["forced", "best", "good", "inaccuracy", "mistake", "blunder"]

GRADES: tuple[Grade, ...] = ("forced", "best", "good", "inaccuracy", "mistake", "blunder")


class Threshold(NamedTuple):
    grade: Grade
    chance: float  # the win probability or the placing, whichever the goal is about
    points: float


# Either loss earns the grade: once a game is decided, only the points still tell moves apart.
THRESHOLDS = (
    Threshold("blunder", 0.20, 9.0),
    Threshold("mistake", 0.10, 5.0),
    Threshold("inaccuracy", 0.05, 2.5),
)


# Less than this is the rounding of the search's tables.
_MIN_POINTS, _MIN_CHANCE = 0.05, 0.001


def gain_over(one: Valued, other: Valued) -> Outlook:
    """Rounded as it is shown, so that a grade agrees with the losses beside it."""
    return Outlook(
        round(one.win_probability - other.win_probability, 5),
        round(one.margin - other.margin, 2),
        round(one.placing - other.placing, 5),
        round(one.lead - other.lead, 2),
    )


def is_loss(goal: Goal, gain: Outlook) -> bool:
    """Whether a move is worse than another that would gain this."""
    is_visible = goal_chance(goal.name, gain) >= _MIN_CHANCE or gain.lead >= _MIN_POINTS
    return is_visible and goal.utility(gain) > 0


def grade_of(goal: Goal, gain: Outlook) -> Grade:
    """Grade a move that had alternatives by what the best of them would gain."""
    if not is_loss(goal, gain):
        return "best"
    for threshold in THRESHOLDS:
        if gain.lead >= threshold.points or goal_chance(goal.name, gain) >= threshold.chance:
            return threshold.grade
    return "good"
