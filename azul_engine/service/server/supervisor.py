"""Several server processes behind one gRPC port and one HTTP port.

The supervisor owns both ports. It relays gRPC connections; HTTP ones the processes accept
themselves, from the socket that they inherit.
"""

import asyncio
import json
import logging
import os
import pickle
import signal
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from prometheus_client.multiprocess import mark_process_dead

from azul_engine.formats.errors import EngineFailure, InputError
from azul_engine.service.addresses import BACKLOG, join_address, listen
from azul_engine.service.monitoring.logs import log
from azul_engine.service.server import child
from azul_engine.service.server.child import DRAIN_SIGNAL, Assignment, Report, socket_path
from azul_engine.service.server.lifecycle import (
    Addresses,
    announce,
    http_url,
    run_process,
    warn_if_exposed,
)
from azul_engine.service.server.relay import Backend, ClientConnection
from azul_engine.service.server.signals import StopSignals
from azul_engine.service.settings import ServerSettings

MAX_START_SECONDS = 120
MAX_SILENCE_SECONDS = 15  # after which a process is taken to hang
RESTART_PAUSE_SECONDS = 1  # before replacing a process that never served
LAST_BYTES_SECONDS = 0.1


def supervise(settings: ServerSettings) -> None:
    """`serve`, in `settings.processes` processes."""
    run_process(settings, _supervise(settings))


async def _supervise(settings: ServerSettings) -> None:
    signals = StopSignals()
    warn_if_exposed(settings)
    with ExitStack() as stack:
        grpc, http = (
            None if port is None else stack.enter_context(listen(settings.host, port, option))
            for port, option in ((settings.port, "--port"), (settings.http_port, "--http-port"))
        )
        folder = TemporaryDirectory(prefix="azul-engine-", ignore_cleanup_errors=True)
        assignment = Assignment(
            settings, Path(stack.enter_context(folder)), http.fileno() if http else None
        )
        slots = [_Slot(assignment, signals) for _ in range(settings.processes)]
        tasks = [asyncio.create_task(slot.keep_filled()) for slot in slots]
        tasks.append(asyncio.create_task(_pass_on(signals, slots)))
        try:
            for slot in slots:
                await slot.started.wait()
                if slot.failure is not None:
                    raise slot.failure
            addresses = Addresses(
                join_address(settings.host, grpc.getsockname()[1]) if grpc else None,
                http_url(settings, http) if http else None,
            )
            if grpc is not None:
                relay = await asyncio.get_running_loop().create_server(
                    lambda: ClientConnection(lambda: _backends(slots)), sock=grpc, backlog=BACKLOG
                )
                stack.callback(relay.close)
            if not signals.stop.is_set():
                announce(settings, addresses)
            await asyncio.gather(*tasks[:-1])
            await asyncio.sleep(LAST_BYTES_SECONDS)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
    log(logging.INFO, "stopped")


def _backends(slots: list["_Slot"]) -> list[Backend]:
    """Those that serve; or else those that drain, which can still tell a client so."""
    for state in ("serving", "draining"):
        if backends := [slot.backend for slot in slots if slot.state == state]:
            return backends
    return []


async def _pass_on(signals: StopSignals, slots: list["_Slot"]) -> None:
    for event, number in ((signals.stop, DRAIN_SIGNAL), (signals.hurry, signal.SIGINT)):
        await event.wait()
        for slot in slots:
            slot.stop(number)


class _Slot:
    """The place of one process, which is replaced if it dies or hangs."""

    backend: Backend

    def __init__(self, assignment: Assignment, signals: StopSignals) -> None:
        self.state: child.State | None = None  # None until the process reports
        self.started = asyncio.Event()  # the first process serves, or has ended
        self.failure: Exception | None = None  # why the first process never served
        self._assignment = assignment
        self._signals = signals
        self._process: asyncio.subprocess.Process | None = None

    async def keep_filled(self) -> None:
        try:
            while not (self._signals.stop.is_set() or self.failure):
                await self._fill()
        finally:
            self.started.set()

    def stop(self, number: int) -> None:
        """A process that has yet to serve has nothing to finish, and no signal handlers."""
        self._send(number if self.state else signal.SIGKILL)

    def _send(self, number: int) -> None:
        if self._process is not None and self._process.returncode is None:
            with suppress(ProcessLookupError):
                self._process.send_signal(number)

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
        folder = self._assignment.folder
        process = self._process = await _start(self._assignment)
        self.backend = Backend(socket_path(folder, process.pid))
        try:
            if not self._signals.stop.is_set():
                await self._follow(process)
        finally:
            served, self.state = self.state is not None, None
            self._send(signal.SIGKILL)
            status = await process.wait()
            self.backend.path.unlink(missing_ok=True)
            mark_process_dead(process.pid, str(folder))  # type: ignore[no-untyped-call]
        if self._signals.stop.is_set():
            return
        if not served:
            raise EngineFailure(f"a server process ended with status {status} as it started")
        log(logging.WARNING, "process ended", process=process.pid, status=status)

    async def _follow(self, process: asyncio.subprocess.Process) -> None:
        """Read its reports until it ends, or falls silent."""
        assert process.stdout is not None
        with suppress(TimeoutError):
            while line := await asyncio.wait_for(
                process.stdout.readline(), MAX_SILENCE_SECONDS if self.state else MAX_START_SECONDS
            ):
                report = Report(*json.loads(line))
                if report.state in ("bad input", "failed"):
                    error = InputError if report.state == "bad input" else EngineFailure
                    raise error(report.message)
                if self.state is None:
                    log(logging.INFO, "process started", process=process.pid)
                self.state = report.state
                self.started.set()
            await asyncio.wait_for(process.wait(), MAX_SILENCE_SECONDS)


async def _start(assignment: Assignment) -> asyncio.subprocess.Process:
    descriptor = assignment.http_descriptor
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-c", f"import {child.__name__} as child; child.main()"),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        pass_fds=() if descriptor is None else (descriptor,),
        start_new_session=True,  # so that Ctrl-C reaches it once, through us
        env={
            **os.environ,
            "PYTHONPATH": os.pathsep.join(sys.path),
            "PROMETHEUS_MULTIPROC_DIR": str(assignment.folder),
        },
    )
    assert process.stdin is not None
    process.stdin.write(pickle.dumps(assignment))
    return process
