"""One player's outlook, and what it is worth under a goal."""

from typing import NamedTuple, Protocol


class Outlook(NamedTuple):
    """The expected end of the game. With two players the last two repeat the first two."""

    win_probability: float  # a shared win counts as its share
    margin: float  # over the best opponent
    placing: float  # the share of opponents finished above, a tie counting a half
    lead: float  # over the opponents' mean


class Valued(Protocol):
    """Anything with an outlook's figures, such as a candidate."""

    @property
    def win_probability(self) -> float: ...
    @property
    def margin(self) -> float: ...
    @property
    def placing(self) -> float: ...
    @property
    def lead(self) -> float: ...


class Goal(NamedTuple):
    name: str
    weights: Outlook  # in points

    def utility(self, value: Valued) -> float:
        """What a search maximises. It is linear, so it also weighs a difference."""
        win, margin, placing, lead = self.weights
        return (
            win * value.win_probability
            + margin * value.margin
            + placing * value.placing
            + lead * value.lead
        )


def goal_chance(goal: str, value: Valued) -> float:
    """The figure from 0 to 1 that a goal is about. Under `points` there is none."""
    return value.win_probability if goal == "win" else value.placing if goal == "place" else 0.0
