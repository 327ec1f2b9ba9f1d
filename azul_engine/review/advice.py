"""Grades a round of three or four players, each move against the advice that `analyse` would give.

A value is that of one player among people, so the next mover's says nothing of this one's. Each
move therefore gets a search of its own, in which the played move is compared with the best.
"""

from collections.abc import Sequence
from typing import NamedTuple

from azul_engine.evaluation.goals import Outlook
from azul_engine.game.move import Move
from azul_engine.game.position import Position
from azul_engine.game.replay import Step
from azul_engine.reasons.twins import are_alike
from azul_engine.review.comparison import SEARCH_DOUBT, is_sure
from azul_engine.review.graded_move import graded_move
from azul_engine.review.grades import gain_over, grade_of
from azul_engine.review.judge import Judge, Outlooks, Work
from azul_engine.review.results import GradedMove
from azul_engine.review.sampling import longest_row
from azul_engine.search.results import Candidate


class _Stage(NamedTuple):
    budgets: tuple[int, int]  # of a move: for a first look, and for another if it seems an error
    samples_deals: bool
    doubt: float  # the share of the search's doubt that a sure grade stands


# The evaluation is at its worst before a last deal; earlier, samples add mostly noise. One point
# can turn a last round, so that gets more search.
_EARLY = _Stage((1, 3), samples_deals=False, doubt=0.5)
_BEFORE_LAST = _Stage((1, 3), samples_deals=True, doubt=2)
_LAST = _Stage((2, 8), samples_deals=True, doubt=2)
_STAGE_BY_LONGEST_ROW = {3: _BEFORE_LAST, 4: _LAST}


def grade_by_advice(
    judge: Judge, steps: Sequence[Step], first_index: int, seed: int
) -> Work[tuple[list[GradedMove], Outlooks]]:
    """The round's moves in the order of play, and the outlooks before them."""
    moves = [(step.before, step.move) for step in steps if step.move]
    graded, bests = [], []
    for index, (position, move) in enumerate(moves, first_index):
        stage = _STAGE_BY_LONGEST_ROW.get(longest_row(position), _EARLY)
        top, played = yield from _advice(judge, position, move, stage, seed)
        sure = _is_sure(judge, top, played, stage)
        graded.append(graded_move(index, position, judge.goal, played, top[0], sure))
        bests.append(top[0])
    return graded, bests[0].outlooks if bests else judge.best_line(steps[-1].after).outlooks


def _advice(
    judge: Judge, position: Position, move: Move, stage: _Stage, seed: int
) -> Work[tuple[Sequence[Candidate], Candidate]]:
    """The two best moves and the played one."""
    choices = [move]
    for other in position.legal_moves():
        if not any(are_alike(position, other, chosen) for chosen in choices):
            choices.append(other)
    deal_seed = seed if stage.samples_deals else None
    for budgets in stage.budgets:
        top, played = judge.compare(position, choices, move, budgets, deal_seed)
        best = top[0]
        yield
        if (best.solved and played.solved) or not _may_be_error(judge, gain_over(best, played)):
            break
    return top, played


def _is_sure(judge: Judge, top: Sequence[Candidate], played: Candidate, stage: _Stage) -> bool:
    other = next((each for each in top if each.move != played.move), None)
    if other is None:
        return True
    share = 0 if other.solved and played.solved else stage.doubt
    return is_sure(judge.goal, gain_over(other, played), played.win_probability, share)


def _may_be_error(judge: Judge, gain: Outlook) -> bool:
    highest = Outlook(*(each + doubt for each, doubt in zip(gain, SEARCH_DOUBT, strict=True)))
    return any(gain) and grade_of(judge.goal, highest) not in ("best", "good")
