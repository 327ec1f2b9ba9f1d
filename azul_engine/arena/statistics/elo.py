"""An engine's score and Elo, with 95% intervals over deals."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from azul_engine.arena.statistics.likelihood import slope, tilt
from azul_engine.formats.confidence import Z_95

Outcomes = Mapping[float, int]

PAIR_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
ELO_PER_LOG_ODDS = 400 / math.log(10)
NORMALIZED_ELO_PER_SIGMA = 800 / math.log(10)
_BISECTIONS = 40
_CUSTOMARY_SHORTFALL = 1.1  # up to here, normalised Elo's error is the one that fishtest prints


@dataclass(frozen=True, slots=True)
class Estimate:
    """What some deals show. A value that is infinite or undefined is None.

    `elo_error` is half the width of `elo_interval`. `superiority` is the likelihood that the
    engine's true score is above its fair share.
    """

    deals: int = 0
    score: float | None = None
    score_interval: tuple[float, float] = (0.0, 1.0)
    elo: float | None = None
    elo_interval: tuple[float | None, float | None] = (None, None)
    elo_error: float | None = None
    normalized_elo: float | None = None
    normalized_elo_error: float | None = None
    superiority: float = 0.5


def pentanomial(counts: Sequence[int]) -> Outcomes:
    """Outcomes from the numbers of pairs that scored 0, ¼, ½, ¾ and 1."""
    return dict(zip(PAIR_SCORES, counts, strict=True))


def elo_of(score: float, players: int = 2) -> float | None:
    """The Elo of one seat over its opponents, if seats win in proportion to 10^(Elo/400)."""
    if not 0 < score < 1:
        return None
    return ELO_PER_LOG_ODDS * math.log(score * (players - 1) / (1 - score))


def score_of(elo: float, players: int = 2) -> float:
    return 1 / (1 + (players - 1) * math.exp(-elo / ELO_PER_LOG_ODDS))


def estimate(outcomes: Outcomes, players: int = 2, games_a_deal: int | None = None) -> Estimate:
    """Estimate the strength of an engine that held one of `players` seats.

    It played each deal once from every seat, or `games_a_deal` times in all.
    """
    seen = {score: count for score, count in outcomes.items() if count}
    deals = sum(seen.values())
    if not deals:
        return Estimate()
    mean = sum(score * count for score, count in seen.items()) / deals
    low, high = _interval_end(seen, mean, 0.0), _interval_end(seen, mean, 1.0)
    elo_low, elo_high = elo_of(low, players), elo_of(high, players)
    normalized, normalized_error = _normalized(seen, mean, players, games_a_deal or players)
    return Estimate(
        deals=deals,
        score=mean,
        score_interval=(low, high),
        elo=elo_of(mean, players),
        elo_interval=(elo_low, elo_high),
        elo_error=None if elo_low is None or elo_high is None else (elo_high - elo_low) / 2,
        normalized_elo=normalized,
        normalized_elo_error=normalized_error,
        superiority=_superiority(seen, mean, 1 / players),
    )


def _normalized(
    seen: Outcomes, mean: float, players: int, games_a_deal: int
) -> tuple[float | None, float | None]:
    """Normalised Elo and its error."""
    if len(seen) == 1:
        return None, None
    deals = sum(seen.values())
    variance, third, fourth = (
        sum(count * (score - mean) ** power for score, count in seen.items()) / deals
        for power in (2, 3, 4)
    )
    lead = (mean - 1 / players) / math.sqrt(variance)
    # The customary error takes the variance as known, which holds only between close engines.
    # The delta method gives the factor by which it falls short.
    spread = 1 - lead * third / variance**1.5 + lead**2 * (fourth / variance**2 - 1) / 4
    shortfall = math.sqrt(spread) if spread > _CUSTOMARY_SHORTFALL**2 else 1
    scale = NORMALIZED_ELO_PER_SIGMA / math.sqrt(games_a_deal)
    return scale * lead, scale * shortfall * Z_95 / math.sqrt(deals)


# The interval and the superiority both come from Rao's score test, which takes the variance from
# the likeliest distribution that has the mean under test. It is Wilson's interval for any number
# of outcomes: like the usual normal one on large samples, but it does not shrink to nothing on a
# sweep. With that distribution's tilt t, the statistic is z² = deals * t * (mean - tested mean).


def _interval_end(seen: Outcomes, mean: float, limit: float) -> float:
    """The true score furthest towards `limit` (0 or 1) that the test does not reject."""
    if mean == limit:
        return limit
    counts, deals = list(seen.values()), sum(seen.values())
    accepted, rejected = mean, limit
    for _ in range(_BISECTIONS):
        tested = (accepted + rejected) / 2
        critical = Z_95**2 / (deals * (mean - tested))
        reachable = 1 + critical * (limit - tested) > 0
        if reachable and critical * slope(counts, [s - tested for s in seen], critical) > 0:
            rejected = tested
        else:
            accepted = tested
    return accepted


def _superiority(seen: Outcomes, mean: float, fair: float) -> float:
    possible = {0.0: 0, 1.0: 0, **seen}
    fitted = tilt(list(possible.values()), [score - fair for score in possible])
    z = math.sqrt(abs(sum(seen.values()) * fitted * (mean - fair)))
    return math.erfc(-math.copysign(z, mean - fair) / math.sqrt(2)) / 2
