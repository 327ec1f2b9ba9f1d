"""What every call goes through: the token, decoding, error mapping, metrics and the log."""

import asyncio
import hmac
import logging
import math
import time
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, contextmanager
from typing import NamedTuple

from google.protobuf import message_factory
from google.protobuf.message import DecodeError, Message
from grpc import StatusCode

from azul_engine.formats.errors import Fault
from azul_engine.service.calls.handlers import Handlers
from azul_engine.service.monitoring.logs import log, logger
from azul_engine.service.monitoring.metrics import Metrics
from azul_engine.service.scheduling.searches import Timing
from azul_engine.service.settings import ServerSettings
from azul_engine.service.wire.json_requests import read_json_request
from azul_engine.service.wire.status import Refusal, invalid, refusal_for, shutting_down, too_large
from azul_engine.v1 import engine_pb2 as pb

SERVICE = pb.DESCRIPTOR.services_by_name["EngineService"]


class Method(NamedTuple):
    name: str
    request: type[Message]
    response: type[Message]
    streams: bool


METHODS = [
    Method(
        method.name,
        message_factory.GetMessageClass(method.input_type),
        message_factory.GetMessageClass(method.output_type),
        method.server_streaming,
    )
    for method in SERVICE.methods
]


class Call(NamedTuple):
    """A request as it arrived. It is decoded here, so that both transports refuse alike."""

    method: Method
    payload: bytes
    is_json: bool
    timing: Timing
    authorization: str
    protocol: str
    peer: str


def arriving_now(timeout_s: float | None) -> Timing:
    now = time.monotonic()
    return Timing(now, math.inf if timeout_s is None else now + timeout_s)


def transport_limit(settings: ServerSettings) -> int:
    """Where a transport stops reading. It is past our limit, so that we can refuse by name."""
    return min(2 * settings.limits.max_message_bytes + 2**22, 2**31 - 1)


class Dispatcher:
    def __init__(self, settings: ServerSettings, handlers: Handlers, metrics: Metrics) -> None:
        self.settings = settings
        self.metrics = metrics
        self.serving = True
        self.idle = asyncio.Event()
        self.idle.set()
        self._handlers = handlers
        self._calls_open = 0

    def check_token(self, authorization: str) -> None:
        if self.settings.token is None:
            return
        scheme, _, token = authorization.partition(" ")
        given = token.strip().encode(errors="replace")
        if (
            not hmac.compare_digest(given, self.settings.token.encode())
            or scheme.lower() != "bearer"
        ):
            message = "this server needs its token, in the header 'authorization: Bearer TOKEN'"
            raise Refusal(StatusCode.UNAUTHENTICATED, "BAD_TOKEN", message)

    async def unary(self, call: Call) -> Message:
        """The response, or a Refusal."""
        with self._observed(call):
            handler = getattr(self._handlers, call.method.name)
            response: Message = await handler(self._accept(call), call.timing)
            return response

    async def stream(self, call: Call) -> AsyncGenerator[Message, None]:
        with self._observed(call):
            handler = getattr(self._handlers, call.method.name)
            async with aclosing(handler(self._accept(call), call.timing)) as responses:
                async for response in responses:
                    yield response

    def _accept(self, call: Call) -> Message:
        self.check_token(call.authorization)
        if not self.serving:
            raise shutting_down()
        size, most = len(call.payload), self.settings.limits.max_message_bytes
        if size > most:
            raise too_large(f"{size} bytes is over this server's max_message_bytes of {most}")
        try:
            if call.is_json:
                return read_json_request(call.payload, call.method.request())
            return call.method.request.FromString(call.payload)
        except (DecodeError, ValueError, RecursionError) as error:
            cause = f"not a valid {call.method.name}Request: {' '.join(str(error).split())}"
            raise invalid("BAD_MESSAGE", [Fault("", cause)]) from None

    @contextmanager
    def _observed(self, call: Call) -> Iterator[None]:
        code, message = StatusCode.CANCELLED, ""
        self._calls_open += 1
        self.idle.clear()
        try:
            yield
            code = StatusCode.OK
        except Exception as error:
            refusal = refusal_for(error)
            if refusal is None:
                logger.exception("internal error", extra={"fields": {"method": call.method.name}})
                refusal = Refusal(StatusCode.INTERNAL, "INTERNAL", "the server failed; see its log")
            code, message = refusal.code, refusal.message
            raise refusal from None
        finally:
            self._calls_open -= 1
            if not self._calls_open:
                self.idle.set()
            self._record(call, code, message)

    def _record(self, call: Call, code: StatusCode, message: str) -> None:
        seconds = time.monotonic() - call.timing.arrival
        self.metrics.calls.labels(call.method.name, call.protocol, code.name).inc()
        self.metrics.latency.labels(call.method.name).observe(seconds)
        level = logging.INFO if message else logging.DEBUG
        if logger.isEnabledFor(level):
            log(
                level,
                "call",
                method=call.method.name,
                protocol=call.protocol,
                peer=call.peer,
                code=code.name,
                elapsed_ms=round(seconds * 1000, 2),
                message=message,
            )
