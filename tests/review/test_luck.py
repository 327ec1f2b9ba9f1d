from random import Random
from statistics import fmean, stdev

import pytest

from azul_engine import Position
from azul_engine.evaluation.goals import Outlook
from azul_engine.game.recorder import GameRecorder
from azul_engine.review import review
from azul_engine.review.judge import Judge
from azul_engine.review.luck import mean_deal
from azul_engine.review.rounds import grade_round
from azul_engine.review.sampling import DealSampler
from azul_engine.search.core.control import SearchControl
from azul_engine.search.core.goals import goal_of
from azul_engine.search.engine import Engine
from tests.review.records import last_choice, record_from


def duel(win, margin):
    return Outlook(win, margin, win, margin)


def luck_of(start, engine, **deal):
    recorder = GameRecorder(start)
    recorder.deal(**deal)
    (luck,) = review(recorder.record(), nodes=3200, seed=deal.get("seed", 0), engine=engine).deals
    return luck


class BlueCounter:
    """A judge to whom a blue tile is worth a point, and at a glance 2 points more than that."""

    nominal_nodes = 400_000

    def outlooks(self, position, nodes):
        blue = "".join(position.to_dict()["factories"]).count("B")
        return duel(blue / 20, blue), duel(1 - blue / 20, -blue)

    def glance(self, position, nodes):
        return tuple(duel(win, margin + 2) for win, margin, *_ in self.outlooks(position, nodes))


def finish(work):
    while True:
        try:
            next(work)
        except StopIteration as end:
            return end.value


def test_luck_is_the_deal_less_the_mean_deal_and_its_error_holds():
    judge, undealt = BlueCounter(), Position.new()
    all_blue = judge.outlooks(undealt.deal(factories=["BBBB"] * 5), 0)
    means = [finish(mean_deal(judge, DealSampler(judge, Random(n)), undealt)) for n in range(40)]
    lucks = [
        [
            mean.luck(real.margin, real.win_probability)
            for mean, real in zip(seats, all_blue, strict=True)
        ]
        for seats in means
    ]
    assert all(first.points == pytest.approx(-second.points) for first, second in lucks)
    # An average deal has 4 blue. The few deep searches alone would leave an error of 0.65.
    assert sum(abs(first.points - 16) < first.error < 0.45 for first, _ in lucks) >= 34
    assert fmean(first.win_probability for first, _ in lucks) == pytest.approx(0.8, abs=0.01)


@pytest.mark.parametrize(("better_margin", "worth"), [(-12, -2), (3, 3)])
def test_points_that_a_better_move_gives_up_for_a_chance_are_no_luck(better_margin, worth):
    class Hopeful(Judge):
        def best_line(self, position, moves=None, budgets=1):
            line = super().best_line(position, moves, budgets)
            chance = duel(0.05, better_margin), duel(0.95, -better_margin)
            return line._replace(outlooks=chance) if moves else line

    judge = Hopeful(None, 600, goal_of("win", 2), Engine(), SearchControl())
    steps = record_from(last_choice(), "CR2").replay()  # it loses by 2
    (move,), verdict = finish(grade_round(judge, DealSampler(judge, Random(0)), steps, 0))
    assert move.win_probability_loss == 0.05
    assert verdict.worth == (duel(0.05, worth), duel(0.95, -worth))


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
