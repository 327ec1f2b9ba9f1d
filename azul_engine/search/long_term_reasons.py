"""Which moves get playouts, for long-term reasons and walls, and what share of a budget."""

from collections.abc import Iterator, Sequence
from typing import Literal

from azul_engine.evaluation.evaluator import Evaluator
from azul_engine.game.move import Move
from azul_engine.game.position import Position, code_of, state_of
from azul_engine.reasons import ScoreSheets, ValuedLine, points_beyond_the_round
from azul_engine.reasons.outcome import is_last_round
from azul_engine.search.core.control import SearchControl
from azul_engine.search.plan import SearchPlan
from azul_engine.search.playouts import MAX_LINES, Playouts
from azul_engine.search.results import Analysis, Candidate, StopReason

SHARE = 0.25  # of a search's budget
MIN_NODES = 40_000  # fewer give too few games to tell anything
MIN_GAMES, MAX_GAMES = 16, 512


def split_budget(position: Position, plan: SearchPlan) -> SearchPlan | None:
    """The search that leaves room for playouts, if those can be of use."""
    is_too_small = SHARE * plan.expected_nodes < MIN_NODES
    if not plan.long_term or plan.skill or is_too_small or is_last_round(position):
        return None
    return plan._replace(
        time_ms=plan.time_ms and (1 - SHARE) * plan.time_ms,
        nodes=plan.nodes and plan.nodes - int(SHARE * plan.nodes),
        expected_nodes=plan.expected_nodes - int(SHARE * plan.expected_nodes),
    )


def lines_to_play_out(analysis: Analysis) -> list[Candidate]:
    """The best first. Where there are too many, those that only playouts can explain come next."""
    best, *others = analysis.candidates
    others.sort(key=lambda each: not points_beyond_the_round(each.reasons))
    lines = {each.move: each for each in (best, *analysis.compared, *others)}
    return list(lines.values())[:MAX_LINES]


def open_playouts(position: Position, lines: Sequence[ValuedLine], seed: int) -> Playouts:
    """Two players follow each line. With more, a line is but one of many ways the round can go."""
    starts = []
    for line in lines:
        reached, codes = position, []
        for text in (line.move.text, *(line.continuation if position.players == 2 else ())):
            codes.append(code_of(reached, text))
            reached = reached.play(text)
        starts.append(codes)
    return Playouts(state_of(position), starts, seed)


def play_on(
    playouts: Playouts,
    evaluator: Evaluator,
    nodes: int | None,
    controls: tuple[SearchControl | None, SearchControl | None],
) -> Iterator[StopReason | Literal[""]]:
    """For so many more nodes. After every few games it says what stopped it early, if anything."""
    limit = None if nodes is None else playouts.nodes + nodes
    stop_reason: StopReason | Literal[""] = ""
    while playouts.games < MAX_GAMES and not stop_reason:
        games = min(playouts.games + MIN_GAMES, MAX_GAMES)
        left = None if limit is None else max(limit - playouts.nodes, 0)
        yield (stop_reason := playouts.play(evaluator, games, left, *controls))


def score_sheets_of(playouts: Playouts, lines: Sequence[ValuedLine]) -> dict[Move, ScoreSheets]:
    if playouts.games < MIN_GAMES:
        return {}
    return dict(zip((line.move for line in lines), playouts.score_sheets(), strict=True))
