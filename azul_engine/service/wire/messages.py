"""Between protobuf messages and our own types.

Positions and analyses are on every call's path, so they are converted by hand: protobuf's
json_format takes several times as long.
"""

from typing import Any, cast

from google.protobuf import json_format
from google.protobuf.message import Message

from azul_engine.formats.errors import Fault, PositionError, RecordError
from azul_engine.game.move import Move
from azul_engine.game.position import Position
from azul_engine.game.record import GameRecord
from azul_engine.rules.fields import COLOR_NAMES, ScoreEvent
from azul_engine.search.results import Analysis, Candidate, Statistics
from azul_engine.v1 import engine_pb2 as pb

LARGEST_POSITION_BYTES = 8192  # over ten times any real one; it bounds the work of refusing one


def optional(message: Message, name: str) -> Any:
    return getattr(message, name) if message.HasField(name) else None


def position_message(position: Position) -> pb.Position:
    return pb.Position(**position.to_dict())


def read_position(message: pb.Position) -> Position:
    return Position.from_dict(_position_document(message), strict=True)


def _position_document(message: pb.Position) -> dict[str, Any]:
    size = message.ByteSize()
    if not 0 < size <= LARGEST_POSITION_BYTES:
        cause = f"is {size} bytes long, far more than any position" if size else "is missing"
        raise PositionError([Fault("", cause)])
    document = {field.name: value for field, value in message.ListFields()}
    if message.factories:
        document["factories"] = message.factories[:]
    if message.players:
        document["players"] = [
            {"score": seat.score, "lines": seat.lines[:], "wall": seat.wall[:], "floor": seat.floor}
            for seat in message.players
        ]
    for supply in ("bag", "lid"):
        if (counts := document.get(supply)) is not None:
            document[supply] = {color: getattr(counts, color) for color in COLOR_NAMES}
    return document


def read_factories(request: pb.DealRequest) -> list[str] | None:
    if request.ByteSize() > 2 * LARGEST_POSITION_BYTES:
        raise PositionError([Fault("factories", "is far longer than any deal")])
    return request.factories[:] or None


def record_message(record: GameRecord) -> pb.GameRecord:
    return json_format.ParseDict(record.to_dict(), pb.GameRecord())


def read_record(message: pb.GameRecord) -> GameRecord:
    if message.ByteSize() == 0:
        raise RecordError([Fault("", "is missing")])
    document = json_format.MessageToDict(message, preserving_proto_field_name=True)
    # What protobuf leaves out because it is zero or empty, a record must still have.
    document.setdefault("rounds", [])
    if "termination" in document:
        document["termination"].setdefault("player", 0)
    return GameRecord.from_dict(document, strict=True)


def json_document(message: Message) -> dict[str, Any]:
    """The JSON form that we write: snake_case keys, and zero values kept."""
    return json_format.MessageToDict(
        message, preserving_proto_field_name=True, always_print_fields_with_no_presence=True
    )


def read_move(message: pb.Move) -> Move:
    return Move(
        text=message.text,
        factory=optional(message, "factory"),
        color=message.color,
        line=optional(message, "line"),
        column=optional(message, "column"),
        tiles=message.tiles,
        tiles_to_floor=message.tiles_to_floor,
        takes_marker=message.takes_marker,
    )


def read_analysis(message: pb.BestMoveResponse | pb.AnalyseResponse) -> Analysis:
    candidates = tuple(
        Candidate(
            read_move(each.move),
            each.win_probability,
            each.margin,
            each.visits,
            tuple(each.continuation),
            each.proven,
        )
        for each in message.candidates
    )
    statistics = Statistics(*(getattr(message.statistics, n) for n in Statistics.__match_args__))
    return Analysis(read_move(message.move), candidates, statistics, tuple(message.warnings))


def score_event_message(event: ScoreEvent) -> pb.ScoreEvent:
    parts = event._asdict()
    if event.color is not None:
        parts["color"] = COLOR_NAMES[event.color]
    return pb.ScoreEvent(**parts)


def read_score_event(message: pb.ScoreEvent) -> ScoreEvent:
    return ScoreEvent(
        cast(Any, message.kind),
        message.player,
        message.points,
        optional(message, "row"),
        optional(message, "column"),
        COLOR_NAMES.index(message.color) if message.color else None,
    )
