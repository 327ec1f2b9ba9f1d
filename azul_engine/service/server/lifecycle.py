"""A whole server: its ports, its workers, and how it starts and stops."""

import asyncio
import gc
import logging
import os
import signal
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, suppress
from dataclasses import asdict
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from azul_engine import __version__
from azul_engine.evaluation.weights import shipped_network
from azul_engine.formats.errors import EngineFailure
from azul_engine.game.position import Position
from azul_engine.rules.fields import PLAYER_COUNTS, VARIANTS
from azul_engine.search.engine import Engine
from azul_engine.search.options import SEARCHERS
from azul_engine.service.calls.dispatch import Dispatcher
from azul_engine.service.calls.handlers import Handlers
from azul_engine.service.monitoring.logs import json_logs, log
from azul_engine.service.monitoring.metrics import Metrics
from azul_engine.service.scheduling.scheduler import Scheduler
from azul_engine.service.scheduling.searches import Searches
from azul_engine.service.settings import ServerSettings
from azul_engine.service.transport.grpc_transport import GrpcTransport

if sys.platform == "win32":
    from asyncio import run as run_event_loop
else:  # taking in a burst of calls is what limits a loaded server, and uvloop does it faster
    from uvloop import run as run_event_loop

if TYPE_CHECKING:
    from azul_engine.service.transport.http_transport import HttpTransport

LAST_REPLIES_SECONDS = 0.5
# Closing the port cancels calls on their way in, so clients first get this long to see the health.
NOTICE_SECONDS = 0.25
# How long a thread waits for the GIL before it demands it. Python's 5 ms would be added to every
# search that starts or ends while the event loop is busy.
SWITCH_SECONDS = 0.0005


class Addresses(NamedTuple):
    grpc: str | None
    http_url: str | None


class Server:
    def __init__(self, settings: ServerSettings) -> None:
        self.settings = settings
        self.scheduler = Scheduler(settings.limits, settings.weights)
        self.metrics = Metrics(self.scheduler)
        searches = Searches(self.scheduler, settings.limits, self.metrics)
        self._handlers = Handlers(searches, settings.limits)
        self._dispatcher = Dispatcher(settings, self._handlers, self.metrics)
        self._grpc: GrpcTransport | None = None

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[Addresses]:
        settings = self.settings
        async with AsyncExitStack() as stack:
            stack.callback(self._handlers.close)
            stack.callback(self.scheduler.close)
            if warning := settings.exposure_warning():
                log(logging.WARNING, "exposed", message=warning)
            address = url = None
            if settings.http_port is not None:
                http = _http_transport(self._dispatcher)
                url = await http.start(settings.http_port)
                stack.push_async_callback(http.stop, LAST_REPLIES_SECONDS)
            if settings.port is not None:
                self._grpc = GrpcTransport(self._dispatcher)
                stack.push_async_callback(self._grpc.stop, LAST_REPLIES_SECONDS)
                address = await self._grpc.start(settings.port)
            addresses = Addresses(address, url)
            about = {"version": __version__, **addresses._asdict()}
            log(logging.INFO, "listening", **about, limits=asdict(settings.limits))
            yield addresses
        log(logging.INFO, "stopped")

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

    async def drain(self, grace_s: float, hurry: asyncio.Event) -> None:
        """Take no new call, and let running ones finish. The ports stay open, to report that.

        After `grace_s`, or once `hurry` is set, searches are stopped and answer as they stand.
        """
        self._dispatcher.serving = False
        if self._grpc is not None:
            await self._grpc.report_not_serving()
        log(logging.INFO, "draining", searches=self.scheduler.running + self.scheduler.waiting)
        with suppress(TimeoutError):
            await asyncio.wait_for(hurry.wait(), min(NOTICE_SECONDS, grace_s))
        waits = [asyncio.create_task(event.wait()) for event in (self._dispatcher.idle, hurry)]
        await asyncio.wait(waits, timeout=grace_s, return_when=asyncio.FIRST_COMPLETED)
        for wait in waits:
            wait.cancel()
        self.scheduler.stop_all()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._dispatcher.idle.wait(), LAST_REPLIES_SECONDS)


def serve(settings: ServerSettings, on_ready: Callable[[Addresses], object] | None = None) -> None:
    """Serve until SIGTERM, which lets running calls finish, or SIGINT, which hurries them."""
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # gRPC's own lines are not JSON
    with json_logs(settings.log_level), ExitStack() as stack:
        stack.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(SWITCH_SECONDS)
        run_event_loop(_serve(settings, on_ready))


async def _serve(settings: ServerSettings, on_ready: Callable[[Addresses], object] | None) -> None:
    loop, stop, hurry = asyncio.get_running_loop(), asyncio.Event(), asyncio.Event()

    def ask_to_stop(number: int) -> None:
        if stop.is_set() or number == signal.SIGINT:
            hurry.set()
        stop.set()

    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, ask_to_stop, number)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda got, _: loop.call_soon_threadsafe(ask_to_stop, got))
    server = Server(settings)
    server.warm_up()
    async with server.listening() as addresses:
        gc.freeze()  # or each full collection would pause calls to scan all that was imported
        if on_ready is not None:
            on_ready(addresses)
        await stop.wait()
        await server.drain(settings.grace_s, hurry)


def _http_transport(dispatcher: Dispatcher) -> "HttpTransport":
    try:
        from azul_engine.service.transport.http_transport import HttpTransport
    except ModuleNotFoundError as error:
        raise EngineFailure(
            f"serving HTTP needs the extra 'web' ({error.name} is missing): install "
            "azul-engine[web], which in a checkout is pip install '.[web]'"
        ) from None
    return HttpTransport(dispatcher)
