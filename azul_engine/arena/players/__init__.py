"""Running engines of every kind, behind one contract."""

from azul_engine.arena.players.base import Forfeit, MoveRequest, Player
from azul_engine.arena.players.builtin import GreedyPlayer, RandomPlayer, SearchPlayer
from azul_engine.arena.players.program import ProgramPlayer
from azul_engine.arena.spec import EngineSpec

__all__ = ["Forfeit", "MoveRequest", "Player", "start_player"]


def start_player(spec: EngineSpec) -> Player:
    """Return the engine once it is ready to move, or raise EngineFailure."""
    match spec.kind:
        case "greedy":
            return GreedyPlayer()
        case "random":
            return RandomPlayer()
        case "cmd":
            return ProgramPlayer(spec)
        case "grpc":
            from azul_engine.arena.players.server import ServerPlayer

            return ServerPlayer(spec)
        case _:
            return SearchPlayer(spec)
