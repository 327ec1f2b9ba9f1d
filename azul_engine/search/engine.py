"""The engine: a position and a budget in, a best move with statistics out."""

import os
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Unpack

from azul_engine.evaluation.evaluator import Evaluator
from azul_engine.evaluation.goals import Goal, Outlook
from azul_engine.evaluation.weights import NetworkSet
from azul_engine.game.move import Move
from azul_engine.game.position import Position, state_of
from azul_engine.search import long_term_reasons
from azul_engine.search.checks import OptionError, check_whole_number
from azul_engine.search.core.control import SearchControl
from azul_engine.search.core.findings import Findings
from azul_engine.search.core.goals import goal_of
from azul_engine.search.core.parameters import search_params
from azul_engine.search.options import (
    DEFAULT_MEMORY_MB,
    MAX_MEMORY_MB,
    MAX_THREADS,
    SearchArguments,
    SearchOptions,
    options_from,
)
from azul_engine.search.parallel.pool import SearchPool
from azul_engine.search.parallel.turn import Turn
from azul_engine.search.plan import SearchPlan, make_plan
from azul_engine.search.playouts import Playouts
from azul_engine.search.reporting import build_analysis, with_reasons
from azul_engine.search.results import Analysis

Progress = Callable[[Analysis], None]

_PROGRESS_MS = 100
_MAX_SLICE_MS = 60_000


