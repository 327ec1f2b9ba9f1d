"""How much better one line is than another, with more work where that decides a grade."""

from collections.abc import Sequence
from statistics import fmean, stdev

from azul_engine.review.grades import Grade, grade_loss, is_loss
from azul_engine.review.judge import Judge, Line, Prospects, Work
from azul_engine.review.sampling import DealSampler, precedes_last_deal
from azul_engine.search.results import Prospect

# How far a search that has not solved the round, or the evaluation before a last deal, may be out.
SEARCH_DOUBT = Prospect(win_probability=0.04, margin=1.0)
_EVALUATION_DOUBT = Prospect(win_probability=0.15, margin=3.0)
# Budgets of a move for the deals after one end of the round; each is tried until the grade is sure.
_SAMPLING_BUDGETS = (0.25, 0.5, 1)
_SURE_STANDARD_ERRORS = 2.5


def difference(one: Prospects, other: Prospects) -> Prospects:
    return tuple(
        Prospect(first.win_probability - second.win_probability, first.margin - second.margin)
        for first, second in zip(one, other, strict=True)
    )


def improved(prospects: Prospects, gains: Prospects) -> Prospects:
    """The sum, with chances that still add up to 1."""
    pairs = list(zip(prospects, gains, strict=True))
    wins = [max(0.0, base.win_probability + gain.win_probability) for base, gain in pairs]
    return tuple(
        Prospect(win / sum(wins), base.margin + gain.margin)
        for win, (base, gain) in zip(wins, pairs, strict=True)
    )


def is_doubtful(gain: Prospect, doubt: Prospect) -> bool:
    """Whether the played move's grade could change, if the other move's gain is this far out."""
    (win, points), (win_doubt, points_doubt) = gain, doubt
    lowest = _grade(win - win_doubt, points - points_doubt)
    return lowest != _grade(win + win_doubt, points + points_doubt)


def settled_prospects(judge: Judge, sampler: DealSampler, line: Line) -> Work[Prospects]:
    """A line's value, with the evaluation of its end corrected if a last deal may follow."""
    if not precedes_last_deal(line.end):
        return line.prospects
    corrections = yield from _corrections(judge, sampler, line, sampler.deals_per_budget)
    return improved(line.prospects, _mean(corrections))


def gains_over(
    judge: Judge, sampler: DealSampler, other: Line, played: Line, mover: int
) -> Work[Prospects]:
    """What each player would gain if the mover chose the other line."""
    searched = difference(other.prospects, played.prospects)
    gains, gain = searched, searched[mover]
    is_far_worse = all(each < -doubt for each, doubt in zip(gain, _EVALUATION_DOUBT, strict=True))
    if is_far_worse or not any(precedes_last_deal(line.end) for line in (other, played)):
        return gains
    for budgets in _SAMPLING_BUDGETS:
        deals = int(budgets * sampler.deals_per_budget)
        of_other = yield from _corrections(judge, sampler, other, deals)
        of_played = yield from _corrections(judge, sampler, played, deals)
        excess = [difference(*pair) for pair in zip(of_played, of_other, strict=True)]
        gains = difference(searched, _mean(excess))
        spreads = map(stdev, zip(*(each[mover] for each in excess), strict=True))
        doubt = Prospect(*(_SURE_STANDARD_ERRORS * spread / deals**0.5 for spread in spreads))
        if not is_doubtful(gains[mover], doubt):
            break
    return gains


def _grade(win_probability: float, points: float) -> Grade:
    return grade_loss(points, win_probability) if is_loss(win_probability, points) else "best"


def _corrections(
    judge: Judge, sampler: DealSampler, line: Line, deals: int
) -> Work[list[Prospects]]:
    """For each deal, its value less the evaluation of the line's end."""
    evaluation = judge.glance(line.end, 0)
    if line.end.phase == "over":
        return [difference(evaluation, evaluation)] * deals
    values = yield from sampler.sample(line.end, deals)
    return [difference(value, evaluation) for value in values]


def _mean(samples: Sequence[Prospects]) -> Prospects:
    return tuple(
        Prospect(*map(fmean, zip(*seat, strict=True))) for seat in zip(*samples, strict=True)
    )
