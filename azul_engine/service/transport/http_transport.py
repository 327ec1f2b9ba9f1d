"""The service over Connect and gRPC-Web, with health, metrics and the board page's files."""

import asyncio
import json
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, contextmanager
from typing import Any, cast

import uvicorn
from connectrpc.code import Code
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf.message import Message
from prometheus_client import CONTENT_TYPE_LATEST
from protobuf.wkt import Any as AnyMessage
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from azul_engine.service.calls.timing import arriving_now
from azul_engine.service.monitoring.metrics import Scrape
from azul_engine.service.transport.dispatch import TRACE_HEADERS, Call, Dispatcher, trace_headers
from azul_engine.service.transport.origin_guard import OriginGuard
from azul_engine.service.wire.messages import json_document
from azul_engine.service.wire.methods import METHODS, SERVICE, Method
from azul_engine.service.wire.status import DETAILS_KEY, Refusal, too_large

Context = RequestContext[Any, Any]
Payload = tuple[bytes, bool]  # and whether it is JSON

MAX_LOOP_JSON_BYTES = 16_384  # writing a larger response as JSON would hold the event loop


class _Codec:
    """Encodes responses. Requests pass through, for the dispatcher to decode."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._is_json = name != "proto"

    def name(self) -> str:
        return self._name

    def encode(self, message: Message | bytes) -> bytes:
        if isinstance(message, bytes):
            return message
        return _json_bytes(message) if self._is_json else message.SerializeToString()

    def decode(self, data: bytes | bytearray, message_class: object) -> Payload:
        return bytes(data), self._is_json


def _json_bytes(message: Message) -> bytes:
    return json.dumps(json_document(message)).encode()


class _SizeRefusal:
    """Rewords connectrpc's refusal of a large body, which lacks our reason and our limit's name."""

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes = max_bytes

    async def on_start(self, ctx: Context) -> None:
        pass

    async def on_end(self, token: None, ctx: Context, error: Exception | None, /) -> None:
        is_exhausted = isinstance(error, ConnectError) and error.code == Code.RESOURCE_EXHAUSTED
        if is_exhausted and not cast(ConnectError, error).details:
            with _as_connect_error():
                raise too_large(self._max_bytes)


class _ConnectApplication(ConnectASGIApplication[Dispatcher]):
    def __init__(self, dispatcher: Dispatcher) -> None:
        endpoints = {f"{self.path}/{each.name}": _endpoint(dispatcher, each) for each in METHODS}
        max_bytes = dispatcher.settings.limits.max_message_bytes
        super().__init__(
            service=dispatcher,
            endpoints=lambda _: endpoints,
            interceptors=[_SizeRefusal(max_bytes)],
            read_max_bytes=max_bytes,
            codecs=[_Codec("proto"), _Codec("json")],
        )

    @property
    def path(self) -> str:
        return f"/{SERVICE.full_name}"


def _endpoint(dispatcher: Dispatcher, method: Method) -> Any:
    def call(payload: Payload, context: Context) -> Call:
        timing = arriving_now(None if context.timeout_ms is None else context.timeout_ms / 1000)
        headers = dict(context.request_headers)
        return Call(method, *payload, timing, headers, "http", lambda: context.client_address or "")

    async def unary(payload: Any, context: Context) -> Message | bytes:
        with _as_connect_error():
            arrived = call(payload, context)
            response = await dispatcher.unary(arrived)
        if arrived.is_json and response.ByteSize() > MAX_LOOP_JSON_BYTES:
            return await asyncio.to_thread(_json_bytes, response)
        return response

    async def stream(payload: Any, context: Context) -> AsyncIterator[Message]:
        with _as_connect_error():
            async with aclosing(dispatcher.stream(call(payload, context))) as responses:
                async for response in responses:
                    yield response

    info = MethodInfo(
        name=method.name,
        service_name=SERVICE.full_name,
        input=method.request,
        output=method.response,
        idempotency_level=IdempotencyLevel.UNKNOWN,
        stream_type=StreamType.SERVER_STREAM if method.streams else StreamType.UNARY,
    )
    return Endpoint.server_stream(info, stream) if method.streams else Endpoint.unary(info, unary)


@contextmanager
def _as_connect_error() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        details = refusal.status().details
        packed = [AnyMessage(type_url=each.type_url, value=each.value) for each in details]
        raise ConnectError(Code[refusal.code], refusal.message, packed) from None


class _PageFiles(StaticFiles):
    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers["cache-control"] = "no-cache"  # or an upgrade could mix old and new files
        response.headers["x-content-type-options"] = "nosniff"
        return response


def _application(dispatcher: Dispatcher, scrape: Scrape) -> ASGIApp:
    settings = dispatcher.settings
    connect = _ConnectApplication(dispatcher)

    async def health(request: Request) -> Response:
        if dispatcher.healthy:
            return JSONResponse({"status": "SERVING"})
        return JSONResponse({"status": "NOT_SERVING"}, 503)

    async def metrics(request: Request) -> Response:
        try:
            dispatcher.check_token(request.headers.get("authorization", ""))
        except Refusal as refusal:
            return JSONResponse({"code": "unauthenticated", "message": refusal.message}, 401)
        return Response(await scrape(), media_type=CONTENT_TYPE_LATEST)

    routes: list[BaseRoute] = [Route("/healthz", health), Route("/metrics", metrics)]
    if settings.static_directory is not None:
        routes.append(Mount("/", _PageFiles(directory=settings.static_directory, html=True)))
    pages = Starlette(routes=routes)

    async def route(scope: Scope, receive: Receive, send: Send) -> None:
        if not scope["path"].startswith(f"{connect.path}/"):
            await pages(scope, receive, send)
        elif (advice := _wrong_content_type(scope)) is not None:
            await JSONResponse({"code": "invalid_argument", "message": advice}, 415)(
                scope, receive, send
            )
        else:
            # connectrpc fails on other bytes, as in a cookie, and no header of ours has them.
            headers = [header for header in scope["headers"] if header[1].isascii()]
            await cast(ASGIApp, connect)({**scope, "headers": headers}, receive, send)

    shared = CORSMiddleware(
        route,
        allow_origins=settings.allowed_origins,
        allow_methods=("GET", "POST"),
        allow_headers=("*",),  # tracing libraries add their own, and the origin is what we trust
        expose_headers=("grpc-status", "grpc-message", DETAILS_KEY, *TRACE_HEADERS),
    )
    return _echoing_traces(OriginGuard(shared, settings))


def _echoing_traces(app: ASGIApp) -> ASGIApp:
    async def echoing(scope: Scope, receive: Receive, send: Send) -> None:
        traces = dict(trace_headers(Headers(scope=scope)))

        async def send_with_traces(event: Event) -> None:
            if event["type"] == "http.response.start":
                MutableHeaders(scope=event).update(traces)
            await send(event)

        await app(scope, receive, send_with_traces if traces else send)

    return echoing


def _wrong_content_type(scope: Scope) -> str | None:
    """Advice for the two usual mistakes, which connectrpc answers without a word."""
    kind = Request(scope).headers.get("content-type", "").lower()
    if kind.startswith("application/grpc") and not kind.startswith("application/grpc-web"):
        return "this port speaks Connect and gRPC-Web; plain gRPC is on the other one"
    if scope["method"] == "POST" and kind in ("", "application/x-www-form-urlencoded"):
        return "add the header 'Content-Type: application/json'"
    return None


class _EmbeddedServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # signals are for the whole service to handle


class HttpTransport:
    def __init__(self, dispatcher: Dispatcher, scrape: Scrape) -> None:
        settings = dispatcher.settings
        self._server = _EmbeddedServer(
            uvicorn.Config(
                _application(dispatcher, scrape),
                lifespan="off",
                ws="none",
                log_config=None,
                access_log=False,
                server_header=False,
                proxy_headers=False,
                timeout_keep_alive=cast(int, settings.http_idle_s),
                ssl_certfile=settings.tls_cert,
                ssl_keyfile=settings.tls_key,
            )
        )
        self._task: asyncio.Task[None] | None = None

    def start(self, listener: socket.socket) -> None:
        self._task = asyncio.create_task(self._server.serve([listener]))

    async def stop(self, grace_s: float) -> None:
        if self._task is not None:
            self._server.config.timeout_graceful_shutdown = cast(int, grace_s)
            self._server.should_exit = True
            await self._task
