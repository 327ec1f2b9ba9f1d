from azul_engine.evaluation.evaluator import Evaluator
from azul_engine.search.core.searcher import Searcher
from azul_engine.system.pages import Pages

class Mcts(Searcher):
    def __init__(self, evaluator: Evaluator, pages: Pages) -> None: ...
