"""From a specification to a running engine."""

from azul_engine.arena.players.base import Player
from azul_engine.arena.players.builtin import GreedyPlayer, RandomPlayer, SearchPlayer
from azul_engine.arena.players.pipes import Listener
from azul_engine.arena.players.program import ProgramPlayer
from azul_engine.arena.players.weights import FixedWeights
from azul_engine.arena.spec import EngineSpec


def start_player(
    spec: EngineSpec, weights: FixedWeights | None = None, listener: Listener | None = None
) -> Player:
    """Return the engine once it is ready to move, or raise EngineFailure.

    `weights` stand for those that the specification names. `listener` hears a program's lines.
    """
    match spec.kind:
        case "greedy":
            return GreedyPlayer()
        case "random":
            return RandomPlayer()
        case "cmd":
            return ProgramPlayer(spec, listener)
        case "grpc":
            from azul_engine.arena.players.server import ServerPlayer

            return ServerPlayer(spec)
        case _:
            if spec.weights and not weights:
                weights = FixedWeights.read(spec.weights)
            return SearchPlayer(spec, weights)
