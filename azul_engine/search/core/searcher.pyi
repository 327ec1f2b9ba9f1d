from collections.abc import Callable, Sequence

from azul_engine.rules.game_state import GameState
from azul_engine.search.core.control import SearchControl
from azul_engine.search.core.findings import Findings

class Searcher:
    """The leading thread of a search, which gives its result."""

    def prepare(
        self,
        game: GameState,
        *,
        nodes: int | None,
        seed: int,
        goal: str = "win",
        player: int | None = None,
        expected_nodes: int | None = None,
        top: int = 1,
        full_top: int = 1,
        moves: Sequence[int] = (),
        compare: Sequence[int] = (),
        sampling: bool = True,
        repeatable: bool = True,
        helped: bool = False,
        own: SearchControl | None = None,
        callers: SearchControl | None = None,
    ) -> None: ...
    def search(
        self, progress: Callable[[Findings], None] | None = None, slice_ms: float | None = None
    ) -> Findings:
        """Run the prepared search without the GIL. A slice that ends with no stop reason has
        paused, and the next call goes on from there."""
