from azul_engine.evaluation.evaluator import Evaluator
from azul_engine.search.searcher import Searcher
from azul_engine.search.transposition import TranspositionTable

class Expectimax(Searcher):
    def __init__(self, evaluator: Evaluator, table: TranspositionTable) -> None: ...
