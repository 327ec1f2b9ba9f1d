"""Counts games as they come, in memory that does not grow with their number."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from azul_engine.arena.games.conditions import Conditions
from azul_engine.arena.games.forfeits import DEFAULT_MAX_FORFEITS, ForfeitWatch
from azul_engine.arena.games.places import Places
from azul_engine.arena.games.referee import TimeUsed
from azul_engine.arena.games.schedule import Game
from azul_engine.arena.results.first_engine import WHOLE_WIN, FirstEngineTally
from azul_engine.arena.statistics.sprt import Verdict
from azul_engine.formats.record_reader import Termination
from azul_engine.game.position import Position
from azul_engine.game.record import GameRecord


class _Ending(NamedTuple):
    game: Game
    places: Places
    termination: Termination | None
    times: Sequence[TimeUsed]
    was_dealt: bool  # whether it saw any tiles beyond those of its opening


@dataclass(slots=True)
class TableTally:
    """The games at one table, and the twelfths that each engine won there."""

    games: int = 0
    won: Counter[int] = field(default_factory=Counter)


class Tally:
    """Games are counted in the schedule's order, whatever order they finish in.

    So the number of workers changes no result, nor the deal at which a sequential test stops.

    An opening is spent once a game from it has ended before any tiles were dealt. Coming round to
    it again would repeat that game, so its later places in the schedule are passed over.
    """

    def __init__(
        self, conditions: Conditions, planned_games: int, max_forfeits: int = DEFAULT_MAX_FORFEITS
    ) -> None:
        self.conditions = conditions
        self.planned_games = planned_games
        self.max_forfeits = max_forfeits
        self.games = 0
        self.failure: str | None = None  # why the match stopped, if an engine keeps failing
        self.tables = [TableTally() for _ in conditions.schedule.tables]
        self.times = [TimeUsed()] * len(conditions.engines)
        self.faults = [Counter[str]() for _ in conditions.engines]
        self.fault_examples: list[dict[str, str]] = [{} for _ in conditions.engines]
        self.first = FirstEngineTally(conditions.players)
        self.llr = 0.0 if conditions.sprt else None
        self.verdict: Verdict | None = None
        self._watches = [ForfeitWatch(max_forfeits) for _ in conditions.engines]
        self._next = 0  # the number of the next game to count
        self._early: dict[int, _Ending] = {}
        self._open_deal: list[tuple[int, Places]] = []  # the first engine's games
        self._openings = len(set(conditions.openings))
        self._spent: dict[Position, int] = {}  # each with the last turn that counts

    @property
    def finished(self) -> bool:
        stopped = self.verdict or self.failure or self.is_exhausted
        return bool(stopped) or self.games >= self.planned_games

    @property
    def is_exhausted(self) -> bool:
        """Whether any further game would be a repeat."""
        return self._is_past_the_end(self._next)

    @property
    def games_held(self) -> int:
        """Those counted, and those that came before their turn."""
        return self.games + len(self._early)

    @property
    def is_partial(self) -> bool:
        """Whether games were added that lie beyond those planned."""
        return self.games_held > self.planned_games

    def has(self, number: int) -> bool:
        return number in self._early or (number < self._next and not self._is_repeat(number))

    def missing(self) -> Iterator[Game]:
        """The games still to play, unless they turn out to spend their openings."""
        numbers = itertools.count(self._next)
        possible = itertools.takewhile(lambda number: not self._is_past_the_end(number), numbers)
        fresh = itertools.filterfalse(self._is_repeat, possible)
        planned = itertools.islice(fresh, self.planned_games - self.games)
        return map(self.conditions.schedule.game, itertools.filterfalse(self.has, planned))

    def add(self, game: Game, record: GameRecord, times: Sequence[TimeUsed] = ()) -> None:
        if self._is_repeat(game.number):
            return
        was_dealt = any(entry.factories for entry in record.rounds)
        ending = _Ending(game, Places.of(record), record.termination, times, was_dealt)
        self._early[game.number] = ending
        while not self.finished:
            sitting = range(self._next, self._next + self.conditions.players)
            if self._is_repeat(self._next):
                for number in sitting:
                    self._early.pop(number, None)
            elif all(number in self._early for number in sitting):
                self._count_sitting([self._early.pop(number) for number in sitting])
            else:
                break
            self._next = sitting.stop

    def _is_repeat(self, number: int) -> bool:
        if not self._spent:
            return False
        turn = self.conditions.schedule.turn(number)
        return turn > self._spent.get(self.conditions.start(number), turn)

    def _is_past_the_end(self, number: int) -> bool:
        return len(self._spent) == self._openings and self._is_repeat(number)

    def _count_sitting(self, endings: Sequence[_Ending]) -> None:
        """One table's games of one deal."""
        self.games += len(endings)
        for game, places, termination, times, _ in endings:
            table = self.tables[game.table]
            table.games += 1
            for seat in places.winners:
                table.won[game.seats[seat]] += WHOLE_WIN // len(places.winners)
            for engine, used in zip(game.seats, times, strict=False):
                self.times[engine] = self.times[engine].plus(used)
            self._count_forfeit(game, termination)
            if game.seats.count(0) == 1:
                self._open_deal.append((game.seats.index(0), places))
        self._check_opening(endings)
        if len(self._open_deal) == self.conditions.schedule.first_engines_games_a_deal:
            self._close_deal()

    def _count_forfeit(self, game: Game, termination: Termination | None) -> None:
        culprit = None
        if termination:
            culprit = game.seats[termination.player]
            self.faults[culprit][termination.cause] += 1
        for engine in set(game.seats):
            watch = self._watches[engine]
            watch.add(engine == culprit)
            if watch.keeps_failing and not self.failure:
                complaint = watch.complaint(self.conditions.engines[engine].shown_name)
                self.failure = f"{complaint}; mend it and start afresh, or raise --max-forfeits"

    def _check_opening(self, endings: Sequence[_Ending]) -> None:
        """An early forfeit says nothing of the opening, unless no game got any further."""
        telling = [each for each in endings if each.was_dealt or not each.termination] or endings
        if self._openings and not all(each.was_dealt for each in telling):
            start = self.conditions.start(self._next)
            self._spent[start] = self.conditions.schedule.turn(self._next)

    def _close_deal(self) -> None:
        self.first.add_deal(self._open_deal)
        self._open_deal = []
        if sprt := self.conditions.sprt:
            self.llr = sprt.llr(self.first.outcomes, self.conditions.players)
            self.verdict = None if self.failure else sprt.verdict(self.llr)
