"""One server process of several, as the supervisor starts it.

Standard input brings a pickled `Assignment`, and ends only when the supervisor does. Standard
output carries a `Report` a line. SIGUSR1 asks for a drain, and SIGINT hurries it.
"""

import asyncio
import gc
import json
import os
import pickle
import shutil
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from azul_engine.formats.errors import EngineFailure, InputError
from azul_engine.service.server.lifecycle import Server, run_process
from azul_engine.service.server.signals import StopSignals
from azul_engine.service.settings import ServerSettings

HEARTBEAT_SECONDS = 0.25
DRAIN_SIGNAL = signal.SIGUSR1  # not SIGTERM, of which systemd sends each process one too

State = Literal["serving", "draining", "bad input", "failed"]


class Assignment(NamedTuple):
    settings: ServerSettings
    folder: Path  # for the processes' sockets and metrics
    http_descriptor: int | None


class Report(NamedTuple):
    state: State
    message: str = ""


def socket_path(folder: Path, pid: int) -> Path:
    return folder / f"{pid}.sock"


def main() -> None:
    assignment: Assignment = pickle.load(sys.stdin.buffer)
    os.set_blocking(sys.stdout.fileno(), False)
    try:
        run_process(assignment.settings, _serve(assignment))
    except (InputError, EngineFailure, OSError) as error:
        _report(Report("bad input" if isinstance(error, InputError) else "failed", str(error)))
        sys.exit(1)
    except ValueError:
        if assignment.folder.exists():  # or the supervisor died, and a sibling has cleaned up
            raise


async def _serve(assignment: Assignment) -> None:
    settings, folder, descriptor = assignment
    loop, signals = asyncio.get_running_loop(), StopSignals()

    def orphaned() -> None:
        loop.remove_reader(sys.stdin.fileno())
        signals.hurry.set()
        signals.stop.set()
        shutil.rmtree(folder, ignore_errors=True)

    loop.add_signal_handler(DRAIN_SIGNAL, signals.stop.set)
    server = Server(settings, shared_folder=folder)
    server.warm_up()
    address = None if settings.port is None else f"unix:{socket_path(folder, os.getpid())}"
    listener = None if descriptor is None else socket.socket(fileno=descriptor)
    async with server.serving(address, listener):
        gc.freeze()
        loop.add_reader(sys.stdin.fileno(), orphaned)
        heartbeat = asyncio.create_task(_beat(server, signals))
        await signals.stop.wait()
        await server.drain(signals.hurry)
    heartbeat.cancel()


async def _beat(server: Server, signals: StopSignals) -> None:
    while True:
        server.metrics.publish_load()
        _report(Report("draining" if signals.stop.is_set() else "serving"))
        await asyncio.sleep(HEARTBEAT_SECONDS)


def _report(report: Report) -> None:
    with suppress(OSError):  # the supervisor is stopped, or gone
        os.write(sys.stdout.fileno(), f"{json.dumps(report)}\n".encode())
