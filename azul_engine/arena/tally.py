"""Counts games as they come, in memory that does not grow with their number."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from azul_engine.arena.conditions import Conditions
from azul_engine.arena.results import TimeUsed
from azul_engine.arena.schedule import Game
from azul_engine.arena.statistics import Outcomes
from azul_engine.arena.statistics.sprt import Verdict
from azul_engine.game.record import GameRecord, Termination

WHOLE_WIN = 12  # wins are counted in twelfths, which any number of winners share exactly
_MOST_SNAPSHOTS = 128


class _Ending(NamedTuple):
    game: Game
    winners: tuple[int, ...]
    scores: tuple[int, ...] | None
    termination: Termination | None


@dataclass(slots=True)
class TableTally:
    """The games at one table, and the twelfths that each engine won there."""

    games: int = 0
    won: Counter[int] = field(default_factory=Counter)


class Tally:
    """Whole deals are counted in the schedule's order, whatever order their games finish in.

    So the number of workers changes no result, nor the deal at which a sequential test stops.
    """

    def __init__(self, conditions: Conditions, planned_games: int) -> None:
        self.conditions = conditions
        self.planned_games = planned_games
        self.games = 0
        self.tables = [TableTally() for _ in conditions.schedule.tables]
        self.times = [TimeUsed()] * len(conditions.engines)
        self.faults = [Counter[str]() for _ in conditions.engines]
        self.fault_examples: list[dict[str, str]] = [{} for _ in conditions.engines]
        # The rest is about the first engine.
        self.outcomes = Counter[float]()
        self.shares_by_seat = [Counter[int]() for _ in range(conditions.players)]
        self.total_margin = 0
        self.played_out = 0
        self.llr = 0.0 if conditions.sprt else None
        self.verdict: Verdict | None = None
        self.snapshots: list[Outcomes] = []
        self._deals_a_snapshot = 1
        self._early: dict[int, _Ending] = {}

    @property
    def finished(self) -> bool:
        return self.verdict is not None or self.games >= self.planned_games

    def has(self, number: int) -> bool:
        return number < self.games or number in self._early

    def add(self, game: Game, record: GameRecord) -> None:
        ending = _Ending(game, record.winners or (), record.final_scores, record.termination)
        self._early[game.number] = ending
        while not self.finished:
            deal = range(self.games, self.games + self.conditions.players)
            if not all(number in self._early for number in deal):
                break
            self._count_deal([self._early.pop(number) for number in deal])

    def add_times(self, game: Game, times: Sequence[TimeUsed]) -> None:
        for engine, used in zip(game.seats, times, strict=True):
            self.times[engine] = self.times[engine].plus(used)

    def _count_deal(self, endings: Sequence[_Ending]) -> None:
        self.games += len(endings)
        for game, winners, _, termination in endings:
            table = self.tables[game.table]
            table.games += 1
            for seat in winners:
                table.won[game.seats[seat]] += WHOLE_WIN // len(winners)
            if termination:
                self.faults[game.seats[termination.player]][termination.cause] += 1
        if endings[0].game.seats.count(0) == 1:
            self._count_for_first_engine(endings)

    def _count_for_first_engine(self, endings: Sequence[_Ending]) -> None:
        won = 0
        for game, winners, scores, _ in endings:
            seat = game.seats.index(0)
            share = WHOLE_WIN // len(winners) if seat in winners else 0
            self.shares_by_seat[seat][share] += 1
            won += share
            if scores:
                self.total_margin += scores[seat] - max(scores[:seat] + scores[seat + 1 :])
                self.played_out += 1
        self.outcomes[won / (WHOLE_WIN * len(endings))] += 1
        if sprt := self.conditions.sprt:
            self.llr = sprt.llr(self.outcomes, self.conditions.players)
            self.verdict = sprt.verdict(self.llr)
        self._take_snapshot()

    def _take_snapshot(self) -> None:
        if self.outcomes.total() % self._deals_a_snapshot == 0:
            self.snapshots.append(dict(self.outcomes))
        if len(self.snapshots) == _MOST_SNAPSHOTS:
            del self.snapshots[::2]
            self._deals_a_snapshot *= 2
