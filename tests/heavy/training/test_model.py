import math

import numpy as np
import pytest
import torch

from azul_engine.evaluation.evaluator import Evaluator
from azul_engine.evaluation.network import Network, kernels
from azul_engine.evaluation.weights import shipped_network
from azul_engine.training.encoding import sample_state
from azul_engine.training.fitting import encoded
from azul_engine.training.folder import RunFolder
from azul_engine.training.model import Model
from azul_engine.training.self_play import SAMPLE_BYTES
from azul_engine.training.tables import sum_rows, sum_rows_anywhere
from azul_engine.training.tasks import Batch, Table
from tests.game.games import ROOT, SIX_GAMES


def samples_of(players, variant, games=2):
    played = Table(players, variant, 100, None).self_play(Batch(1, games))
    return np.frombuffer(played.samples, np.uint8).reshape(-1, SAMPLE_BYTES)


@pytest.mark.parametrize(("players", "variant"), SIX_GAMES)
def test_every_kernel_agrees_with_the_trainer(players, variant):
    torch.manual_seed(1)
    model, samples = Model(), samples_of(players, variant)
    with torch.no_grad():
        for parameter in model.parameters():
            parameter += 0.02 * torch.randn_like(parameter)
        forecast = model(encoded(samples), players)
    residuals = forecast.margin[:, 0] - torch.from_numpy(encoded(samples)["margin"][:, 0].copy())
    assert residuals.std() > 1  # so that agreeing is not a matter of the banked points alone

    for kernel in kernels():
        evaluator = Evaluator(Network(players, variant, model.export(), kernel))
        for sample, log_wins, margins in zip(samples, *forecast, strict=True):
            state = sample_state(sample)
            outlook = evaluator.outlook(state)
            for seat in range(players):
                win, margin = outlook[(state.to_move + seat) % players]
                assert win == pytest.approx(math.exp(log_wins[seat]), abs=0.02)
                assert margin == pytest.approx(float(margins[seat]), abs=0.1, rel=0.02)


def test_shipped_weights_can_be_trained_further():
    shipped, model = shipped_network(3, "standard").to_bytes(), Model()
    model.load(shipped)
    before, after = (np.frombuffer(data, "<i2").astype(int) for data in (shipped, model.export()))
    assert np.abs(before - after).max() <= 1 < np.abs(before).mean()


def test_the_fast_row_sums_match_those_that_a_gpu_would_use():
    indexes = np.array([[0, 2, 2], [3, -1, -1], [1, 0, -1]], np.int16)
    results = []
    for method in (sum_rows, sum_rows_anywhere):
        table = torch.arange(8.0).view(4, 2).requires_grad_()
        sums = method(table, indexes)
        sums.square().sum().backward()
        results.append((sums.tolist(), table.grad.tolist()))
    assert results[0] == results[1]
    assert results[0][0] == [[8, 11], [6, 7], [2, 4]]


def test_targets_predict_the_result_of_the_game():
    samples = samples_of(2, "standard", games=20)
    rows, states = encoded(samples), [sample_state(sample) for sample in samples]
    assert np.allclose(rows["margin"][:, 0], -rows["margin"][:, 1], atol=1e-3)
    checked = 0
    for row, state in zip(rows, states, strict=True):
        moves = state.legal_moves()
        if len(moves) == 1 and (end := state.play(moves[0])).phase == "over":
            assert row["margin"][0] == end.scores[state.to_move] - end.scores[1 - state.to_move]
            checked += 1
    assert checked


def test_version_1_samples_keep_their_meaning():
    (samples,) = RunFolder(ROOT / "tests" / "samples" / "training-v1").load_samples(range(1, 2))
    states = [sample_state(sample) for sample in samples]
    assert all(type(state).from_fields(state.fields()) == state for state in states)
    assert (len(states), states[-1].scores, states[-1].round) == (61, (23, 28), 5)
    assert encoded(samples)["margin"][-1, 0] == -15.0
