import pytest
import torch

from azul_engine.evaluation.weights import encode_weights, shipped_network
from azul_engine.training.calibration import fit_factors, likeliest_factor
from azul_engine.training.samples import unpack_shard
from azul_engine.training.settings import Seat, Teacher
from azul_engine.training.tasks import Batch, Table


@pytest.mark.parametrize(("players", "factor"), [(2, 1.4), (4, 0.8)])
def test_a_planted_factor_is_found_if_the_games_are_many(players, factor):
    leads = 8 * torch.randn(200, players, generator=torch.Generator().manual_seed(1))
    claims = (0.1 * leads).log_softmax(1), (0.1 * factor * leads).softmax(1)
    assert likeliest_factor(*claims, games=100_000) == factor
    assert likeliest_factor(*claims, games=5) == pytest.approx(1, abs=0.1)


def test_a_network_that_undervalues_a_lead_gets_a_factor_above_one():
    """It learned at a table that pulls its leader back, and this one does not."""
    parts = shipped_network(4, "standard").parts
    teacher = Teacher(seats=(Seat(goal="points"),), exploration=0, decay=1)
    table = Table(4, "standard", 100, encode_weights(4, "standard", parts), teacher=teacher)
    samples = unpack_shard(table.self_play(Batch(1, 200)).shard)
    inside, round_end, *_ = fit_factors(parts, 4, samples, 200)
    assert min(inside, round_end) > 1.2
