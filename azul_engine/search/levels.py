"""Levels of play. Those below 10 are set by nodes and move choice, never by the clock."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

from azul_engine.evaluation.goals import goal_chance
from azul_engine.rules.game_state import GameState
from azul_engine.search.core.findings import Line

LEVELS = range(1, 11)
WORST_SLIP = 3  # in temperatures: no level gives away more than this in one move
NEAR_EQUAL_CHANCE = 0.03


class Level(NamedTuple):
    nodes: int
    choices: int  # how many of the best moves it picks among
    temperature: float  # in points


_BELOW_FULL_STRENGTH = {
    1: Level(1, 11, 2.25),
    2: Level(1, 9, 1.7),
    3: Level(1, 8, 0.88),
    4: Level(1, 6, 0.25),
    5: Level(70, 3, 0.1),
    6: Level(230, 3, 0.1),
    7: Level(750, 3, 0.1),
    8: Level(2800, 3, 0.1),
    9: Level(15_000, 3, 0.1),
}
# With three players, MCTS needs fewer nodes to play these levels at their set strength.
_NODES_FOR_THREE = {6: 160, 7: 560, 8: 1400}


def level_settings(level: int | None, players: int = 2) -> Level | None:
    if level is None or (settings := _BELOW_FULL_STRENGTH.get(level)) is None:
        return None
    if players == 3:
        return settings._replace(nodes=_NODES_FOR_THREE.get(level, settings.nodes))
    return settings


def level_nodes(level: int) -> int | None:
    """The most nodes that a level searches in any game; None at full strength."""
    settings = level_settings(level)
    return None if settings is None else settings.nodes


def choose_line(
    level: Level, goal: str, state: GameState, lines: Sequence[Line], seed: int
) -> Line:
    """Pick among the good moves, by their points, so that a lost game is still played with care."""
    choices = _plausible(state, lines[: level.choices])
    mover = state.to_move
    if level.nodes > 1:  # it has looked ahead, so it varies its play but does not slip
        least = goal_chance(goal, lines[0].outlooks[mover]) - NEAR_EQUAL_CHANCE
        choices = [line for line in choices if goal_chance(goal, line.outlooks[mover]) >= least]
    leads = [line.outlooks[mover].lead for line in choices]
    best = max(leads)
    slips = [(best - lead) / level.temperature for lead in leads]
    weights = [math.exp(-slip) if slip <= WORST_SLIP else 0 for slip in slips]
    if weights.count(0) == len(weights) - 1:
        return choices[slips.index(0)]
    # The moves join the seed, or one seed for a whole game would slip alike on every turn.
    chance = random.Random(hash((seed, *(line.move for line in choices))))
    return chance.choices(choices, weights)[0]


def _plausible(state: GameState, lines: Sequence[Line]) -> list[Line]:
    """People misjudge what to take, but do not drop tiles that a better move finds room for."""
    plausible = []
    least_dropped: dict[tuple[int | None, int], int] = {}
    for line in lines:
        move = state.describe(line.move)
        pile = move.factory, move.color
        if move.tiles_to_floor <= least_dropped.get(pile, move.tiles_to_floor):
            least_dropped[pile] = move.tiles_to_floor
            plausible.append(line)
    return plausible
