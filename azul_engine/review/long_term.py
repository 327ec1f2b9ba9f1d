"""Playouts after an error and after the better move, for its long-term reasons and its walls."""

from dataclasses import replace

from azul_engine.game.move import Move
from azul_engine.reasons import explain_ranking, points_beyond_the_round
from azul_engine.reasons.outcome import play_line
from azul_engine.review.judge import Judge, Work
from azul_engine.review.results import GradedMove
from azul_engine.search import long_term_reasons
from azul_engine.search.results import Candidate

# Budgets of a move, by players: a larger table's games are longer, and differ more.
_BUDGETS = {2: 4, 3: 8, 4: 8}
_BUDGETS_FOR_WALLS_ALONE = 1


def with_score_sheets(judge: Judge, move: GradedMove) -> Work[GradedMove]:
    position, is_puzzling = move.position, move.is_error and points_beyond_the_round(move.reasons)
    budgets = _BUDGETS[position.players] if is_puzzling else _BUDGETS_FOR_WALLS_ALONE
    if (
        not (is_puzzling or move.is_mistake)
        or budgets * judge.nominal_nodes < long_term_reasons.MIN_NODES
    ):
        return move
    lines = [
        _line(
            move.best, move.continuation, move.win_probability_loss, move.placing_loss, move.loss
        ),
        _line(move.played, move.refutation, 0, 0, 0),
    ]
    if all(play_line(position, (one.move.text, *one.continuation)).end.winners for one in lines):
        return move
    playouts = long_term_reasons.open_playouts(position, lines, seed=0)
    for _ in range(budgets):
        judge.engine.play_out(position, playouts, judge.nominal_nodes, judge.control)
        judge.check_not_stopped()
        yield
    if not (score_sheets := long_term_reasons.score_sheets_of(playouts, lines)):
        return move
    reasons = explain_ranking(position, lines, judge.goal, score_sheets)[1] if is_puzzling else None
    return replace(
        move,
        reasons=reasons or move.reasons,
        played_wall_chances=score_sheets[move.played].wall_chances(move.player),
        best_wall_chances=score_sheets[move.best].wall_chances(move.player),
    )


def _line(
    move: Move, continuation: tuple[str, ...], win: float, placing: float, lead: float
) -> Candidate:
    """Valued against the played move, since reasons need only the difference."""
    return Candidate(move, win, lead, 0, continuation, False, False, placing, lead)
