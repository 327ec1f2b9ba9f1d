import math
import random
from statistics import linear_regression

import pytest

from azul_engine import Engine, Position
from azul_engine.evaluation.evaluator import Evaluator
from azul_engine.evaluation.weights import (
    SHIPPED,
    decode_weights,
    encode_weights,
    read_origin,
    read_weights,
    shipped_network,
)
from azul_engine.game.position import state_of
from bench.calibration import Claim, best_factor
from tests.game.games import SIX_GAMES, random_game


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


def test_a_files_factors_multiply_each_parts_log_odds_and_leave_the_margin():
    parts, factors = shipped_network(2, "standard").parts, [1.5, 0.5, 2, 0.75]
    plain = decode_weights(encode_weights(2, "standard", parts))
    calibrated = decode_weights(encode_weights(2, "standard", parts, None, factors))
    before, after, parts_met = Evaluator(plain), Evaluator(calibrated), set()
    for position in (*random_game(1), *random_game(2), *random_game(3)):
        old, new = (evaluator.outlook(state_of(position))[0] for evaluator in (before, after))
        if 0.05 < abs(old[0] - 0.5) < 0.45:
            parts_met.add(part := 2 * (position.round >= 5) + (position.phase == "deal"))
            assert log_odds(new[0]) / log_odds(old[0]) == pytest.approx(factors[part], rel=0.02)
            assert new[1] == pytest.approx(old[1], abs=0.01)
    assert len(parts_met) == 4


@pytest.mark.parametrize(("players", "factors"), [(2, (1, 1)), (3, (0.5, 2)), (4, (0.5, 2))])
def test_an_engine_tempers_the_odds_only_at_a_table(players, factors):
    engines = [
        Engine(parameters={"tempering": early, "late_tempering": late})
        for early, late in ((1, 1), (0.5, 2))
    ]
    stages_met = set()
    for position in (one for seed in range(3) for one in random_game(seed, players)):
        plain, tempered = (engine.assess(position, nodes=0) for engine in engines)
        wins = [[seat.win_probability for seat in seats[:2]] for seats in (plain, tempered)]
        if min(wins[0]) > 0.02:
            stages_met.add(late := position.round >= 5)
            before, after = (math.log(first / second) for first, second in wins)
            assert after == pytest.approx(factors[late] * before, abs=0.01)
            assert tempered[0].lead == pytest.approx(plain[0].lead)
    assert stages_met == {False, True}


@pytest.mark.parametrize(("variant", "calibrated"), [("standard", 0.28), ("gray", 0.24)])
def test_the_shipped_two_player_networks_were_sharpened(variant, calibrated):
    """Log-odds for each point, in the opening. Self-play alone leaves them a quarter lower."""
    evaluator = Evaluator(shipped_network(2, variant))
    openings = [state_of(Position.new(2, variant).deal(seed)) for seed in range(50)]
    wins, margins = zip(*(evaluator.outlook(state)[0][:2] for state in openings), strict=True)
    slope, _ = linear_regression(margins, [log_odds(win) for win in wins], proportional=True)
    assert slope == pytest.approx(calibrated, rel=0.1)


@pytest.mark.parametrize(("players", "variant"), SIX_GAMES)
def test_a_shipped_file_holds_the_factors_that_its_recipe_fitted(players, variant):
    path = SHIPPED / f"{variant}-{players}.azn"
    origin, parts = read_origin(path), read_weights(path).parts
    assert origin["games"] > 0 and origin["scale"] == 1 and min(origin["calibration"]) > 1
    expected = encode_weights(players, variant, parts, origin, origin["calibration"])
    assert path.read_bytes() == expected
