"""`serve --processes`."""

import os
import signal
import socket
import subprocess
import sys
import urllib.request
from collections import Counter
from contextlib import ExitStack, suppress

import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from azul_engine.service.client import Client
from azul_engine.v1 import engine_pb2 as pb
from azul_engine.v1.engine_pb2_grpc import EngineServiceStub
from tests.service.requests import MINUTE_MS, OPENING, analyse, best_move, refusal
from tests.service.servers import SERVE, ServerProcess, health, open_channel, wait_until

OPTIONS = ("--processes", 2, "--http-port", 0, "--log-level", "debug")
IMPATIENT = (
    "from azul_engine.service.server import supervisor; supervisor.MAX_SILENCE_SECONDS = 3;"
    "from azul_engine.cli.main import main; main()"
)


def children(server):
    return psutil.Process(server.process.pid).children()


def ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def metric(server, name):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"{server.url}/metrics") as response:
        families = text_string_to_metric_families(response.read().decode())
    return [each.value for family in families for each in family.samples if each.name == name]


def connections(stack, server, count):
    channels = [stack.enter_context(open_channel(server.address)) for _ in range(count)]
    assert all(health(channel) == "SERVING" for channel in channels)
    return channels


@pytest.fixture(scope="module")
def server():
    with ServerProcess(*OPTIONS) as running:
        yield running


def test_connections_are_spread_evenly_and_their_metrics_merged(server):
    with ExitStack() as stack:
        stubs = list(map(EngineServiceStub, connections(stack, server, 6)))
        assert all(stub.BestMove(best_move(level=1)).move.text for stub in stubs)
        calls = [server.wait_for("call") for _ in stubs]
        assert Counter(call["pid"] for call in calls) == {each.pid: 3 for each in children(server)}
        assert all(call["peer"].startswith("127.0.0.1:") for call in calls)
        assert metric(server, "azul_calls_total") == [6]
        assert len(metric(server, "process_cpu_seconds_total")) == 3
        searches = [stub.Analyse(analyse(time_ms=MINUTE_MS)) for stub in stubs[:2]]
        wait_until(lambda: metric(server, "azul_busy_workers") == [len(searches)])
    wait_until(lambda: metric(server, "azul_busy_workers") == [0])


def test_a_large_request_passes_whole(server):
    content = OPENING.to_json().encode().ljust(900_000)
    with open_channel(server.address) as channel:
        read = EngineServiceStub(channel).ReadDocument(pb.ReadDocumentRequest(content=content))
    assert read.position == best_move().position


def test_no_other_server_can_share_the_ports(server):
    for port in (server.address.rpartition(":")[2], server.url.rpartition(":")[2]):
        with pytest.raises(OSError, match="in use"):
            socket.create_server(("127.0.0.1", int(port)), reuse_port=True)
    command = [*SERVE, "--processes", "2", "--port", server.address.rpartition(":")[2]]
    second = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert second.returncode == 1 and "already in use" in second.stderr


@pytest.mark.parametrize("sign", [signal.SIGKILL, signal.SIGTERM, signal.SIGSTOP])
def test_a_process_that_dies_or_hangs_is_replaced_and_its_counts_are_kept(sign):
    program = (sys.executable, "-c", IMPATIENT, "serve")
    with ServerProcess(*OPTIONS, program=program) as server, Client(server.address) as client:
        client.new_game()
        victim = server.wait_for("call")["pid"]
        os.kill(victim, sign)
        assert server.wait_for("process ended")["process"] == victim
        assert client.new_game().phase == "offer"
        server.wait_for("process started")
        assert len(children(server)) == 2
        assert (metric(server, "azul_processes"), metric(server, "azul_calls_total")) == ([2], [2])


def test_sigterm_drains_every_process(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("t")
    with (
        ServerProcess(*OPTIONS, environment={"TMPDIR": str(scratch)}) as server,
        ExitStack() as stack,
    ):
        channels, processes = connections(stack, server, 2), children(server)
        streams = [EngineServiceStub(each).Analyse(analyse(time_ms=3000)) for each in channels]
        assert all(next(stream) for stream in streams)
        for process in (server.process, *processes):  # as systemd does
            process.terminate()
        assert server.wait_for("draining") and server.wait_for("draining")
        for channel in (*channels, stack.enter_context(open_channel(server.address))):
            assert health(channel) == "NOT_SERVING"
        assert refusal(EngineServiceStub(channel).BestMove, best_move()).code == "UNAVAILABLE"
        assert [list(stream)[-1].statistics.stop_reason for stream in streams] == ["time"] * 2
        assert server.process.wait(30) == 0
    assert all(map(ended, processes)) and not list(scratch.iterdir())


@pytest.mark.parametrize("sign", [signal.SIGKILL, signal.SIGINT])
def test_nothing_outlives_the_supervisor(tmp_path_factory, sign):
    scratch = tmp_path_factory.mktemp("t")
    with (
        ServerProcess(*OPTIONS, environment={"TMPDIR": str(scratch)}) as server,
        Client(server.address) as client,
    ):
        processes, stream = children(server), client.analyse(OPENING, time_ms=MINUTE_MS)
        next(stream)
        server.process.send_signal(sign)
        wait_until(lambda: all(map(ended, processes)))
        server.process.wait(30)
        if sign == signal.SIGINT:
            assert list(stream)[-1].statistics.stop_reason == "stopped"
    assert not list(scratch.iterdir())


def test_a_process_that_cannot_start_gives_its_cause_once():
    command = [*SERVE, "--processes", "2", "--port", "0", "--weights", __file__]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    [line] = result.stderr.splitlines()
    assert result.returncode == 2 and line.startswith("error:") and __file__ in line
