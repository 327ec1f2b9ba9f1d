"""An engine's searchers and tables, and how several threads share one search.

Expectimax has one leading thread, and helpers that fill its table with what it will need next.
MCTS threads divide the root's moves, each with a tree of its own.
"""

import threading
from collections.abc import Callable, Sequence
from functools import partial

from azul_engine.evaluation.evaluator import Evaluator
from azul_engine.evaluation.network import Network
from azul_engine.rules.game_state import GameState
from azul_engine.search.core.control import SearchControl
from azul_engine.search.core.findings import Findings
from azul_engine.search.core.searcher import Searcher
from azul_engine.search.expectimax.root import Expectimax
from azul_engine.search.expectimax.table import TranspositionTable
from azul_engine.search.mcts.search import Mcts
from azul_engine.search.parallel.affinity import move_to, other_cores
from azul_engine.search.parallel.merging import join_divided_moves
from azul_engine.search.parallel.worker import Helper
from azul_engine.search.plan import MAX_MOVES, SearchPlan, auto_searcher
from azul_engine.system.pages import Pages

SMALLEST_POOL = 2**17

Report = Callable[[Findings], None]


class SearchPool:
    def __init__(self, memory_mb: int) -> None:
        self._share = memory_mb * 2**19  # each searcher has half, so neither clears the other's
        self._table = TranspositionTable(Pages(self._share))
        self._evaluators: list[Evaluator] = []
        self._leader: Expectimax | None = None
        self._helpers: list[Helper] = []
        self._mcts: list[Mcts] = []

    def evaluators(self, network: Network | None, threads: int = 1) -> list[Evaluator]:
        self._evaluators += [Evaluator() for _ in range(len(self._evaluators), threads)]
        for evaluator in self._evaluators:
            evaluator.use(network)
        return self._evaluators[:threads]

    def searchers(self, name: str, network: Network | None, threads: int = 1) -> Sequence[Searcher]:
        evaluators = self.evaluators(network, threads)
        if name == "expectimax":
            leader = self._leader = self._leader or Expectimax(evaluators[0], self._table)
            missing = evaluators[1 + len(self._helpers) :]
            self._helpers += [Helper(evaluator, leader) for evaluator in missing]
            return [leader, *self._helpers[: threads - 1]]
        if len(self._mcts) != threads:
            size = max(self._share // threads, SMALLEST_POOL)
            self._mcts = [Mcts(evaluator, Pages(size)) for evaluator in evaluators]
        return self._mcts

    def searcher_for_all(self, players: int, network: Network | None) -> Searcher:
        """A searcher that values every player: expectimax does so only when there are two."""
        return self.searchers(auto_searcher(players), network)[0]

    def search(
        self,
        state: GameState,
        network: Network | None,
        plan: SearchPlan,
        controls: tuple[SearchControl, SearchControl | None],
        progress: Report | None,
    ) -> Findings:
        moves = plan.moves
        searchers = self.searchers(plan.searcher, network, plan.threads)
        divided = plan.searcher == "mcts" and plan.threads > 1
        shares: Sequence[Sequence[int] | None] = [moves] * plan.threads
        if divided:
            shares = _divide_moves(searchers[0], state, moves, plan.threads)
        nodes = plan.nodes
        if divided and nodes is not None:
            nodes = -(-nodes // len(shares))
        for searcher, share in zip(searchers, shares, strict=False):
            searcher.prepare(
                state,
                nodes=nodes,
                seed=plan.seed,
                expected_nodes=plan.expected_nodes,
                top=plan.top,
                moves=share,
                sampling=plan.options.sampling,
                repeatable=plan.nodes is not None,
                helped=plan.threads > 1 and not divided,
                own=controls[0],
                callers=controls[1],
            )
        if len(shares) == 1:
            return searchers[0].search(progress)
        return _search_together(searchers[: len(shares)], divided, controls[0], progress)


def _divide_moves(
    searcher: Searcher, state: GameState, moves: Sequence[int] | None, threads: int
) -> list[list[int]]:
    """Deal the moves out best first, so that the closest rivals go to different threads."""
    searcher.prepare(state, nodes=1, seed=0, top=MAX_MOVES, moves=moves)
    ranked = [line.move for line in searcher.search().lines]
    return [ranked[thread::threads] for thread in range(min(threads, len(ranked)))]


def _search_together(
    searchers: Sequence[Searcher], divided: bool, own: SearchControl, progress: Report | None
) -> Findings:
    latest: dict[int, Findings] = {}
    spare_cores = other_cores()

    def assist(thread: int) -> None:
        if len(spare_cores) >= len(searchers) - 1:
            move_to(spare_cores)
        report = partial(latest.__setitem__, thread) if progress and divided else None
        latest[thread] = searchers[thread].search(report)

    def with_helpers(findings: Findings) -> Findings:
        return join_divided_moves([findings, *latest.copy().values()]) if divided else findings

    def report(findings: Findings) -> None:
        if progress is not None:
            progress(with_helpers(findings))

    helpers = []
    try:
        for thread in range(1, len(searchers)):
            helper = threading.Thread(target=assist, args=(thread,), name="azul-search")
            helper.start()
            helpers.append(helper)
        findings = searchers[0].search(report)
        if divided:
            for helper in helpers:
                helper.join()
    finally:
        own.stop()
        for helper in helpers:
            helper.join()
    return with_helpers(findings)
