"""What every call goes through: the token, decoding, error mapping, metrics and the log."""

import asyncio
import hmac
import logging
import re
import time
from collections.abc import AsyncGenerator, Callable, Iterator, Mapping
from contextlib import aclosing, contextmanager
from typing import NamedTuple

from google.protobuf.message import Message

from azul_engine.service.calls.handlers import Handlers
from azul_engine.service.calls.timing import Timing
from azul_engine.service.monitoring.logs import log, logger
from azul_engine.service.monitoring.metrics import Metrics
from azul_engine.service.settings import ServerSettings
from azul_engine.service.wire.methods import Method
from azul_engine.service.wire.status import Refusal, refusal_for, shutting_down

# Headers that are logged and echoed, by their names in the log.
TRACE_HEADERS = {"x-request-id": "request_id", "traceparent": "traceparent"}
TRACE_VALUE = re.compile(r"[ -~]{1,200}")


class Call(NamedTuple):
    """A request as it arrived. It is decoded here, so that both transports refuse alike."""

    method: Method
    payload: bytes
    is_json: bool
    timing: Timing
    headers: Mapping[str, str]
    protocol: str
    peer: Callable[[], str]  # asked only for the log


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
        self._metrics = metrics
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
            raise Refusal("UNAUTHENTICATED", "BAD_TOKEN", message)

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
        return call.method.read(call.payload, call.is_json, self.settings.limits.max_message_bytes)

    @contextmanager
    def _observed(self, call: Call) -> Iterator[None]:
        code, message = "CANCELLED", ""
        self._calls_open += 1
        self.idle.clear()
        try:
            yield
            code = "OK"
        except Exception as error:
            refusal = refusal_for(error)
            if refusal is None:
                logger.exception("internal error", extra={"fields": _about(call)})
                refusal = Refusal("INTERNAL", "INTERNAL", "the server failed; see its log")
            code, message = refusal.code, refusal.message
            raise refusal from None
        finally:
            self._calls_open -= 1
            if not self._calls_open:
                self.idle.set()
            self._record(call, code, message)

    def _record(self, call: Call, code: str, message: str) -> None:
        now, timing = time.monotonic(), call.timing
        # At its deadline a client cancels the call, a little before the deadline as we see it.
        if not message and now >= (timing.deadline if code == "OK" else timing.reply_by):
            code, message = "DEADLINE_EXCEEDED", "the deadline passed before the reply"
        seconds = now - timing.arrival
        self._metrics.count_call(call.method.name, call.protocol, code, seconds)
        level = logging.INFO if message else logging.DEBUG
        if logger.isEnabledFor(level):
            elapsed_ms = round(seconds * 1000, 2)
            log(
                level,
                "call",
                **_about(call),
                code=code,
                elapsed_ms=elapsed_ms,
                message=message,
            )


def _about(call: Call) -> dict[str, str]:
    traces = {TRACE_HEADERS[name]: value for name, value in trace_headers(call.headers)}
    return {"method": call.method.name, "protocol": call.protocol, "peer": call.peer(), **traces}
