"""From moves to evidence of a rating. `python -m bench.rating` fits the constants and checks them.

Each move gets a short search of its own, which is the same whatever the review's budget, goal and
seed. So one fit serves every review, and any two reviews can be pooled.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from azul_engine.game.move import Move
from azul_engine.game.position import Position
from azul_engine.review.judge import Judge, Work
from azul_engine.review.rating import RatingEvidence, pooled
from azul_engine.review.results import GradedMove
from azul_engine.search.core.control import SearchControl
from azul_engine.search.engine import Engine

NODES = 30_000
# How often a player slips says more than by how much, and one disaster must not decide a rating.
SLIP_POINTS, MAX_POINTS = 1.0, 8.0
STYLE_ERROR = 150.0


class RatedMove(NamedTuple):
    loss: float  # in points, which still count in a decided game
    chance: float  # the mover's to win

    @property
    def terms(self) -> tuple[float, float, float]:
        return 1.0, min(self.loss, SLIP_POINTS), min(self.loss, MAX_POINTS)

    @property
    def share(self) -> float:
        """A slip counts double in the mean. That bends the scale, as ratings bend against loss."""
        return 1 + min(self.loss / SLIP_POINTS, 1)


class Fit(NamedTuple):
    coefficients: tuple[float, ...]  # of a move's terms
    move_error: float  # half the 95% interval that one share gives

    def evidence(self, moves: Iterable[RatedMove]) -> RatingEvidence | None:
        return pooled(map(self._of_move, moves))

    def _of_move(self, move: RatedMove) -> RatingEvidence:
        elo = sum(a * b for a, b in zip(self.coefficients, move.terms, strict=True))
        return RatingEvidence(elo, move.share / self.move_error**2, STYLE_ERROR)


# By wall, for two players.
FITS = {"standard": Fit((2478, -1358, -279), 2390)}


def rated_move(
    engine: Engine, position: Position, move: Move, control: SearchControl | None = None
) -> RatedMove:
    analysis = engine.analyse(
        position,
        nodes=NODES,
        seed=0,
        goal="points",
        top=1,
        threads=1,
        compare=[move],
        control=control,
    )
    best, played = analysis.candidates[0], analysis.compared[0]
    return RatedMove(max(0.0, best.lead - played.lead), best.win_probability)


def rating_evidence(judge: Judge, moves: Sequence[GradedMove]) -> Work[RatingEvidence | None]:
    """Of one player's moves. None where no fit holds, or the budget is below the search's."""
    chosen = [move for move in moves if move.grade != "forced"]
    if not chosen or judge.nominal_nodes < NODES or not judge.engine.has_shipped_networks:
        return None
    if chosen[0].position.players != 2 or not (fit := FITS.get(chosen[0].position.variant)):
        return None
    rated = []
    for move in chosen:
        rated.append(rated_move(judge.engine, move.position, move.played, judge.control))
        judge.check_not_stopped()
        yield
    return fit.evidence(rated)
