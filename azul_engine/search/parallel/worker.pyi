from azul_engine.evaluation.evaluator import Evaluator
from azul_engine.search.core.searcher import Searcher
from azul_engine.search.expectimax.root import Expectimax

class Helper(Searcher):
    """Prepare it after its leader. It searches until it is stopped, and reports no line."""

    def __init__(self, evaluator: Evaluator, leader: Expectimax) -> None: ...
