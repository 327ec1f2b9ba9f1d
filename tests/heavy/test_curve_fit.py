import pytest

from azul_engine.search.levels import CURVE, GREEDY_ELO
from bench.levels import Gap, fit_curve

pytestmark = pytest.mark.heavy


def test_the_fit_finds_a_scale_that_is_shifted_and_stretched():
    def true(setting):
        return 1.1 * setting - 100

    gaps = [Gap(600, None, true(600) - GREEDY_ELO, 20)]
    gaps += [Gap(elo, elo - 200, true(elo) - true(elo - 200), 25) for elo in range(500, 2201, 100)]
    fitted = [rating for rating, _ in fit_curve(gaps)]
    assert fitted == pytest.approx([true(rating) for rating, _ in CURVE])
    assert fit_curve(gaps[1:]) == []  # nothing ties them to greedy
