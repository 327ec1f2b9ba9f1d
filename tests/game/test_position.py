import pickle
from dataclasses import FrozenInstanceError

import pytest

import azul_engine
from azul_engine import IllegalMoveError, Position, PositionError
from azul_engine.formats.errors import MoveTextError
from tests.game.games import example_document, rows, table, wall

EXAMPLE = Position.from_dict(example_document())
TILING = table({"lines": rows("", "BB"), "wall": wall("B....", ".R...")}, variant="gray")


def test_every_public_name_loads():
    assert all(getattr(azul_engine, name).__name__ == name for name in azul_engine.__all__)
    assert not hasattr(azul_engine, "Positon")


def test_a_new_game_waits_for_its_deal():
    position = Position.new(players=3, variant="gray", first_player=2)
    assert repr(position) == "<Position gray round=1 phase=deal to_move=2 scores=(0, 0, 0)>"
    assert (position.legal_moves(), position.winners) == ([], ())


def test_a_new_game_names_each_bad_argument():
    with pytest.raises(PositionError) as error:
        Position.new(5, "blue", 7)
    assert [fault.field for fault in error.value.faults] == ["players", "variant", "first_player"]


def test_positions_and_moves_are_immutable_values():
    move = EXAMPLE.move("1W3")
    for value in (EXAMPLE, move):
        assert len({value, pickle.loads(pickle.dumps(value))}) == 1
    with pytest.raises(AttributeError, match="immutable"):
        EXAMPLE.round = 4
    with pytest.raises(FrozenInstanceError):
        move.line = 0
    assert EXAMPLE.play(move) == EXAMPLE.play(" 1w3 ") != EXAMPLE
    assert EXAMPLE.to_dict() == example_document()


@pytest.mark.parametrize(
    ("position", "text", "words", "parts"),
    [
        (
            EXAMPLE,
            "1W1",
            "3 white from factory 1 to line 1",
            {"factory": 0, "line": 0, "tiles_to_floor": 2},
        ),
        (EXAMPLE, "CKF", "2 black from the centre to the floor", {"tiles_to_floor": 2}),
        (
            TILING,
            "2@4",
            "blue from line 2 to column 4",
            {"line": 1, "column": 3, "tiles_to_floor": 0},
        ),
    ],
)
def test_a_move_has_text_words_and_parts(position, text, words, parts):
    move = position.move(text)
    assert (str(move), move.words(), repr(move)) == (text, words, f"<Move {text}: {words}>")
    always = {"text": text, "color": move.color, "tiles": move.tiles}
    assert move.to_dict() == always | parts | {"takes_marker": text[0] == "C"}


@pytest.mark.parametrize(
    ("position", "text", "cause"),
    [
        (EXAMPLE, "7B1", "there are only 5 factories"),
        (EXAMPLE, "3B1", "factory 3 is empty"),
        (EXAMPLE, "CR1", "the centre has no red"),
        (EXAMPLE, "1W2", "line 2 is full"),
        (EXAMPLE, "1W5", "line 5 holds blue"),
        (EXAMPLE, "1W4", "wall row 4 already has white"),
        (EXAMPLE, "1@1", "columns are chosen only on the gray wall"),
        (Position.new(variant="gray").deal(1), "1@1", "there are still tiles to take"),
        (Position.new(), "1B1", "the factories are not dealt yet"),
        (table({"wall": wall("xxxxx")}), "1B1", "the game is over"),
        (
            TILING,
            "1B1",
            "Player 1's line 2 must be placed now, as 2@COLUMN: "
            "players place in seat order, each from the top line down",
        ),
        (TILING, "2@2", "column 2 of wall row 2 is taken"),
        (TILING, "2@1", "wall column 1 already has blue"),
    ],
)
def test_an_illegal_move_is_refused_with_the_rule_it_breaks(position, text, cause):
    with pytest.raises(IllegalMoveError) as error:
        position.play(text)
    assert str(error.value) == f"{text} is illegal: {cause}"


@pytest.mark.parametrize("text", ["", "0B1", "1G1", "1B6", "1B11", "6@1", 3, None])
def test_malformed_text_is_its_own_error(text):
    with pytest.raises(MoveTextError, match="is not a move"):
        EXAMPLE.play(text)


@pytest.mark.parametrize(
    ("position", "move", "explanation"),
    [
        (
            EXAMPLE,
            "CB5",
            "Completes line 5. Takes the marker, to start the next round. "
            "Puts the marker and 1 tile on the floor, which costs 2 points. "
            "Due at the round's end: 6 points for full lines, less 2 for the floor.",
        ),
        (
            EXAMPLE,
            "2K4",
            "Fills line 4 to 2 of 4. Puts nothing on the floor. "
            "Due at the round's end: 5 points for full lines.",
        ),
        (
            table({"floor": "R" * 7, "score": 20, "wall": wall(".xxxx")}, center="BB", marker=1),
            "CB1",
            "Completes line 1. Puts 1 tile on the floor, which is full and costs no more. "
            "Ends the round: 5 points for full lines, less 14 for the floor. "
            "Ends the game at 13 to 0, with 2 bonus points.",
        ),
        (TILING, "2@3", "Places blue in column 3 for 2 points. Ends the round."),
        (
            table({"wall": wall("B....", ".YRKW")}, center="BB", marker=1, variant="gray"),
            "CB2",
            "Completes line 2. Puts nothing on the floor. "
            "No column can take line 2, so its tiles fall to the floor. "
            "Ends the round: 0 points for full lines, less 2 for the floor.",
        ),
    ],
)
def test_a_move_is_explained(position, move, explanation):
    assert " ".join(position.explain(move)) == explanation
