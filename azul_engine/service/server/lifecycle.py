"""A whole server: its ports, its workers, and how it starts and stops."""

import asyncio
import gc
import logging
import os
import socket
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import asdict
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

import uvloop

from azul_engine import __version__
from azul_engine.evaluation.weights import shipped_network
from azul_engine.formats.errors import EngineFailure
from azul_engine.game.position import Position
from azul_engine.rules.fields import PLAYER_COUNTS, VARIANTS
from azul_engine.search.engine import Engine
from azul_engine.search.options import SEARCHERS
from azul_engine.service.addresses import join_address, listen
from azul_engine.service.calls.handlers import Handlers
from azul_engine.service.monitoring.logs import json_logs, log
from azul_engine.service.monitoring.metrics import Metrics, Scrape
from azul_engine.service.scheduling.runner import ScheduledRunner
from azul_engine.service.scheduling.scheduler import Scheduler
from azul_engine.service.server.signals import StopSignals
from azul_engine.service.settings import ServerSettings
from azul_engine.service.transport.dispatch import Dispatcher
from azul_engine.service.transport.grpc_transport import GrpcTransport

if TYPE_CHECKING:
    from azul_engine.service.transport.http_transport import HttpTransport

LAST_REPLIES_SECONDS = 0.5
# Closing the port cancels calls on their way in, so clients first get this long to see the health.
NOTICE_SECONDS = 0.25
# How long a thread waits for the GIL before it demands it. Python's 5 ms would be added to every
# search that starts or ends while the event loop is busy.
SWITCH_SECONDS = 0.0005
ALLOCATIONS_PER_COLLECTION = 5000  # Python's 700 would be a collection every few calls


class Addresses(NamedTuple):
    grpc: str | None
    http_url: str | None


class Server:
    def __init__(self, settings: ServerSettings) -> None:
        self.settings = settings
        self.scheduler = Scheduler(settings.limits, settings.weights)
        self.metrics = Metrics(self.scheduler)
        self._runner = ScheduledRunner(self.scheduler, settings.limits, self.metrics)
        handlers = Handlers(self._runner, settings.limits)
        self._dispatcher = Dispatcher(settings, handlers, self.metrics)
        self._grpc: GrpcTransport | None = None
        self._http: HttpTransport | None = None

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[Addresses]:
        """Serve on ports of our own."""
        settings, host = self.settings, self.settings.host
        warn_if_exposed(settings)
        async with AsyncExitStack() as stack:
            stack.callback(self.scheduler.close)
            address = listener = None
            if settings.http_port is not None:
                listener = stack.enter_context(listen(host, settings.http_port, "--http-port"))
            if settings.port is not None:
                # gRPC does not say why it cannot bind, so a plain socket tries first.
                with listen(host, settings.port, "--port") as probe:
                    address = join_address(probe.getsockname()[0], settings.port)
            port = await stack.enter_async_context(
                self.serving(address, listener, self.metrics.text)
            )
            addresses = Addresses(
                join_address(host, port) if port else None,
                http_url(settings, listener) if listener else None,
            )
            announce(settings, addresses)
            yield addresses
        log(logging.INFO, "stopped")

    @asynccontextmanager
    async def serving(
        self, grpc_address: str | None, http_listener: socket.socket | None, scrape: Scrape
    ) -> AsyncIterator[int | None]:
        """Serve there, and give the gRPC port."""
        async with AsyncExitStack() as stack:
            stack.callback(self._runner.close)
            stack.callback(self.scheduler.close)
            port = None
            if http_listener is not None:
                self._http = _http_transport(self._dispatcher, scrape)
                self._http.start(http_listener)
                stack.push_async_callback(self._http.stop, LAST_REPLIES_SECONDS)
            if grpc_address is not None:
                self._grpc = GrpcTransport(self._dispatcher)
                stack.push_async_callback(self._grpc.stop, LAST_REPLIES_SECONDS)
                port = await self._grpc.start(grpc_address)
            yield port

    def warm_up(self) -> None:
        """Load the networks and touch the tables, which would make the first moves late."""
        if self.settings.weights is None:
            for players, variant in product(PLAYER_COUNTS, VARIANTS):
                shipped_network(players, variant)

        def search(engine: Engine) -> None:
            position = Position.new().deal()
            for searcher in SEARCHERS:
                engine.analyse(position, nodes=1000, searcher=searcher, evaluation="heuristic")

        self.scheduler.warm_up(search)

    async def drain(self, hurry: asyncio.Event) -> None:
        """Turn health off, soon take no new call, and let running ones finish.

        After the grace, or once `hurry` is set, searches are stopped and answer as they stand.
        """
        delay_s, grace_s = self.settings.drain_delay_s, self.settings.grace_s
        self._dispatcher.healthy = False
        self._dispatcher.accepting = delay_s > 0
        if self._grpc is not None:
            await self._grpc.report_not_serving()
        log(logging.INFO, "draining", searches=self.scheduler.running + self.scheduler.waiting)
        with suppress(TimeoutError):
            await asyncio.wait_for(hurry.wait(), max(delay_s, min(NOTICE_SECONDS, grace_s)))
        self._dispatcher.accepting = False
        await self._finish_calls(hurry)

    async def withdraw(self, hurry: asyncio.Event) -> None:
        """Leave shared ports to the other processes, which stay healthy; let calls finish."""
        log(logging.INFO, "draining", searches=self.scheduler.running + self.scheduler.waiting)
        longest_s = NOTICE_SECONDS + self.settings.grace_s + LAST_REPLIES_SECONDS
        transports = [each for each in (self._grpc, self._http) if each is not None]
        self._closing = [asyncio.create_task(each.stop(longest_s)) for each in transports]
        await asyncio.sleep(NOTICE_SECONDS)  # for calls that are on their way in
        await self._finish_calls(hurry)

    async def _finish_calls(self, hurry: asyncio.Event) -> None:
        grace_s = self.settings.grace_s
        waits = [asyncio.create_task(event.wait()) for event in (self._dispatcher.idle, hurry)]
        await asyncio.wait(waits, timeout=grace_s, return_when=asyncio.FIRST_COMPLETED)
        for wait in waits:
            wait.cancel()
        self.scheduler.stop_all()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._dispatcher.idle.wait(), LAST_REPLIES_SECONDS)


