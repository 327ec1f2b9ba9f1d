"""How much better one line is than another, with more work where that decides a grade."""

from collections.abc import Sequence
from math import hypot
from operator import add, sub
from statistics import fmean, stdev

from azul_engine.evaluation.goals import Goal, Outlook
from azul_engine.review.grades import grade_of
from azul_engine.review.judge import Judge, Line, Outlooks, Work
from azul_engine.review.sampling import DealSampler, precedes_last_deal

# How far a search that has not solved the round, or the evaluation before a last deal, may be out.
SEARCH_DOUBT = Outlook(win_probability=0.04, margin=1.0, placing=0.04, lead=1.0)
_EVALUATION_DOUBT = Outlook(win_probability=0.15, margin=3.0, placing=0.15, lead=3.0)
# Budgets of a move for the deals after one end of the round; each is tried until the grade is sure.
_SAMPLING_BUDGETS = (0.25, 0.5, 1)
_SURE_STANDARD_ERRORS = 2.5
# A sure grade stands this many of the sampling's standard errors, and this share of the search's
# doubt besides: more deals do not remove the bias of the short searches after each.
_SAMPLING_DOUBT = 2
_SAMPLING_BIAS = 0.5
NO_ERROR = Outlook(0, 0, 0, 0)


def difference(one: Outlooks, other: Outlooks) -> Outlooks:
    return tuple(Outlook(*map(sub, *pair)) for pair in zip(one, other, strict=True))


def improved(outlooks: Outlooks, gains: Outlooks) -> Outlooks:
    """The sum for two players, with chances that still add up to 1."""
    sums = [Outlook(*map(add, *pair)) for pair in zip(outlooks, gains, strict=True)]
    wins = [max(0.0, each.win_probability) for each in sums]
    return tuple(
        each._replace(win_probability=win / sum(wins), placing=win / sum(wins))
        for win, each in zip(wins, sums, strict=True)
    )


def is_doubtful(goal: Goal, gain: Outlook, doubt: Outlook) -> bool:
    """Whether the played move's grade could change, if the other move's gain is this far out."""
    lowest, highest = (Outlook(*map(change, gain, doubt)) for change in (sub, add))
    return grade_of(goal, lowest) != grade_of(goal, highest)


def is_sure(
    goal: Goal, gain: Outlook, chance: float, share: float, sampling: Outlook = NO_ERROR
) -> bool:
    """Whether the grade stands this share of the search's doubt. `chance` is the mover's to win."""
    # The nearer a game is to decided, the less chance a point is worth.
    openness, bias = 4 * chance * (1 - chance), _SAMPLING_BIAS * any(sampling)
    of_points = hypot(share, bias)
    shares = Outlook(hypot(openness * share, openness**0.5 * bias), *3 * [of_points])
    doubts = (
        hypot(part * doubt, _SAMPLING_DOUBT * error)
        for part, doubt, error in zip(shares, SEARCH_DOUBT, sampling, strict=True)
    )
    return not is_doubtful(goal, gain, Outlook(*doubts))


def settled_outlooks(judge: Judge, sampler: DealSampler, line: Line) -> Work[Outlooks]:
    """A line's value, with the evaluation of its end corrected if a last deal may follow."""
    if not precedes_last_deal(line.end):
        return line.outlooks
    corrections = yield from _corrections(judge, sampler, line, sampler.deals_per_budget)
    return improved(line.outlooks, _mean(corrections))


def gains_over(
    judge: Judge, sampler: DealSampler, other: Line, played: Line, mover: int
) -> Work[tuple[Outlooks, Outlook]]:
    """What each player would gain by the other line, and the sampling's error in the mover's."""
    searched = difference(other.outlooks, played.outlooks)
    gains, gain = searched, searched[mover]
    is_far_worse = all(each < -doubt for each, doubt in zip(gain, _EVALUATION_DOUBT, strict=True))
    if is_far_worse or not any(precedes_last_deal(line.end) for line in (other, played)):
        return gains, NO_ERROR
    for budgets in _SAMPLING_BUDGETS:
        deals = int(budgets * sampler.deals_per_budget)
        of_other = yield from _corrections(judge, sampler, other, deals)
        of_played = yield from _corrections(judge, sampler, played, deals)
        excess = [difference(*pair) for pair in zip(of_played, of_other, strict=True)]
        gains = difference(searched, _mean(excess))
        spreads = map(stdev, zip(*(each[mover] for each in excess), strict=True))
        error = Outlook(*(spread / deals**0.5 for spread in spreads))
        doubt = Outlook(*(_SURE_STANDARD_ERRORS * each for each in error))
        if not is_doubtful(judge.goal, gains[mover], doubt):
            break
    return gains, error


def _corrections(
    judge: Judge, sampler: DealSampler, line: Line, deals: int
) -> Work[list[Outlooks]]:
    """For each deal, its value less the evaluation of the line's end."""
    evaluation = judge.glance(line.end, 0)
    if line.end.phase == "over":
        return [difference(evaluation, evaluation)] * deals
    values = yield from sampler.sample(line.end, deals)
    return [difference(value, evaluation) for value in values]


def _mean(samples: Sequence[Outlooks]) -> Outlooks:
    return tuple(
        Outlook(*map(fmean, zip(*seat, strict=True))) for seat in zip(*samples, strict=True)
    )
