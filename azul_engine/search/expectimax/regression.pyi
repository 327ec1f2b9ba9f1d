from collections.abc import Iterable, Sequence

from azul_engine.rules.game_state import GameState

def fitted_points(
    samples: Iterable[tuple[GameState, int, float, float]],
    ends: Sequence[GameState],
    row_share: float,
) -> list[float]:
    """For tests: the correction at each end, from samples of an end, tier, error and noise."""
