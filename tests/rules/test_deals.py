import json
import math
from collections import Counter
from itertools import combinations_with_replacement

import pytest

from azul_engine import Position, PositionError
from azul_engine.game.position import state_of
from tests.game.games import ROOT, table
from tests.rules.oracle import LETTERS, NAMES

DEALS = 6000


def factories(position):
    return state_of(position).fields().factories


def assert_hypergeometric(observed, bag):
    """A chi-squared test that a fair deal fails less than once in a million."""
    statistic = cells = 0
    for tiles in map("".join, combinations_with_replacement(LETTERS, 4)):
        ways = math.prod(math.comb(bag.get(NAMES[c], 0), tiles.count(c)) for c in LETTERS)
        expected = observed.total() * ways / math.comb(sum(bag.values()), 4)
        if expected:
            statistic += (observed[tiles] - expected) ** 2 / expected
            cells += 1
        else:
            assert not observed[tiles]
    variance = 2 / (9 * (cells - 1))
    assert statistic < (cells - 1) * (1 - variance + 5 * math.sqrt(variance)) ** 3


@pytest.mark.parametrize(
    "bag", [dict.fromkeys(NAMES.values(), 20), {"blue": 5, "yellow": 15, "black": 9, "white": 6}]
)
def test_every_factory_is_a_fair_draw_from_the_bag(bag):
    position = table(bag=bag)
    for dealt in zip(*(factories(position.deal(seed)) for seed in range(DEALS)), strict=True):
        assert_hypergeometric(Counter(dealt), bag)


def test_draws_from_the_poured_lid_are_fair():
    position = table(bag={"red": 8})
    dealt = Counter(factories(position.deal(seed))[4] for seed in range(DEALS))
    assert_hypergeometric(dealt, position.to_dict()["lid"])


def test_the_fairness_test_catches_a_slight_bias():
    position = table(bag=dict.fromkeys(NAMES.values(), 20) | {"white": 16})
    dealt = Counter(factories(position.deal(seed))[0] for seed in range(DEALS))
    with pytest.raises(AssertionError):
        assert_hypergeometric(dealt, dict.fromkeys(NAMES.values(), 20))


def test_a_seed_gives_the_same_deals_in_every_release():
    for case in json.loads((ROOT / "tests/samples/seeded_deals.json").read_text()):
        position = Position.new(case["players"])
        for expected in case["rounds"]:
            position = position.deal(case["seed"])
            assert " ".join(factories(position)) == expected
            while position.phase == "offer":
                position = position.play(
                    min(m.text for m in position.legal_moves() if m.line is None)
                )


def test_each_round_has_its_own_stream_and_no_seed_is_random():
    assert factories(table(round=1).deal(5)) != factories(table(round=2).deal(5))
    assert Position.new(4).deal() != Position.new(4).deal()


def test_any_drawn_deal_can_be_entered_by_hand():
    for seed in range(100):
        position = table(bag={"blue": seed % 7, "white": seed % 19})
        dealt = position.deal(seed)
        assert position.deal(factories=factories(dealt)) == dealt


@pytest.mark.parametrize(
    ("bag", "dealt", "cause"),
    [
        ({"blue": 20}, ["BBBB"] * 4, "factories: 2 players use 5 factories, not 4"),
        ({"blue": 20}, ["BBBB"] * 4 + ["BBB"], "factories[4]: factory 5 is dealt 4 tiles, not 3"),
        ({"blue": 20}, ["BBBB"] * 4 + ["BBBG"], "factories[4]: 'BBBG' is not a tile"),
        ({"blue": 20}, ["BBBB"] * 4 + ["BBBR"], "1 red dealt, but the bag has 0"),
        ({"blue": 6}, ["RRRR", "BBBB", "BRRR", "KKKK", "WWWW"], "5 blue dealt, but the bag has 6"),
        (
            {"blue": 6},
            ["BBBB", "BRRR", "BRRR", "KKKK", "WWWW"],
            "6 blue must lie on 1 whole factory and part of one more",
        ),
        ({"blue": 20}, 4, "factories: must be a list"),
    ],
)
def test_an_impossible_deal_is_refused_with_its_cause(bag, dealt, cause):
    with pytest.raises(PositionError) as error:
        table(bag=bag).deal(factories=dealt)
    assert cause in str(error.value)


@pytest.mark.parametrize("seed", [-1, 2**32, 1.5, "one", True])
def test_a_seed_has_32_bits(seed):
    with pytest.raises(PositionError, match=r"^seed: must be"):
        Position.new().deal(seed)


def test_a_seed_may_be_another_librarys_integer():
    class Seven:
        def __index__(self):
            return 7

    assert Position.new().deal(Seven()) == Position.new().deal(7)


def test_only_a_scored_round_is_dealt_and_only_in_one_way():
    with pytest.raises(PositionError, match="must be deal to deal, not offer"):
        Position.new().deal(1).deal(1)
    with pytest.raises(PositionError, match="not both"):
        Position.new().deal(1, factories=["BBBB"] * 5)
