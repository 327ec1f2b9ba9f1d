"""The messages of the line protocol, as the match writes and reads them."""

import json
from collections.abc import Mapping
from typing import Any

from azul_engine.arena.players.base import UNTIMED_LIMIT_MS, GameEnd, MoveRequest
from azul_engine.arena.players.timing import even_share_ms
from azul_engine.arena.spec_options import OwnValue
from azul_engine.formats.wording import MAX_NAME_LENGTH, printable
from azul_engine.search.checks import finite_number

MAX_CONTINUATION_MOVES = 100
_MAX_MOVE_LENGTH = 16
_NUMERIC_NOTES = ("value", "margin", "depth", "nodes")


def request_line(request: MoveRequest, options: Mapping[str, OwnValue]) -> bytes:
    position, clock = request.position, request.clock
    # Under a clock `time_ms` is advice, so that a program that knows no clocks can still play.
    time_ms = even_share_ms(clock, position) if clock else request.time_ms or UNTIMED_LIMIT_MS
    message: dict[str, Any] = {
        "position": position.to_dict(),
        "time_ms": _whole_if_possible(time_ms),
        "game_id": request.game_id,
        "legal_moves": [move.text for move in position.legal_moves()],
        "last_moves": request.last_moves,
        "seed": request.seed,
    }
    if request.nodes is not None:
        message["nodes"] = request.nodes
    if clock:
        message["clock"] = {
            "remaining_ms": int(clock.remaining_ms),
            "increment_ms": _whole_if_possible(clock.increment_ms),
        }
    if options:
        message["options"] = dict(options)
    return json.dumps(message).encode() + b"\n"


def game_over_line(end: GameEnd) -> bytes:
    message = {"game_over": True, **end._asdict(), "position": end.position.to_dict()}
    return json.dumps(message).encode() + b"\n"


def read_message(line: bytes) -> dict[str, Any]:
    """The object on a line, which is empty if there is none."""
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def read_name(ready: Mapping[str, Any]) -> str | None:
    name = ready.get("name")
    return printable(name)[:MAX_NAME_LENGTH].strip() or None if isinstance(name, str) else None


def read_notes(reply: Mapping[str, Any]) -> dict[str, Any]:
    """What a reply says about its move. A malformed note is dropped: it must not cost a game."""
    notes = {key: reply[key] for key in _NUMERIC_NOTES if finite_number(reply.get(key)) is not None}
    moves = reply.get("continuation")
    if isinstance(moves, str):
        moves = moves.split()
    if isinstance(moves, list) and all(map(_could_be_move, moves)):
        notes["continuation"] = moves[:MAX_CONTINUATION_MOVES]
    return notes


def _could_be_move(value: object) -> bool:
    return isinstance(value, str) and len(value) <= _MAX_MOVE_LENGTH


def _whole_if_possible(number: float) -> float:
    """Typed languages may read it as an integer."""
    return int(number) if number == int(number) else number
