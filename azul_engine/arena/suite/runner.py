"""Runs a suite."""

import contextlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from azul_engine.arena.games.conditions import DEFAULT_TIME_MS
from azul_engine.arena.games.forfeits import ForfeitWatch
from azul_engine.arena.games.provenance import Provenance
from azul_engine.arena.games.roster import Roster
from azul_engine.arena.spec import EngineSpec, check_limits
from azul_engine.arena.suite.examiner import Examiner, Mark
from azul_engine.arena.suite.positions import SHIPPED, read_suite
from azul_engine.arena.suite.result import SuiteResult
from azul_engine.executors import Executor
from azul_engine.formats.errors import EngineFailure
from azul_engine.rules.fields import MAX_SEED
from azul_engine.search.checks import check_whole_number

DEFAULT_NODES = 10_000


def run_suite(
    engine: str,
    file: Path | None,
    open_executor: Callable[[], Executor],
    *,
    time_ms: float | None = None,
    nodes: int | None = None,
    seed: int = 0,
    progress: Callable[[SuiteResult], None] = lambda result: None,
) -> SuiteResult:
    """Ctrl-C and failures end the run with a result whose status says so."""
    spec = EngineSpec.parse(engine)
    if time_ms is None and nodes is None:
        # Nodes make the result repeat, but a program may know only of time.
        time_ms, nodes = DEFAULT_TIME_MS if spec.kind == "cmd" else None, DEFAULT_NODES
    spec = spec.with_limits(check_limits(time_ms, nodes, None))
    seed = check_whole_number("seed", seed, 0, MAX_SEED)
    positions = read_suite(file or SHIPPED)
    game = positions[0].position
    roster = Roster([spec], Provenance.of([spec], game.players, game.variant))
    marks: list[Mark] = []
    where = str(file or "the shipped suite")
    result = SuiteResult(spec.shown_name, str(spec), where, marks, len(positions), "running")
    watch = ForfeitWatch()
    try:
        with (
            open_executor() as executor,
            contextlib.closing(executor.map(Examiner(spec, roster, seed), positions)) as finished,
        ):
            for mark in finished:
                marks.append(mark)
                watch.add(mark.fault is not None)
                if watch.keeps_failing:
                    complaint = watch.complaint(spec.shown_name, "positions")
                    raise EngineFailure(f"{complaint}\n{mark.fault}")
                progress(result)
    except KeyboardInterrupt:
        return replace(result, status="interrupted")
    except EngineFailure as error:
        return replace(result, status="failed", failure=str(error))
    return replace(result, status="finished")
