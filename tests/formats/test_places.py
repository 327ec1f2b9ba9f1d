import pytest

from azul_engine import Position, PositionError
from azul_engine.formats.errors import Fault
from tests.game.games import rows, table


@pytest.mark.parametrize(
    ("board", "fields", "expected"),
    [
        ({"score": 400}, {}, "Player 2's score must be from 0 to 345, not 400"),
        ({"lines": rows("", "BR")}, {}, "on Player 2's board, line 2 mixes blue and red"),
        ({"floor": "B" * 8}, {}, "Player 2's floor: a floor holds 7 tiles, not 8"),
        ({}, {"factories": ["", "BB"]}, "factory 2 has 2 tiles"),
        ({}, {"factories": ["BBBG"]}, "factory 1: 'BBBG' is not a tile"),
        ({}, {"center": "B" * 16}, "the centre holds 16 tiles"),
        ({}, {"bag": {"red": 21}}, "the count of red in the bag must be from 0 to 20"),
        ({"floor": "B" * 7}, {"center": "B" * 14}, "table and boards hold 21 blue tiles"),
        ({}, {"round": 0}, "the round must be from 1 to 100"),
    ],
)
def test_a_fault_is_put_in_a_players_words(board, fields, expected):
    with pytest.raises(PositionError) as error:
        table({}, board, **{"center": "Y"} | fields)
    assert error.value.faults[0].in_words().startswith(expected)


def test_a_deal_and_a_record_name_their_place_once():
    with pytest.raises(PositionError) as error:
        Position.new().deal(factories=["BBBB"] * 4 + ["B"])
    assert error.value.faults[0].in_words() == "factory 5 is dealt 4 tiles, not 1"
    assert (
        Fault("record.rounds[1].moves[0]", "round 2, move 1: no").in_words().startswith("round 2")
    )
    assert Fault("position.to_move", "is missing").in_words() == "the player to move is missing"
