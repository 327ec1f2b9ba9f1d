"""Grades a round from its last move to its first.

The value of a played move is then already known: it is that of the next position, which rests on
every later search. So each search is spent on the other moves, and the values stay level over best
moves. Nothing is carried back across a deal, which the players could not have known.
"""

from collections.abc import Sequence
from typing import NamedTuple

from azul_engine.game.move import Move
from azul_engine.game.position import Position, state_of
from azul_engine.game.replay import Step
from azul_engine.reasons import explain_ranking
from azul_engine.review.comparison import (
    SEARCH_DOUBT,
    difference,
    gains_over,
    improved,
    is_doubtful,
    settled_prospects,
)
from azul_engine.review.grades import grade_loss, is_loss
from azul_engine.review.judge import Judge, Line, Prospects, Work
from azul_engine.review.results import GradedMove
from azul_engine.review.sampling import DealSampler
from azul_engine.search.results import Candidate, Prospect

# Here one point can turn a win into a loss. Most of the round is solved long before this is spent.
_BUDGETS_IN_LAST_ROUND = 3


class Verdict(NamedTuple):
    """Best play from a position, and the values shown for it."""

    line: Line
    prospects: Prospects
    # For luck: the line's value, as if no better move had given up points for a chance to win.
    # A slim chance can cost a dozen points, and searches disagree on whether it is there.
    worth: Prospects


def grade_round(
    judge: Judge, sampler: DealSampler, steps: Sequence[Step], first_index: int
) -> Work[tuple[list[GradedMove], Verdict]]:
    """The round's moves in the order of play, and the verdict on the position before them."""
    line = judge.best_line(steps[-1].after)
    verdict = Verdict(line, (yield from settled_prospects(judge, sampler, line)), line.prospects)
    moves = [(step.before, step.move) for step in steps if step.move]
    graded = []
    for index, (position, move) in reversed(list(enumerate(moves, first_index))):
        played = verdict._replace(line=verdict.line.after(move.text))
        verdict = yield from _best_verdict(judge, sampler, position, move, played)
        graded.append(_graded(index, position, played, verdict))
    return graded[::-1], verdict


def _best_verdict(
    judge: Judge, sampler: DealSampler, position: Position, move: Move, played: Verdict
) -> Work[Verdict]:
    others = [each for each in position.legal_moves() if not _are_alike(position, each, move)]
    if not others:
        return played
    budgets = _BUDGETS_IN_LAST_ROUND if played.line.end.phase == "over" else 1
    mover, other = position.to_move, judge.best_line(position, others, budgets)
    yield
    is_proven = other.proven and played.line.proven
    gain = difference(other.prospects, played.line.prospects)[mover]
    if not other.solved and (is_loss(*gain) or is_doubtful(gain, SEARCH_DOUBT)):
        # The played move has had a search of its own, so give this one the same.
        first = other.moves[0]
        other = judge.best_line(position.play(first), budgets=budgets).after(first)
        yield
    gains = yield from gains_over(judge, sampler, other, played.line, mover)
    best = played
    if is_loss(*gains[mover]):
        best = Verdict(other, improved(played.prospects, gains), _worth(other, played, mover))
    return best._replace(line=best.line._replace(proven=is_proven))


def _worth(better: Line, played: Verdict, mover: int) -> Prospects:
    for_points = max(better.prospects, played.worth, key=lambda each: each[mover].margin)
    return tuple(
        each._replace(margin=kept.margin)
        for each, kept in zip(better.prospects, for_points, strict=True)
    )


def _graded(index: int, position: Position, played: Verdict, best: Verdict) -> GradedMove:
    ours, better = _candidate(position, played), _candidate(position, best)
    loss = max(0.0, round(better.margin - ours.margin, 2))
    win_probability_loss = max(0.0, round(better.win_probability - ours.win_probability, 5))
    if not loss and not win_probability_loss:
        better = ours
    is_forced = len(position.legal_moves()) == 1
    return GradedMove(
        index=index,
        round=position.round,
        player=position.to_move,
        played=ours.move,
        best=better.move,
        loss=loss,
        win_probability_loss=win_probability_loss,
        grade="forced" if is_forced else grade_loss(loss, win_probability_loss),
        continuation=better.continuation,
        win_probabilities=chances(played.prospects),
        position=position,
        refutation=ours.continuation,
        reasons=() if better is ours else explain_ranking(position, [better, ours])[1],
        proven=best.line.proven,
    )


def chances(prospects: Sequence[Prospect]) -> tuple[float, ...]:
    return tuple(round(each.win_probability, 5) for each in prospects)


def _candidate(position: Position, verdict: Verdict) -> Candidate:
    first, *rest = verdict.line.moves
    win, margin = verdict.prospects[position.to_move]
    return Candidate(position.move(first), win, margin, 0, tuple(rest), verdict.line.proven)


def _are_alike(position: Position, one: Move, other: Move) -> bool:
    """The same move, or the same from a factory with the same tiles."""
    if one.factory is None or other.factory is None:
        return one == other
    if (one.color, one.line) != (other.color, other.line):
        return False
    factories = state_of(position).fields().factories
    return factories[one.factory] == factories[other.factory]
