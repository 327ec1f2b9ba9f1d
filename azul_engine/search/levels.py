"""The rating scale of bots, and the levels on it. Strength never depends on the clock."""

from bisect import bisect
from functools import cache
from typing import NamedTuple

MIN_ELO, MAX_ELO = 300, 2200
GREEDY_ELO = 600  # this fixes the scale
LEVELS = range(1, 11)
# Level 10 is full strength, which is off the scale.
LEVEL_ELO = {1: 750, 2: 920, 3: 1140, 4: 1310, 5: 1470, 6: 1660, 7: 1840, 8: 2030, 9: 2200}

CAREFUL_CHOICES = 3
EVERY_MOVE = 256


class Skill(NamedTuple):
    nodes: int
    care: float  # the share of turns on which it goes by its search; on the others it glances
    attention: float  # the share of the piles that a glance takes in
    foresight: float  # of a glance: from 0, its own points in this round, to 1, the evaluation
    temperature: float  # in points

    @property
    def choices(self) -> int:
        """How many of the best moves it needs a value for."""
        return CAREFUL_CHOICES if self.care == 1 else EVERY_MOVE


# `python bench/levels.py` fits these ratings, which hold only for the shipped networks.
CURVE = (
    (295, Skill(nodes=1, care=0, attention=0.5, foresight=0, temperature=0.5)),
    (640, Skill(nodes=1, care=0, attention=0.86, foresight=0.06, temperature=0.3)),
    (840, Skill(nodes=1, care=0, attention=0.875, foresight=0.185, temperature=0.3)),
    (1230, Skill(nodes=1, care=0, attention=0.93, foresight=0.555, temperature=0.3)),
    (1450, Skill(nodes=1, care=0, attention=1, foresight=0.85, temperature=0.25)),
    (1485, Skill(nodes=12, care=1, attention=1, foresight=1, temperature=0.25)),
    (1620, Skill(nodes=70, care=1, attention=1, foresight=1, temperature=0.1)),
    (1960, Skill(nodes=800, care=1, attention=1, foresight=1, temperature=0.1)),
    (2200, Skill(nodes=4000, care=1, attention=1, foresight=1, temperature=0.1)),
)


def place_on_curve(elo: int) -> tuple[int, float]:
    """The index of the point below, and how far it is from there to the next."""
    ratings = [rating for rating, _ in CURVE]
    below = bisect(ratings, elo, 1, len(ratings) - 1) - 1
    return below, (elo - ratings[below]) / (ratings[below + 1] - ratings[below])


@cache
def skill_at(elo: int) -> Skill:
    """Between two points of the curve, nodes grow by a constant factor and the rest evenly."""
    below, part = place_on_curve(elo)
    (_, low), (_, high) = CURVE[below : below + 2]
    nodes = round(low.nodes * (high.nodes / low.nodes) ** part)
    rest = (max(a + part * (b - a), 0) for a, b in zip(low[1:], high[1:], strict=True))
    return Skill(nodes, *rest)
