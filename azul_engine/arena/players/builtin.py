"""The engines that run in our own process."""

import random

from azul_engine.arena.players.base import MoveRequest, Player
from azul_engine.arena.spec import EngineSpec
from azul_engine.game.move import Move
from azul_engine.game.position import state_of
from azul_engine.rules.game_state import GameState
from azul_engine.search.engine import Engine
from azul_engine.search.options import DEFAULT_MEMORY_MB


class SearchPlayer(Player):
    """One of our searchers."""

    def __init__(self, spec: EngineSpec) -> None:
        self._engine = Engine(spec.memory_mb or DEFAULT_MEMORY_MB, spec.threads or 1, spec.weights)
        self._options = spec.search_options()

    def choose(self, request: MoveRequest) -> str:
        analysis = self._engine.analyse(
            request.position,
            time_ms=request.time_ms,
            nodes=request.nodes,
            seed=request.seed,
            top=1,
            **self._options,
        )
        return analysis.move.text


class RandomPlayer(Player):
    """Every legal move alike."""

    def choose(self, request: MoveRequest) -> str:
        state = state_of(request.position)
        return _text(state, random.Random(request.seed).choice(state.legal_moves()))


class GreedyPlayer(Player):
    """The move that leaves its own score highest if the round ended now.

    Ties go to the fewest tiles on the floor, then the most on a line, then to chance.
    """

    def choose(self, request: MoveRequest) -> str:
        state = state_of(request.position)
        moves = state.legal_moves()
        random.Random(request.seed).shuffle(moves)
        return _text(state, max(moves, key=lambda move: _greedy_merit(state, move)))


def _greedy_merit(state: GameState, move: int) -> tuple[int, int, int]:
    mover, after, fields = state.to_move, state.play(move), state.describe(move)
    points, floor_cost = after.round_points(mover)
    # Not raised to zero, so that among scores of zero the smallest debt still comes first.
    score = after.scores[mover] + points - floor_cost
    return score, -fields.tiles_to_floor, fields.tiles


def _text(state: GameState, move: int) -> str:
    return Move.from_fields(state.describe(move)).text
