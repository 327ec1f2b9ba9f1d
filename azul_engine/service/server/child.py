"""One server process of several. Its standard input is its link to the supervisor."""

import asyncio
import gc
import os
import socket
import sys
from collections import deque
from contextlib import suppress

import uvloop

from azul_engine.formats.errors import EngineFailure, InputError
from azul_engine.service.server.lifecycle import NOTICE_SECONDS, Server, process_setup
from azul_engine.service.server.link import Assignment, Link, Report
from azul_engine.service.server.signals import StopSignals

HEARTBEAT_SECONDS = 0.5


def main() -> None:
    uvloop.run(_main())


async def _main() -> None:
    link = await Link.over(socket.socket(fileno=os.dup(sys.stdin.fileno())))
    if (assignment := await link.receive()) is not None:
        with process_setup(assignment.settings):
            try:
                await _Child(link, assignment).serve()
            except (InputError, EngineFailure, OSError) as error:
                link.send(
                    (InputError if isinstance(error, InputError) else EngineFailure)(str(error))
                )
    link.writer.close()
    with suppress(OSError):
        await link.writer.wait_closed()


class _Child:
    def __init__(self, link: Link, assignment: Assignment) -> None:
        self._link = link
        self._assignment = assignment
        self._signals = StopSignals()
        self._all_stop = asyncio.Event()
        self._scrapes: deque[asyncio.Future[bytes]] = deque()
        self._server = Server(assignment.settings)

    async def serve(self) -> None:
        server, (_, address, descriptor) = self._server, self._assignment
        server.warm_up()
        listener = None if descriptor is None else socket.socket(fileno=descriptor)
        async with server.serving(address, listener, self._scrape):
            gc.freeze()
            tasks = [asyncio.create_task(each) for each in (self._obey(), self._beat())]
            await self._signals.stop.wait()
            with suppress(TimeoutError):  # systemd signals us all at once, so an order may follow
                await asyncio.wait_for(self._all_stop.wait(), NOTICE_SECONDS)
            await (server.drain if self._all_stop.is_set() else server.withdraw)(
                self._signals.hurry
            )
        self._report()
        for task in tasks:
            task.cancel()

    async def _obey(self) -> None:
        while (message := await self._link.receive()) is not None:
            if not isinstance(message, bytes):
                self._stop(hurry=message == "hurry")
            elif not (scrape := self._scrapes.popleft()).cancelled():
                scrape.set_result(message)
        self._stop(hurry=True)  # the supervisor was killed

    def _stop(self, hurry: bool) -> None:
        self._all_stop.set()
        self._signals.stop.set()
        if hurry:
            self._signals.hurry.set()

    async def _beat(self) -> None:
        while True:
            self._report()
            await self._link.flush()
            await asyncio.sleep(HEARTBEAT_SECONDS)

    async def _scrape(self) -> bytes:
        self._scrapes.append(totals := asyncio.Future[bytes]())
        self._report(wants_totals=True)
        return await totals

    def _report(self, wants_totals: bool = False) -> None:
        self._link.send(Report(list(self._server.metrics.registry.collect()), wants_totals))
