"""Rules that Azul programs are known to get wrong, and the house rules."""

import copy
import pickle

import pytest

from azul_engine import IllegalMoveError, Position
from tests.game.games import random_game, rows, table, wall

NO_TILES = {"blue": 0, "yellow": 0, "red": 0, "black": 0, "white": 0}


def test_a_tile_scores_both_of_its_runs():
    board = {"lines": rows("", "", "KKK"), "wall": wall("x....", "x....", ".xxx.")}
    assert table({}, board, center="B").play("CB1").scores[1] == 4 + 3


@pytest.mark.parametrize(("tiles", "cost"), [(1, 2), (4, 8), (6, 14), (7, 14), (12, 14)])
def test_the_floor_has_seven_slots_and_the_marker_takes_one(tiles, cost):
    assert table({"score": 20}, center="B" * tiles).play("CBF").scores[0] == 20 - cost


def test_the_floor_is_paid_in_the_last_round_and_clamped_before_the_bonuses():
    board = {"wall": wall(".xxxx"), "floor": "RRRRRR"}
    end = table(board, center="B").play("CB1")
    assert end.phase == "over"
    assert end.scores[0] == max(0, 5 - 14) + 2


def test_the_marker_costs_the_slot_it_lands_in():
    assert table({"score": 20, "floor": "RRRRR"}, center="B").play("CB2").scores[0] == 20 - 8 - 3


def test_a_marker_taken_onto_a_full_floor_is_free_and_still_starts():
    after = table({}, {"score": 20, "floor": "RRRRRRR"}, center="B", to_move=1).play("CB2")
    assert (after.scores[1], after.to_move) == (6, 1)


@pytest.mark.parametrize("holder", range(3))
def test_the_markers_holder_starts_the_next_round(holder):
    after = table({}, {}, {}, center="B", marker=holder, first_player=0).play("CB1")
    assert after.to_move == after.to_dict()["first_player"] == holder


def test_a_round_ends_with_only_the_marker_left_and_the_same_player_starts():
    after = table({"score": 5}, {"score": 5}, factories=["BBBB"], first_player=1).play("1B5")
    assert (after.phase, after.to_move, after.scores) == ("deal", 1, (5, 5))


def test_a_full_line_is_no_target():
    position = table({"lines": rows("B", "BB", "R")}, center="B")
    assert [move.text for move in position.legal_moves()] == ["CB4", "CB5", "CBF"]
    with pytest.raises(IllegalMoveError, match="line 2 is full"):
        position.play("CB2")


def test_overflow_floor_and_spent_tiles_all_reach_the_lid():
    position = table({}, center="B" * 10 + "R").play("CB2")
    assert position.to_dict()["lid"] == NO_TILES | {"blue": 2}
    assert position.play("CRF").to_dict()["lid"] == NO_TILES | {"blue": 9, "red": 1}


def test_the_lid_waits_until_a_tile_is_needed_and_the_bag_is_empty():
    dealt = table(bag={"blue": 20}).deal(1).to_dict()
    assert dealt["factories"] == ["BBBB"] * 5
    assert (dealt["bag"], sum(dealt["lid"].values())) == (NO_TILES, 80)
    for seed in range(20):
        dealt = table(bag={"blue": 6}).deal(seed).to_dict()
        assert dealt["factories"][0] == "BBBB"
        assert dealt["factories"][1].startswith("BB")
        assert dealt["lid"] == NO_TILES


def test_a_copy_keeps_the_phase():
    by_phase = {position.phase: position for position in random_game(1, variant="gray")}
    assert len(by_phase) == 4
    for phase, position in by_phase.items():
        copies = [
            copy.copy(position),
            copy.deepcopy(position),
            pickle.loads(pickle.dumps(position)),
        ]
        for twin in [*copies, Position.from_json(position.to_json())]:
            assert (twin.phase, twin) == (phase, position)


def test_a_gray_line_with_no_column_falls_to_the_floor():
    board = {"score": 9, "wall": wall("B....", ".YRKW")}
    position = table(board, center="BB", marker=1, variant="gray")
    assert [event.kind for event in position.scoring("CB2")][:2] == ["dropped_line", "floor"]
    after = position.play("CB2")
    assert (after.phase, after.scores[0], after.to_dict()["lid"]["blue"]) == ("deal", 7, 2)


def test_gray_placements_go_in_seat_order_even_when_forced():
    first = {"lines": rows("B"), "wall": wall(".YRK.", "....B")}
    position = table(first, {}, center="R", variant="gray", to_move=1).play("CR1")
    assert (position.to_move, [move.text for move in position.legal_moves()]) == (0, ["1@1"])
    assert position.play("1@1").to_move == 1


@pytest.mark.parametrize(
    ("scores", "full_rows", "winners"),
    [
        ((50, 50, 40), (1, 0, 2), (0,)),
        ((51, 50, 50), (0, 1, 2), (0,)),
        ((50, 50, 49), (1, 1, 2), (0, 1)),
        ((50, 50, 50), (1, 2, 1), (1,)),
    ],
)
def test_only_tied_players_go_to_the_tie_break(scores, full_rows, winners):
    boards = [
        {"score": score, "wall": wall(*["xxxxx"] * count)}
        for score, count in zip(scores, full_rows, strict=True)
    ]
    assert table(*boards).winners == winners


@pytest.mark.parametrize("score", [127, 255])
def test_scores_do_not_wrap(score):
    assert table({"score": score}, factories=["BBBB"]).play("1B4").scores[0] == score + 1


def test_the_game_ends_after_round_100_with_bonuses():
    board = {"score": 10, "wall": ["x...."] * 5}
    assert table(board, factories=["RRRR"], round=99).play("1R5").phase == "deal"
    end = table(board, factories=["RRRR"], round=100).play("1R5")
    assert (end.phase, end.scores[0], end.winners) == ("over", 17, (0,))


def crowded_boards(last_row):
    """Four boards whose walls and lines hold all but a few tiles."""
    boards = []
    for seat in range(4):
        missing = ["BYRKW"[(seat + row) % 5] for row in range(5)]
        printed = ["BYRKW"[-row:] + "BYRKW"[:-row] for row in range(5)]
        cells = [text.replace(letter, ".") for text, letter in zip(printed, missing, strict=True)]
        boards.append({"wall": cells, "lines": rows("", missing[1], "", "", last_row * missing[4])})
    return boards


def test_a_round_is_played_with_what_could_be_dealt():
    dealt = table(*crowded_boards(1)).deal(3).to_dict()
    assert [len(tiles) for tiles in dealt["factories"]] == [4, 4, 4, 0, 0, 0, 0, 0, 0]


def test_the_game_ends_when_there_is_no_tile_to_deal():
    boards = crowded_boards(0)
    lines = [["", "Y", "", "KK", "WWW"], ["", "R", "", "W", "BBBB"]]
    lines += [["", "K", "", "", "YYY"], ["", "", "", "", "RRR"]]
    for board, tiles in zip(boards, lines, strict=True):
        board["lines"] = tiles
    position = table(*boards, center="K", to_move=1, marker=0)
    assert position.to_dict()["bag"] == NO_TILES
    end = position.play("CK3")
    assert end.phase == "over"
    assert Position.from_dict(end.to_dict()) == end
