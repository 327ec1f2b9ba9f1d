"""The engines that run in our own process."""

import contextlib
import random
from collections.abc import Mapping

from azul_engine.arena.players.base import MoveRequest, Player, Reply
from azul_engine.arena.players.searching import SearchingPlayer
from azul_engine.arena.players.weights import FixedWeights
from azul_engine.arena.spec import EngineSpec
from azul_engine.arena.spec_options import OwnValue
from azul_engine.evaluation.weights import shipped_network
from azul_engine.game.move import Move
from azul_engine.game.position import state_of
from azul_engine.rules.fields import Variant
from azul_engine.rules.game_state import GameState
from azul_engine.search.engine import Engine
from azul_engine.search.options import DEFAULT_MEMORY_MB, SearchOptions
from azul_engine.search.results import Analysis


class SearchPlayer(SearchingPlayer):
    """One of our searchers. Its own options are the search's parameters."""

    def __init__(self, spec: EngineSpec, weights: FixedWeights | None) -> None:
        super().__init__(spec)
        self._spec, self._weights = spec, weights
        self._load(dict(spec.own))

    def prepare(self, players: int, variant: Variant) -> None:
        search = self._spec.search
        if not self._weights and search.evaluation == "network":
            shipped_network(players, variant)

    def set_options(self, options: Mapping[str, OwnValue]) -> None:
        if options != self._parameters:
            self._load(options)

    def _load(self, parameters: Mapping[str, OwnValue]) -> None:
        memory_mb, threads = self._spec.memory_mb or DEFAULT_MEMORY_MB, self._spec.search.threads
        with self._weights.as_folder() if self._weights else contextlib.nullcontext() as weights:
            self._engine = Engine(memory_mb, threads or 1, weights, parameters)
        self._parameters = parameters

    def _search(self, request: MoveRequest, options: SearchOptions) -> Analysis:
        return self._engine.search(request.position, options)


class RandomPlayer(Player):
    """Every legal move alike."""

    def choose(self, request: MoveRequest) -> Reply:
        state = state_of(request.position)
        return _reply(state, random.Random(request.seed).choice(state.legal_moves()))


class GreedyPlayer(Player):
    """The move that leaves its own score highest if the round ended now.

    Ties go to the fewest tiles on the floor, then the most on a line, then to chance.
    """

    def choose(self, request: MoveRequest) -> Reply:
        state = state_of(request.position)
        moves = state.legal_moves()
        random.Random(request.seed).shuffle(moves)
        return _reply(state, max(moves, key=lambda move: _greedy_merit(state, move)))


def _greedy_merit(state: GameState, move: int) -> tuple[int, int, int]:
    mover, after, fields = state.to_move, state.play(move), state.describe(move)
    points, floor_cost = after.round_points(mover)
    # Not raised to zero, so that among scores of zero the smallest debt still comes first.
    score = after.scores[mover] + points - floor_cost
    return score, -fields.tiles_to_floor, fields.tiles


def _reply(state: GameState, move: int) -> Reply:
    return Reply(Move.from_fields(state.describe(move)).text)
