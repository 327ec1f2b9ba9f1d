"""Ratings fitted to the results of many engines."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from azul_engine.arena.statistics.elo import ELO_PER_LOG_ODDS
from azul_engine.formats.confidence import Z_95

_MAX_STEPS = 200
_SETTLED = 1e-9

_Matrix = list[list[float]]


class TableResult(NamedTuple):
    """The engine in each place at a table, and the games that each place won there."""

    engines: Sequence[int]
    wins: Sequence[float]


class Rating(NamedTuple):
    """Elo above the mean of the field, and half the width of its 95% interval."""

    elo: float
    error: float


def fit_ratings(engine_count: int, results: Iterable[TableResult]) -> list[Rating]:
    """Fit the model in which seats win in proportion to 10^(Elo/400), by maximum likelihood.

    Each table counts one extra game shared by all its seats, which keeps a sweep finite. The
    intervals take games as independent. Tables must link every engine to every other.
    """
    tables = [
        TableResult(engines, [won + 1 / len(wins) for won in wins]) for engines, wins in results
    ]
    strengths = [0.0] * engine_count
    for _ in range(_MAX_STEPS):
        gradient, information = _derivatives(strengths, tables)
        covariance = _centred_inverse(information)
        step = [sum(c * g for c, g in zip(row, gradient, strict=True)) for row in covariance]
        longest = max(map(abs, step))
        strengths = [s + d / max(1.0, longest) for s, d in zip(strengths, step, strict=True)]
        if longest < _SETTLED:
            break
    return [
        Rating(ELO_PER_LOG_ODDS * strength, ELO_PER_LOG_ODDS * Z_95 * math.sqrt(covariance[i][i]))
        for i, strength in enumerate(strengths)
    ]


def _derivatives(
    strengths: Sequence[float], tables: Sequence[TableResult]
) -> tuple[list[float], _Matrix]:
    gradient = [0.0] * len(strengths)
    information = [[0.0] * len(strengths) for _ in strengths]
    for engines, wins in tables:
        games = sum(wins)
        total = sum(math.exp(strengths[engine]) for engine in engines)
        shares = [math.exp(strengths[engine]) / total for engine in engines]
        for engine, won, share in zip(engines, wins, shares, strict=True):
            gradient[engine] += won - games * share
            information[engine][engine] += games * share
            for other, other_share in zip(engines, shares, strict=True):
                information[engine][other] -= games * share * other_share
    return gradient, information


def _centred_inverse(information: _Matrix) -> _Matrix:
    """The pseudo-inverse of a matrix that is singular only because ratings have no origin."""
    size = len(information)
    rows = [
        [value + 1 / size for value in row] + [float(i == j) for j in range(size)]
        for i, row in enumerate(information)
    ]
    for i in range(size):  # Gauss-Jordan; a positive definite matrix needs no pivoting
        pivot = [value / rows[i][i] for value in rows[i]]
        rows = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [[value - 1 / size for value in row[size:]] for row in rows]
