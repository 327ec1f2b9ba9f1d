"""The engine: a position and a budget in, a best move with statistics out."""

import os
import time
from collections.abc import Callable, Mapping
from typing import Unpack

from azul_engine.evaluation.goals import Goal, Outlook
from azul_engine.evaluation.weights import NetworkSet
from azul_engine.game.move import Move
from azul_engine.game.position import Position, state_of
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
from azul_engine.search.reporting import build_analysis
from azul_engine.search.results import Analysis

Progress = Callable[[Analysis], None]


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

    def search(
        self,
        position: Position,
        options: SearchOptions,
        control: SearchControl | None = None,
        progress: Progress | None = None,
    ) -> Analysis:
        """`analyse`, for this project's other packages, which carry the options as one object."""
        plan = make_plan(options, position, self._threads, self._params)
        return self.run(position, plan, control, progress)

    def run(
        self,
        position: Position,
        plan: SearchPlan,
        control: SearchControl | None = None,
        progress: Progress | None = None,
    ) -> Analysis:
        """`search`, for the service, which needs the plan first to schedule it."""
        state, network = state_of(position), None
        if plan.options.evaluation == "network":
            network = self._networks.network(state.players, state.variant, plan.skill is not None)

        def analysis_of(findings: Findings) -> Analysis:
            elapsed_ms = 1000 * (time.perf_counter() - started)
            return build_analysis(position, plan, self._params, findings, own.nodes, elapsed_ms)

        report = None if progress is None else lambda findings: progress(analysis_of(findings))
        with self._turn:
            started = time.perf_counter()
            own = self._running = SearchControl()
            if plan.time_ms is not None:
                own.stop_within(plan.time_ms)
            findings = self._pool.search(state, network, plan, (own, control), report)
        return analysis_of(findings)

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
