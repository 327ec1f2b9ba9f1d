"""Requests in JSON, where a misspelt or repeated field is an error."""

import json
from collections import Counter
from typing import Any

from google.protobuf import json_format
from google.protobuf.message import Message

from azul_engine.formats.errors import DocumentError
from azul_engine.formats.reader import Reader, join_path
from azul_engine.service.wire.status import invalid

# The longest record has about half as many. More would hold the event loop while they are read.
MAX_VALUES = 30_000


def read_json_request(payload: bytes, request: Message) -> Message:
    """Fill in the request, or raise ValueError or a Refusal."""
    if payload.count(b",") > MAX_VALUES:
        raise ValueError(f"it holds more than {MAX_VALUES} values")
    document = json.loads(payload or b"{}", object_pairs_hook=_object_without_duplicates)
    if not isinstance(document, dict):
        raise ValueError("it must be a JSON object")
    reader = Reader(DocumentError, strict=True)
    try:
        _check_names(reader, document, request.DESCRIPTOR, "")
        reader.finish()
        return json_format.ParseDict(document, request)
    except DocumentError as error:
        raise invalid("BAD_MESSAGE", error.faults) from None
    except (json_format.ParseError, TypeError, OverflowError) as error:
        raise ValueError(error) from None


def _check_names(reader: Reader, value: object, schema: Any, path: str) -> None:
    """Protobuf names only the first unknown field, and takes a field in both its spellings."""
    if isinstance(value, list):
        for index, item in enumerate(value):
            _check_names(reader, item, schema, f"{path}[{index}]")
    elif isinstance(value, dict):
        fields = {name: each for each in schema.fields for name in (each.name, each.json_name)}
        for key, member in value.items():
            if key not in fields:
                reader.members({key: member}, path, [each.name for each in schema.fields])
            elif key != (name := fields[key].name) and name in value:
                reader.fault(join_path(path, name), f"duplicate key: {key!r} is the same field")
            elif (inner := fields[key].message_type) is not None:
                _check_names(reader, member, inner, join_path(path, key))


def _object_without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"duplicate key {key!r}")
    return members
