"""Fits a review's rating to games between bots, and checks it. Run `python -m bench.rating`.

Set FITS in review/rated_moves.py from the first line whenever the network, the search or the bots
change. The checks use FITS as it stands, on games that the fit does not see.
"""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import numpy as np

from azul_engine.formats.confidence import Z_95
from azul_engine.review.rated_moves import FITS, Fit
from azul_engine.review.rating import elo_and_error
from bench.rated_games import Seat, between_bots, cached, of_outsider

FIT_SEED, CHECK_SEED, OUTSIDER_SEED = 2_400_000_000, 2_500_000_000, 2_700_000_000
OUTSIDERS = ("greedy", "auto,evaluation=heuristic,nodes=30", "auto,evaluation=heuristic,nodes=3000")
POOLED_GAMES = 10
DRAWS = 200  # of pooled games, for each setting
DECIDED = 0.05


def by_player(seats: Sequence[Seat]) -> list[list[Seat]]:
    players = defaultdict(list)
    for seat in seats:
        players[seat.elo].append(seat)
    return list(players.values())


def fit_to(seats: Sequence[Seat]) -> Fit:
    """Least squares on pooled games, since the noise of single ones would shrink the scale."""
    chance, rows, ratings = Random(1), [], []
    for games in by_player(seats):
        sums = [sum(move.share * np.array(move.terms) for move in each.moves) for each in games]
        for _ in range(DRAWS):
            terms = np.sum(chance.choices(sums, k=POOLED_GAMES), 0)
            rows.append(terms / terms[0])  # a move's first term is 1
            ratings.append(games[0].elo)
    coefficients = tuple(map(round, np.linalg.lstsq(np.array(rows), ratings, rcond=None)[0]))
    singles = [(Fit(coefficients, 1).evidence(seat.moves), seat.elo) for seat in seats]
    variance = fmean(one.weight * (one.mean - elo) ** 2 for one, elo in singles if one)
    return Fit(coefficients, round(Z_95 * variance**0.5, -1))


def accuracy(fit: Fit, seats: Sequence[Seat], games: int) -> str:
    misses, errors = [], []
    for own in by_player(seats):
        for first in range(0, len(own) - games + 1, games):
            moves = [move for seat in own[first : first + games] for move in seat.moves]
            elo, error = elo_and_error(fit.evidence(moves))
            if elo is not None and error is not None:
                misses.append(elo - own[0].elo)
                errors.append(error)
    held = sum(abs(miss) <= error for miss, error in zip(misses, errors, strict=True))
    return (
        f"from {games:2}: {fmean(miss**2 for miss in misses) ** 0.5:3.0f} RMS, "
        f"{fmean(misses):+4.0f} on average; ± {fmean(errors):.0f} holds in {held} of {len(misses)}"
    )


def shift(fit: Fit, pairs: Sequence[tuple[list[Seat], list[Seat]]]) -> str:
    """How much higher each player rates by the first of two kinds of play than by the second."""
    shifts = []
    for pair in pairs:
        one, other = (fit.evidence(move for seat in kind for move in seat.moves) for kind in pair)
        if one and other:
            shifts.append(one.mean - other.mean)
    return f"{fmean(shifts):+.0f} ± {Z_95 * stdev(shifts) / len(shifts) ** 0.5:.0f}"


def against_weak_and_strong(games: list[Seat]) -> tuple[list[Seat], list[Seat]]:
    ordered = sorted(games, key=lambda seat: seat.opponent)
    return ordered[: len(games) // 2], ordered[len(games) // 2 :]


def decided_and_open(games: list[Seat]) -> tuple[list[Seat], list[Seat]]:
    """Whole games, as the later rounds of any game have other losses than its first."""

    def decided_share(seat: Seat) -> float:
        return fmean(not DECIDED < move.chance < 1 - DECIDED for move in seat.moves)

    ordered = sorted(games, key=decided_share, reverse=True)
    return ordered[: len(games) // 2], ordered[len(games) // 2 :]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", default="standard")
    parser.add_argument("--fit-games", type=int, default=400)
    parser.add_argument("--check-games", type=int, default=300)
    parser.add_argument("--outsider", action="append", default=[], help="another engine to rate")
    parser.add_argument("--match-games", type=int, default=200, help="for an outsider's rating")
    parser.add_argument("--rated-games", type=int, default=40, help="at most half of those")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the games' losses")
    options = parser.parse_args()
    cache, variant = options.cache, options.variant

    fitted = fit_to(cached(cache, between_bots, variant, options.fit_games, FIT_SEED))
    fit = FITS.get(variant, fitted)
    print(f"fitted {fitted}; checking {fit}", flush=True)
    bots = cached(cache, between_bots, variant, options.check_games, CHECK_SEED)
    for games in (1, POOLED_GAMES):
        print("bots", accuracy(fit, bots, games))
    print("bots under 1000", accuracy(fit, [seat for seat in bots if seat.elo < 1000], 1))
    for split in (against_weak_and_strong, decided_and_open):
        print(split.__name__.replace("_", " "), shift(fit, list(map(split, by_player(bots)))))
    others = []
    for spec in (*OUTSIDERS, *options.outsider):
        sizes = options.match_games, options.rated_games
        others += (own := cached(cache, of_outsider, variant, spec, *sizes, OUTSIDER_SEED))
        print(f"{spec} plays at {own[0].elo:.0f},", accuracy(fit, own, POOLED_GAMES), flush=True)
    for games in (1, POOLED_GAMES):
        print("all outsiders", accuracy(fit, others, games))


if __name__ == "__main__":
    main()
