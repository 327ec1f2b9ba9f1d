from azul_engine.evaluation.goals import Goal
from azul_engine.search.core.parameters import SearchParams

GOALS: tuple[str, ...]

def goal_of(name: str, players: int, params: SearchParams = ..., paranoid: bool = False) -> Goal:
    """What the player who is advised plays for. In a worst case, no points outweigh a place."""
