"""What some moves say of a player's rating, in a form that pools exactly over rounds and games."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt

from azul_engine.search.levels import MAX_ELO, MIN_ELO

MAX_ERROR = 800  # with more, the interval is nearly the whole scale


@dataclass(frozen=True, slots=True)
class RatingEvidence:
    """Errors are half 95% intervals."""

    mean: float  # an estimate that may lie off the scale
    weight: float  # 1 over the square of the error that more moves would reduce
    style_error: float  # what no number of moves removes


def pooled(pieces: Iterable[RatingEvidence | None]) -> RatingEvidence | None:
    if not (found := [piece for piece in pieces if piece]):
        return None
    weight = sum(piece.weight for piece in found)
    mean = sum(piece.mean * piece.weight for piece in found) / weight
    return RatingEvidence(mean, weight, max(piece.style_error for piece in found))


def elo_and_error(evidence: RatingEvidence | None) -> tuple[int, int] | tuple[None, None]:
    if not evidence or (error := sqrt(1 / evidence.weight + evidence.style_error**2)) > MAX_ERROR:
        return None, None
    return round(min(max(evidence.mean, MIN_ELO), MAX_ELO)), round(error)