class Engine:
    """Searches positions, one at a time, and keeps its tables between searches.

    `memory_mb` bounds those tables, `threads` is the default for a search, and `weights` is a
    weights file, or a folder of them, to use instead of the shipped networks. `parameters`
    changes constants of the search, for tuning.
    """

    def __init__(
        self,
        memory_mb: int = DEFAULT_MEMORY_MB,
        threads: int = 1,
        weights: str | os.PathLike[str] | None = None,
        parameters: Mapping[str, float | str] | None = None,
    ) -> None:
        memory_mb = check_whole_number("memory_mb", memory_mb, 1, MAX_MEMORY_MB)
        self._threads = check_whole_number("threads", threads, 1, MAX_THREADS)
        self._params = search_params(parameters or {})
        self._networks = NetworkSet(weights)
        self.has_shipped_networks = weights is None
        try:
            self._pool = SearchPool(memory_mb, self._params)
        except MemoryError:
            raise OptionError("memory_mb", f"the system refuses {memory_mb} MiB") from None
        self._turn = Turn()
        self._running = SearchControl()

    def analyse(
        self,
        position: Position,
        *,
        control: SearchControl | None = None,
        progress: Progress | None = None,
        **options: Unpack[SearchArguments],
    ) -> Analysis:
        """Search until the first limit is met; with no limit, for one second.

        `progress` gets the analysis so far, about ten times a second, on the calling thread.
        """
        return self.search(position, options_from(options), control, progress)

    def slices(
        self,
        position: Position,
        *,
        slice_ms: int = 20,
        control: SearchControl | None = None,
        **options: Unpack[SearchArguments],
    ) -> Iterator[Analysis]:
        """`analyse` on one thread, in slices: each step searches on, and gives the analysis so
        far. Only the last has a `stop_reason`. A time limit runs on between slices."""
        slice_ms = check_whole_number("slice_ms", slice_ms, 0, _MAX_SLICE_MS)
        plan = make_plan(options_from(options), position, 1, self._params)
        if plan.threads > 1:
            raise OptionError("threads", "a search in slices has one thread")
        return self._in_turns(self._steps(position, plan, control, None, slice_ms))

    def _in_turns(self, steps: Iterator[Analysis]) -> Iterator[Analysis]:
        """The engine is free between steps, so a search that is dropped blocks no other."""
        turn, stop_reason = None, ""
        while not stop_reason:
            with self._turn:
                if turn not in (None, self._turn.count - 1):
                    raise RuntimeError("this Engine has been used since the search paused")
                turn, analysis = self._turn.count, next(steps)
            stop_reason = analysis.statistics.stop_reason
            yield analysis

    def search(
        self,
        position: Position,
        options: SearchOptions,
        control: SearchControl | None = None,
        progress: Progress | None = None,
        *,
        long_term: bool = True,
    ) -> Analysis:
        """`analyse`, for this project's other packages, which carry the options as one object.

        Without `long_term`, `explain` spends nothing on playouts.
        """
        plan = make_plan(options, position, self._threads, self._params)
        return self.run(
            position, plan if long_term else plan._replace(long_term=False), control, progress
        )

    def run(
        self,
        position: Position,
        plan: SearchPlan,
        control: SearchControl | None = None,
        progress: Progress | None = None,
    ) -> Analysis:
        """`search`, for the service, which needs the plan first to schedule it."""
        with self._turn:
            for analysis in self._steps(position, plan, control, progress, None):
                if progress is not None and not analysis.statistics.stop_reason:
                    progress(analysis)
        return analysis

    def _steps(
        self,
        position: Position,
        plan: SearchPlan,
        control: SearchControl | None,
        progress: Progress | None,
        slice_ms: int | None,
    ) -> Iterator[Analysis]:
        """The analysis at each pause, and then the final one."""
        state, network = state_of(position), None
        if plan.options.evaluation == "network":
            network = self._networks.network(state.players, state.variant)

        def analysis_of(findings: Findings) -> Analysis:
            elapsed_ms = _ms_since(started)
            return build_analysis(position, plan, self._params, findings, own.nodes, elapsed_ms)

        report = None if progress is None else lambda findings: progress(analysis_of(findings))
        shorter = plan.options.explain and long_term_reasons.split_budget(position, plan)
        searched = shorter or plan
        started = time.perf_counter()
        own = self._start(searched.time_ms)
        for found in self._pool.search(state, network, searched, (own, control), report, slice_ms):
            if shorter and found.stop_reason in _own_stop_reasons(plan):
                pause_ms = _PROGRESS_MS if slice_ms is None else slice_ms
                evaluator = self._pool.evaluator(network)
                yield from self._with_playouts(
                    position, plan, analysis_of(found), evaluator, control, pause_ms, started
                )
            else:
                yield analysis_of(found)

    def _start(self, time_ms: float | None) -> SearchControl:
        self._running = SearchControl()
        if time_ms is not None:
            self._running.stop_within(time_ms)
        return self._running

    def _with_playouts(
        self,
        position: Position,
        plan: SearchPlan,
        analysis: Analysis,
        evaluator: Evaluator,
        control: SearchControl | None,
        pause_ms: int,
        started: float,
    ) -> Iterator[Analysis]:
        """Spend what is left of the budget on long-term reasons and the walls' chances."""
        lines = long_term_reasons.lines_to_play_out(analysis)
        statistics = analysis.statistics
        own = self._start(plan.time_ms and plan.time_ms - _ms_since(started))
        nodes = plan.nodes and plan.nodes - statistics.nodes
        playouts = long_term_reasons.open_playouts(position, lines, plan.seed)
        resumed = time.perf_counter()
        for stop_reason in long_term_reasons.play_on(playouts, evaluator, nodes, (own, control)):
            if not stop_reason and _ms_since(resumed) > pause_ms:
                yield replace(analysis, statistics=replace(statistics, stop_reason=""))
                resumed = time.perf_counter()
        score_sheets = long_term_reasons.score_sheets_of(playouts, lines)
        analysis = with_reasons(position, plan, self._params, analysis, score_sheets)
        is_whole = not stop_reason or stop_reason in _own_stop_reasons(plan)
        statistics = replace(
            statistics,
            nodes=statistics.nodes + playouts.nodes,
            elapsed_ms=round(_ms_since(started), 3),
            stop_reason=statistics.stop_reason if is_whole else stop_reason,
        )
        yield replace(analysis, statistics=statistics)

    def play_out(
        self,
        position: Position,
        playouts: Playouts,
        nodes: int,
        control: SearchControl,
        progress: Callable[[], None] | None = None,
    ) -> None:
        """For this project's other packages: more games of the playouts from this position."""
        network = self._networks.network(position.players, position.variant)
        with self._turn:
            evaluator = self._pool.evaluator(network)
            for stopped in long_term_reasons.play_on(playouts, evaluator, nodes, (None, control)):
                if progress is not None and not stopped:
                    progress()

    def assess(self, position: Position, *, nodes: int, goal: str = "win") -> tuple[Outlook, ...]:
        """Every player's outlook in any phase, for this project's other packages.

        It searches for `nodes`; with none, or with no move to make, it asks the evaluation alone.
        """
        state = state_of(position)
        network = self._networks.network(state.players, state.variant)
        with self._turn:
            if not nodes or not state.legal_moves():
                return tuple(map(Outlook._make, self._pool.evaluator(network).outlook(state)))
            searcher = self._pool.searcher_for_all(state.players, network)
            searcher.prepare(state, nodes=nodes, seed=0, goal=goal, sampling=False)
            return searcher.search().lines[0].outlooks

    def move_odds(
        self, position: Position, player: int, goal: str, nodes: int
    ) -> dict[Move, float]:
        """For this project's other packages: how likely each move is, up to a common factor, in
        the model of a search that advises `player`."""
        state = state_of(position)
        network = self._networks.network(state.players, state.variant)
        with self._turn:
            odds = self._pool.move_odds(state, network, player, goal, nodes)
        return {Move.from_fields(state.describe(code)): odds[code] for code in odds}

    def goal(self, name: str, players: int) -> Goal:
        """What this engine's searches maximise, for this project's other packages."""
        return goal_of(name, players, self._params)

    def stop(self) -> None:
        """End the running search, which then returns its best move so far."""
        self._running.stop()


def _ms_since(moment: float) -> float:
    return 1000 * (time.perf_counter() - moment)


def _own_stop_reasons(plan: SearchPlan) -> tuple[str, ...]:
    """Those of a search that nobody cut short."""
    return ("solved", "nodes") if plan.time_ms is None else ("solved", "nodes", "time")


_idle_engines: list[Engine] = []


def analyse(
    position: Position,
    *,
    control: SearchControl | None = None,
    progress: Progress | None = None,
    **options: Unpack[SearchArguments],
) -> Analysis:
    """`Engine.analyse` on a default engine. Calls from several threads run side by side."""
    try:
        engine = _idle_engines.pop()
    except IndexError:
        engine = Engine()
    try:
        return engine.search(position, options_from(options), control, progress)
    finally:
        _idle_engines.append(engine)
