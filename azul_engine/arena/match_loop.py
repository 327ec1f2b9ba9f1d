"""Hands out a match's games, and takes in each as it ends."""

import contextlib
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TextIO

from azul_engine.arena.games.provenance import Provenance
from azul_engine.arena.games.referee import PlayedGame, Referee
from azul_engine.arena.games.roster import Roster
from azul_engine.arena.games.transcript import AbortedGame, Line, write_lines
from azul_engine.arena.results.figures import Status
from azul_engine.arena.results.result import MatchFailed, MatchInterrupted, MatchResult
from azul_engine.arena.results.summary import summarise
from azul_engine.arena.results.tally import Tally
from azul_engine.arena.storage.match_folder import MatchFolder
from azul_engine.executors import Executor
from azul_engine.formats.errors import EngineFailure, InputError

_PROGRESS_SECONDS = 0.2


@dataclass
class MatchLoop:
    tally: Tally
    provenance: Provenance
    folder: MatchFolder | None
    log: TextIO | None
    progress: Callable[[MatchResult], None] | None
    warnings: Sequence[str]

    def run(self, open_executor: Callable[[], Executor]) -> MatchResult:
        """However the match ends, the report of its games so far is written."""
        tally = self.tally
        if self.folder and (not tally.finished or (self.folder.games and not tally.is_partial)):
            tables = tally.conditions.schedule.tables_a_turn
            games = max(tally.planned_games, tally.games_held) // tables
            self.folder.begin(tally.conditions, games, tally.max_forfeits)
        executor = None
        try:
            self._show_progress()
            while not tally.finished:  # again if spent openings left it short of games
                executor = executor or open_executor()
                self._play(executor)
        except KeyboardInterrupt:
            raise MatchInterrupted(self._conclude("interrupted")) from None
        except EngineFailure as error:
            if isinstance(error, AbortedGame):
                self._write_log(error.game_id, error.lines)
            raise MatchFailed(self._conclude("failed", str(error)), resumable=True) from error
        except InputError as error:
            self._conclude("failed", str(error))
            raise
        result = self._conclude("finished")
        if result.failure:
            raise MatchFailed(result, resumable=False)
        return result

    def _play(self, executor: Executor) -> None:
        tally, conditions = self.tally, self.tally.conditions
        referee = Referee(conditions, Roster(conditions.engines, self.provenance, bool(self.log)))
        shown_games, next_showing = tally.games, 0.0
        with contextlib.closing(executor.map(referee, tally.missing())) as finished:
            for played in finished:
                self._take(played)
                due = tally.games > shown_games and time.monotonic() >= next_showing
                if due or tally.finished:
                    self._show_progress()
                    shown_games, next_showing = tally.games, time.monotonic() + _PROGRESS_SECONDS
                if tally.finished:
                    break

    def _take(self, played: PlayedGame) -> None:
        tally, folder = self.tally, self.folder
        if any(spec.awaits_name for spec in tally.conditions.engines):
            tally.conditions = tally.conditions.with_names(played.announced)
            if folder:
                folder.save_settings(engines=tally.conditions.to_dict()["engines"])
        record = replace(played.record, names=tally.conditions.names(played.game))
        if folder:
            folder.add(played._replace(record=record))
        self._write_log(played.game.id, played.lines)
        tally.add(played.game, record, played.times)
        if termination := record.termination:
            examples = tally.fault_examples[played.game.seats[termination.player]]
            examples.setdefault(termination.cause, played.fault_example)

    def _write_log(self, game_id: str, lines: Sequence[Line]) -> None:
        if self.log:
            names = [spec.shown_name for spec in self.tally.conditions.engines]
            write_lines(self.log, game_id, names, lines)

    def _show_progress(self) -> None:
        if self.progress:
            self.progress(replace(summarise(self.tally, warnings=self.warnings), status="running"))

    def _conclude(self, status: Status, failure: str | None = None) -> MatchResult:
        result = summarise(self.tally, status, failure, self.warnings)
        if self.folder and not self.tally.is_partial:
            self.folder.save_report(result, self.tally)
        return result
