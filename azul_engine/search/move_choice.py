"""How a bot below full strength picks its move from a search's lines."""

import math
import random
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from azul_engine.evaluation.goals import goal_chance
from azul_engine.rules.fields import MoveFields
from azul_engine.rules.game_state import GameState
from azul_engine.search.core.findings import Line
from azul_engine.search.levels import CAREFUL_CHOICES, Skill

WORST_SLIP = 3  # in temperatures: no move that looks worse than this is played
NEAR_EQUAL_CHANCE = 0.03
TILE_APPEAL = 0.25  # in points: a beginner likes any tile on a line, however long the line is


class Choice(NamedTuple):
    line: Line
    worth: float  # in points, as the bot sees it


Pile = list[tuple[Line, MoveFields]]  # the uses of one colour from one source, best first


def choose_line(
    skill: Skill, goal: str, state: GameState, lines: Sequence[Line], seed: int
) -> Line:
    """Moves are weighed in points, not chances, so that a decided game is played with care."""
    lines = lines[: skill.choices]
    reach = WORST_SLIP * skill.temperature
    if skill.care == 1 and _stands_out(lines, state.to_move, reach):
        return lines[0]  # a shortcut: what follows costs a third as much as a short search
    # The moves join the seed, or one seed for a whole game would slip alike on every turn.
    # `hash` would differ in a 32-bit browser.
    chance = random.Random(repr((seed, *(line.move for line in lines))))
    if chance.random() < skill.care:
        choices = _near_equal(goal, state, lines[:CAREFUL_CHOICES])
    else:
        choices = _noticed(skill, state, lines, chance)
    best = max(choice.worth for choice in choices)
    slips = [best - choice.worth for choice in choices]
    weights = [math.exp(-slip / skill.temperature) if slip <= reach else 0 for slip in slips]
    return chance.choices(choices, weights)[0].line


def _stands_out(lines: Sequence[Line], mover: int, reach: float) -> bool:
    least = lines[0].outlooks[mover].lead - reach
    return all(line.outlooks[mover].lead < least for line in lines[1:])


def _piles(state: GameState, lines: Sequence[Line]) -> list[Pile]:
    piles: dict[tuple[int | None, int], Pile] = defaultdict(list)
    for line in lines:
        move = state.describe(line.move)
        piles[move.factory, move.color].append((line, move))
    return list(piles.values())


def _near_equal(goal: str, state: GameState, lines: Sequence[Line]) -> list[Choice]:
    """Variety without slips. It drops no tiles that a better move finds room for."""
    mover, choices = state.to_move, []
    least_chance = goal_chance(goal, lines[0].outlooks[mover]) - NEAR_EQUAL_CHANCE
    for pile in _piles(state, lines):
        least_dropped = pile[0][1].tiles_to_floor
        for line, move in pile:
            outlook = line.outlooks[mover]
            least_dropped = min(least_dropped, move.tiles_to_floor)
            if move.tiles_to_floor == least_dropped and goal_chance(goal, outlook) >= least_chance:
                choices.append(Choice(line, outlook.lead))
    return choices


def _noticed(
    skill: Skill, state: GameState, lines: Sequence[Line], chance: random.Random
) -> list[Choice]:
    """A glance at some of the piles, and at more while all that it has seen costs points."""
    piles = _piles(state, lines)
    chance.shuffle(piles)
    enough = int(skill.attention * len(piles) + chance.random())
    mover = state.to_move
    held, before = state.fields().players[mover].lines, _round_score(state, mover)
    choices, content = [], False
    for seen, pile in enumerate(piles, 1):
        for line, move in _without_waste(pile, held):
            gain = _round_score(state.play(line.move), mover) - before
            at_a_glance = gain + TILE_APPEAL * (move.tiles - move.tiles_to_floor)
            worth = at_a_glance + skill.foresight * (line.outlooks[mover].lead - at_a_glance)
            choices.append(Choice(line, worth))
            content = content or gain >= 0
        if content and seen >= enough:
            break
    return choices


def _without_waste(pile: Pile, held: Sequence[str]) -> Pile:
    """No beginner floors tiles that a line would take, or spills more than completing one needs."""
    on_lines = [(line, move) for line, move in pile if move.line is not None]
    spills = [
        move.tiles_to_floor
        for _, move in on_lines
        if move.line is not None and len(held[move.line]) + move.tiles > move.line
    ]
    least = min(spills, default=0)
    return [(line, move) for line, move in on_lines if move.tiles_to_floor <= least] or pile


def _round_score(state: GameState, player: int) -> int:
    points, floor_cost = state.round_points(player)
    return state.scores[player] + points - floor_cost
