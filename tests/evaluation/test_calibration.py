import math
import random
from statistics import linear_regression

import pytest

from azul_engine import Position
from azul_engine.evaluation.evaluator import Evaluator
from azul_engine.evaluation.network import Network
from azul_engine.evaluation.weights import shipped_network
from azul_engine.game.position import state_of
from bench.calibration import Claim, best_factor
from bench.sharpen import sharpened_parts
from tests.game.games import random_game


def log_odds(win):
    return math.log(win / (1 - win))


@pytest.mark.parametrize(("players", "factor"), [(2, 1.4), (4, 0.8)])
def test_a_planted_factor_is_found(players, factor):
    draw, games = random.Random(1), []
    for _ in range(20_000):
        odds = draw.uniform(-2, 2)
        claimed, true = (1 / (1 + (players - 1) * math.exp(-x)) for x in (odds, factor * odds))
        games.append([Claim(claimed, draw.random() < true, 1)])
    found, error = best_factor(games, players)
    assert abs(found - factor) < error < 0.05
    assert best_factor([3 * game for game in games], players) == pytest.approx((found, error))


@pytest.mark.parametrize("claims", [[], [Claim(1, 1, 5)], [Claim(0.7, 1, 5)], [Claim(0.7, 0, 5)]])
def test_too_few_claims_fix_no_factor(claims):
    assert best_factor([claims], 2) == (1, math.inf)


def test_sharpening_multiplies_the_log_odds_and_leaves_the_margin():
    network = shipped_network(2, "standard")
    sharper = Network(2, "standard", sharpened_parts(network.parts, [1.5]))
    before, after, compared = Evaluator(network), Evaluator(sharper), 0
    for position in random_game(1):
        (win, margin), (new_win, new_margin) = (
            evaluator.outlook(state_of(position))[0][:2] for evaluator in (before, after)
        )
        if 0.05 < abs(win - 0.5) < 0.49:
            compared += 1
            assert log_odds(new_win) / log_odds(win) == pytest.approx(1.45, abs=0.05)
            assert new_margin == pytest.approx(margin, abs=0.01)
    assert compared > 10


def test_each_part_can_have_its_own_factor():
    parts = shipped_network(2, "standard").parts[:2]
    grown = sharpened_parts(parts, [1, 1, 1.5, 1])
    assert grown == [*parts, *sharpened_parts(parts[:1], [1.5]), parts[1]]
    assert grown[2] != parts[0]


@pytest.mark.parametrize(("variant", "calibrated"), [("standard", 0.28), ("gray", 0.24)])
def test_the_shipped_two_player_networks_were_sharpened(variant, calibrated):
    """Log-odds for each point, in the opening. Self-play alone leaves them a quarter lower."""
    evaluator = Evaluator(shipped_network(2, variant))
    openings = [state_of(Position.new(2, variant).deal(seed)) for seed in range(50)]
    wins, margins = zip(*(evaluator.outlook(state)[0][:2] for state in openings), strict=True)
    slope, _ = linear_regression(margins, [log_odds(win) for win in wins], proportional=True)
    assert slope == pytest.approx(calibrated, rel=0.1)
