from azul_engine.evaluation.evaluator import Evaluator
from azul_engine.evaluation.pages import Pages
from azul_engine.search.searcher import Searcher

class Mcts(Searcher):
    def __init__(self, evaluator: Evaluator, pages: Pages) -> None: ...
