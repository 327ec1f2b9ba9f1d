"""Plays an iteration's deal in a worker."""

from typing import NamedTuple

from azul_engine.arena.games.conditions import Conditions
from azul_engine.arena.games.places import Places
from azul_engine.arena.games.referee import Referee
from azul_engine.arena.games.roster import Roster
from azul_engine.arena.tuning.spsa import Trial

_PLUS, _MINUS = 0, 1  # the engines' indexes


class PlayedTrial(NamedTuple):
    trial: Trial
    lead: float  # the plus side's wins, less the one that is its fair share
    faults: list[str | None]  # for each game, the story of its forfeit
    written_files: list[str]


class TrialReferee:
    """The function that an executor maps over trials. The plus side takes each seat in turn."""

    def __init__(self, conditions: Conditions, roster: Roster) -> None:
        self._conditions, self._roster = conditions, roster

    def __call__(self, trial: Trial) -> PlayedTrial:
        conditions, referee = self._conditions, Referee(self._conditions, self._roster)
        self._roster.set_options(_PLUS, trial.plus)
        self._roster.set_options(_MINUS, trial.minus)
        first = trial.iteration * conditions.players
        games = [referee(conditions.schedule.game(first + n)) for n in range(conditions.players)]
        wins = sum(
            1 / len(winners)
            for played in games
            if played.game.seats.index(_PLUS) in (winners := Places.of(played.record).winners)
        )
        return PlayedTrial(
            trial,
            lead=wins - 1,
            faults=[played.fault_example if played.fault else None for played in games],
            written_files=[path for played in games for path in played.written_files],
        )

    def close(self) -> None:
        self._roster.close()
