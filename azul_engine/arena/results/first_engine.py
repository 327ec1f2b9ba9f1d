"""Counts the first engine's results, a whole deal at a time."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from azul_engine.arena.games.places import Places
from azul_engine.arena.statistics import Outcomes

WHOLE_WIN = 12  # wins are counted in twelfths, which any number of winners share exactly
_MAX_SNAPSHOTS = 128


class FirstEngineTally:
    """`outcomes` counts deals by the mean share of wins in them, and `placings` by the placing.

    `pairs` counts each table's games of a deal by the same share, and `snapshots` holds
    `outcomes` at even steps.
    """

    def __init__(self, players: int) -> None:
        self._players = players
        self.outcomes = Counter[float]()
        self.placings = Counter[float]()
        self.pairs = Counter[float]()
        self.shares_by_seat = [Counter[int]() for _ in range(players)]
        self.total_margin = 0
        self.total_lead = 0.0
        self.played_out = 0
        self.snapshots: list[Outcomes] = []
        self._deals_per_snapshot = 1

    def add_deal(self, games: Sequence[tuple[int, Places]]) -> None:
        """Each game with the engine's seat in it, table by table."""
        players = self._players
        shares = [self._add_game(seat, places) for seat, places in games]
        for first in range(0, len(games), players):
            self.pairs[sum(shares[first : first + players]) / (WHOLE_WIN * players)] += 1
        self.outcomes[sum(shares) / (WHOLE_WIN * len(games))] += 1
        below = sum(places.opponents_below(seat) for seat, places in games)
        self.placings[below / ((players - 1) * len(games))] += 1
        self._take_snapshot()

    def _add_game(self, seat: int, places: Places) -> int:
        share = WHOLE_WIN // len(places.winners) if seat in places.winners else 0
        self.shares_by_seat[seat][share] += 1
        if scores := places.scores:
            others = scores[:seat] + scores[seat + 1 :]
            self.total_margin += scores[seat] - max(others)
            self.total_lead += scores[seat] - fmean(others)
            self.played_out += 1
        return share

    def _take_snapshot(self) -> None:
        if self.outcomes.total() % self._deals_per_snapshot == 0:
            self.snapshots.append(dict(self.outcomes))
        if len(self.snapshots) == _MAX_SNAPSHOTS:
            del self.snapshots[::2]
            self._deals_per_snapshot *= 2
