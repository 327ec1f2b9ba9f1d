"""Runs a tuning from start, or from its folder, to finish."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from azul_engine.arena.games.conditions import Conditions
from azul_engine.arena.games.forfeits import ForfeitWatch
from azul_engine.arena.games.provenance import Provenance
from azul_engine.arena.games.roster import Roster
from azul_engine.arena.spec import EngineSpec
from azul_engine.arena.tuning.folder import TuningFolder
from azul_engine.arena.tuning.history import History
from azul_engine.arena.tuning.ranges import read_ranges
from azul_engine.arena.tuning.result import TuningResult
from azul_engine.arena.tuning.settings import TuningSettings
from azul_engine.arena.tuning.spsa import Spsa
from azul_engine.arena.tuning.trials import TrialReferee
from azul_engine.executors import Executor
from azul_engine.formats.errors import EngineFailure


def tune(
    engine: str,
    options: Sequence[str],
    conditions: Conditions,
    given: Mapping[str, Any],
    open_executor: Callable[[], Executor],
    *,
    against_field: bool = False,
    out: Path | None = None,
    prefer_kept_seed: bool = False,
    progress: Callable[[TuningResult], None] = lambda result: None,
) -> TuningResult:
    """`conditions` are those of the engine against itself, or against its field.

    `given` has fields of TuningSettings; the rest are the folder's, or the defaults. Ctrl-C and
    failures end the run with a result whose status says so.
    """
    spec, settings = EngineSpec.parse(engine), TuningSettings(**given)
    history = History(read_ranges(options, spec))
    provenance = Provenance.of(conditions.engines, conditions.players, conditions.variant)
    result = TuningResult(spec, conditions, against_field, settings, history)
    with contextlib.ExitStack() as stack:
        folder = None if out is None else stack.enter_context(TuningFolder(out))
        if folder:
            if prefer_kept_seed and folder.seed is not None:
                conditions = replace(conditions, seed=folder.seed)
            settings = replace(folder.tuning_settings(), **given)
            ranges = [option._asdict() for option in history.ranges]
            provenance = folder.adopt(
                conditions, provenance, options=ranges, against_field=against_field or None
            )
            folder.resume(history)
            begun = (max(history.done, default=-1) + 1) * result.games_an_iteration
            settings = replace(settings, games=max(settings.games, begun))
            folder.save_settings(**asdict(settings))
            result = replace(result, conditions=conditions, settings=settings)
        try:
            progress(result)
            if len(history.done) < result.iterations:
                roster = Roster(conditions.engines, provenance)
                _play(stack.enter_context(open_executor()), roster, result, folder, progress)
            result = replace(result, status="finished")
        except KeyboardInterrupt:
            result = replace(result, status="interrupted")
        except EngineFailure as error:
            result = replace(result, status="failed", failure=str(error))
        if folder:
            folder.save_report(result)
        return result


def _play(
    executor: Executor,
    roster: Roster,
    running: TuningResult,
    folder: TuningFolder | None,
    progress: Callable[[TuningResult], None],
) -> None:
    """A trial starts from the values of the moment, so no worker waits for another."""
    history, conditions, settings = running.history, running.conditions, running.settings
    sizes = settings.learning_rate, settings.perturbation
    spsa = Spsa(history.ranges, running.iterations, conditions.seed, *sizes)
    referee = TrialReferee(conditions, roster, running.against_field, settings.signal)
    watches = [ForfeitWatch(settings.max_forfeits) for _ in conditions.engines]
    missing = (number for number in range(spsa.iterations) if number not in history.done)
    trials = (spsa.trial(number, history.values) for number in missing)
    with contextlib.closing(executor.map(referee, trials)) as finished:
        for trial, lead, faults in finished:
            values = spsa.step(trial.iteration, history.values, lead)
            forfeits = len(faults) - faults.count(None)
            if folder:
                folder.add(trial, lead, forfeits, values)
            history.add(trial.iteration, values, forfeits)
            for fault in faults:
                for engine, watch in enumerate(watches):
                    watch.add(fault is not None and fault.engine == engine)
                    if fault and watch.keeps_failing:
                        complaint = watch.complaint(conditions.engines[engine].shown_name)
                        raise EngineFailure(f"{complaint}\n{fault.story}")
            progress(running)
