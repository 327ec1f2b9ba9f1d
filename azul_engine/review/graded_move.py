"""From the values of the played move and of the best one to a grade."""

from collections.abc import Sequence

from azul_engine.evaluation.goals import Goal, Outlook
from azul_engine.game.position import Position
from azul_engine.reasons import explain_ranking
from azul_engine.review.grades import gain_over, grade_of
from azul_engine.review.results import GradedMove
from azul_engine.search.results import Candidate


def graded_move(
    index: int, position: Position, goal: Goal, played: Candidate, best: Candidate, sure: bool
) -> GradedMove:
    is_proven, is_solved = best.proven and played.proven, best.solved and played.solved
    grade = grade_of(goal, gain_over(best, played))
    if grade == "best":
        best = played
    gain = gain_over(best, played)
    return GradedMove(
        index=index,
        round=position.round,
        player=position.to_move,
        played=played.move,
        best=best.move,
        loss=max(0.0, gain.lead),
        win_probability_loss=max(0.0, gain.win_probability),
        placing_loss=max(0.0, gain.placing),
        grade="forced" if len(position.legal_moves()) == 1 else grade,
        continuation=best.continuation,
        win_probabilities=chances(played.outlooks),
        position=position,
        refutation=played.continuation,
        reasons=() if best is played else explain_ranking(position, [best, played], goal)[1],
        proven=is_proven,
        solved=is_solved,
        sure=sure,
    )


def chances(outlooks: Sequence[Outlook]) -> tuple[float, ...]:
    return tuple(round(each.win_probability, 5) for each in outlooks)
