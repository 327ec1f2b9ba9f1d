from azul_engine.rules.game_state import GameState
from azul_engine.search.core.searcher import Searcher
from azul_engine.training.settings import Teacher

SAMPLE_BYTES: int

def self_play(
    searcher: Searcher,
    start: GameState,
    teacher: Teacher,
    games: int,
    nodes: int,
    ends: int,
    end_nodes: int,
    seed: int,
) -> bytes:
    """Positions of the games with their targets, as packed samples.

    Each game also branches to `ends` other ends of its rounds, valued by a search of `end_nodes`.
    """

def duel(
    first: Searcher, others: Searcher, start: GameState, seat: int, nodes: int, seed: int
) -> tuple[float, float]:
    """Play one game, and return the share of the win and the margin of `first` in `seat`."""
