"""Runs a match, or reads one back from its folder."""

import contextlib
import math
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TextIO

from azul_engine.arena.games.conditions import MAX_GAMES, Conditions, make_conditions
from azul_engine.arena.games.forfeits import DEFAULT_MAX_FORFEITS, check_max_forfeits
from azul_engine.arena.games.openings import Openings
from azul_engine.arena.games.provenance import Provenance
from azul_engine.arena.match_loop import MatchLoop
from azul_engine.arena.results.result import MatchResult
from azul_engine.arena.results.summary import summarise
from azul_engine.arena.results.tally import Tally
from azul_engine.arena.statistics import Sprt
from azul_engine.arena.storage.match_folder import MatchFolder
from azul_engine.executors import MAX_JOBS, Executor, open_executor
from azul_engine.formats.errors import InputError
from azul_engine.search.checks import check_whole_number
from azul_engine.search.clock import Clock

DEFAULT_GAMES = 100
DEFAULT_SPRT_GAMES = 100_000


def run_match(
    engines: Sequence[str],
    *,
    games: int | None = None,
    time_ms: float | None = None,
    nodes: int | None = None,
    clock: Clock | str | None = None,
    players: int | None = None,
    variant: str | None = None,
    openings: Openings | None = None,
    seed: int | None = None,
    gauntlet: bool = False,
    field: bool = False,
    time_margin_ms: float | None = None,
    sprt: Sprt | str | None = None,
    max_forfeits: int | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    executor: Executor | None = None,
    out: str | os.PathLike[str] | None = None,
    log: str | os.PathLike[str] | None = None,
    progress: Callable[[MatchResult], None] | None = None,
) -> MatchResult:
    """Play engines, written as on the command line, against each other.

    `games` is for each table of engines, rounded up to whole deals. An `executor` of your own
    takes the place of `jobs` and `cluster`. `out` is a folder that keeps the match and resumes
    it. `progress` is given the result so far, first before any game and then as deals finish.
    """
    conditions = make_conditions(
        engines,
        time_ms=time_ms,
        nodes=nodes,
        clock=clock,
        players=players,
        variant=variant,
        openings=openings,
        seed=seed,
        gauntlet=gauntlet,
        field=field,
        time_margin_ms=time_margin_ms,
        sprt=sprt,
    )
    games = None if games is None else check_whole_number("games", games, 1, MAX_GAMES)
    jobs = check_whole_number("jobs", jobs, 1, MAX_JOBS)
    max_forfeits = None if max_forfeits is None else check_max_forfeits(max_forfeits)
    provenance = Provenance.of(conditions.engines, conditions.players, conditions.variant)

    with contextlib.ExitStack() as stack:
        transcript = None if log is None else stack.enter_context(_open_log(Path(log)))
        folder = None if out is None else stack.enter_context(MatchFolder(Path(out)))
        if folder:
            if seed is None and folder.seed is not None:
                conditions = replace(conditions, seed=folder.seed)
            conditions = folder.as_begun(conditions)
            provenance = folder.adopt(conditions, provenance)
        tally = _count(conditions, folder, games, max_forfeits)
        warnings = []
        if folder and not tally.finished and not folder.vouches_for(provenance):
            warnings.append(
                f"{out} was begun by a release that did not record what played, so its earlier "
                "games may be those of another version of an engine"
            )
        if transcript and not any(spec.kind == "cmd" for spec in conditions.engines):
            warnings.append(f"{log} stays empty: only cmd: engines have a transcript")
        if folder and tally.is_partial:
            warnings.append(f"{out} holds more games than these, so its report is left as it was")
        loop = MatchLoop(tally, provenance, folder, transcript, progress, warnings)
        return loop.run(lambda: executor or stack.enter_context(open_executor(jobs, cluster)))


def read_match(folder: str | os.PathLike[str], *, sprt: Sprt | str | None = None) -> MatchResult:
    """The result of the games in a match's folder, which is not changed.

    With `sprt`, the games are put to that test in their order, as far as its verdict.
    """
    with MatchFolder(Path(folder), read_only=True) as kept:
        conditions = kept.conditions()
        if sprt is not None:
            conditions = conditions.with_sprt(sprt)
        tally = _count(conditions, kept, None, None)
        has_no_gaps = tally.games == tally.games_held
        if (sprt is not None and not tally.is_exhausted) or (kept.games is None and has_no_gaps):
            tally.planned_games = tally.games  # no other length is known for this test
        return summarise(
            tally, "running" if kept.is_in_use else "interrupted", release=kept.release
        )


def _count(
    conditions: Conditions, folder: MatchFolder | None, games: int | None, max_forfeits: int | None
) -> Tally:
    """The games kept so far. Left to itself, a match never shrinks below what it was."""
    if max_forfeits is None:
        kept = folder.max_forfeits if folder else None
        max_forfeits = DEFAULT_MAX_FORFEITS if kept is None else kept
    tables = conditions.schedule.tables_a_turn

    def in_whole_deals(games_per_table: float) -> int:
        return math.ceil(games_per_table / conditions.players) * conditions.players * tables

    tally = Tally(conditions, in_whole_deals(games or MAX_GAMES), max_forfeits)
    if folder:
        folder.count_games(tally)
    if games is None:
        default = DEFAULT_SPRT_GAMES if conditions.sprt else DEFAULT_GAMES
        asked = (folder and folder.games) or default
        tally.planned_games = in_whole_deals(max(asked, tally.games_held / tables))
    return tally


def _open_log(path: Path) -> TextIO:
    try:
        return path.open("a", encoding="utf-8")
    except OSError as error:
        raise InputError(f"cannot write the log {path}: {error.strerror}") from None
