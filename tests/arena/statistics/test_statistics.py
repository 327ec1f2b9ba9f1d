import dataclasses
import json
import math
import random
from collections import Counter

import pytest

from azul_engine.arena.statistics import Sprt, estimate, pentanomial
from azul_engine.arena.statistics.elo import (
    NORMALIZED_ELO_PER_SIGMA,
    PAIR_SCORES,
    elo_of,
    score_of,
)
from azul_engine.arena.statistics.ratings import TableResult, fit_ratings
from azul_engine.formats.confidence import Z_95
from azul_engine.formats.errors import InputError


def close(expected):
    return pytest.approx(expected, rel=0.01)


# The expected figures here and for the LLR are from the tests of Disservin/fastchess.
@pytest.mark.parametrize(
    ("counts", "elo", "error", "normalized", "normalized_error"),
    [
        ((34, 54, 63, 64, 75), 55.58, 27.65, 57.94, 28.28),
        ((332, 433, 498, 333, 334), -8.64, 10.33, -9.17, 10.96),
    ],
)
def test_elo_agrees_with_fastchess(counts, elo, error, normalized, normalized_error):
    found = estimate(pentanomial(counts))
    assert (found.elo, found.elo_error) == close((elo, error))
    assert (found.normalized_elo, found.normalized_elo_error) == close(
        (normalized, normalized_error)
    )


def test_superiority_agrees_with_fastchess():
    assert estimate(pentanomial((332, 433, 498, 333, 334))).superiority == close(0.0505)


@pytest.mark.parametrize(
    ("test", "counts", "llr"),
    [
        (Sprt(0, 2), (365, 16618, 36229, 16974, 390), 2.25),
        (Sprt(0.5, 2.5, model="logistic"), (223, 9863, 21279, 10037, 246), -3.07),
        (Sprt(0, 5), (0, 0, 0, 0, 5550), 111.82),
    ],
)
def test_llr_agrees_with_fastchess(test, counts, llr):
    assert test.llr(pentanomial(counts)) == close(llr)


def test_a_sweep_has_no_elo_but_wilsons_lower_bound():
    found = estimate(pentanomial((0, 0, 0, 0, 10)))
    assert found.score_interval == pytest.approx((10 / (10 + Z_95**2), 1.0))
    assert (found.elo, found.elo_error, found.elo_interval[1]) == (None, None, None)
    assert found.elo_interval[0] == close(166.2)


def test_level_pairs_leave_doubt():
    found = estimate(pentanomial((0, 0, 10, 0, 0)))
    assert (found.elo, found.superiority, found.normalized_elo) == (0, 0.5, None)
    assert found.elo_error == close(99.0)


