from azul_engine.evaluation.evaluator import Evaluator
from azul_engine.search.core.parameters import SearchParams
from azul_engine.search.core.searcher import Searcher
from azul_engine.search.expectimax.table import TranspositionTable

class Expectimax(Searcher):
    def __init__(
        self, evaluator: Evaluator, params: SearchParams, table: TranspositionTable
    ) -> None: ...
