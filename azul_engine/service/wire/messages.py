"""Between protobuf messages and our own records, moves and results."""

from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, TypeVar, cast, get_args, get_type_hints

from google.protobuf import json_format
from google.protobuf.message import Message

from azul_engine.formats.errors import Fault, RecordError
from azul_engine.game.move import Move
from azul_engine.game.position import Position
from azul_engine.game.record import GameRecord
from azul_engine.rules.fields import COLOR_NAMES, ScoreEvent
from azul_engine.search.results import Analysis, Candidate
from azul_engine.service.wire.positions import position_message
from azul_engine.v1 import engine_pb2 as pb

Value = TypeVar("Value")


def optional(message: Message, name: str) -> Any:
    return getattr(message, name) if message.HasField(name) else None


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
    for resignation in document.get("resignations", ()):
        resignation.setdefault("player", 0)
        resignation.setdefault("move", 0)
    return GameRecord.from_dict(document, strict=True)


def json_document(message: Message) -> dict[str, Any]:
    """The JSON form that we write: snake_case keys, and zero values kept."""
    return json_format.MessageToDict(
        message, preserving_proto_field_name=True, always_print_fields_with_no_presence=True
    )


def read_dataclass(kind: type[Value], message: Message, **given: object) -> Value:
    """A dataclass from the message's fields of the same names, apart from those `given`."""
    schema: Any = message.DESCRIPTOR.fields_by_name
    for name, inner in _field_classes(cast(type, kind)).items():
        if name in given:
            continue
        field, value = schema[name], getattr(message, name)
        if field.has_presence and not message.HasField(name):
            value = None
        elif field.message_type and field.message_type.GetOptions().map_entry:
            value = dict(value)
        elif field.is_repeated:
            value = tuple([read_dataclass(inner, each) for each in value] if inner else value)
        elif inner:
            value = read_dataclass(inner, value)
        given[name] = value
    return kind(**given)


@cache
def _field_classes(kind: type) -> dict[str, Any]:
    """For each field, the dataclass that it holds, alone or in a tuple; or None.

    A field that is left out of comparisons is the engine's own, and not sent.
    """
    hints = get_type_hints(kind)
    return {
        name: next(filter(is_dataclass, (hints[name], *get_args(hints[name]))), None)
        for name in (field.name for field in fields(kind) if field.compare)
    }


@cache  # there are only a few thousand different moves
def move_message(move: Move) -> pb.Move:
    """Shared, so for copying into another message."""
    return pb.Move(**move.to_dict())


def analysis_fields(analysis: Analysis) -> dict[str, Any]:
    """For the message that holds it. `to_dict` would do, but takes several times as long."""
    values: dict[str, Any] = {
        "move": move_message(analysis.move),
        "candidates": list(map(_candidate_fields, analysis.candidates)),
        "statistics": _fields(analysis.statistics),
    }
    if analysis.warnings or analysis.compared:
        values["warnings"] = analysis.warnings
        values["compared"] = list(map(_candidate_fields, analysis.compared))
    return values


def _candidate_fields(candidate: Candidate) -> dict[str, Any]:
    """Without the empty lists, which protobuf would take time to create."""
    values: dict[str, Any] = {
        "move": move_message(candidate.move),
        "win_probability": candidate.win_probability,
        "margin": candidate.margin,
        "placing": candidate.placing,
        "lead": candidate.lead,
        "visits": candidate.visits,
    }
    if candidate.continuation:
        values["continuation"] = candidate.continuation
    if candidate.solved:
        values |= {"solved": True, "proven": candidate.proven}
    if candidate.reasons:
        values["reasons"] = list(map(_fields, candidate.reasons))
        values["wall_chances"] = candidate.wall_chances
    return values


def _fields(value: Any) -> dict[str, Any]:
    return {name: getattr(value, name) for name in value.__match_args__}


def step_message(before: Position, move: Move | None, after: Position) -> pb.Step:
    """A move, or with None a deal."""
    position = position_message(after)
    if move is None:
        return pb.Step(position=position, factories=position.factories)
    return pb.Step(
        position=position,
        move=move_message(move),
        player=before.to_move,
        scoring=map(score_event_message, before.scoring(move)),
        winners=after.winners,
    )


def fault_message(fault: Fault) -> pb.Fault:
    return pb.Fault(field=fault.field, message=fault.message, text=fault.in_words())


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
