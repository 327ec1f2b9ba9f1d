"""One game from a start to the end of the game, and the luck in its deals."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import add, sub
from random import Random
from statistics import fmean
from typing import NamedTuple

from azul_engine.evaluation.goals import Outlook
from azul_engine.game.move import Move
from azul_engine.game.position import Position
from azul_engine.rollouts.first_round import first_round_nodes
from azul_engine.search.engine import Engine
from azul_engine.search.options import SearchOptions

# The real deal and others that it is measured against. Each is played to the round's end: a search
# of the dealt position foretells too little of how the round will go.
DEALS_PER_ROUND = 3
_MEMORY_MB = 16
_KEPT_CHOICES = 50_000
_LEAST_NODES_FACTOR = 4  # times a playout's nodes, for an unlikely position of the first round


class Playout(NamedTuple):
    """The result, and the sum of the deals' luck. Luck averages zero, however bad the engine."""

    result: Outlook
    luck: Outlook
    end: Position
    floors: list[int]  # what each seat's floors have cost since the start
    score_luck: list[float]  # each seat's luck in points, against the mean of all seats

    @property
    def value(self) -> Outlook:
        return Outlook(*map(sub, self.result, self.luck))


@dataclass(frozen=True)
class Playouts:
    """The function that workers run: a game's number in, a playout from each start out."""

    starts: Sequence[Position]
    seat: int
    nodes: int
    seed: int
    goal: str = "win"
    weights: str | os.PathLike[str] | None = None

    def __call__(self, game: int) -> tuple[int, list[Playout]]:
        played = {start: self._play(start, game) for start in dict.fromkeys(self.starts)}
        return game, [played[start] for start in self.starts]

    @cached_property
    def _engine(self) -> Engine:
        return Engine(_MEMORY_MB, weights=self.weights)

    @cached_property
    def _known_odds(self) -> Callable[[Position, int], dict[Move, float]]:
        return lru_cache(_KEPT_CHOICES)(self._odds)

    def _odds(self, position: Position, nodes: int) -> dict[Move, float]:
        return self._engine.move_odds(position, self.seat, self.goal, nodes)

    def _play(self, position: Position, game: int) -> Playout:
        # A seed deals each round from a stream of its own, so these serve the whole game.
        random = Random(game << 32 | self.seed)
        seeds = [random.getrandbits(32) for _ in range(DEALS_PER_ROUND)]
        players = position.players
        luck, floors, score_luck = Outlook(0, 0, 0, 0), [0] * players, [0.0] * players
        position = self._play_first_round(position, random, floors)
        while position.phase != "over":
            ends = [
                self.play_round(position.deal(seed), seed, None if index else floors)
                for index, seed in enumerate(seeds)
            ]
            values = [self._engine.assess(end, nodes=0) for end in ends]
            figures = zip(*(each[self.seat] for each in values), strict=True)
            luck = Outlook(*map(add, luck, (each[0] - fmean(each) for each in figures)))
            for seat in range(players):
                leads = [each[seat].lead for each in values]
                score_luck[seat] += (leads[0] - fmean(leads)) * (players - 1) / players
            position = ends[0]
        return Playout(self.value(position), luck, position, floors, score_luck)

    def _play_first_round(self, position: Position, random: Random, floors: list[int]) -> Position:
        """A position's nodes go by how likely it is, since the likely ones serve many games."""
        most, likelihood = first_round_nodes(self.nodes), 1.0
        while position.phase in ("offer", "tiling"):
            nodes = max(int(most * likelihood), min(_LEAST_NODES_FACTOR * self.nodes, most))
            odds = self._known_odds(position, nodes)
            move = _draw(odds, random)
            likelihood *= odds[move] / sum(odds.values())
            position = play_charging(position, move, floors)
        return position

    def play_round(
        self, position: Position, seed: int, floors: list[int] | None = None
    ) -> Position:
        options = SearchOptions(nodes=self.nodes, goal=self.goal, top=1, seed=0, sampling=False)
        random = Random(position.round << 32 | seed)
        while position.phase in ("offer", "tiling"):
            if position.players == 2:
                move = self._engine.search(position, options).move
            else:
                move = _draw(self._odds(position, self.nodes), random)
            position = play_charging(position, move, floors)
        return position

    def value(self, end: Position) -> Outlook:
        return self._engine.assess(end, nodes=0)[self.seat]


def play_charging(position: Position, move: Move | str, floors: list[int] | None) -> Position:
    """Play a move, and add to `floors` what each seat's floor costs if it ends the round."""
    after = position.play(move)
    if floors is not None and after.phase in ("deal", "over"):
        for event in position.scoring(move):
            if event.kind in ("floor", "clamp"):
                floors[event.player] += event.points
    return after


def _draw(odds: dict[Move, float], random: Random) -> Move:
    return random.choices(list(odds), list(odds.values()))[0]
