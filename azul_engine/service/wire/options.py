"""A search's options in a request, whose fields are named as `SearchOptions` names them."""

import math
from dataclasses import asdict, is_dataclass
from typing import Any, NamedTuple

from azul_engine.search.checks import OptionError
from azul_engine.search.clock import Clock
from azul_engine.search.options import OPTIONS, SearchOptions
from azul_engine.v1 import engine_pb2 as pb

SearchMessage = pb.BestMoveRequest | pb.AnalyseRequest | pb.Bot


class SearchRequest(NamedTuple):
    """The options, and what only a server needs to know. Zero asks for the default."""

    options: SearchOptions
    memory_mb: int = 0
    delay_ms: float = 0


def read_search_request(message: SearchMessage) -> SearchRequest:
    given: dict[str, Any] = {
        field.name: value for field, value in message.ListFields() if field.name in OPTIONS
    }
    delay_ms = 0.0
    if (clock := given.get("clock")) is not None:
        given["clock"], delay_ms = Clock(clock.remaining_ms, clock.increment_ms), clock.delay_ms
        if not 0 <= delay_ms < math.inf:
            raise OptionError("clock.delay_ms", f"must be 0 or more, not {delay_ms}")
    if message.memory_mb < 0:
        raise OptionError("memory_mb", "must not be negative")
    return SearchRequest(SearchOptions(**given), message.memory_mb, delay_ms)


def write_search_request(message: SearchMessage, request: SearchRequest) -> None:
    for name, value in {**request.options.given(), "memory_mb": request.memory_mb}.items():
        if name not in message.DESCRIPTOR.fields_by_name:
            raise OptionError(name, "belongs to one position, so a bot cannot take it")
        plain = asdict(value) if is_dataclass(value) and not isinstance(value, type) else value
        try:
            message.MergeFrom(type(message)(**{name: plain}))  # type: ignore[arg-type]
        except ValueError:
            raise OptionError(name, f"{value} is more than any server takes") from None
    if request.options.clock is not None:
        message.clock.delay_ms = request.delay_ms
