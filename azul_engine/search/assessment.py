"""Every player's prospects in a position of any phase, for grading deals."""

from typing import NamedTuple

from azul_engine.game.position import Position, state_of
from azul_engine.search.engine import Engine


class Prospect(NamedTuple):
    win_probability: float
    margin: float


def assess(engine: Engine, position: Position, *, nodes: int, seed: int) -> tuple[Prospect, ...]:
    """Search for `nodes`, or with none or with no move to make, ask the evaluation alone."""
    state = state_of(position)
    network = engine._networks.network(state.players, state.variant)
    with engine._busy:
        if nodes and state.legal_moves():
            searcher = engine._team.searcher_for_all(state.players, network)
            searcher.prepare(state, nodes=nodes, seed=seed, sampling=False)
            prospects = searcher.search().prospects
        else:
            prospects = engine._team.evaluators(network)[0].outlook(state)
    return tuple(Prospect(*prospect) for prospect in prospects)
