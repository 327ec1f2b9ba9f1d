import math

import pytest
import torch

from azul_engine.evaluation.evaluator import Evaluator
from azul_engine.evaluation.network import Network
from azul_engine.evaluation.weights import encode_weights, shipped_network
from azul_engine.game.position import state_of
from azul_engine.training.calibration import fit_factors, likeliest_factor, sharpened
from azul_engine.training.samples import unpack_shard
from azul_engine.training.settings import Teacher
from azul_engine.training.tasks import Batch, Table
from tests.game.games import random_game


def log_odds(win):
    return math.log(win / (1 - win))


@pytest.mark.parametrize(("players", "factor"), [(2, 1.4), (4, 0.8)])
def test_a_planted_factor_is_found_if_the_games_are_many(players, factor):
    leads = 8 * torch.randn(200, players, generator=torch.Generator().manual_seed(1))
    claimed, true = (1 / 64 + 0.1 * gain for gain in (1, factor))
    claims = (claimed * leads).log_softmax(1), torch.full([200], claimed), (true * leads).softmax(1)
    assert likeliest_factor(*claims, games=100_000) == factor
    assert likeliest_factor(*claims, games=5) == pytest.approx(1, abs=0.03)


def test_an_overconfident_part_is_toned_down():
    parts = shipped_network(2, "standard").parts
    weights = encode_weights(2, "standard", parts)
    table = Table(2, "standard", 100, weights, teacher=Teacher(exploration=0, decay=1))
    samples = unpack_shard(table.self_play(Batch(1, 100)).shard)
    before = fit_factors(parts, 2, samples, 10_000)
    after = fit_factors(sharpened(parts, [1, 1.3, 1, 1]), 2, samples, 10_000)
    assert after == pytest.approx([before[0], before[1] / 1.3, *before[2:]], abs=0.02)


def test_sharpening_multiplies_the_log_odds_and_leaves_the_margin():
    network = shipped_network(2, "standard")
    sharper = Network(2, "standard", sharpened(network.parts, 4 * [1.5]))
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


def test_two_parts_become_four_with_their_own_factors():
    parts = shipped_network(2, "standard").parts[:2]
    first, second, third, fourth = sharpened(parts, [1, 1, 1.5, 1])
    assert (first, second, fourth) == (*parts, parts[1]) and third != first
