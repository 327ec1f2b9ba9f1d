"""Chooses the facts that account for a ranking of moves."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from azul_engine.evaluation.goals import Goal, Valued, goal_chance
from azul_engine.game.move import Move
from azul_engine.game.position import Position
from azul_engine.reasons.differences import (
    Difference,
    Fact,
    ending_difference,
    future_differences,
    scored_differences,
)
from azul_engine.reasons.long_term import long_term_differences
from azul_engine.reasons.outcome import Outcome, is_last_round, play_line
from azul_engine.reasons.reason import Reason
from azul_engine.reasons.score_sheets import ScoreSheets
from azul_engine.reasons.sentences import worded
from azul_engine.reasons.twins import are_alike

MAX_FACTS = 3
# Gaps below both of these are within what another seed or a little more time changes.
CLOSE_CHANCE = 0.04
CLOSE_POINTS = 0.75
_ROUNDING = 0.1  # points


class ValuedLine(Valued, Protocol):
    """A move, the moves expected after it, and its value for the mover: a search's candidate."""

    @property
    def move(self) -> Move: ...
    @property
    def continuation(self) -> Sequence[str]: ...
    @property
    def proven(self) -> bool: ...


def too_close_to_call(one: ValuedLine, other: ValuedLine, goal: str, players: int) -> bool:
    is_exact = players == 2 and one.proven and other.proven
    return (
        not is_exact
        and abs(goal_chance(goal, one) - goal_chance(goal, other)) < CLOSE_CHANCE
        and abs(one.lead - other.lead) < CLOSE_POINTS
    )


def points_beyond_the_round(reasons: Sequence[Reason]) -> bool:
    """Whether the main reason only says that the difference comes in later rounds."""
    return bool(reasons) and _is_beyond_the_round(Fact(reasons[0].code, reasons[0].numbers))


def explain_ranking(
    position: Position,
    lines: Sequence[ValuedLine],
    goal: Goal,
    score_sheets: Mapping[Move, ScoreSheets] | None = None,
) -> list[tuple[Reason, ...]]:
    """The reasons for each line. The first is the best; the rest may come in any order.

    The best is set against the next different move, and every other against the best. Moves
    that have `score_sheets` can get long-term reasons.
    """
    best = lines[0]
    others = {
        index: _explain_pair(position, goal, best, line, score_sheets or {})
        for index, line in enumerate(lines)
        if line.move != best.move
    }
    of_best = others[min(others)][0] if others else _explain_alone(position, best)
    return [others[index][1] if index in others else of_best for index in range(len(lines))]


def _explain_alone(position: Position, line: ValuedLine) -> tuple[Reason, ...]:
    if len(position.legal_moves()) == 1:
        return (worded("forced", position.players),)
    moves = _moves(line)
    outcome = play_line(position, moves)
    own = outcome.players[position.to_move]
    numbers = {"points": own.wall_points, "floor_points": own.floor_points}
    if not outcome.ends_round:
        numbers["moves"] = len(moves)
    return (worded("round_score", position.players, "", **numbers),)


def _explain_pair(
    position: Position,
    goal: Goal,
    better: ValuedLine,
    worse: ValuedLine,
    score_sheets: Mapping[Move, ScoreSheets],
) -> tuple[tuple[Reason, ...], tuple[Reason, ...]]:
    # A compared move can beat the best of a restricted search.
    if goal.utility(worse) > goal.utility(better) + _ROUNDING:
        return _explain_pair(position, goal, worse, better, score_sheets)[::-1]
    found = _differences(position, goal, better, worse)
    if _is_beyond_the_round(found[0].of_worse) and {better.move, worse.move} <= score_sheets.keys():
        pair, loss = (score_sheets[better.move], score_sheets[worse.move]), better.lead - worse.lead
        if later := long_term_differences(*pair, position.to_move, position.round, loss, MAX_FACTS):
            found = [*later, *found[1:]][:MAX_FACTS]

    def told(fact: Fact, versus: ValuedLine) -> Reason:
        return worded(fact.code, position.players, versus.move.text, **fact.numbers)

    return (
        tuple(told(each.of_better, worse) for each in found),
        tuple(told(each.of_worse, better) for each in found),
    )


def _differences(
    position: Position, goal: Goal, better: ValuedLine, worse: ValuedLine
) -> list[Difference]:
    if are_alike(position, better.move, worse.move):
        return [_shared("equal")]
    if too_close_to_call(better, worse, goal.name, position.players):
        return [_shared("too_close")]
    if (better.win_probability, better.lead) == (worse.win_probability, worse.lead):
        return [_shared("equal")]
    mover, lines = position.to_move, (_moves(better), _moves(worse))
    ends = [play_line(position, line) for line in lines]
    if ends[0].ends_round and ends[1].ends_round:
        return _account(ends[0], ends[1], mover, better.lead - worse.lead, {})
    may_end = any(is_last_round(each.end) for each in ends)
    # The longer line would have more points merely for being longer.
    inside = (len(line) - end.ends_round for line, end in zip(lines, ends, strict=True))
    length = max(1, min(inside))
    ends = [play_line(position, line[:length]) for line in lines]
    if may_end:
        ends = [each._replace(starter=None) for each in ends]
    return _account(ends[0], ends[1], mover, better.lead - worse.lead, {"moves": length})


def _account(
    better: Outcome, worse: Outcome, mover: int, gap: float, horizon: dict[str, int]
) -> list[Difference]:
    """`gap` is the difference in expected lead, of which the lines may show only a part."""
    ending = ending_difference(better, worse, mover)
    gain = better.lead(mover) - worse.lead(mover)
    # Where the better line scores no more, any points in its favour would be picked out unfairly.
    scored = scored_differences(better, worse, mover) if gain > 0 else []
    found = [ending] if ending else []
    found += [_within(each, horizon) for each in scored]
    found = [*found, *future_differences(better, worse, mover)][:MAX_FACTS]
    if better.end.winners and worse.end.winners:
        return found or [Difference(0, Fact("safer", {}), Fact("riskier", {}))]
    if not found or (not ending and (gain <= 0 or gain < gap / 2)):
        lead = round(gain)
        bonuses = {"bonuses": 1} if better.bonus_lead(mover) != worse.bonus_lead(mover) else {}
        gains = Fact("gains_later", {"lead": lead, **bonuses})
        loses = Fact("loses_later", {"lead": -lead, **bonuses})
        found.insert(0, _within(Difference(0, gains, loses), horizon))
    return found


def _is_beyond_the_round(fact: Fact) -> bool:
    return fact.code in ("gains_later", "loses_later") and "moves" not in fact.numbers


def _within(difference: Difference, horizon: dict[str, int]) -> Difference:
    facts = difference.of_better, difference.of_worse
    return Difference(difference.points, *(Fact(code, told | horizon) for code, told in facts))


def _shared(code: str) -> Difference:
    return Difference(0, Fact(code, {}), Fact(code, {}))


def _moves(line: ValuedLine) -> list[str]:
    return [line.move.text, *line.continuation]
