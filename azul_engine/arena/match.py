"""Runs a match from start, or from its folder, to finish."""

import contextlib
import math
import os
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from azul_engine.arena.conditions import Conditions, read_engines
from azul_engine.arena.folder import MatchFolder
from azul_engine.arena.referee import PlayedGame, Referee
from azul_engine.arena.results import MatchResult, Status
from azul_engine.arena.statistics import Sprt
from azul_engine.arena.summary import summarise
from azul_engine.arena.tally import Tally
from azul_engine.executors import Executor, open_executor
from azul_engine.formats.errors import DocumentError, InputError
from azul_engine.formats.reader import Reader
from azul_engine.game.position import Position, random_seed
from azul_engine.rules.fields import MAX_SEED
from azul_engine.search.options import SearchOptions

_DEFAULT_GAMES = 100
_DEFAULT_SPRT_GAMES = 100_000
_DEFAULT_TIME_MS = 100.0
_MAX_GAMES = 10**9
_MAX_JOBS = 1024
_PROGRESS_SECONDS = 0.2
_EXAMPLE_STDERR_LINES = 5


class MatchInterrupted(KeyboardInterrupt):
    """Ctrl-C ended a match; `result` holds what it had shown by then."""

    def __init__(self, result: MatchResult) -> None:
        super().__init__(result)
        self.result = result


def run_match(
    engines: Sequence[str],
    *,
    games: int | None = None,
    time_ms: float | None = None,
    nodes: int | None = None,
    players: int = 2,
    variant: str = "standard",
    seed: int | None = None,
    gauntlet: bool = False,
    time_margin_ms: float = 1000,
    sprt: Sprt | str | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    executor: Executor | None = None,
    out: str | os.PathLike[str] | None = None,
    progress: Callable[[MatchResult], None] | None = None,
) -> MatchResult:
    """Play engines, written as on the command line, against each other.

    `games` is for each table of engines, rounded up to whole deals. An `executor` of your own
    takes the place of `jobs` and `cluster`. `out` is a folder that keeps the match and resumes
    it. `progress` is given the result so far, first before any game and then as deals finish.
    """
    if time_ms is None and nodes is None:
        time_ms = _DEFAULT_TIME_MS
    SearchOptions(time_ms=time_ms, nodes=nodes)
    specs = read_engines(engines, time_ms, nodes)
    start = Position.new(players, variant)
    sprt = Sprt.parse(sprt) if isinstance(sprt, str) else sprt
    _check_numbers(games, seed, jobs, time_margin_ms)
    if sprt and len(specs) > 2:
        raise InputError(f"sprt: a sequential test compares two engines, not {len(specs)}")
    deals = math.ceil((games or (_DEFAULT_SPRT_GAMES if sprt else _DEFAULT_GAMES)) / start.players)

    with contextlib.ExitStack() as stack:
        folder = None if out is None else stack.enter_context(MatchFolder(Path(out)))
        if seed is None:
            seed = folder.seed if folder and folder.seed is not None else random_seed()
        gauntlet = gauntlet and len(specs) > 2
        conditions = Conditions(
            specs, start.players, start.variant, seed, gauntlet, time_margin_ms, sprt
        )
        tally = Tally(conditions, deals * start.players * len(conditions.schedule.tables))
        if folder:
            folder.resume(tally)
        try:
            if progress:
                progress(summarise(tally, "running"))
            if not tally.finished:
                executor = executor or stack.enter_context(open_executor(jobs, cluster))
                _play(tally, executor, folder, progress)
        except KeyboardInterrupt:
            raise MatchInterrupted(_conclude(tally, folder, "interrupted")) from None
        return _conclude(tally, folder, "finished")


def _check_numbers(games: int | None, seed: int | None, jobs: int, time_margin_ms: float) -> None:
    reader = Reader(DocumentError, strict=True)
    reader.integer(games, "games", 1, _MAX_GAMES)
    reader.integer(seed, "seed", 0, MAX_SEED)
    reader.integer(jobs, "jobs", 1, _MAX_JOBS)
    if not (isinstance(time_margin_ms, int | float) and 0 <= time_margin_ms < math.inf):
        reader.fault("time_margin_ms", "must be a time of zero or more")
    reader.finish()


def _play(
    tally: Tally,
    executor: Executor,
    folder: MatchFolder | None,
    progress: Callable[[MatchResult], None] | None,
) -> None:
    missing = (number for number in range(tally.planned_games) if not tally.has(number))
    games = map(tally.conditions.schedule.game, missing)
    reported_games, next_report = tally.games, 0.0
    with contextlib.closing(executor.map(Referee(tally.conditions), games)) as finished:
        for played in finished:
            if folder:
                folder.add(played)
            tally.add(played.game, played.record)
            tally.add_times(played.game, played.times)
            _note_fault(tally, played)
            due = tally.games > reported_games and time.monotonic() >= next_report
            if progress and (due or tally.finished):
                progress(summarise(tally, "running"))
                reported_games, next_report = tally.games, time.monotonic() + _PROGRESS_SECONDS
            if tally.finished:
                break


def _note_fault(tally: Tally, played: PlayedGame) -> None:
    if termination := played.record.termination:
        last_words = played.stderr.splitlines()[-_EXAMPLE_STDERR_LINES:]
        lines = [f"game {played.game.id}: {played.fault}", *(f"| {s[:200]}" for s in last_words)]
        examples = tally.fault_examples[played.game.seats[termination.player]]
        examples.setdefault(termination.cause, "\n".join(lines))


def _conclude(tally: Tally, folder: MatchFolder | None, status: Status) -> MatchResult:
    result = summarise(tally, status)
    if folder:
        folder.save_report(result, tally)
    return result
