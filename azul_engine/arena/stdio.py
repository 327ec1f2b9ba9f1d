"""Our side of the line protocol, as the engine."""

import json
from collections.abc import Iterator, Mapping
from typing import IO, Any

from azul_engine import __version__
from azul_engine.arena.players import MoveRequest, Player, start_player
from azul_engine.arena.spec import EngineSpec
from azul_engine.formats.errors import DocumentError, InputError
from azul_engine.formats.json_text import MAX_POSITION_BYTES, parse_json
from azul_engine.formats.move_text import NO_MOVE_REASONS
from azul_engine.formats.reader import Reader
from azul_engine.game.position import Position, random_seed
from azul_engine.rules.fields import MAX_SEED
from azul_engine.search.options import SearchOptions


def serve_lines(engine: str, requests: IO[bytes], replies: IO[str]) -> None:
    """Answer each request with exactly one line, until the input ends."""
    spec = EngineSpec.parse(engine)
    if spec.target:
        raise InputError(f"stdio plays with a built-in engine, not with {spec.kind}:")
    player = start_player(spec)

    def reply(**message: object) -> None:
        print(json.dumps(message), file=replies, flush=True)

    reply(ready=True, name=f"azul-engine {__version__} {spec.name}")
    for line in _lines(requests):
        try:
            reply(move=_answer(line, spec, player))
        except InputError as error:
            reply(error=str(error))


def _lines(requests: IO[bytes]) -> Iterator[bytes]:
    """The lines that are not blank. One over the size limit is cut just past it."""
    while line := requests.readline(MAX_POSITION_BYTES + 1):
        rest = line
        while len(rest) > MAX_POSITION_BYTES and not rest.endswith(b"\n"):
            rest = requests.readline(MAX_POSITION_BYTES + 1)
        if line.strip():
            yield line


def _answer(line: bytes, spec: EngineSpec, player: Player) -> str:
    request = parse_json(line, MAX_POSITION_BYTES, DocumentError)
    if not isinstance(request, Mapping) or "position" not in request:
        raise InputError('a request is written {"position": {...}, "time_ms": 100}')
    position = Position.from_dict(request["position"])
    if position.phase in NO_MOVE_REASONS:
        raise InputError(f"there is no move to make: {NO_MOVE_REASONS[position.phase]}")
    reader = Reader(DocumentError)  # languages with one number type write 200 as 200.0
    nodes = reader.integer(request.get("nodes"), "nodes", 1, None)
    seed = reader.integer(request.get("seed"), "seed", 0, MAX_SEED)
    reader.finish()
    asked = SearchOptions(time_ms=request.get("time_ms"), nodes=nodes, seed=seed)
    return player.choose(
        MoveRequest(
            position,
            game_id="",
            seed=random_seed() if asked.seed is None else asked.seed,
            time_ms=_tighter(asked.time_ms, spec.time_ms),
            nodes=_tighter(asked.nodes, spec.nodes),
        )
    )


def _tighter(*limits: Any) -> Any:
    return min((limit for limit in limits if limit is not None), default=None)
