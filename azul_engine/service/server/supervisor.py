"""Several server processes behind one gRPC port and one HTTP port.

The kernel hands each connection to one of them. They inherit the HTTP socket; gRPC cannot take a
socket over, so each listens on that port itself, with SO_REUSEPORT.
"""

import asyncio
import logging
import os
import socket
import sys
from contextlib import ExitStack, suppress

import uvloop
from prometheus_client import ProcessCollector, generate_latest

from azul_engine.formats.errors import EngineFailure, InputError
from azul_engine.service.addresses import join_address, listen, reserve
from azul_engine.service.monitoring.logs import log
from azul_engine.service.monitoring.metrics import Totals
from azul_engine.service.server import child
from azul_engine.service.server.lifecycle import (
    Addresses,
    announce,
    http_url,
    process_setup,
    warn_if_exposed,
)
from azul_engine.service.server.link import Assignment, Link, Order
from azul_engine.service.server.signals import StopSignals
from azul_engine.service.settings import ServerSettings

MAX_START_SECONDS = 120
MAX_SILENCE_SECONDS = 15  # after which a process is taken to hang
RESTART_PAUSE_SECONDS = 1  # before replacing a process that never served


def supervise(settings: ServerSettings) -> None:
    """`serve`, in `settings.processes` processes."""
    with process_setup(settings):
        uvloop.run(_supervise(settings))


async def _supervise(settings: ServerSettings) -> None:
    signals, totals, host = StopSignals(), Totals(), settings.host
    warn_if_exposed(settings)
    with ExitStack() as stack:
        assignment, addresses = Assignment(settings, None, None), Addresses(None, None)
        if settings.port is not None:
            ip, port, *_ = stack.enter_context(reserve(host, settings.port, "--port")).getsockname()
            assignment = assignment._replace(grpc_address=join_address(ip, port))
            addresses = addresses._replace(grpc=join_address(host, port))
        if settings.http_port is not None:
            http = stack.enter_context(listen(host, settings.http_port, "--http-port"))
            assignment = assignment._replace(http_descriptor=http.fileno())
            addresses = addresses._replace(http_url=http_url(settings, http))
        slots = [_Slot(assignment, signals, totals) for _ in range(settings.processes)]
        tasks = [asyncio.create_task(slot.keep_filled()) for slot in slots]
        tasks.append(asyncio.create_task(_pass_on(signals, slots)))
        try:
            for slot in slots:
                await slot.started.wait()
                if slot.failure is not None:
                    raise slot.failure
            if not signals.stop.is_set():
                announce(settings, addresses)
            await asyncio.gather(*tasks[:-1])
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
    log(logging.INFO, "stopped")


async def _pass_on(signals: StopSignals, slots: list["_Slot"]) -> None:
    orders: dict[Order, asyncio.Event] = {"drain": signals.stop, "hurry": signals.hurry}
    for order, event in orders.items():
        await event.wait()
        for slot in slots:
            slot.stop(order)


class _Slot:
    """The place of one process, which is replaced if it dies or hangs."""

    def __init__(self, assignment: Assignment, signals: StopSignals, totals: Totals) -> None:
        self.started = asyncio.Event()  # the first process serves, or has ended
        self.failure: Exception | None = None  # why the first process never served
        self._assignment = assignment
        self._signals = signals
        self._totals = totals
        self._process: asyncio.subprocess.Process | None = None
        self._serving: Link | None = None  # the process's link, once it has reported

    async def keep_filled(self) -> None:
        try:
            while not (self._signals.stop.is_set() or self.failure):
                await self._fill()
        finally:
            self.started.set()

    def stop(self, order: Order) -> None:
        if self._serving is not None:
            self._serving.send(order)
        else:  # it has nothing to finish
            self._kill()

    def _kill(self) -> None:
        if self._process is not None and self._process.returncode is None:
            with suppress(ProcessLookupError):
                self._process.kill()

    async def _fill(self) -> None:
        try:
            await self._run_one()
        except (InputError, EngineFailure, OSError) as error:
            if self.started.is_set():
                log(logging.ERROR, "process failed", message=str(error))
                await asyncio.sleep(RESTART_PAUSE_SECONDS)
            else:
                self.failure = error

    async def _run_one(self) -> None:
        process, link = await _start(self._assignment)
        self._process = process
        try:
            if not self._signals.stop.is_set():
                await self._follow(process, link)
        finally:
            served, self._serving = self._serving is not None, None
            self._kill()
            link.writer.close()
            self._totals.end(process.pid)
            status = await process.wait()
        if self._signals.stop.is_set():
            return
        if not served:
            raise EngineFailure(f"a server process ended with status {status} as it started")
        log(logging.WARNING, "process ended", process=process.pid, status=status)

    async def _follow(self, process: asyncio.subprocess.Process, link: Link) -> None:
        """Read its reports until it ends, or falls silent."""
        with suppress(TimeoutError):
            while report := await asyncio.wait_for(
                link.receive(), MAX_SILENCE_SECONDS if self._serving else MAX_START_SECONDS
            ):
                if isinstance(report, Exception):
                    raise report
                if self._serving is None:
                    log(logging.INFO, "process started", process=process.pid)
                self._serving = link
                self.started.set()
                self._totals.update(process.pid, report.metrics)
                if report.wants_totals:
                    self._totals.update(os.getpid(), ProcessCollector(registry=None).collect())
                    link.send(generate_latest(self._totals))
            await asyncio.wait_for(process.wait(), MAX_SILENCE_SECONDS)


async def _start(assignment: Assignment) -> tuple[asyncio.subprocess.Process, Link]:
    ours, theirs = socket.socketpair()
    link, descriptor = await Link.over(ours), assignment.http_descriptor
    link.send(assignment)
    with theirs:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-c", f"import {child.__name__} as child; child.main()"),
            stdin=theirs.fileno(),
            pass_fds=() if descriptor is None else (descriptor,),
            start_new_session=True,  # so that Ctrl-C reaches it once, through us
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
    return process, link
