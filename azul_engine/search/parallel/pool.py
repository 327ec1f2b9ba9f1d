"""An engine's searchers and tables, and the threads of one search.

The calling thread leads. Expectimax's workers run jobs at its split points, and MCTS's walk the
same tree.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from azul_engine.evaluation.evaluator import Evaluator
from azul_engine.evaluation.network import Network
from azul_engine.rules.game_state import GameState
from azul_engine.search.core.control import SearchControl
from azul_engine.search.core.findings import Findings, Line
from azul_engine.search.core.parameters import SearchParams
from azul_engine.search.core.searcher import Searcher
from azul_engine.search.core.thread import Worker
from azul_engine.search.expectimax.root import Expectimax
from azul_engine.search.expectimax.table import TranspositionTable
from azul_engine.search.expectimax.worker import ExpectimaxWorker
from azul_engine.search.mcts.search import Mcts, MctsWorker
from azul_engine.search.parallel.affinity import move_to, other_cores
from azul_engine.search.plan import SearchPlan, auto_searcher

FINISHING_NODES = 300
MAX_FINISHED_LINES = 8

Report = Callable[[Findings], None]


class SearchPool:
    def __init__(self, memory_mb: int, params: SearchParams | None = None) -> None:
        share = memory_mb * 2**19  # each searcher has half, so neither clears the other's
        params = params or SearchParams()
        self._new_evaluator = partial(Evaluator, None, (params.tempering, params.late_tempering))
        self._evaluators = [self._new_evaluator()]
        self._expectimax = Expectimax(self._evaluators[0], params, TranspositionTable(share))
        self._mcts = Mcts(self._evaluators[0], params, share)
        self._workers: dict[str, list[Worker]] = {"expectimax": [], "mcts": []}

    def evaluator(self, network: Network | None, thread: int = 0) -> Evaluator:
        self._evaluators += [
            self._new_evaluator() for _ in range(len(self._evaluators), thread + 1)
        ]
        self._evaluators[thread].use(network)
        return self._evaluators[thread]

    def searcher(self, name: str, network: Network | None) -> Searcher:
        self.evaluator(network)
        return self._expectimax if name == "expectimax" else self._mcts

    def searcher_for_all(self, players: int, network: Network | None) -> Searcher:
        """A searcher that values every player: expectimax does so only when there are two."""
        return self.searcher(auto_searcher(players), network)

    def workers(self, name: str, network: Network | None, count: int) -> list[Worker]:
        evaluators = [self.evaluator(network, thread) for thread in range(1, count + 1)]
        workers = self._workers[name]
        for evaluator in evaluators[len(workers) :]:
            if name == "expectimax":
                workers.append(ExpectimaxWorker(evaluator, self._expectimax))
            else:
                workers.append(MctsWorker(evaluator, self._mcts))
        return workers[:count]

    def search(
        self,
        state: GameState,
        network: Network | None,
        plan: SearchPlan,
        controls: tuple[SearchControl, SearchControl | None],
        progress: Report | None,
        slice_ms: float | None,
    ) -> Iterator[Findings]:
        """The findings at each pause, and then the final ones."""
        own, callers = controls
        leader = self.searcher(plan.searcher, network)
        leader.prepare(
            state,
            nodes=plan.nodes,
            seed=plan.seed,
            goal=plan.options.goal,
            expected_nodes=plan.expected_nodes,
            top=plan.top,
            full_top=plan.skill.choices if plan.skill else 1,
            moves=plan.moves,
            compare=plan.compare,
            sampling=plan.options.sampling,
            repeatable=plan.nodes is not None,
            helped=plan.threads > 1,
            own=own,
            callers=callers,
        )
        if plan.threads == 1:
            while not (findings := leader.search(progress, slice_ms)).stop_reason:
                yield findings
        else:
            workers = self.workers(plan.searcher, network, plan.threads - 1)
            for worker in workers:
                worker.prepare(nodes=plan.nodes, own=own, callers=callers)
            findings = _search_together(leader, workers, own, progress)
        if plan.options.explain:  # reasons come from how a line ends
            for line in findings.lines[:MAX_FINISHED_LINES]:
                self._finish_round(network, state, plan.options.goal, line)
        yield findings

    def _finish_round(
        self, network: Network | None, state: GameState, goal: str, line: Line
    ) -> None:
        searcher, player = self.searcher_for_all(state.players, network), state.to_move
        for move in (line.move, *line.continuation):
            state = state.play(move)
        while state.legal_moves():
            searcher.prepare(
                state, nodes=FINISHING_NODES, seed=0, goal=goal, player=player, sampling=False
            )
            line.continuation.append(searcher.search().lines[0].move)
            state = state.play(line.continuation[-1])

    def move_odds(
        self, state: GameState, network: Network, player: int, goal: str, nodes: int
    ) -> dict[int, float]:
        self.evaluator(network)
        self._mcts.prepare(state, nodes=nodes, seed=0, goal=goal, player=player, sampling=False)
        self._mcts.search()
        return self._mcts.odds()


def _search_together(
    leader: Searcher, workers: Sequence[Worker], own: SearchControl, progress: Report | None
) -> Findings:
    spare_cores = other_cores()

    def work(worker: Worker) -> None:
        if len(spare_cores) >= len(workers):
            move_to(spare_cores)
        worker.work()

    threads = []
    try:
        for worker in workers:
            thread = threading.Thread(target=work, args=(worker,), name="azul-search")
            thread.start()
            threads.append(thread)
        return leader.search(progress)
    finally:
        own.stop()
        for thread in threads:
            thread.join()
