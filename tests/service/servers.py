"""Real servers on loopback, in this process or in their own."""

import asyncio
import json
import os
import queue
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import fields
from types import SimpleNamespace

import grpc
import uvloop
from grpc_health.v1 import health_pb2, health_pb2_grpc

from azul_engine.service.limits import Limits
from azul_engine.service.server.lifecycle import Server
from azul_engine.service.settings import ServerSettings
from azul_engine.v1.engine_pb2_grpc import EngineServiceStub

PATIENCE_S = 60  # only a failing test waits this long
SERVE = (sys.executable, "-m", "azul_engine", "serve")


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.002)


def open_channel(address, api=grpc):
    """A connection of its own, with no retries or balancing."""
    options = [("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1)]
    return api.insecure_channel(address, options)


def health(channel):
    reply = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
    return reply.ServingStatus.Name(reply.status)


@contextmanager
def running_server(**options):
    """Serve on a thread. Options are the fields of Limits and of ServerSettings."""
    limits = {each.name: options.pop(each.name) for each in fields(Limits) if each.name in options}
    limits = Limits(**{"workers": 1, "max_memory_mb": 16, **limits})
    settings = ServerSettings(**{"port": 0, "limits": limits, **options})
    ready = Future()

    async def serve():
        server, stop = Server(settings), asyncio.Event()
        async with server.listening() as addresses:
            ready.set_result((server, addresses, asyncio.get_running_loop(), stop))
            await stop.wait()
            await server.drain(stop)

    def run():
        try:
            uvloop.run(serve())
        except Exception as error:
            ready.set_exception(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    server, addresses, loop, stop = ready.result(PATIENCE_S)

    def metric(name, **labels):
        return server.metrics.registry.get_sample_value(name, labels)

    try:
        with open_channel(addresses.grpc) as channel:
            yield SimpleNamespace(
                address=addresses.grpc,
                url=addresses.http_url,
                channel=channel,
                stub=EngineServiceStub(channel),
                scheduler=server.scheduler,
                dispatcher=server._dispatcher,
                metric=metric,
            )
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join(PATIENCE_S)


class ServerProcess:
    """`azul-engine serve` on a free port. `events` holds its log so far."""

    def __init__(self, *options, environment=None, program=SERVE):
        self.process = subprocess.Popen(
            [*program, "--port", "0", *map(str, options)],
            stderr=subprocess.PIPE,
            text=True,
            env={**os.environ, **(environment or {})},
        )
        self.events = []
        self._lines = queue.Queue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        try:
            listening = self.wait_for("listening")
        except BaseException:
            self.__exit__()
            raise
        self.address, self.url = listening["grpc"], listening["http_url"]
        return self

    def __exit__(self, *exception):
        self.process.kill()  # its own processes follow, which ends the log
        self.process.wait()
        self._reader.join()
        self.process.stderr.close()

    def wait_for(self, event):
        while True:
            line = self._lines.get(timeout=PATIENCE_S)
            assert line.startswith("{"), f"not a line of the log: {line!r}"
            self.events.append(json.loads(line))
            if self.events[-1]["event"] == event:
                return self.events[-1]

    def _read(self):
        for line in self.process.stderr:
            self._lines.put(line)
        self._lines.put("the server ended")
