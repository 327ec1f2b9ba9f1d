import pytest

from azul_engine import Engine, Position
from azul_engine.search.checks import OptionError
from azul_engine.search.core.parameters import RANGES
from tests.game.games import random_game

POSITIONS = [p for p in random_game(3) if p.legal_moves()][4::17]


@pytest.mark.parametrize("name", RANGES)
def test_either_end_of_a_range_gives_legal_moves(name):
    for value in RANGES[name]:
        engine = Engine(memory_mb=1, parameters={name: value})
        for position in POSITIONS:
            for searcher in ("expectimax", "mcts"):
                move = engine.analyse(position, nodes=4000, searcher=searcher, clock="1h").move
                assert move in position.legal_moves()


def test_a_parameter_given_as_text_changes_the_search():
    opening = Position.new(3).deal(1)
    narrow, wide = (
        Engine(parameters={"exploration": text}).analyse(opening, nodes=20_000).statistics
        for text in ("0.5", "50")
    )
    assert narrow.depth > wide.depth


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [({"speed": 1}, "speed.* is not one of"), ({"lcb": "x"}, "^lcb: must be a number from")],
)
def test_a_bad_parameter_is_refused_by_name(parameters, cause):
    with pytest.raises(OptionError, match=cause):
        Engine(parameters=parameters)
