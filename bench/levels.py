"""Plays settings of `elo` that are 200 apart, and fits the ratings of the curve's points.

Set CURVE in search/levels.py from the fitted ratings, then run it with another seed as a check.
Only two players on the standard wall set the scale, so other games get the matches and no fit.
"""

import argparse
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from azul_engine.arena import run_match
from azul_engine.search.levels import CURVE, GREEDY_ELO, MAX_ELO, MIN_ELO, place_on_curve

GAP = 200


class Gap(NamedTuple):
    setting: int
    against: int | None  # None is greedy
    elo: float
    error: float  # half the 95% interval


def measure(setting: int, against: int | None, options: argparse.Namespace) -> Gap | None:
    opponent = "greedy" if against is None else f"auto,elo={against}"
    match = run_match(
        [f"auto,elo={setting}", opponent],
        games=options.games,
        players=options.players,
        variant=options.variant,
        seed=options.seed + setting,
        jobs=options.jobs,
    )
    heading = f"{setting:5} against {against or 'greedy':>6}:"
    low, high = match.estimate.elo_interval
    if match.elo is None or low is None or high is None:
        print(heading, "too few games", flush=True)
        return None
    move_ms = match.to_dict()["engines"][0]["mean_time_ms"]
    figures = f"{match.elo:+4.0f} ({low:+.0f} to {high:+.0f}), {move_ms:.2f} ms"
    if options.players > 2:  # it needs fewer games than wins do
        least, most = match.placing_interval
        figures += f", placing {match.placing:.1%} ({least:.1%} to {most:.1%})"
    print(heading, figures, flush=True)
    return Gap(setting, against, match.elo, (high - low) / 2)


def fit_curve(gaps: Sequence[Gap]) -> list[tuple[float, float]]:
    """Each point's rating and error, by weighted least squares; none if the gaps are too few."""
    shares, measured = np.zeros((len(gaps), len(CURVE))), np.zeros(len(gaps))
    for row, gap in enumerate(gaps):
        for setting, sign in ((gap.setting, 1), (gap.against, -1)):
            if setting is not None:
                below, part = place_on_curve(setting)
                shares[row, below : below + 2] += sign * np.array([1 - part, part]) / gap.error
        measured[row] = (gap.elo + (GREEDY_ELO if gap.against is None else 0)) / gap.error
    if np.linalg.matrix_rank(shares) < len(CURVE):
        return []
    covariance = np.linalg.inv(shares.T @ shares)
    return list(zip(covariance @ shares.T @ measured, np.sqrt(covariance.diagonal()), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for each pair")
    parser.add_argument("--step", type=int, default=100, help="from one pair to the next")
    parser.add_argument("--lowest", type=int, default=MIN_ELO)
    parser.add_argument("--highest", type=int, default=MAX_ELO)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--variant", default="standard")
    parser.add_argument("--seed", type=int, default=2_200_000_000)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()

    settings = range(options.lowest, options.highest + 1, options.step)
    pairs: list[tuple[int, int | None]]
    pairs = [(elo, None) for elo in settings if abs(elo - GREEDY_ELO) < GAP]
    pairs += [(elo, elo - GAP) for elo in settings if elo - GAP >= options.lowest]
    gaps = [gap for pair in pairs if (gap := measure(*pair, options))]
    if (options.players, options.variant) == (2, "standard"):
        if not (fitted := fit_curve(gaps)):
            print("These pairs are too few to fit every point of the curve.")
        for (now, skill), (rating, error) in zip(CURVE, fitted, strict=False):
            print(f"{now:5} fits {rating:4.0f} ± {error:3.0f}  {skill}")


if __name__ == "__main__":
    main()
