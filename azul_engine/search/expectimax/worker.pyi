from azul_engine.evaluation.evaluator import Evaluator
from azul_engine.search.core.thread import Worker
from azul_engine.search.expectimax.root import Expectimax

class ExpectimaxWorker(Worker):
    def __init__(self, evaluator: Evaluator, leader: Expectimax) -> None: ...
