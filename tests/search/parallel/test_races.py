"""Searches that reach everything that threads share. `make sanitize-threads` runs them too."""

import pytest

from azul_engine import Engine
from tests.game.games import random_game


@pytest.mark.parametrize("searcher", ["expectimax", "mcts"])
@pytest.mark.parametrize("game", [(2, "standard"), (2, "gray"), (4, "standard")])
def test_more_threads_than_cores_give_legal_lines(game, searcher):
    engine, deals, solved = Engine(threads=4, memory_mb=1), 0, 0  # the tree must be pruned
    positions = [p for p in random_game(6, *game) if p.legal_moves()]
    for position in positions[:24:6] + positions[-12::4]:
        analysis = engine.analyse(position, nodes=60_000, searcher=searcher, progress=lambda _: 0)
        deals += analysis.statistics.deals_sampled
        for candidate in analysis.candidates:
            solved += candidate.solved
            after = position.play(candidate.move)
            for move in candidate.continuation:
                assert move in [legal.text for legal in after.legal_moves()]
                after = after.play(move)
    assert deals > 0
    assert solved > 0
