"""Simulates matches of known strength, to check the intervals and the sequential test's errors."""

import argparse
import math
import random
from collections import Counter
from collections.abc import Iterator

from azul_engine.arena.statistics import Sprt, estimate
from azul_engine.arena.statistics.elo import NORMALIZED_ELO_PER_SIGMA, score_of
from azul_engine.formats.confidence import Z_95

DECIDED_BY_THE_DEAL = 0.2  # such deals are won by one seat, whoever sits there


def deal_scores(score: float, players: int, rng: random.Random) -> Iterator[float]:
    """Endless deals whose mean score is `score`."""
    skill = (score - DECIDED_BY_THE_DEAL / players) / (1 - DECIDED_BY_THE_DEAL)
    while True:
        if rng.random() < DECIDED_BY_THE_DEAL:
            yield 1 / players
        else:
            yield sum(rng.random() < skill for _ in range(players)) / players


def true_score(elo: float, model: str, players: int) -> float:
    """The mean score at which `deal_scores` is that many Elo stronger."""
    if model == "logistic":
        return score_of(elo, players)
    fair = score = 1 / players
    for _ in range(100):
        skill = (score - DECIDED_BY_THE_DEAL * fair) / (1 - DECIDED_BY_THE_DEAL)
        square = skill * (1 - skill) / players + skill**2
        square += DECIDED_BY_THE_DEAL * (fair**2 - square)
        score = fair + elo / NORMALIZED_ELO_PER_SIGMA * math.sqrt(players * (square - score**2))
    return score


def coverage(score: float, players: int, deals: int, trials: int, rng: random.Random) -> float:
    source, covered = deal_scores(score, players, rng), 0
    for _ in range(trials):
        low, high = estimate(Counter(next(source) for _ in range(deals)), players).score_interval
        covered += low <= score <= high
    return covered / trials


def error_rate(test: Sprt, truth: str, players: int, trials: int, rng: random.Random) -> float:
    elo = test.elo0 if truth == "H0" else test.elo1
    source, errors = deal_scores(true_score(elo, test.model, players), players, rng), 0
    for _ in range(trials):
        outcomes = Counter[float]()
        while not (verdict := test.verdict(test.llr(outcomes, players))):
            outcomes[next(source)] += 1
        errors += verdict != truth
    return errors / trials


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000, help="simulated matches a figure")
    parser.add_argument("--elo1", type=float, default=50, help="the test's upper bound")
    options = parser.parse_args()
    rng, trials = random.Random(1), options.trials

    print(f"Each rate is within {Z_95 * math.sqrt(0.05 * 0.95 / trials):.1%} by chance.")
    print("95% intervals that hold the true score, after 5, 20, 100 and 500 deals:")
    for players, score in [(2, 0.5), (2, 0.7), (2, 0.88), (3, 0.55), (4, 0.25)]:
        rates = [f"{coverage(score, players, n, trials, rng):.1%}" for n in (5, 20, 100, 500)]
        print(f"  {players} players, score {score:.0%}: {'  '.join(rates)}")
    print(f"Wrong verdicts of --sprt 0,{options.elo1:g} (stated: 5%), under H0 and under H1:")
    for players, model in [(2, "normalized"), (2, "logistic"), (4, "normalized")]:
        test = Sprt(0, options.elo1, model=model)
        rates = [f"{error_rate(test, truth, players, trials, rng):.1%}" for truth in ("H0", "H1")]
        print(f"  {players} players, {model}: {'  '.join(rates)}")


if __name__ == "__main__":
    main()
