"""The exact generalised sequential probability ratio test."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

from azul_engine.arena.statistics.elo import NORMALIZED_ELO_PER_SIGMA, Outcomes, score_of
from azul_engine.arena.statistics.likelihood import likeliest
from azul_engine.formats.errors import InputError

Verdict = Literal["H0", "H1"]

MODELS = ("normalized", "logistic")
_MAX_ELO = 1000
_UNSEEN_COUNT = 1e-3  # keeps an outcome possible that has not happened yet
_MAX_REFITS = 100
_SETTLED = 1e-10
_FORM = "write ELO0,ELO1 and then any of alpha=, beta=, model=, such as 0,10,model=logistic"


@dataclass(frozen=True, slots=True)
class Sprt:
    """A test of H0, "the engine is `elo0` stronger", against H1, "it is `elo1` stronger".

    `alpha` is the chance of accepting H1 when H0 holds, and `beta` the reverse. `model` says
    whether the bounds are in normalised or in ordinary (logistic) Elo.
    """

    elo0: float
    elo1: float
    alpha: float = 0.05
    beta: float = 0.05
    model: str = "normalized"

    def __post_init__(self) -> None:
        if not -_MAX_ELO <= self.elo0 < self.elo1 <= _MAX_ELO:
            raise InputError(
                f"sprt: elo0 must be below elo1, and both within ±{_MAX_ELO}; "
                f"they are {self.elo0:g} and {self.elo1:g}"
            )
        if not (0 < self.alpha < 0.5 and 0 < self.beta < 0.5):
            raise InputError("sprt: alpha and beta must be above 0 and below 0.5")
        if self.model not in MODELS:
            raise InputError(f"sprt: the model is normalized or logistic, not {self.model!r}")

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `0,10`, `[0, 10]` or `elo0=0,elo1=10,alpha=0.1,model=logistic`."""
        unnamed = ["elo0", "elo1", "alpha", "beta"]
        values: dict[str, Any] = {}
        try:
            for part in text.lower().strip("[] ").replace(",", " ").split():
                key, _, value = part.rpartition("=")
                key = key or ("model" if value.isalpha() else unnamed.pop(0))
                if key in values:
                    raise InputError(f"sprt: {key} is given twice")
                values[key] = value.replace("ised", "ized") if key == "model" else float(value)
            return cls(**values)
        except InputError:
            raise
        except (IndexError, TypeError, ValueError):
            raise InputError(f"sprt: cannot read {text!r}; {_FORM}") from None

    @property
    def bounds(self) -> tuple[float, float]:
        """The log-likelihood ratios at which H0 and H1 are accepted."""
        return math.log(self.beta / (1 - self.alpha)), math.log((1 - self.beta) / self.alpha)

    def llr(self, outcomes: Outcomes, players: int = 2) -> float:
        """The log-likelihood ratio of H1 to H0, each with its likeliest distribution."""
        if not any(outcomes.values()):
            return 0.0
        grid = {halves / (2 * players) for halves in range(2 * players + 1)}
        scores = sorted(grid | outcomes.keys())
        counts = [outcomes.get(score, 0) or _UNSEEN_COUNT for score in scores]
        fit = _fit_logistic if self.model == "logistic" else _fit_normalized
        under_h0, under_h1 = (fit(scores, counts, elo, players) for elo in (self.elo0, self.elo1))
        return sum(
            count * math.log(p1 / p0)
            for count, p0, p1 in zip(counts, under_h0, under_h1, strict=True)
        )

    def verdict(self, llr: float) -> Verdict | None:
        """The hypothesis accepted, or None while the test should go on."""
        lower, upper = self.bounds
        return "H0" if llr <= lower else "H1" if llr >= upper else None


def _fit_logistic(
    scores: Sequence[float], counts: Sequence[float], elo: float, players: int
) -> list[float]:
    mean = score_of(elo, players)
    return likeliest(counts, [score - mean for score in scores])


def _fit_normalized(
    scores: Sequence[float], counts: Sequence[float], elo: float, players: int
) -> list[float]:
    """The likeliest distribution whose mean is a set number of its own sigmas above fair.

    That constraint is not linear, so we fit to its tangent at the last fit until it settles.
    """
    fair = 1 / players
    sigmas = elo / NORMALIZED_ELO_PER_SIGMA * math.sqrt(players)
    # Start from wins and losses alone, mixed to meet the constraint, so that a tangent exists.
    reach = sigmas * math.sqrt(sigmas**2 + 4 * fair * (1 - fair))
    mean = (2 * fair + sigmas**2 + reach) / (2 * (1 + sigmas**2))
    sigma = math.sqrt(mean * (1 - mean))
    for _ in range(_MAX_REFITS):
        tangent = [s - fair - sigmas * (sigma + (s - mean) ** 2 / sigma) / 2 for s in scores]
        fit = likeliest(counts, tangent)
        last_mean, last_sigma = mean, sigma
        mean = sum(p * s for p, s in zip(fit, scores, strict=True))
        sigma = math.sqrt(sum(p * (s - mean) ** 2 for p, s in zip(fit, scores, strict=True)))
        if abs(mean - last_mean) + abs(sigma - last_sigma) < _SETTLED:
            break
    return fit
