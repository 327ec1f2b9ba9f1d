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


def test_a_lead_is_found_safer_among_players_who_know_what_it_is_made_of():
    """The hand-written evaluation throws away much of what the network counts on."""
    parts = shipped_network(4, "standard").parts
    teacher = Teacher(seats=(Seat(goal="points"),)).for_results()

    def early_factors(champion):
        table = Table(4, "standard", 200, champion, teacher=teacher)
        samples = unpack_shard(table.self_play(Batch(1, 600)).shard)
        return fit_factors(parts, 4, samples, 600)[:2]

    assert min(early_factors(encode_weights(4, "standard", parts))) > 1.05
    assert max(early_factors(None)) < 0.95
