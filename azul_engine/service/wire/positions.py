"""Between a `Position` and its message, which is on every call's path."""

from contextlib import suppress
from operator import attrgetter
from typing import Any, cast

from azul_engine.formats import position_checks as checks
from azul_engine.formats.errors import Fault, PositionError
from azul_engine.formats.reader import Reader
from azul_engine.game.position import Position, position_of
from azul_engine.rules.fields import COLOR_NAMES, MAX_SCORE, BoardFields, StateFields, Variant
from azul_engine.rules.game_state import GameState
from azul_engine.v1 import engine_pb2 as pb

MAX_POSITION_BYTES = 8192  # over ten times any real one; it bounds the work of refusing one
_ALWAYS_WRITTEN = ("first_player", "to_move", "bag", "lid")
_by_color = attrgetter(*COLOR_NAMES)


def position_message(position: Position) -> pb.Position:
    return pb.Position(**position.to_dict())


def read_position(message: pb.Position) -> Position:
    size = message.ByteSize()
    if not 0 < size <= MAX_POSITION_BYTES:
        cause = f"is {size} bytes long, far more than any position" if size else "is missing"
        raise PositionError([Fault("", cause)])
    return read_complete_position(message) or read_any_position(message)


def read_complete_position(message: pb.Position) -> Position | None:
    """A sound position with tiles on offer and every field given, as we write them; or None.

    The compiled rules check it much faster than the reader of files, but cannot say what is wrong.
    """
    if message.phase != "offer" or message.version != 1:
        return None
    if not all(map(message.HasField, _ALWAYS_WRITTEN)):
        return None
    boards = [
        BoardFields(seat.score, tuple(seat.lines[:]), tuple(seat.wall[:]), seat.floor)
        for seat in message.players
    ]
    fields = StateFields(
        cast(Variant, message.variant),
        "offer",
        message.round,
        message.first_player,
        message.to_move,
        message.marker if message.HasField("marker") else None,
        tuple(message.factories[:]),
        message.center,
        tuple(boards),
        _by_color(message.bag),
        _by_color(message.lid),
    )
    with suppress(ValueError):
        state = GameState.from_fields(fields)
        # What the rules could play on from, but no game reaches.
        reader = Reader(PositionError)
        checks.check_factory_sizes(reader, fields)
        checks.check_center(reader, fields)
        checks.check_wall_rows_against_phase(reader, fields)
        if not reader.faults and max(state.scores) <= MAX_SCORE:
            return position_of(state, checks.oddities(fields))
    return None


def read_any_position(message: pb.Position) -> Position:
    """By way of a document, built by hand since json_format takes several times as long."""
    document: dict[str, Any] = {field.name: value for field, value in message.ListFields()}
    if message.factories:
        document["factories"] = message.factories[:]
    if message.players:
        document["players"] = [
            {"score": seat.score, "lines": seat.lines[:], "wall": seat.wall[:], "floor": seat.floor}
            for seat in message.players
        ]
    for supply in ("bag", "lid"):
        if (counts := document.get(supply)) is not None:
            document[supply] = dict(zip(COLOR_NAMES, _by_color(counts), strict=True))
    return Position.from_dict(document, strict=True)


def read_factories(request: pb.DealRequest) -> list[str] | None:
    if request.ByteSize() > 2 * MAX_POSITION_BYTES:
        raise PositionError([Fault("factories", "is far longer than any deal")])
    return request.factories[:] or None
