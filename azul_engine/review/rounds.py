"""Grades a round of two players from its last move to its first.

The value of a played move is then already known: it is that of the next position, which rests on
every later search. So each search is spent on the other moves, and the values stay level over best
moves. Nothing is carried back across a deal, which the players could not have known.
"""

from collections.abc import Sequence
from typing import NamedTuple

from azul_engine.game.move import Move
from azul_engine.game.position import Position, state_of
from azul_engine.game.replay import Step
from azul_engine.reasons.twins import are_alike
from azul_engine.review.comparison import (
    SEARCH_DOUBT,
    difference,
    gains_over,
    improved,
    is_doubtful,
    is_sure,
    settled_outlooks,
)
from azul_engine.review.graded_move import graded_move
from azul_engine.review.grades import grade_of, is_loss
from azul_engine.review.judge import Judge, Line, Outlooks, Work
from azul_engine.review.results import GradedMove
from azul_engine.review.sampling import DealSampler
from azul_engine.search.results import Candidate

# Here one point can turn a win into a loss. Most of the round is solved long before this is spent.
_BUDGETS_IN_LAST_ROUND = 3
_SURE_SHARE = 0.3  # of the search's doubt, which a sure grade stands
# A budget of this many nodes, doubled for each pile on the table, has all but solved the round.
_NODES_TO_SETTLE = 25


class Verdict(NamedTuple):
    """Best play from a position, and the values shown for it."""

    line: Line
    outlooks: Outlooks
    # For luck in points: the line's value, as if no better move had given up points for a chance.
    # A slim chance can cost a dozen points, and searches disagree on whether it is there.
    worth: Outlooks


def grade_round(
    judge: Judge,
    sampler: DealSampler,
    steps: Sequence[Step],
    first_index: int,
    ending: Outlooks = (),
) -> Work[tuple[list[GradedMove], Verdict]]:
    """The round's moves in the order of play, and the verdict on the position before them.

    `ending` is the value after the last step, if that has been measured.
    """
    line = judge.best_line(steps[-1].after)
    ending = ending or (yield from settled_outlooks(judge, sampler, line))
    verdict = Verdict(line, ending, line.outlooks)
    moves = [(step.before, step.move) for step in steps if step.move]
    graded = []
    for index, (position, move) in reversed(list(enumerate(moves, first_index))):
        played = verdict._replace(line=verdict.line.after(move.text))
        verdict, sure = yield from _best_verdict(judge, sampler, position, move, played)
        ours, best = _candidate(position, played), _candidate(position, verdict)
        graded.append(graded_move(index, position, judge.goal, ours, best, sure))
    return graded[::-1], verdict


def _best_verdict(
    judge: Judge, sampler: DealSampler, position: Position, move: Move, played: Verdict
) -> Work[tuple[Verdict, bool]]:
    """And whether the played move's grade is sure."""
    others = [each for each in position.legal_moves() if not are_alike(position, each, move)]
    if not others:
        return played, True
    budgets = _BUDGETS_IN_LAST_ROUND if played.line.end.phase == "over" else 1
    goal, mover = judge.goal, position.to_move
    other = judge.best_line(position, others, budgets)
    yield
    is_proven = other.proven and played.line.proven
    gain = difference(other.outlooks, played.line.outlooks)[mover]
    if not other.solved and (is_loss(goal, gain) or is_doubtful(goal, gain, SEARCH_DOUBT)):
        # The played move has had a search of its own, so give this one the same.
        first = other.moves[0]
        other = judge.best_line(position.play(first), budgets=budgets).after(first)
        yield
    gains, error = yield from gains_over(judge, sampler, other, played.line, mover)
    if other.proven:
        gains = difference(other.outlooks, played.outlooks)
    best = played
    if is_loss(goal, gains[mover]):
        best = Verdict(other, improved(played.outlooks, gains), _worth(other, played, mover))
    is_solved, chance = other.solved and played.line.solved, played.outlooks[mover].win_probability
    # A chance that had to be cut off at 0 or 1 can leave another grade than the gain's.
    shown = difference(best.outlooks, played.outlooks)[mover]
    is_settled = is_solved or judge.nominal_nodes >= _NODES_TO_SETTLE << state_of(position).piles()
    sure = is_sure(goal, gains[mover], chance, 0 if is_settled else _SURE_SHARE, error)
    sure &= grade_of(goal, shown) == grade_of(goal, gains[mover])
    line = best.line._replace(proven=is_proven, solved=is_solved)
    return best._replace(line=line), sure or is_proven


def _worth(better: Line, played: Verdict, mover: int) -> Outlooks:
    for_points = max(better.outlooks, played.worth, key=lambda each: each[mover].margin)
    return tuple(
        each._replace(margin=kept.margin, lead=kept.lead)
        for each, kept in zip(better.outlooks, for_points, strict=True)
    )


def _candidate(position: Position, verdict: Verdict) -> Candidate:
    first, *rest = verdict.line.moves
    return Candidate(
        move=position.move(first),
        **verdict.outlooks[position.to_move]._asdict(),
        visits=0,
        continuation=tuple(rest),
        proven=verdict.line.proven,
        solved=verdict.line.proven,
        outlooks=verdict.outlooks,
    )
