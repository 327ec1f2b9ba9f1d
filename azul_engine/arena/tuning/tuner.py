"""Runs a tuning from start, or from its folder, to finish."""

import contextlib
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from azul_engine.arena.games.conditions import MAX_GAMES, Conditions
from azul_engine.arena.games.forfeits import DEFAULT_MAX_FORFEITS, ForfeitWatch
from azul_engine.arena.games.provenance import Provenance
from azul_engine.arena.games.roster import Roster
from azul_engine.arena.results.figures import Status
from azul_engine.arena.spec import EngineSpec
from azul_engine.arena.tuning.folder import TuningFolder
from azul_engine.arena.tuning.history import History
from azul_engine.arena.tuning.ranges import read_ranges
from azul_engine.arena.tuning.result import TuningResult
from azul_engine.arena.tuning.spsa import DEFAULT_LEARNING_RATE, DEFAULT_PERTURBATION, Spsa
from azul_engine.arena.tuning.trials import TrialReferee
from azul_engine.executors import Executor
from azul_engine.formats.errors import EngineFailure
from azul_engine.search.checks import OptionError, check_whole_number

DEFAULT_GAMES = 2000


@dataclass(frozen=True)
class TuningSettings:
    """What may change when a run is resumed. None asks for the default."""

    games: int | None = None
    learning_rate: float = DEFAULT_LEARNING_RATE
    perturbation: float = DEFAULT_PERTURBATION
    max_forfeits: int | None = None

    def __post_init__(self) -> None:
        if self.games is not None:
            check_whole_number("games", self.games, 1, MAX_GAMES)
        for name, highest in (("learning_rate", 10), ("perturbation", 0.5)):
            if not 0 < getattr(self, name) <= highest:
                raise OptionError(name, f"must be above 0, and at most {highest}")


def tune(
    engine: str,
    options: Sequence[str],
    conditions: Conditions,
    settings: TuningSettings,
    open_executor: Callable[[], Executor],
    *,
    out: Path | None = None,
    prefer_kept_seed: bool = False,
    progress: Callable[[TuningResult], None] = lambda result: None,
) -> TuningResult:
    """`conditions` are those of the engine against itself.

    Ctrl-C and failures end the run with a result whose status says so.
    """
    spec = EngineSpec.parse(engine)
    history = History(read_ranges(options, spec))
    limit = settings.max_forfeits
    watch = ForfeitWatch(DEFAULT_MAX_FORFEITS if limit is None else limit)
    provenance = Provenance.of(conditions.engines, conditions.players, conditions.variant)
    with contextlib.ExitStack() as stack:
        folder = None if out is None else stack.enter_context(TuningFolder(out))
        games = settings.games or (folder and folder.games) or DEFAULT_GAMES
        if folder:
            if prefer_kept_seed and folder.seed is not None:
                conditions = replace(conditions, seed=folder.seed)
            ranges = [option._asdict() for option in history.ranges]
            provenance = folder.adopt(conditions, provenance, options=ranges)
            folder.resume(history)
            games = max(games, (max(history.done, default=-1) + 1) * conditions.players)
            folder.save_settings(games=games)
        iterations = math.ceil(games / conditions.players)
        spsa = Spsa(
            history.ranges,
            iterations,
            conditions.seed,
            settings.learning_rate,
            settings.perturbation,
        )
        running = TuningResult(
            spec, conditions, history, iterations * conditions.players, "running"
        )
        status: Status = "finished"
        failure = None
        try:
            progress(running)
            if len(history.done) < iterations:
                referee = TrialReferee(conditions, Roster(conditions.engines, provenance))
                executor = stack.enter_context(open_executor())
                _play(executor, referee, spsa, running, watch, folder, progress)
        except KeyboardInterrupt:
            status = "interrupted"
        except EngineFailure as error:
            status, failure = "failed", str(error)
        result = replace(running, status=status, failure=failure)
        if folder:
            folder.save_report(result)
        return result


def _play(
    executor: Executor,
    referee: TrialReferee,
    spsa: Spsa,
    running: TuningResult,
    watch: ForfeitWatch,
    folder: TuningFolder | None,
    progress: Callable[[TuningResult], None],
) -> None:
    """A trial starts from the values of the moment, so no worker waits for another."""
    history = running.history
    missing = (number for number in range(spsa.iterations) if number not in history.done)
    trials = (spsa.trial(number, history.values) for number in missing)
    with contextlib.closing(executor.map(referee, trials)) as finished:
        for trial, lead, faults, written_files in finished:
            values = spsa.step(trial.iteration, history.values, lead)
            forfeits = list(filter(None, faults))
            if folder:
                folder.forget_files(written_files)
                folder.add(trial, lead, len(forfeits), values)
            history.add(trial.iteration, values, len(forfeits))
            for fault in faults:
                watch.add(fault is not None)
                if watch.keeps_failing:
                    raise EngineFailure(f"{watch.complaint(running.engine.name)}\n{fault}")
            progress(running)
