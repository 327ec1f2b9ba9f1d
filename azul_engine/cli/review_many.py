"""`azul-engine review --all`: choosing the games, and reviewing them on workers."""

import sys
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from azul_engine.cli.options import print_warnings, read_records
from azul_engine.executors import open_executor
from azul_engine.formats.errors import InputError, RecordError
from azul_engine.formats.wording import listed, printable, quoted
from azul_engine.game.record import GameRecord
from azul_engine.review import Review, review
from azul_engine.review.names import names_in, seats_of
from azul_engine.search.engine import Engine
from azul_engine.search.options import SearchOptions

_MAX_LISTED = 8


class Game(NamedTuple):
    file: str
    number: int  # in its file, from 1, as `--game` takes it
    record: GameRecord


@dataclass(frozen=True)
class ReviewTask:
    """The function that workers run."""

    options: SearchOptions
    weights: Path | None

    def __call__(self, task: tuple[int, GameRecord]) -> tuple[int, Review]:
        index, record = task
        return index, review(record, **self.options.given(), engine=self._engine)

    @cached_property
    def _engine(self) -> Engine:
        return Engine(weights=self.weights)


def choose_games(files: Sequence[str], player: str | None) -> list[Game]:
    """The sound games that the player is in. One broken game must not cost the others."""
    games, faults = [], []
    for file in files:
        for number, record in enumerate(read_records(file), 1):
            if isinstance(record, RecordError):
                name = "standard input" if file == "-" else printable(file)
                faults.append(f"{name}, game {number}: {record.faults[0]}")
            else:
                games.append(Game(file, number, record))
    if not games:
        raise InputError(faults[0] if faults else "there is no game to review")
    print_warnings(f"left out {fault}" for fault in faults[:_MAX_LISTED])
    if len(faults) > _MAX_LISTED:
        print_warnings([f"left out {len(faults)} broken games in all"])
    chosen = [game for game in games if seats_of(player, names_in(game.record))]
    if not chosen:
        names = list(dict.fromkeys(name for game in games for name in names_in(game.record)))
        shown = [quoted(name) for name in names[:_MAX_LISTED]]
        if len(names) > len(shown):
            shown.append("others")
        raise InputError(f"--player: no game has {quoted(player)}; they have {listed(shown)}")
    return chosen


def review_games(games: Sequence[Game], task: ReviewTask, jobs: int) -> list[tuple[Game, Review]]:
    """In the order given. Ctrl-C keeps those that are finished."""
    done: dict[int, Review] = {}
    records = enumerate(game.record for game in games)
    try:
        with open_executor(jobs) as executor, closing(executor.map(task, records)) as finished:
            for index, result in finished:
                done[index] = result
                print(f"Reviewed {len(done)} of {len(games)}", file=sys.stderr, flush=True)
    except KeyboardInterrupt:
        if not done:
            raise
        print_warnings([f"interrupted: this covers {len(done)} of the {len(games)} games"])
    return [(games[index], done[index]) for index in sorted(done)]
