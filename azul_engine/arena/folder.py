"""The folder that keeps a match, so that it can be resumed."""

import contextlib
import fcntl
import json
import math
from pathlib import Path
from typing import Any, Self

from azul_engine.arena.conditions import Conditions
from azul_engine.arena.journal import Journal, UnreadableLine
from azul_engine.arena.plot import plot_svg
from azul_engine.arena.referee import PlayedGame
from azul_engine.arena.results import MatchResult, TimeUsed
from azul_engine.arena.tally import Tally
from azul_engine.formats.errors import DocumentError, InputError, RecordError
from azul_engine.formats.json_text import MIB, parse_json
from azul_engine.formats.reader import Reader
from azul_engine.formats.wording import listed, quoted
from azul_engine.game.record import GameRecord
from azul_engine.rules.fields import MAX_SEED

CONDITIONS = "match.json"
GAMES = "games.jsonl"
TIMES = "times.jsonl"
FAULTS = "faults.log"
REPORT = "report.json"
PLOT = "elo.svg"

_KEYS = (
    *("version", "engines", "players", "variant", "seed"),
    *("gauntlet", "time_margin_ms", "sprt", "weights_sha256"),
)


class MatchFolder:
    """Held by one match at a time. The lock is the system's, so a kill releases it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if path.exists() and not path.is_dir():
            raise InputError(f"{path} is a file, not a folder")
        self._read_conditions()  # so that no file is made in a folder that is not ours
        path.mkdir(parents=True, exist_ok=True)
        with contextlib.ExitStack() as files:
            self._games = Journal(path / GAMES)
            files.enter_context(self._games.file)
            try:
                fcntl.flock(self._games.file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise InputError(f"{path} is in use by a match that is still running") from None
            self._stored = self._read_conditions()
            self._times = Journal(path / TIMES)
            files.enter_context(self._times.file)
            self._files = files.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._files.close()

    @property
    def seed(self) -> int | None:
        """The seed of the match kept here, if there is one."""
        return self._stored.get("seed")

    def resume(self, tally: Tally) -> None:
        """Count the games kept here, or make the folder this match's if it has none."""
        wanted = _document(tally.conditions)
        if not self._holds(GAMES):  # an engine that never started must not spoil the folder
            self._times.file.truncate(0)
            self._replace(CONDITIONS, json.dumps(wanted, indent=2))
            return
        differences = [
            f"\n  {key}: {json.dumps(stored)} there, {json.dumps(wanted[key])} here"
            for key in _KEYS[1:]
            if (stored := self._stored.get(key)) != wanted[key]
        ]
        if differences:
            raise InputError(
                f"{self.path} holds a different match; use another folder.{''.join(differences)}"
            )
        self._games.read(lambda line: _count_game(line, tally))
        self._times.read(lambda line: _count_times(line, tally))

    def add(self, played: PlayedGame) -> None:
        game, record, times, fault, stderr = played
        if record.termination and record.names:
            cause, seat = record.termination
            with (self.path / FAULTS).open("a", encoding="utf-8") as log:
                log.write(f"== game {game.id}, {record.names[seat]}, {cause}: {fault}\n{stderr}\n")
        rounded = [[moves, round(total, 3), round(worst, 3)] for moves, total, worst in times]
        self._times.append(json.dumps({"id": game.id, "seats": rounded}))
        self._games.append(record.to_json())

    def save_report(self, result: MatchResult, tally: Tally) -> None:
        self._replace(REPORT, json.dumps(result.to_dict(), indent=2, allow_nan=False))
        self._replace(PLOT, plot_svg(tally.conditions, [*tally.snapshots, tally.outcomes]))

    def _holds(self, name: str) -> bool:
        path = self.path / name
        return path.exists() and path.stat().st_size > 0

    def _read_conditions(self) -> dict[str, Any]:
        path = self.path / CONDITIONS
        if not path.exists():
            if taken := [n for n in (GAMES, TIMES, FAULTS, REPORT, PLOT) if self._holds(n)]:
                raise InputError(
                    f"{self.path} holds {listed(taken)} but no {CONDITIONS}; use another folder"
                )
            return {}
        reader = Reader(DocumentError)
        try:
            with path.open("rb") as file:
                document = parse_json(file.read(MIB + 1), MIB, DocumentError)
            stored = reader.document(document, "match", _KEYS)
            reader.require(stored, "", "seed", "the seed of the match")
            stored["seed"] = reader.integer(stored.get("seed"), "seed", 0, MAX_SEED)
            reader.finish()
        except DocumentError as error:
            raise InputError(f"{path}: {error}") from None
        return stored

    def _replace(self, name: str, text: str) -> None:
        draft = self.path / f".{name}.partial"
        draft.write_text(text + "\n", encoding="utf-8")
        draft.replace(self.path / name)


def _document(conditions: Conditions) -> dict[str, Any]:
    return {"version": 1, **conditions.to_dict(), "weights_sha256": conditions.weights_checksums()}


def _game_number(game_id: object) -> int:
    text = str(game_id)
    if not (text.isdecimal() and len(text) < 18 and int(text)):
        raise InputError(f"the id {quoted(game_id)} is not a game's number")
    return int(text) - 1


def _count_game(line: bytes, tally: Tally) -> None:
    try:
        record = GameRecord.from_json(line)
    except RecordError as error:
        raise UnreadableLine(str(error)) from None
    conditions = tally.conditions
    game = conditions.schedule.game(_game_number(record.id))
    names = tuple(conditions.engines[engine].name for engine in game.seats)
    if (record.names, record.variant) != (names, conditions.variant):
        expected = f"{listed(names)} on the {conditions.variant} wall"
        raise InputError(f"game {game.id} of this match is between {expected}")
    if not record.winners:
        raise InputError(f"game {game.id} has no winners")
    if tally.has(game.number):
        raise InputError(f"game {game.id} is there twice")
    tally.add(game, record)


def _count_times(line: bytes, tally: Tally) -> None:
    try:
        entry: Any = parse_json(line, MIB, DocumentError)
        game = tally.conditions.schedule.game(_game_number(entry["id"]))
        times = [TimeUsed(int(n), float(total), float(worst)) for n, total, worst in entry["seats"]]
        if not all(0 <= value < math.inf for used in times for value in used):
            raise ValueError
        tally.add_times(game, times)
    except (KeyError, OverflowError, TypeError, ValueError):
        raise UnreadableLine("it is not the times of a game") from None
