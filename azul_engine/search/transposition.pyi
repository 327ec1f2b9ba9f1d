from azul_engine.evaluation.pages import Pages

class TranspositionTable:
    def __init__(self, pages: Pages) -> None: ...
