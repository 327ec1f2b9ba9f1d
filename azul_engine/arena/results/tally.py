"""Counts games as they come, in memory that does not grow with their number."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from azul_engine.arena.games.conditions import Conditions
from azul_engine.arena.games.forfeits import DEFAULT_MAX_FORFEITS, ForfeitWatch
from azul_engine.arena.games.referee import TimeUsed
from azul_engine.arena.games.schedule import Game
from azul_engine.arena.statistics import Outcomes
from azul_engine.arena.statistics.sprt import Verdict
from azul_engine.game.record import GameRecord, Termination

WHOLE_WIN = 12  # wins are counted in twelfths, which any number of winners share exactly
_MAX_SNAPSHOTS = 128


class _Ending(NamedTuple):
    game: Game
    winners: tuple[int, ...]
    scores: tuple[int, ...] | None
    termination: Termination | None
    times: Sequence[TimeUsed]


@dataclass(slots=True)
class TableTally:
    """The games at one table, and the twelfths that each engine won there."""

    games: int = 0
    won: Counter[int] = field(default_factory=Counter)


class Tally:
    """Whole deals are counted in the schedule's order, whatever order their games finish in.

    So the number of workers changes no result, nor the deal at which a sequential test stops.
    """

    def __init__(
        self, conditions: Conditions, planned_games: int, max_forfeits: int = DEFAULT_MAX_FORFEITS
    ) -> None:
        self.conditions = conditions
        self.planned_games = planned_games
        self.max_forfeits = max_forfeits
        self.games = 0
        self.last_game = 0  # the highest id among the games added, counted or not
        self.failure: str | None = None  # why the match stopped, if an engine keeps failing
        self.tables = [TableTally() for _ in conditions.schedule.tables]
        self.times = [TimeUsed()] * len(conditions.engines)
        self.faults = [Counter[str]() for _ in conditions.engines]
        self.fault_examples: list[dict[str, str]] = [{} for _ in conditions.engines]
        self._watches = [ForfeitWatch(max_forfeits) for _ in conditions.engines]
        # The rest is about the first engine.
        self.outcomes = Counter[float]()
        self.shares_by_seat = [Counter[int]() for _ in range(conditions.players)]
        self.total_margin = 0
        self.played_out = 0
        self.llr = 0.0 if conditions.sprt else None
        self.verdict: Verdict | None = None
        self.snapshots: list[Outcomes] = []
        self._deals_per_snapshot = 1
        self._early: dict[int, _Ending] = {}

    @property
    def finished(self) -> bool:
        return bool(self.verdict or self.failure) or self.games >= self.planned_games

    @property
    def is_partial(self) -> bool:
        """Whether games were added that lie beyond those planned."""
        return self.last_game > self.planned_games

    def has(self, number: int) -> bool:
        return number < self.games or number in self._early

    def add(self, game: Game, record: GameRecord, times: Sequence[TimeUsed] = ()) -> None:
        winners = record.winners or ()
        ending = _Ending(game, winners, record.final_scores, record.termination, times)
        self._early[game.number] = ending
        self.last_game = max(self.last_game, game.number + 1)
        while not self.finished:
            deal = range(self.games, self.games + self.conditions.players)
            if not all(number in self._early for number in deal):
                break
            self._count_deal([self._early.pop(number) for number in deal])

    def _count_deal(self, endings: Sequence[_Ending]) -> None:
        self.games += len(endings)
        for game, winners, _, termination, times in endings:
            table = self.tables[game.table]
            table.games += 1
            for seat in winners:
                table.won[game.seats[seat]] += WHOLE_WIN // len(winners)
            for engine, used in zip(game.seats, times, strict=False):
                self.times[engine] = self.times[engine].plus(used)
            self._count_forfeit(game, termination)
        if endings[0].game.seats.count(0) == 1:
            self._count_for_first_engine(endings)

    def _count_forfeit(self, game: Game, termination: Termination | None) -> None:
        culprit = None
        if termination:
            culprit = game.seats[termination.player]
            self.faults[culprit][termination.cause] += 1
        for engine in set(game.seats):
            watch = self._watches[engine]
            watch.add(engine == culprit)
            if watch.keeps_failing and not self.failure:
                complaint = watch.complaint(self.conditions.engines[engine].name)
                self.failure = f"{complaint}; mend it and start afresh, or raise --max-forfeits"

    def _count_for_first_engine(self, endings: Sequence[_Ending]) -> None:
        won = 0
        for game, winners, scores, *_ in endings:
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
            self.verdict = None if self.failure else sprt.verdict(self.llr)
        self._take_snapshot()

    def _take_snapshot(self) -> None:
        if self.outcomes.total() % self._deals_per_snapshot == 0:
            self.snapshots.append(dict(self.outcomes))
        if len(self.snapshots) == _MAX_SNAPSHOTS:
            del self.snapshots[::2]
            self._deals_per_snapshot *= 2
