"""The service over gRPC, with standard health checking and reflection."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Any, NoReturn

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection_pb2_grpc

from azul_engine.formats.errors import EngineFailure
from azul_engine.service.addresses import bind, join_address
from azul_engine.service.calls.dispatch import (
    METHODS,
    SERVICE,
    Call,
    Dispatcher,
    Method,
    arriving_now,
    transport_limit,
)
from azul_engine.service.transport.reflection import reflect
from azul_engine.service.wire.status import DETAILS_KEY, Refusal

Context = grpc.aio.ServicerContext[Any, Any]

KEEPALIVE_MS = 30_000  # so that a client that vanished without a word frees its worker too
BURST_CALLS = 20_000  # past these, gRPC itself drops calls that we have not yet seen


class GrpcTransport:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._health = health.aio.HealthServicer()
        self._server = grpc.aio.server(
            options=[
                ("grpc.so_reuseport", 0),  # or a second server would silently share the port
                ("grpc.max_receive_message_length", transport_limit(dispatcher.settings)),
                ("grpc.keepalive_time_ms", KEEPALIVE_MS),
                ("grpc.server.max_pending_requests", BURST_CALLS),
                ("grpc.server.max_pending_requests_hard_limit", BURST_CALLS),
            ]
        )
        handlers = {method.name: self._handler(method) for method in METHODS}
        # A registered method has a queue of its own, so a burst of searches delays no other call.
        self._server.add_registered_method_handlers(SERVICE.full_name, handlers)
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        reflection_pb2_grpc.add_ServerReflectionServicer_to_server(  # type: ignore[no-untyped-call]
            _GuardedReflection(dispatcher), self._server
        )

    async def start(self, port: int) -> str:
        """Start listening, and return the address."""
        settings = self._dispatcher.settings
        # gRPC does not say why it cannot bind, so a plain socket tries first.
        with bind(settings.host, port, "--port") as probe:
            host = probe.getsockname()[0]
        address = join_address(host, port)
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
        return join_address(settings.host, port)

    async def report_not_serving(self) -> None:
        await self._health.enter_graceful_shutdown()

    async def stop(self, grace_s: float) -> None:
        await self._server.stop(grace_s)

    def _handler(self, method: Method) -> "grpc.RpcMethodHandler[bytes, bytes]":
        dispatcher = self._dispatcher

        def call(payload: bytes, context: Context) -> Call:
            timing = arriving_now(context.time_remaining())
            authorization = _header(context, "authorization") if dispatcher.settings.token else ""
            return Call(method, payload, False, timing, authorization, "grpc", context.peer())

        async def unary(payload: bytes, context: Context) -> bytes:
            try:
                response = await dispatcher.unary(call(payload, context))
            except Refusal as refusal:
                await _abort(context, refusal)
            return response.SerializeToString()

        async def stream(payload: bytes, context: Context) -> None:
            try:
                async with aclosing(dispatcher.stream(call(payload, context))) as responses:
                    async for response in responses:
                        await context.write(response.SerializeToString())
            except Refusal as refusal:
                await _abort(context, refusal)

        if method.streams:
            return grpc.unary_stream_rpc_method_handler(stream)
        return grpc.unary_unary_rpc_method_handler(unary)


class _GuardedReflection:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher

    async def ServerReflectionInfo(self, requests: Any, context: Context) -> AsyncIterator[Any]:
        try:
            self._dispatcher.check_token(_header(context, "authorization"))
        except Refusal as refusal:
            await _abort(context, refusal)
        services = (SERVICE.full_name, health.SERVICE_NAME)
        async for response in reflect(requests, services, _header(context, "user-agent"), context):
            yield response


def _header(context: Context, name: str) -> str:
    metadata = context.invocation_metadata() or ()
    return next((str(value) for key, value in metadata if key == name), "")


async def _abort(context: Context, refusal: Refusal) -> NoReturn:
    details = ((DETAILS_KEY, refusal.status().SerializeToString()),)
    await context.abort(refusal.code, refusal.message, details)
