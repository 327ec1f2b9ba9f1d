from azul_engine.evaluation.network import Network
from azul_engine.rules.game_state import GameState

CACHE_BYTES: int

class Evaluator:
    """A network, or with None the hand-written evaluation, and a cache. For one thread.

    With three or four players, `tempering` multiplies a network's log-odds: early, and late.
    """

    def __init__(
        self, network: Network | None = None, tempering: tuple[float, float] = ...
    ) -> None: ...
    def use(self, network: Network | None) -> None: ...
    def outlook(self, game: GameState) -> list[tuple[float, ...]]:
        """Each player's chance of winning, margin, placing and lead, with no search."""
    def outlooks_after_moves(self, game: GameState) -> dict[int, list[tuple[float, ...]]]:
        """The same after each legal move, by the shortcut that searches take."""
