"""The folder that keeps a match."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from azul_engine.arena.games.conditions import Conditions, make_conditions
from azul_engine.arena.games.openings import openings_sha256, openings_text
from azul_engine.arena.games.referee import PlayedGame, TimeUsed
from azul_engine.arena.results.plot import plot_svg
from azul_engine.arena.results.result import MatchResult
from azul_engine.arena.results.tally import Tally
from azul_engine.arena.statistics import Sprt
from azul_engine.arena.storage.folder import REPORT, ResumableFolder
from azul_engine.arena.storage.journal import UnreadableLine
from azul_engine.arena.storage.match_lines import read_game, read_times
from azul_engine.formats.errors import InputError
from azul_engine.formats.wording import MAX_NAME_LENGTH, printable

TIMES = "times.jsonl"
MOVES = "moves.jsonl"
OPENINGS = "openings.txt"
FAULTS = "faults.log"
PLOT = "elo.svg"

_FIRST_RELEASE = "0.1.0"  # its folders do not say which release made them


class MatchFolder(ResumableFolder):
    KIND = "match"
    SETTINGS = "match.json"
    JOURNAL = "games.jsonl"
    OTHER_FILES = (TIMES, MOVES, FAULTS, PLOT)
    CHANGEABLE_KEYS = ("games", "max_forfeits")

    @property
    def games(self) -> int | None:
        """How many were asked for, if any were played."""
        return self._settings.get("games") if self.has_results else None

    @property
    def max_forfeits(self) -> int | None:
        return self._settings.get("max_forfeits") if self.has_results else None

    @property
    def release(self) -> str:
        return printable(str(self._settings.get("release", _FIRST_RELEASE)))

    def as_begun(self, conditions: Conditions) -> Conditions:
        """A match keeps its schedule, and programs the names that their games are under."""
        if not self.has_results:
            return conditions
        conditions = replace(conditions, shared_deals="shared_deals" in self._settings)
        engines = self._settings.get("engines", [])[: len(conditions.engines)]
        names = {
            n: printable(str(e.get("name"))) for n, e in enumerate(engines) if isinstance(e, dict)
        }
        specs = [  # a name that is too long to be typed again is kept too
            replace(spec, awaits_name=True) if len(names.get(n, "")) > MAX_NAME_LENGTH else spec
            for n, spec in enumerate(conditions.engines)
        ]
        return replace(conditions, engines=tuple(specs)).with_names(names)

    def conditions(self) -> Conditions:
        """The match kept here. No engine, program or weights file need still exist."""
        stored = self._settings
        try:
            conditions = _stored_conditions(stored, self.path / OPENINGS)
        except InputError as error:
            raise InputError(f"{self.path / self.SETTINGS}: {error}") from None
        except (KeyError, TypeError):
            raise InputError(f"{self.path / self.SETTINGS}: it does not describe a match") from None
        if openings_sha256(conditions.openings) != stored.get("openings_sha256"):
            raise InputError(f"{self.path / OPENINGS} does not hold the openings of this match")
        return conditions

    def count_games(self, tally: Tally) -> None:
        """Add the games kept here to the tally."""
        if not self.has_results:
            return
        conditions = tally.conditions
        times: dict[int, tuple[TimeUsed, ...]] = {}  # a game played again has a later line too

        def count(line: bytes) -> None:
            game, record = read_game(line, conditions)
            if tally.has(game.number):
                raise InputError(f"game {game.id} is there twice")
            tally.add(game, record, times.pop(game.number, ()))

        self._to_mend = [self._open(self.JOURNAL)]
        if self._holds(TIMES):
            self._to_mend.append(self._open(TIMES))
            self._to_mend[1].read(lambda line: times.update([read_times(line, conditions.players)]))
        self._to_mend[0].read(count)

    def begin(self, conditions: Conditions, games: int, max_forfeits: int) -> None:
        """Make ready for more games. Until now, nothing here has changed."""
        self._times, self._moves = self._open(TIMES), self._open(MOVES)
        if self.has_results:
            self._moves.read(_check_whole)
            for journal in (*self._to_mend, self._moves):
                journal.mend()
        else:
            self._times.file.truncate(0)
            self._moves.file.truncate(0)
        if conditions.openings:
            self._replace(OPENINGS, openings_text(conditions.openings))
        self.save_settings(games=games, max_forfeits=max_forfeits)

    def add(self, played: PlayedGame) -> None:
        """The game's own line comes last, since it is what makes the game count."""
        game, record = played.game, played.record
        if record.termination and record.names:
            cause, seat = record.termination
            heading = f"== game {game.id}, {record.names[seat]}, {cause}: {played.fault}"
            with (self.path / FAULTS).open("a", encoding="utf-8") as log:
                log.write(f"{heading}\n{played.stderr}\n")
        rounded = [[n, round(total, 3), round(worst, 3)] for n, total, worst in played.times]
        self._times.append(json.dumps({"id": game.id, "seats": rounded}))
        self._moves.append(
            json.dumps({"id": game.id, "moves": played.moves}, separators=(",", ":"))
        )
        self._journal.append(record.to_json())

    def save_report(self, result: MatchResult, tally: Tally) -> None:
        self._replace(REPORT, json.dumps(result.to_dict(), indent=2, allow_nan=False))
        history = [*tally.first.snapshots, tally.first.outcomes]
        self._replace(PLOT, plot_svg(tally.conditions, history))


def _stored_conditions(stored: dict[str, Any], openings: Path) -> Conditions:
    conditions = make_conditions(
        [engine["spec"] for engine in stored["engines"]],
        players=stored["players"],
        variant=stored["variant"],
        openings=openings if "openings" in stored else None,
        seed=stored["seed"],
        gauntlet=stored["gauntlet"],
        field="field" in stored,
        time_margin_ms=stored["time_margin_ms"],
        sprt=Sprt(**stored["sprt"]) if "sprt" in stored else None,
    )
    engines = (
        replace(spec, name=printable(engine["name"]), awaits_name=False)
        for spec, engine in zip(conditions.engines, stored["engines"], strict=True)
    )
    clock_margin_ms = min(stored.get("clock_margin_ms", 0.0), conditions.time_margin_ms)
    return replace(
        conditions,
        engines=tuple(engines),
        clock_margin_ms=clock_margin_ms,
        shared_deals="shared_deals" in stored,
    )


def _check_whole(line: bytes) -> None:
    if not line.endswith(b"\n"):
        raise UnreadableLine("it is cut short")
