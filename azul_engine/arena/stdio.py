"""Our side of the line protocol, as the engine."""

import json
from collections.abc import Iterator, Mapping
from itertools import product
from typing import IO, Any

from azul_engine import __version__
from azul_engine.arena.players.base import MoveRequest
from azul_engine.arena.players.start import start_player
from azul_engine.arena.spec import EngineSpec
from azul_engine.formats.errors import DocumentError, InputError
from azul_engine.formats.json_text import MAX_POSITION_BYTES, parse_json
from azul_engine.formats.move_text import NO_MOVE_REASONS
from azul_engine.formats.reader import Reader
from azul_engine.formats.wording import quoted
from azul_engine.game.position import Position, random_seed
from azul_engine.rules.fields import MAX_SEED, PLAYER_COUNTS, VARIANTS
from azul_engine.search.options import SearchOptions


def serve_lines(engine: str, requests: IO[bytes], replies: IO[str]) -> None:
    """Answer each request with exactly one line, until the input ends."""
    spec = EngineSpec.parse(engine)
    if spec.target:
        raise InputError(f"stdio plays with a built-in engine, not with {spec.kind}:")
    if spec.search.clock:
        raise InputError("stdio keeps no clock of its own: each request brings the time left")
    player = start_player(spec)
    for game in product(PLAYER_COUNTS, VARIANTS):
        player.prepare(*game)

    def send(**message: object) -> None:
        print(json.dumps(message), file=replies, flush=True)

    send(ready=True, name=f"azul-engine {__version__} {spec.name}")
    for line in _lines(requests):
        try:
            message = _read_message(line)
            request = _read_request(message, spec.search)
            player.set_options({**dict(spec.own), **_read_options(message)})
            move, notes = player.choose(request)
            send(move=move, **notes)
        except InputError as error:
            send(error=str(error))


def _lines(requests: IO[bytes]) -> Iterator[bytes]:
    """The lines that are not blank. One over the size limit is cut just past it."""
    while line := requests.readline(MAX_POSITION_BYTES + 1):
        rest = line
        while len(rest) > MAX_POSITION_BYTES and not rest.endswith(b"\n"):
            rest = requests.readline(MAX_POSITION_BYTES + 1)
        if line.strip():
            yield line


def _read_message(line: bytes) -> Mapping[str, Any]:
    message = parse_json(line, MAX_POSITION_BYTES, DocumentError)
    if not isinstance(message, Mapping) or "position" not in message:
        raise InputError('a request is written {"position": {...}, "time_ms": 100}')
    return message


def _read_request(message: Mapping[str, Any], own: SearchOptions) -> MoveRequest:
    given = message["position"]
    position = Position.from_text(given) if isinstance(given, str) else Position.from_dict(given)
    if position.phase in NO_MOVE_REASONS:
        raise InputError(f"there is no move to make: {NO_MOVE_REASONS[position.phase]}")
    reader = Reader(DocumentError)  # languages with one number type write 200 as 200.0
    nodes = reader.integer(message.get("nodes"), "nodes", 1, None)
    seed = reader.integer(message.get("seed"), "seed", 0, MAX_SEED)
    reader.finish()
    asked = SearchOptions(time_ms=message.get("time_ms"), nodes=nodes, clock=message.get("clock"))
    return MoveRequest(
        position,
        game_id=str(message.get("game_id", "")),
        seed=random_seed() if seed is None else seed,
        time_ms=_tighter(None if asked.clock else asked.time_ms, own.time_ms),
        nodes=_tighter(asked.nodes, own.nodes),
        clock=asked.clock,
    )


def _read_options(message: Mapping[str, Any]) -> Mapping[str, Any]:
    options = message.get("options") or {}
    if not isinstance(options, Mapping):
        raise InputError(f"options: must be an object, not {quoted(options)}")
    return options


def _tighter(*limits: Any) -> Any:
    return min((limit for limit in limits if limit is not None), default=None)
