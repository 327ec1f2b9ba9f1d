"""What the end of a round is worth, over the deals that could follow it."""

from random import Random

from azul_engine.game.position import Position, state_of
from azul_engine.review.judge import Judge, Outlooks, Work

_MAX_GLANCE_NODES = 20_000


class DealSampler:
    """One sequence of deals, with a short search of each, for all the ends of one round.

    The ends share their bag, so they get the same deals, and most luck cancels in a difference.
    """

    def __init__(self, judge: Judge, random: Random) -> None:
        self._judge, self._random = judge, random
        self._seeds: list[int] = []
        self._values: dict[Position, list[Outlooks]] = {}
        # A larger budget buys both more deals and a deeper look at each.
        root = judge.nominal_nodes**0.5
        self.nodes = min(int(1.5 * root), _MAX_GLANCE_NODES)
        self.deals_per_budget = min(max(8, int(root / 1.5)), 4096)

    def deal(self, end: Position, index: int) -> Position:
        while len(self._seeds) <= index:
            self._seeds.append(self._random.getrandbits(32))
        return end.deal(self._seeds[index])

    def sample(self, end: Position, deals: int) -> Work[list[Outlooks]]:
        values = self._values.setdefault(end, [])
        while len(values) < deals:
            values.append(self._judge.glance(self.deal(end, len(values)), self.nodes))
            if len(values) % self.deals_per_budget == 0:
                yield
        return values[:deals]


def longest_row(position: Position) -> int:
    """The most tiles in any wall row. From 4, the next round can be the last."""
    boards = state_of(position).fields().players
    return max(len(row.replace(".", "")) for board in boards for row in board.wall)


def precedes_last_deal(end: Position) -> bool:
    """The evaluation is at its worst here, where one deal may decide the game."""
    return end.phase == "deal" and longest_row(end) == 4
