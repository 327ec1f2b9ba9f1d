"""The luck of a deal: its value less the mean value of deals sampled in its place."""

from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean

from azul_engine.game.position import Position
from azul_engine.review.results import DealLuck
from azul_engine.search.results import Prospect

SAMPLED_DEALS = 32


def deal_luck(
    undealt: Position,
    dealt: Position,
    next_move: int,
    prospects: Callable[[Position], Sequence[Prospect]],
    random: Random,
) -> DealLuck:
    """The real deal and the samples are valued alike, so the engine's errors add no bias."""
    actual = prospects(dealt)
    samples = [prospects(undealt.deal(seed=random.getrandbits(32))) for _ in range(SAMPLED_DEALS)]
    by_player = list(zip(actual, zip(*samples, strict=True), strict=True))
    return DealLuck(
        round=dealt.round,
        next_move=next_move,
        luck=tuple(real.margin - fmean(each.margin for each in could) for real, could in by_player),
        win_probability_luck=tuple(
            real.win_probability - fmean(each.win_probability for each in could)
            for real, could in by_player
        ),
        win_probabilities=tuple(real.win_probability for real in actual),
    )
