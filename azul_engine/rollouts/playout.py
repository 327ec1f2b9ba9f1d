"""One game from the end of a round to the end of the game, and the luck in its deals."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from statistics import fmean
from typing import NamedTuple

from azul_engine.game.position import Position
from azul_engine.search.engine import Engine
from azul_engine.search.options import SearchOptions
from azul_engine.search.results import Prospect

# The real deal and others that it is measured against. Each is played to the round's end: a search
# of the dealt position foretells too little of how the round will go.
DEALS_PER_ROUND = 3
_MEMORY_MB = 16


class Playout(NamedTuple):
    """The result, and the sum of the deals' luck. Luck averages zero, however bad the engine."""

    result: Prospect
    luck: Prospect

    @property
    def value(self) -> Prospect:
        (win, margin), (win_luck, margin_luck) = self
        return Prospect(win - win_luck, margin - margin_luck)


@dataclass(frozen=True)
class Playouts:
    """The function that workers run: a game's number in, a playout from each start out."""

    starts: Sequence[Position]
    seat: int
    nodes: int
    seed: int
    weights: str | os.PathLike[str] | None = None

    def __call__(self, game: int) -> tuple[int, list[Playout]]:
        played = {start: self._play(start, game) for start in dict.fromkeys(self.starts)}
        return game, [played[start] for start in self.starts]

    @cached_property
    def _engine(self) -> Engine:
        return Engine(_MEMORY_MB, weights=self.weights)

    def _play(self, position: Position, game: int) -> Playout:
        # A seed deals each round from a stream of its own, so these serve the whole game.
        random = Random(game << 32 | self.seed)
        seeds = [random.getrandbits(32) for _ in range(DEALS_PER_ROUND)]
        win_luck = margin_luck = 0.0
        while position.phase != "over":
            ends = [self.play_round(position.deal(seed)) for seed in seeds]
            wins, margins = zip(*map(self.value, ends), strict=True)
            win_luck += wins[0] - fmean(wins)
            margin_luck += margins[0] - fmean(margins)
            position = ends[0]
        return Playout(self.value(position), Prospect(win_luck, margin_luck))

    def play_round(self, position: Position) -> Position:
        options = SearchOptions(nodes=self.nodes, top=1, seed=0, sampling=False)
        while position.phase in ("offer", "tiling"):
            position = position.play(self._engine.search(position, options).move)
        return position

    def value(self, end: Position) -> Prospect:
        return self._engine.assess(end, nodes=0, seed=0)[self.seat]
