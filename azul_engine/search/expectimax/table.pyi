from azul_engine.system.pages import Pages

class TranspositionTable:
    def __init__(self, pages: Pages) -> None: ...
