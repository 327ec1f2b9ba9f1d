"""The service over gRPC, with standard health checking and reflection."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Any, NoReturn

import grpc
from grpc_health.v1 import health, health_pb2
from grpc_reflection.v1alpha import reflection_pb2

from azul_engine.formats.errors import EngineFailure
from azul_engine.service.calls.timing import arriving_now
from azul_engine.service.limits import MAX_LIMIT
from azul_engine.service.settings import ServerSettings
from azul_engine.service.transport.dispatch import Call, Dispatcher, trace_headers
from azul_engine.service.transport.reflection import REFLECTION_SERVICES, reflect
from azul_engine.service.wire.methods import METHODS, SERVICE, Method
from azul_engine.service.wire.status import Refusal

Context = grpc.aio.ServicerContext[Any, Any]
Handlers = dict[str, "grpc.RpcMethodHandler[Any, Any]"]

SEARCH_METHODS = ("BestMove", "Analyse", "PlayTurn")
KEEPALIVE_MS = 30_000  # so that a client that vanished without a word frees its worker too
MIN_PING_INTERVAL_MS = 1000  # gRPC's default of 5 minutes hangs up on clients that use keepalive
BURST_CALLS = 20_000  # past these, gRPC itself drops calls that we have not yet seen


def _options(settings: ServerSettings) -> list[tuple[str, int]]:
    # gRPC stops reading well past our limit, so that we can refuse most such requests by name.
    max_bytes = min(2 * settings.limits.max_message_bytes + 2**22, MAX_LIMIT)
    return [
        # Only among our own processes, or a second server would silently share the port.
        ("grpc.so_reuseport", int(settings.processes > 1)),
        ("grpc.max_receive_message_length", max_bytes),
        ("grpc.enable_channelz", 0),  # counts that nobody could read
        ("grpc.keepalive_time_ms", KEEPALIVE_MS),
        ("grpc.keepalive_permit_without_calls", 1),
        ("grpc.http2.min_ping_interval_without_data_ms", MIN_PING_INTERVAL_MS),
        # A client looks its name up again, and finds new replicas, only when a connection closes.
        ("grpc.max_connection_age_ms", round(settings.max_connection_age_s * 1000)),
        ("grpc.max_connection_age_grace_ms", MAX_LIMIT),  # which gRPC takes as forever
        ("grpc.server.max_pending_requests", BURST_CALLS),
        ("grpc.server.max_pending_requests_hard_limit", BURST_CALLS),
    ]


class GrpcTransport:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._health = health.aio.HealthServicer()
        self._server = grpc.aio.server(options=_options(dispatcher.settings))
        handlers = {method.name: self._handler(method) for method in METHODS}
        # A registered method has a queue of its own, so a burst of searches delays no other call.
        # The rest share one, since grpcio looks at every queue again for each call that comes.
        searches = {name: handlers.pop(name) for name in SEARCH_METHODS}
        self._server.add_registered_method_handlers(SERVICE.full_name, searches)
        services = {
            SERVICE.full_name: handlers,
            health.SERVICE_NAME: self._health_handlers(),
            **dict.fromkeys(REFLECTION_SERVICES, self._reflection_handlers()),
        }
        self._server.add_generic_rpc_handlers(
            [grpc.method_handlers_generic_handler(*service) for service in services.items()]
        )

    async def start(self, address: str) -> int:
        """Start listening, and return the port."""
        settings = self._dispatcher.settings
        try:
            if settings.tls_cert and settings.tls_key:
                pair = (settings.tls_key.read_bytes(), settings.tls_cert.read_bytes())
                port = self._server.add_secure_port(address, grpc.ssl_server_credentials([pair]))
            else:
                port = self._server.add_insecure_port(address)
        except RuntimeError:
            raise EngineFailure(f"gRPC cannot listen on {address}") from None
        await self._health.set(SERVICE.full_name, health_pb2.HealthCheckResponse.SERVING)
        await self._server.start()
        return port

    async def report_not_serving(self) -> None:
        await self._health.enter_graceful_shutdown()

    async def stop(self, grace_s: float) -> None:
        await self._server.stop(grace_s)

    def _handler(self, method: Method) -> "grpc.RpcMethodHandler[bytes, bytes]":
        dispatcher = self._dispatcher

        def arriving(payload: bytes, context: Context) -> Call:
            timing = arriving_now(context.time_remaining())
            return Call(method, payload, False, timing, _headers(context), "grpc", context.peer)

        async def unary(payload: bytes, context: Context) -> bytes:
            call = arriving(payload, context)
            traces = trace_headers(call.headers)
            try:
                response = await dispatcher.unary(call)
            except Refusal as refusal:
                await _abort(context, refusal, traces)
            if traces:
                await _echo(context, traces)
            return response.SerializeToString()

        async def stream(payload: bytes, context: Context) -> None:
            call = arriving(payload, context)
            traces = unsent = trace_headers(call.headers)
            try:
                async with aclosing(dispatcher.stream(call)) as responses:
                    async for response in responses:
                        if unsent:
                            await _echo(context, unsent)
                            unsent = []
                        await context.write(response.SerializeToString())
            except Refusal as refusal:
                await _abort(context, refusal, traces)

        if method.streams:
            return grpc.unary_stream_rpc_method_handler(stream)
        return grpc.unary_unary_rpc_method_handler(unary)

    def _health_handlers(self) -> Handlers:
        read = health_pb2.HealthCheckRequest.FromString
        write = health_pb2.HealthCheckResponse.SerializeToString
        return {
            "Check": grpc.unary_unary_rpc_method_handler(self._health.Check, read, write),
            "Watch": grpc.unary_stream_rpc_method_handler(self._health.Watch, read, write),
        }

    def _reflection_handlers(self) -> Handlers:
        read = reflection_pb2.ServerReflectionRequest.FromString
        write = reflection_pb2.ServerReflectionResponse.SerializeToString
        handler = grpc.stream_stream_rpc_method_handler(self._reflect, read, write)
        return {"ServerReflectionInfo": handler}

    async def _reflect(self, requests: Any, context: Context) -> AsyncIterator[Any]:
        headers = _headers(context)
        try:
            self._dispatcher.check_token(headers.get("authorization", ""))
        except Refusal as refusal:
            await _abort(context, refusal, [])
        services = (SERVICE.full_name, health.SERVICE_NAME)
        async for response in reflect(requests, services, headers.get("user-agent", ""), context):
            yield response


def _headers(context: Context) -> dict[str, Any]:
    return dict(context.invocation_metadata() or ())


async def _echo(context: Context, traces: list[tuple[str, str]]) -> None:
    """Not before there is a response, since a client retries no call that has sent headers."""
    await context.send_initial_metadata(traces)
    context.set_trailing_metadata(tuple(traces))


async def _abort(context: Context, refusal: Refusal, traces: list[tuple[str, str]]) -> NoReturn:
    code = grpc.StatusCode[refusal.code]
    await context.abort(code, refusal.message, (*refusal.trailers(), *traces))
