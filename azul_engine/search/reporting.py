"""From a searcher's findings to the analysis that a caller gets."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from azul_engine.game.move import Move
from azul_engine.game.position import Position, state_of
from azul_engine.reasons import ScoreSheets, explain_ranking
from azul_engine.reasons.twins import are_alike, line_after_twin
from azul_engine.rules.game_state import GameState
from azul_engine.search.core.findings import Findings, Line
from azul_engine.search.core.goals import goal_of
from azul_engine.search.core.parameters import SearchParams
from azul_engine.search.move_choice import choose_line
from azul_engine.search.plan import SearchPlan
from azul_engine.search.results import Analysis, Candidate, Statistics

_LEAST_DOUBT = 0.00001

_described_move = cache(Move.from_fields)  # there are only some thousands


def build_analysis(
    position: Position,
    plan: SearchPlan,
    params: SearchParams,
    findings: Findings,
    nodes: int,
    elapsed_ms: float,
) -> Analysis:
    state = state_of(position)
    lines = [line for line in findings.lines if not plan.moves or line.move in plan.moves]
    chosen = lines[0]
    if plan.skill:
        chosen = choose_line(plan.skill, plan.options.goal, state, lines, plan.seed)
    statistics = Statistics(
        searcher=plan.searcher,
        nodes=nodes,
        elapsed_ms=round(elapsed_ms, 3),
        seed=plan.seed,
        stop_reason=findings.stop_reason,
        **findings.counts,
    )
    candidates = [_candidate(state, line) for line in lines[: plan.options.top]]
    compared: list[Candidate] = []
    if plan.moves or plan.compare:  # only these bring a second of two like factories into a search
        by_move = {line.move: line for line in findings.lines}
        compared = [_candidate(state, by_move[code]) for code in plan.compare if code in by_move]
        candidates, compared = _with_twins_level(position, candidates, compared)
    analysis = Analysis(
        _move(state, chosen.move),
        tuple(candidates),
        statistics,
        position.warnings,
        tuple(compared),
    )
    return with_reasons(position, plan, params, analysis, {}) if plan.options.explain else analysis


def with_reasons(
    position: Position,
    plan: SearchPlan,
    params: SearchParams,
    analysis: Analysis,
    score_sheets: Mapping[Move, ScoreSheets],
) -> Analysis:
    goal = goal_of(plan.options.goal, position.players, params, plan.searcher == "expectimax")
    both, listed = [*analysis.candidates, *analysis.compared], len(analysis.candidates)
    reasons = explain_ranking(position, both, goal, score_sheets)
    walls = {move: sheets.wall_chances(position.to_move) for move, sheets in score_sheets.items()}
    both = [
        replace(each, reasons=why, wall_chances=walls.get(each.move, ()))
        for each, why in zip(both, reasons, strict=True)
    ]
    return replace(analysis, candidates=tuple(both[:listed]), compared=tuple(both[listed:]))


def _with_twins_level(
    position: Position, candidates: list[Candidate], compared: list[Candidate]
) -> tuple[list[Candidate], list[Candidate]]:
    """Moves that are alike get the value and the line of the first, and stand next to it."""
    both = [*candidates, *compared]

    def first_place(one: Candidate) -> int:
        return next(n for n, each in enumerate(both) if are_alike(position, each.move, one.move))

    def levelled(one: Candidate) -> Candidate:
        first = both[first_place(one)]
        line = line_after_twin(first.move, one.move, first.continuation)
        return replace(first, move=one.move, visits=one.visits, continuation=line)

    return list(map(levelled, sorted(candidates, key=first_place))), list(map(levelled, compared))


def _move(state: GameState, code: int) -> Move:
    return _described_move(state.describe(code))


def _candidate(state: GameState, line: Line) -> Candidate:
    continuation = []
    after = state.play(line.move)
    for code in line.continuation:
        continuation.append(_move(after, code).text)
        after = after.play(code)
    # Rounding hides the search's own quantisation, so that a proven win reads as exactly 1.
    win, margin, placing, lead = line.outlooks[state.to_move]
    win, margin = rounded_chance(win, line.proven), round(margin, 2) + 0.0
    placing, lead = (win, margin) if state.players == 2 else (round(placing, 5), round(lead, 2))
    return Candidate(
        move=_move(state, line.move),
        win_probability=win,
        margin=margin,
        visits=line.visits,
        continuation=tuple(continuation),
        proven=line.proven,
        solved=line.solved,
        placing=placing,
        lead=lead + 0.0,
        outlooks=line.outlooks,
    )


def rounded_chance(win: float, proven: bool) -> float:
    """Only a proof gives 0 or 1."""
    win = round(win, 5)
    return win if proven or 0 < win < 1 else _LEAST_DOUBT if win <= 0 else 1 - _LEAST_DOUBT
