"""What every call goes through: the token, decoding, error mapping, metrics and the log."""

import asyncio
import hmac
import logging
import re
import time
from collections.abc import AsyncGenerator, Iterator, Mapping
from contextlib import aclosing, contextmanager
from typing import NamedTuple

from google.protobuf import message_factory
from google.protobuf.message import DecodeError, Message
from grpc import StatusCode

from azul_engine.formats.errors import Fault
from azul_engine.service.calls.handlers import Handlers
from azul_engine.service.monitoring.logs import log, logger
from azul_engine.service.monitoring.metrics import Metrics
from azul_engine.service.scheduling.timing import Timing
from azul_engine.service.settings import ServerSettings
from azul_engine.service.wire.json_requests import read_json_request
from azul_engine.service.wire.status import Refusal, invalid, refusal_for, shutting_down, too_large
from azul_engine.v1 import engine_pb2 as pb

SERVICE = pb.DESCRIPTOR.services_by_name["EngineService"]

# Headers that are logged and echoed, by their names in the log.
TRACE_HEADERS = {"x-request-id": "request_id", "traceparent": "traceparent"}
TRACE_VALUE = re.compile(r"[ -~]{1,200}")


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
    headers: Mapping[str, str]
    protocol: str
    peer: str


def trace_headers(headers: Mapping[str, str]) -> list[tuple[str, str]]:
    """Those that a call has, unless they are unfit to send back."""
    traces = []
    for name in TRACE_HEADERS:
        if name in headers and TRACE_VALUE.fullmatch(headers[name]):
            traces.append((name, headers[name]))
    return traces


class Dispatcher:
    def __init__(self, settings: ServerSettings, handlers: Handlers, metrics: Metrics) -> None:
        self.settings = settings
        self.metrics = metrics
        self.healthy = self.accepting = True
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
        self.check_token(call.headers.get("authorization", ""))
        if not self.accepting:
            raise shutting_down()
        if len(call.payload) > self.settings.limits.max_message_bytes:
            raise too_large(self.settings.limits.max_message_bytes)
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
                logger.exception("internal error", extra={"fields": _about(call)})
                refusal = Refusal(StatusCode.INTERNAL, "INTERNAL", "the server failed; see its log")
            code, message = refusal.code, refusal.message
            raise refusal from None
        finally:
            self._calls_open -= 1
            if not self._calls_open:
                self.idle.set()
            self._record(call, code, message)

    def _record(self, call: Call, code: StatusCode, message: str) -> None:
        now, timing = time.monotonic(), call.timing
        # At its deadline a client cancels the call, a little before the deadline as we see it.
        if not message and now >= (timing.deadline if code is StatusCode.OK else timing.reply_by):
            code, message = StatusCode.DEADLINE_EXCEEDED, "the deadline passed before the reply"
        seconds = now - timing.arrival
        self.metrics.count_call(call.method.name, call.protocol, code.name, seconds)
        level = logging.INFO if message else logging.DEBUG
        if logger.isEnabledFor(level):
            elapsed_ms = round(seconds * 1000, 2)
            log(
                level,
                "call",
                **_about(call),
                code=code.name,
                elapsed_ms=elapsed_ms,
                message=message,
            )


def _about(call: Call) -> dict[str, str]:
    traces = {TRACE_HEADERS[name]: value for name, value in trace_headers(call.headers)}
    return {"method": call.method.name, "protocol": call.protocol, "peer": call.peer, **traces}
