"""A deal is possible if some order of filling the factories gives it."""

import random
from itertools import permutations

import pytest

from azul_engine import GameRecord, GameRecorder, PositionError
from azul_engine.game.position import state_of
from tests.game.games import table, wall


def factories(position):
    return position.to_dict()["factories"]


def can_be_filled_in_order(position, order):
    try:
        state_of(position).deal_factories(order)
    except ValueError:
        return False
    return True


def test_a_deal_is_accepted_just_when_the_rules_accept_one_of_its_orders():
    chooser, verdicts = random.Random(1), []
    for seed in range(150):
        position = table(bag={"blue": seed % 7, "red": seed % 5, "white": seed % 11})
        tiles = list("".join(factories(position.deal(seed))))
        for _ in range(2):
            first, second = chooser.sample(range(20), 2)
            tiles[first], tiles[second] = tiles[second], tiles[first]
        deal = ["".join(tiles[start : start + 4]) for start in chooser.sample(range(0, 20, 4), 5)]
        verdicts.append(any(can_be_filled_in_order(position, each) for each in permutations(deal)))
        if verdicts[-1]:
            dealt = position.deal(factories=deal)
            assert list(map(sorted, factories(dealt))) == list(map(sorted, deal))
            assert dealt.to_dict()["bag"] == position.deal(seed).to_dict()["bag"]
        else:
            with pytest.raises(PositionError, match="the bag is emptied before the lid is used"):
                position.deal(factories=deal)
    assert 20 < sum(verdicts) < 130


CROWDED = {"lines": ["", "B", "BB", "", "WWWW"], "wall": wall(".xxx.", "..xxx", "x..xx", "xx..x")}


@pytest.mark.parametrize("bag", [{}, {"blue": 2}, {"blue": 5, "red": 1}])
def test_the_short_and_empty_factories_may_lie_anywhere(bag):
    position = table(CROWDED, CROWDED, CROWDED, CROWDED, bag=bag)
    drawn = factories(position.deal(1))
    assert len(drawn[-1]) < 4
    recorder = GameRecorder(position)
    assert factories(recorder.deal(factories=drawn[::-1])) == drawn[::-1]
    assert GameRecord.from_json(recorder.record().to_json()).last_position() == recorder.position
    with pytest.raises(PositionError, match="bag and lid have only"):
        position.deal(factories=["BBBB"] * 9)
