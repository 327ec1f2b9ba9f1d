"""The likeliest distribution of outcomes under one linear constraint.

Given counts, the likeliest probabilities p with sum(p[i] * offsets[i]) = 0 are proportional to
counts[i] / (1 + t * offsets[i]), for one number t: the tilt.
"""

from collections.abc import Sequence

_MAX_STEPS = 100
_TOLERANCE = 1e-13


def slope(counts: Sequence[float], offsets: Sequence[float], at: float) -> float:
    """Falls as `at` rises, and is zero at the tilt."""
    return sum(n * d / (1 + at * d) for n, d in zip(counts, offsets, strict=True) if n)


def tilt(counts: Sequence[float], offsets: Sequence[float]) -> float:
    """Find the tilt by Newton's method, inside the range that keeps probabilities positive.

    Offsets must have both signs. If an extreme one has no count, the tilt may be the range's end.
    """
    low, high, at = -1 / max(offsets), -1 / min(offsets), 0.0
    for _ in range(_MAX_STEPS):
        value = curvature = 0.0
        for count, offset in zip(counts, offsets, strict=True):
            if count:
                term = offset / (1 + at * offset)
                value += count * term
                curvature += count * term * term
        if abs(value) <= _TOLERANCE * curvature or high - low < _TOLERANCE:
            break
        low, high = (at, high) if value > 0 else (low, at)
        newton = at + value / curvature
        at = newton if low + _TOLERANCE < newton < high - _TOLERANCE else (low + high) / 2
    return at


def likeliest(counts: Sequence[float], offsets: Sequence[float]) -> list[float]:
    """The probabilities themselves. Every count must be positive."""
    at = tilt(counts, offsets)
    weights = [n / (1 + at * d) for n, d in zip(counts, offsets, strict=True)]
    total = sum(weights)
    return [weight / total for weight in weights]
