from collections.abc import Iterable, Sequence

from azul_engine.rules.game_state import GameState
from azul_engine.search.core.parameters import SearchParams

def fitted_points(
    observed: Iterable[tuple[GameState, int, float, float]],
    ends: Sequence[GameState],
    parameters: SearchParams,
) -> list[float]:
    """For tests: the correction at each end, from samples of an end, tier, error and noise."""
