"""Plays an iteration's deal in a worker."""

from typing import NamedTuple

from azul_engine.arena.games.conditions import Conditions
from azul_engine.arena.games.places import Places
from azul_engine.arena.games.referee import PlayedGame, Referee
from azul_engine.arena.games.roster import Roster
from azul_engine.arena.tuning.spsa import Trial


class Fault(NamedTuple):
    engine: int
    story: str


class PlayedTrial(NamedTuple):
    trial: Trial
    lead: float  # what the plus side gained over an equal engine, summed over the seats
    faults: list[Fault | None]  # for each game


class TrialReferee:
    """The function that an executor maps over trials.

    Against a field, the first engine plays the deal from every seat with each side's options.
    Otherwise it is the plus side, and the second engine the minus side.
    """

    def __init__(
        self, conditions: Conditions, roster: Roster, against_field: bool, signal: str
    ) -> None:
        self._conditions, self._roster = conditions, roster
        self._against_field, self._signal = against_field, signal

    def __call__(self, trial: Trial) -> PlayedTrial:
        if self._against_field:
            plus, minus = (self._play(trial.iteration, side) for side in (trial.plus, trial.minus))
            games, lead = plus + minus, (self._gain(plus) - self._gain(minus)) / 2
        else:
            self._roster.set_options(1, trial.minus)
            games = self._play(trial.iteration, trial.plus)
            lead = self._gain(games)
        return PlayedTrial(trial, lead, list(map(self._fault, games)))

    def close(self) -> None:
        self._roster.close()

    def _play(self, iteration: int, options: dict[str, float]) -> list[PlayedGame]:
        conditions, referee = self._conditions, Referee(self._conditions, self._roster)
        self._roster.set_options(0, options)
        first = iteration * conditions.players
        return [referee(conditions.schedule.game(first + n)) for n in range(conditions.players)]

    def _gain(self, games: list[PlayedGame]) -> float:
        """The first engine's wins or placings in a deal, less its fair share of them."""
        players = self._conditions.players
        results = [(played.game.seats.index(0), Places.of(played.record)) for played in games]
        if self._signal == "placing":
            below = sum(places.opponents_below(seat) for seat, places in results)
            return below / (players - 1) - players / 2
        return sum((seat in places.winners) / len(places.winners) for seat, places in results) - 1

    def _fault(self, played: PlayedGame) -> Fault | None:
        if not (forfeit := played.record.termination):
            return None
        engine = played.game.seats[forfeit.player] if self._against_field else 0
        return Fault(engine, played.fault_example)
