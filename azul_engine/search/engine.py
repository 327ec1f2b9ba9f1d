"""The engine: a position and a budget in, a best move with statistics out."""

import os
import threading
import time
from collections.abc import Callable, Iterable
from typing import TypedDict, Unpack

from azul_engine.evaluation.weights import NetworkSet
from azul_engine.formats.move_text import NO_MOVE_REASONS
from azul_engine.game.move import Move
from azul_engine.game.position import Position, code_of, state_of
from azul_engine.rules.game_state import GameState
from azul_engine.search.core.control import SearchControl
from azul_engine.search.core.findings import Findings, Line
from azul_engine.search.levels import choose_line
from azul_engine.search.options import (
    DEFAULT_MEMORY_MB,
    MAX_MEMORY_MB,
    MAX_THREADS,
    NoMoveError,
    OptionError,
    SearchOptions,
    check_whole_number,
)
from azul_engine.search.parallel.pool import SearchPool
from azul_engine.search.plan import make_plan
from azul_engine.search.results import Analysis, Candidate, Statistics


class Engine:
    """Searches positions, one at a time, and keeps its tables between searches.

    `memory_mb` bounds those tables, `threads` is the default for a search, and `weights` is a
    weights file, or a folder of them, to use instead of the shipped networks.
    """

    def __init__(
        self,
        memory_mb: int = DEFAULT_MEMORY_MB,
        threads: int = 1,
        weights: str | os.PathLike[str] | None = None,
    ) -> None:
        check_whole_number("memory_mb", memory_mb, 1, MAX_MEMORY_MB)
        check_whole_number("threads", threads, 1, MAX_THREADS)
        self._threads = threads
        self._networks = NetworkSet(weights)
        try:
            self._team = SearchPool(memory_mb)
        except MemoryError:
            raise OptionError("memory_mb", f"the system refuses {memory_mb} MiB") from None
        self._busy = threading.Lock()
        self._running = SearchControl()

    def analyse(
        self,
        position: Position,
        *,
        time_ms: float | None = None,
        nodes: int | None = None,
        searcher: str = "auto",
        level: int | None = None,
        top: int = 3,
        seed: int | None = None,
        threads: int | None = None,
        evaluation: str = "network",
        sampling: bool = True,
        moves: Iterable[Move | str] | None = None,
        control: SearchControl | None = None,
        progress: Callable[[Analysis], None] | None = None,
    ) -> Analysis:
        """Search until the first limit is met; with no limit, for one second.

        `moves` restricts the search to those moves. `progress` gets the analysis so far, about
        ten times a second, on the calling thread.
        """
        options = SearchOptions(
            time_ms=time_ms,
            nodes=nodes,
            searcher=searcher,
            level=level,
            top=top,
            seed=seed,
            threads=threads,
            evaluation=evaluation,
            sampling=sampling,
        )
        state = _state_to_search(position)
        codes = None if moves is None else _codes(position, moves)
        plan = make_plan(options, state, self._threads)
        network = None
        if evaluation == "network":
            network = self._networks.network(state.players, state.variant)

        def analysis_of(findings: Findings) -> Analysis:
            lines = findings.lines
            chosen = choose_line(plan.level, lines, plan.seed) if plan.level else lines[0]
            candidates = tuple(_candidate(state, line) for line in lines[:top])
            statistics = Statistics(
                plan.searcher,
                own.nodes,
                findings.depth,
                findings.deals_sampled,
                round(1000 * (time.perf_counter() - started), 3),
                plan.seed,
                findings.stop_reason,
            )
            return Analysis(_move(state, chosen.move), candidates, statistics, position.warnings)

        report = None if progress is None else lambda findings: progress(analysis_of(findings))
        with self._busy:
            started = time.perf_counter()
            own = self._running = SearchControl()
            if plan.time_ms is not None:
                own.stop_within(min(plan.time_ms, 1e15))
            findings = self._team.search(state, network, plan, codes, (own, control), report)
        return analysis_of(findings)

    def stop(self) -> None:
        """End the running search, which then returns its best move so far."""
        self._running.stop()


class _Arguments(TypedDict, total=False):
    time_ms: float | None
    nodes: int | None
    searcher: str
    level: int | None
    top: int
    seed: int | None
    threads: int | None
    evaluation: str
    sampling: bool
    moves: Iterable[Move | str] | None
    control: SearchControl | None
    progress: Callable[[Analysis], None] | None


_idle_engines: list[Engine] = []


def analyse(position: Position, **arguments: Unpack[_Arguments]) -> Analysis:
    """`Engine.analyse` on a default engine. Calls from several threads run side by side."""
    try:
        engine = _idle_engines.pop()
    except IndexError:
        engine = Engine()
    try:
        return engine.analyse(position, **arguments)
    finally:
        _idle_engines.append(engine)


def _state_to_search(position: Position) -> GameState:
    if not isinstance(position, Position):
        raise TypeError(f"expected a Position, not {type(position).__name__}")
    if position.phase in NO_MOVE_REASONS:
        raise NoMoveError(f"there is no move to make: {NO_MOVE_REASONS[position.phase]}")
    return state_of(position)


def _codes(position: Position, moves: Iterable[Move | str]) -> list[int]:
    codes = [code_of(position, move) for move in ([moves] if isinstance(moves, str) else moves)]
    if not codes:
        raise OptionError("moves", "must name at least one move")
    return codes


def _move(state: GameState, code: int) -> Move:
    return Move.from_fields(state.describe(code))


def _candidate(state: GameState, line: Line) -> Candidate:
    continuation = []
    after = state.play(line.move)
    for code in line.continuation:
        continuation.append(_move(after, code).text)
        after = after.play(code)
    # Rounding hides the search's own quantisation, so that a proven win reads as exactly 1.
    win, margin = round(line.win, 5), round(line.margin, 2) + 0.0
    return Candidate(
        _move(state, line.move), win, margin, line.visits, tuple(continuation), line.proven
    )
