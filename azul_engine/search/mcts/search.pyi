from azul_engine.evaluation.evaluator import Evaluator
from azul_engine.search.core.parameters import SearchParams
from azul_engine.search.core.searcher import Searcher
from azul_engine.search.core.thread import Worker

class Mcts(Searcher):
    def __init__(self, evaluator: Evaluator, params: SearchParams, size: int) -> None: ...
    def odds(self) -> dict[int, float]:
        """After a search: how likely the mover is to make each move, up to a common factor."""

class MctsWorker(Worker):
    def __init__(self, evaluator: Evaluator, leader: Mcts) -> None: ...
