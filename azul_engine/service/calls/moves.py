"""Moves as a frontend offers them: each with the points that it is worth this round."""

from azul_engine.game.move import Move
from azul_engine.game.position import Position, state_of
from azul_engine.rules.game_state import GameState
from azul_engine.service.wire.messages import move_message
from azul_engine.v1 import engine_pb2 as pb


def listed_moves(position: Position) -> list[pb.Move]:
    state = state_of(position)
    return [move_with_points(state, code) for code in state.legal_moves()]


def move_with_points(state: GameState, code: int) -> pb.Move:
    message = pb.Move(points=_points(state, code))
    message.MergeFrom(move_message(Move.from_fields(state.describe(code))))
    return message


def _points(state: GameState, code: int) -> int:
    """What a move adds to the mover's score if the round ended now, without end bonuses."""
    if state.phase == "tiling":  # the round has ended, and the tile scores at once
        return state.scoring(code)[0].points
    mover, after = state.to_move, state.play(code)
    events = state.scoring(code) if after.phase == "over" else []
    bonus = sum(each.points for each in events if each.player == mover and "bonus" in each.kind)
    return _score_at_round_end(after, mover) - bonus - _score_at_round_end(state, mover)


def _score_at_round_end(state: GameState, player: int) -> int:
    due, floor_cost = state.round_points(player)
    return max(state.scores[player] + due - floor_cost, 0)