def test_every_tiny_sample_gives_finite_numbers_in_order():
    for code in range(3**5):
        outcomes = pentanomial([code // 3**place % 3 for place in range(5)])
        found = estimate(outcomes)
        json.dumps(dataclasses.asdict(found), allow_nan=False)
        low, high = found.score_interval
        assert 0 <= low < high <= 1
        assert found.score is None or low <= found.score <= high
        assert (found.superiority > 0.975) == (low > 0.5)
        for test in (Sprt(0, 10), Sprt(-1000, 1000), Sprt(0, 1000, model="logistic")):
            assert math.isfinite(test.llr(outcomes))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_fair_share_is_zero_elo(players):
    assert elo_of(1 / players, players) == pytest.approx(0, abs=1e-9)
    assert elo_of(score_of(123, players), players) == pytest.approx(123)


@pytest.mark.parametrize(
    ("scores", "chances", "deals"),
    [
        (PAIR_SCORES, (0.2, 0.02, 0.5, 0.02, 0.26), 5),
        (PAIR_SCORES, (0.2, 0.02, 0.5, 0.02, 0.26), 200),
        (PAIR_SCORES, (0.003, 0.0, 0.09, 0.007, 0.9), 20),
        ((0, 0.25, 0.5, 0.75, 1), (0.32, 0.42, 0.21, 0.046, 0.004), 30),
    ],
)
def test_intervals_cover_the_true_score(scores, chances, deals):
    rng = random.Random(1)
    truth = sum(score * chance for score, chance in zip(scores, chances, strict=True))
    trials, covered = 600, 0
    for _ in range(trials):
        low, high = estimate(Counter(rng.choices(scores, chances, k=deals))).score_interval
        covered += low <= truth <= high
    assert covered / trials > 0.93
    assert deals < 100 or covered / trials < 0.975


@pytest.mark.parametrize("chances", [(0.2, 0, 0.5, 0, 0.3), (0.03, 0, 0.27, 0, 0.7)])
def test_normalised_intervals_cover_small_and_large_leads(chances):
    rng, truth = random.Random(1), estimate(pentanomial(chances)).normalized_elo
    samples = [estimate(Counter(rng.choices(PAIR_SCORES, chances, k=200))) for _ in range(600)]
    covered = sum(abs(s.normalized_elo - truth) <= s.normalized_elo_error for s in samples)
    assert 0.92 < covered / 600 < 0.98


def accepted(test, win_chance, players, rng):
    outcomes = Counter()
    while not (verdict := test.verdict(test.llr(outcomes, players))):
        outcomes[sum(rng.random() < win_chance for _ in range(players)) / players] += 1
    return verdict


@pytest.mark.parametrize(
    ("players", "model"), [(2, "logistic"), (3, "logistic"), (2, "normalized")]
)
def test_sequential_test_errs_as_often_as_stated(players, model):
    rng, test, trials = random.Random(2), Sprt(0, 120, 0.1, 0.1, model), 150
    for elo, wrong in ((test.elo0, "H1"), (test.elo1, "H0")):
        sigmas = elo / NORMALIZED_ELO_PER_SIGMA
        chance = (1 + sigmas / math.hypot(1, sigmas)) / 2  # so many of its own sigmas above a half
        chance = score_of(elo, players) if model == "logistic" else chance
        verdicts = [accepted(test, chance, players, rng) for _ in range(trials)]
        assert 0.02 < verdicts.count(wrong) / trials < 0.15


def test_ratings_recover_known_strengths():
    truth = [150, 0, -50, -100]
    tables = []
    for engines in [(0, 1), (0, 2), (1, 2, 3), (3, 0, 0, 0)]:
        strengths = [10 ** (truth[engine] / 400) for engine in engines]
        tables.append(TableResult(engines, [1e6 * s / sum(strengths) for s in strengths]))
    assert [rating.elo for rating in fit_ratings(4, tables)] == pytest.approx(truth, abs=0.01)


def test_rating_intervals_cover():
    rng, truth, covered = random.Random(3), [100, 0, -100], 0
    for _ in range(300):
        tables = []
        for a, b in [(0, 1), (0, 2), (1, 2)]:
            wins = sum(rng.random() < score_of(truth[a] - truth[b]) for _ in range(40))
            tables.append(TableResult((a, b), (wins, 40 - wins)))
        elo, error = fit_ratings(3, tables)[0]
        covered += abs(elo - truth[0]) <= error
    assert 0.92 < covered / 300 < 0.98


def test_ratings_of_sweeps_are_finite_and_in_order():
    sweeps = [TableResult(pair, (5000, 0)) for pair in [(0, 1), (0, 2), (1, 2)]]
    first, second, third = fit_ratings(3, sweeps)
    assert math.inf > first.elo > second.elo > third.elo > -math.inf


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0,10", Sprt(0, 10)),
        ("[-5, 0.5]", Sprt(-5, 0.5)),
        ("0,5,logistic", Sprt(0, 5, model="logistic")),
        ("elo0=0 elo1=2 alpha=0.1 beta=0.2 model=Normalised", Sprt(0, 2, 0.1, 0.2)),
    ],
)
def test_sprt_text(text, expected):
    assert Sprt.parse(text) == expected


@pytest.mark.parametrize(
    "text", ["", "5", "10,0", "0,nan", "0,5,alpha=1", "0,5,gamma=1", "0,5,bayes", "0,5,elo0=1"]
)
def test_bad_sprt_text_is_refused(text):
    with pytest.raises(InputError, match="sprt: "):
        Sprt.parse(text)