def serve(settings: ServerSettings, on_ready: Callable[[Addresses], object] | None = None) -> None:
    """Serve until SIGTERM, which lets running calls finish, or SIGINT, which hurries them."""
    with process_setup(settings):
        uvloop.run(_serve(settings, on_ready))  # it takes calls in faster than asyncio's own loop


@contextmanager
def process_setup(settings: ServerSettings) -> Iterator[None]:
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # gRPC's own lines are not JSON
    with json_logs(settings.log_level), ExitStack() as stack:
        stack.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(SWITCH_SECONDS)
        stack.callback(gc.set_threshold, *gc.get_threshold())
        gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
        yield


async def _serve(settings: ServerSettings, on_ready: Callable[[Addresses], object] | None) -> None:
    signals, server = StopSignals(), Server(settings)
    server.warm_up()
    async with server.listening() as addresses:
        gc.freeze()  # or each full collection would pause calls to scan all that was imported
        if on_ready is not None:
            on_ready(addresses)
        await signals.stop.wait()
        await server.drain(signals.hurry)


def warn_if_exposed(settings: ServerSettings) -> None:
    if warning := settings.exposure_warning():
        log(logging.WARNING, "exposed", message=warning)


def announce(settings: ServerSettings, addresses: Addresses) -> None:
    about = {"version": __version__, **addresses._asdict(), "processes": settings.processes}
    log(logging.INFO, "listening", **about, limits=asdict(settings.limits))


def http_url(settings: ServerSettings, listener: socket.socket) -> str:
    scheme = "https" if settings.tls_cert else "http"
    return f"{scheme}://{join_address(settings.host, listener.getsockname()[1])}"


def _http_transport(dispatcher: Dispatcher, scrape: Scrape) -> "HttpTransport":
    try:
        from azul_engine.service.transport.http_transport import HttpTransport
    except ModuleNotFoundError as error:
        raise EngineFailure(
            f"serving HTTP needs the extra 'web' ({error.name} is missing): install "
            "azul-engine[web], which in a checkout is pip install '.[web]'"
        ) from None
    return HttpTransport(dispatcher, scrape)
