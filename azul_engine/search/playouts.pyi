from collections.abc import Sequence
from typing import Literal

from azul_engine.evaluation.evaluator import Evaluator
from azul_engine.reasons.score_sheets import ScoreSheets
from azul_engine.rules.game_state import GameState
from azul_engine.search.core.control import SearchControl
from azul_engine.search.results import StopReason

MAX_LINES: int

class Playouts:
    """Games that begin with each line of moves from `root`, and then get the same deals."""

    def __init__(self, root: GameState, lines: Sequence[Sequence[int]], seed: int) -> None: ...
    @property
    def games(self) -> int: ...
    @property
    def nodes(self) -> int: ...
    def play(
        self,
        evaluator: Evaluator,
        games: int,
        nodes: int | None = None,
        own: SearchControl | None = None,
        callers: SearchControl | None = None,
    ) -> StopReason | Literal[""]:
        """Play on until each line has had `games` in all, or say what stopped that."""
    def score_sheets(self) -> list[ScoreSheets]: ...
