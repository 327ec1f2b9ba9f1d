"""The luck of a deal: its value less the mean value of deals sampled in its place."""

from collections.abc import Sequence
from math import hypot
from statistics import covariance, fmean, stdev, variance
from typing import NamedTuple

from azul_engine.evaluation.goals import Outlook
from azul_engine.formats.confidence import Z_95
from azul_engine.game.position import Position
from azul_engine.review.judge import Judge, Outlooks, Work
from azul_engine.review.sampling import DealSampler, longest_row

# Budgets of a move that a deal gets, by the longest wall row: later deals matter more.
_BUDGETS = (0.25, 1, 1.5, 4, 4)
_MIN_DEALS, _MAX_DEALS = 8, 256
# The real deal's search errs by about this share of what a glance does, at this budget. The share
# halves with each hundredfold of nodes.
_SEARCH_ERROR_SHARE, _AT_NODES, _ERROR_EXPONENT = 0.4, 400_000, -0.15


class Luck(NamedTuple):
    """One player's, from one deal. `error` is half a 95% interval of `points`."""

    points: float
    error: float
    win_probability: float


class MeanDeal(NamedTuple):
    """One player's value over the deals that could come. `error` is as in `Luck`."""

    margin: float
    error: float
    win_probability: float

    def luck(self, margin: float, win_probability: float) -> Luck:
        return Luck(margin - self.margin, self.error, win_probability - self.win_probability)


def duel_outlooks(means: Sequence[MeanDeal]) -> Outlooks:
    return tuple(Outlook(*(each.win_probability, each.margin) * 2) for each in means)


def mean_deal(judge: Judge, sampler: DealSampler, undealt: Position) -> Work[list[MeanDeal]]:
    """Search a few deals deeply, and let a glance at many tell how typical those few were."""
    budgets = _BUDGETS[longest_row(undealt)]
    deals = min(max(_MIN_DEALS, round(judge.nominal_nodes ** (1 / 3) / 3)), _MAX_DEALS)
    nodes = max(1, int(budgets * judge.nominal_nodes / deals))
    glances = yield from sampler.sample(
        undealt, max(deals, int(min(budgets, 1) * sampler.deals_per_budget))
    )
    searches = []
    for index in range(deals):
        searches.append(judge.outlooks(sampler.deal(undealt, index), nodes))
        if (index + 1) % max(1, int(deals / budgets)) == 0:
            yield
    search_error = _SEARCH_ERROR_SHARE * (judge.nominal_nodes / _AT_NODES) ** _ERROR_EXPONENT
    means = []
    for seat in range(undealt.players):
        few_wins, few_margins, *_ = zip(*(each[seat] for each in searches), strict=True)
        many_wins, many_margins, *_ = zip(*(each[seat] for each in glances), strict=True)
        margin, error = _mean_and_error(few_margins, many_margins, search_error)
        win, _ = _mean_and_error(few_wins, many_wins, search_error)
        means.append(MeanDeal(margin, error, min(max(win, 0.0), 1.0)))
    return means


def _mean_and_error(
    few: Sequence[float], many: Sequence[float], search_error: float
) -> tuple[float, float]:
    """The mean of `few`, with `many` as a control variate: its first values are the same deals'."""
    paired = many[: len(few)]
    spread = variance(paired)
    slope = min(max(covariance(paired, few) / spread, 0.0), 1.0) if spread else 0.0
    unexplained = stdev(deep - slope * short for deep, short in zip(few, paired, strict=True))
    error = hypot(
        unexplained / len(few) ** 0.5,
        slope * stdev(many) / len(many) ** 0.5,
        search_error * unexplained,
    )
    return fmean(few) + slope * (fmean(many) - fmean(paired)), Z_95 * error
