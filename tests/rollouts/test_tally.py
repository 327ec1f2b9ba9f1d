from random import Random
from statistics import fmean, stdev

import pytest

from azul_engine.evaluation.goals import Outlook
from azul_engine.rollouts.first_round import Opening
from azul_engine.rollouts.tally import MIN_GAMES_TO_BE_SURE, Tally, student_95
from azul_engine.search.core.goals import goal_of
from tests.review.records import last_choice

LINES = [Opening(move, (), False, last_choice()) for move in last_choice().legal_moves()[:2]]


def tally_of(games):
    tally = Tally(LINES, goal_of("win", 2))
    for game in games:
        tally.add(game)
    return tally


def paired_games(seed, count, gap):
    """Two candidates that share most of their noise; the second is `gap` points better."""
    random = Random(seed)
    for _ in range(count):
        shared = random.gauss(0, 10)
        margins = shared + random.gauss(0, 2), shared + random.gauss(gap, 2)
        yield [Outlook(*(0.5 + margin / 100, margin) * 2) for margin in margins]


@pytest.mark.parametrize(("degrees", "point"), [(1, 12.706), (5, 2.571), (9, 2.262), (120, 1.98)])
def test_students_t_agrees_with_its_tables(degrees, point):
    assert student_95(degrees) == pytest.approx(point, rel=0.002)


def test_a_difference_is_measured_game_by_game():
    games = list(paired_games(1, 121, gap=3))
    best, other = tally_of(games).candidates()
    gaps = [first[1] - second[1] for first, second in games]
    assert (best.move, best.margin_difference, best.margin_difference_error) == (LINES[1][0], 0, 0)
    assert other.margin_difference == pytest.approx(fmean(gaps))
    assert other.margin_difference_error == pytest.approx(1.98 * stdev(gaps) / 11, rel=0.001)
    assert other.margin_difference_error < other.margin_error / 2


def test_intervals_hold_even_over_few_games():
    bests = [tally_of(paired_games(seed, 6, gap=50)).candidates()[0] for seed in range(2000)]
    assert 0.93 < fmean(abs(best.margin - 50) < best.margin_error for best in bests) < 0.97


def test_the_order_is_sure_only_with_enough_games_and_a_real_gap():
    assert not tally_of(paired_games(1, MIN_GAMES_TO_BE_SURE - 1, gap=9)).verdict()
    assert tally_of(paired_games(1, MIN_GAMES_TO_BE_SURE, gap=9)).verdict() == "sure"
    assert not any(tally_of(paired_games(seed, 200, gap=0)).verdict() for seed in range(30))


def test_a_result_that_no_game_has_shown_is_not_ruled_out():
    best, _ = tally_of([[Outlook(1, 5, 1, 5), Outlook(0, -5, 0, -5)]] * 150).candidates()
    assert 0.99 < best.win_probability < 1
    assert best.win_probability_error == pytest.approx(3 / 150)
