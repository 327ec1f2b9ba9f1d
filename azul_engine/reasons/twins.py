"""Moves that differ only in which of two like factories they take from."""

from collections.abc import Sequence

from azul_engine.game.move import Move
from azul_engine.game.position import Position, state_of


def are_alike(position: Position, one: Move, other: Move) -> bool:
    """The same move, or the same from a factory with the same tiles."""
    if one.factory is None or other.factory is None:
        return one == other
    if (one.color, one.line) != (other.color, other.line):
        return False
    factories = state_of(position).fields().factories
    return factories[one.factory] == factories[other.factory]


def line_after_twin(move: Move, twin: Move, continuation: Sequence[str]) -> tuple[str, ...]:
    """What follows `move`, as it goes after `twin`: the factory left standing is the other one."""
    taken, standing = twin.text[0], move.text[0]
    return tuple(
        standing + text[1:] if text[0] == taken and "@" not in text else text
        for text in continuation
    )
