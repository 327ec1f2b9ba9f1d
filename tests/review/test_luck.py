from random import Random
from statistics import fmean, stdev

import pytest

from azul_engine import Position
from azul_engine.game.recorder import GameRecorder
from azul_engine.review import review
from azul_engine.review.luck import deal_luck
from azul_engine.search.engine import Engine
from azul_engine.search.results import Prospect


def luck_of(start, engine, **deal):
    recorder = GameRecorder(start)
    recorder.deal(**deal)
    (luck,) = review(recorder.record(), nodes=3200, seed=deal.get("seed", 0), engine=engine).deals
    return luck


def test_luck_is_the_deal_less_the_mean_of_the_samples():
    def count_blue(position):
        blue = "".join(position.to_dict()["factories"]).count("B")
        return Prospect(blue / 20, blue), Prospect(1 - blue / 20, -blue)

    undealt = Position.new()
    luck = deal_luck(undealt, undealt.deal(factories=["BBBB"] * 5), 0, count_blue, Random(1))
    assert luck.luck == pytest.approx((16, -16), abs=1)  # an average deal has 4 blue
    assert luck.win_probability_luck == pytest.approx((0.8, -0.8), abs=0.05)
    assert luck.win_probabilities == (1, 0)


def test_luck_averages_zero_over_fair_deals():
    engine = Engine()
    lucks = [luck_of(Position.new(), engine, seed=seed).luck[0] for seed in range(60)]
    assert stdev(lucks) > 0
    assert abs(fmean(lucks)) < 4 * stdev(lucks) / len(lucks) ** 0.5


def test_a_deal_without_the_colour_that_a_player_needs_is_bad_luck():
    waiting = {"score": 30, "lines": ["", "R", "RR", "RRR", "RRRR"]}
    start = Position.from_dict(
        {
            "phase": "deal",
            "round": 3,
            "to_move": 0,
            "factories": [""] * 5,
            "players": [waiting, {"score": 30}],
        }
    )
    luck = luck_of(start, Engine(), factories=["BBBB", "YYYY", "KKKK", "WWWW", "BBBB"])
    assert luck.luck[0] < 0 < luck.luck[1]
