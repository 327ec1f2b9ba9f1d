"""`serve --processes`."""

import os
import shutil
import signal
import subprocess
import sys
import urllib.request
from contextlib import ExitStack, suppress

import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from azul_engine.service.addresses import reserve
from azul_engine.service.client import Client
from azul_engine.service.errors import PortBusyError
from azul_engine.v1 import engine_pb2 as pb
from azul_engine.v1.engine_pb2_grpc import EngineServiceStub
from tests.service.callers import steady_calls
from tests.service.requests import MINUTE_MS, OPENING, analyse, best_move, refusal
from tests.service.servers import SERVE, ServerProcess, health, open_channel, wait_until

OPTIONS = ("--processes", 2, "--http-port", 0, "--log-level", "debug")
UNDER_LOAD = ("--processes", 2, "--max-wait", "60s")  # so that a slow machine refuses nothing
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


def connection_to_each(stack, server):
    """The kernel spreads connections by chance."""
    channels = {}
    for _ in range(60):
        channel = stack.enter_context(open_channel(server.address))
        EngineServiceStub(channel).GetEngineInfo(pb.GetEngineInfoRequest())
        channels[server.wait_for("call")["pid"]] = channel
        if len(channels) == 2:
            return channels
    raise AssertionError("one process got every connection")


def calls_logged(server):
    return sum(event["event"] == "call" for event in server.events)


@pytest.fixture(scope="module")
def server():
    with ServerProcess(*OPTIONS) as running:
        yield running


def test_every_process_takes_connections_and_their_metrics_are_added_up(server):
    with ExitStack() as stack:
        channels = connection_to_each(stack, server)
        assert set(channels) == {each.pid for each in children(server)}
        assert server.events[-1]["peer"].startswith("ipv4:127.0.0.1:")
        wait_until(lambda: metric(server, "azul_calls_total") == [calls_logged(server)])
        assert metric(server, "azul_call_seconds_count") == [calls_logged(server)]
        assert len(metric(server, "process_cpu_seconds_total")) == 3
        stubs = map(EngineServiceStub, channels.values())
        searches = [stub.Analyse(analyse(time_ms=MINUTE_MS)) for stub in stubs]
        wait_until(lambda: metric(server, "azul_busy_workers") == [len(searches)])
    wait_until(lambda: metric(server, "azul_busy_workers") == [0])


@pytest.mark.parametrize("processes", ["1", "2"])
def test_a_second_server_cannot_share_the_ports(server, processes):
    grpc_port, http_port = (each.rpartition(":")[2] for each in (server.address, server.url))
    for ports in (["--port", grpc_port], ["--port", "0", "--http-port", http_port]):
        command = [*SERVE, "--processes", processes, *ports]
        second = subprocess.run(command, capture_output=True, text=True, timeout=60)
        assert second.returncode == 1 and "already in use" in second.stderr


def test_a_port_is_held_while_no_process_listens_on_it():
    with reserve("127.0.0.1", 0, "--port") as holder, pytest.raises(PortBusyError):
        reserve(*holder.getsockname(), "--port")


@pytest.mark.parametrize("sign", [signal.SIGKILL, signal.SIGTERM, signal.SIGSTOP])
def test_a_process_that_dies_or_hangs_is_replaced_and_its_counts_are_kept(sign):
    program = (sys.executable, "-c", IMPATIENT, "serve")
    with ServerProcess(*OPTIONS, program=program) as server, Client(server.address) as client:
        client.new_game()
        victim = server.wait_for("call")["pid"]
        wait_until(lambda: metric(server, "azul_calls_total") == [1])
        os.kill(victim, sign)
        assert server.wait_for("process ended")["process"] == victim
        assert client.new_game().phase == "offer"
        server.wait_for("process started")
        assert len(children(server)) == 2
        wait_until(lambda: metric(server, "azul_calls_total") == [2])
        assert metric(server, "azul_processes") == [2]


def test_a_long_or_cleaned_temporary_folder_does_no_harm(tmp_path):
    scratch = tmp_path / ("long" * 40)
    scratch.mkdir()
    with (
        ServerProcess(*OPTIONS, environment={"TMPDIR": str(scratch)}) as server,
        Client(server.address) as client,
    ):
        shutil.rmtree(scratch)
        for process in children(server):
            process.kill()
            server.wait_for("process started")
        assert client.new_game().phase == "offer"
        wait_until(lambda: metric(server, "azul_calls_total") == [1])


@pytest.mark.parametrize("sign", [signal.SIGKILL, signal.SIGTERM])
def test_no_call_is_lost_while_each_process_is_replaced_in_turn(sign):
    with ServerProcess(*UNDER_LOAD) as server, steady_calls(server.address) as answered_again:
        for process in children(server):
            process.send_signal(sign)
            server.wait_for("process started")
            print(answered_again(), "calls answered")


def test_no_call_is_lost_while_two_such_servers_restart_in_turn():
    with ExitStack() as stack:
        servers = [stack.enter_context(ServerProcess(*UNDER_LOAD)) for _ in range(2)]
        with steady_calls([server.address for server in servers]) as answered_again:
            for server in servers:
                server.process.terminate()
                assert server.process.wait(30) == 0
                port = server.address.rpartition(":")[2]
                stack.enter_context(ServerProcess(*UNDER_LOAD, "--port", port))
            print(answered_again(), "calls answered")


def test_a_process_that_is_stopped_alone_finishes_its_calls_and_leaves_health_on():
    with ServerProcess(*OPTIONS) as server, ExitStack() as stack:
        pid, channel = connection_to_each(stack, server).popitem()
        stream = EngineServiceStub(channel).Analyse(analyse(time_ms=3000))
        next(stream)
        os.kill(pid, signal.SIGTERM)
        server.wait_for("draining")
        with Client(server.address) as client:
            wait_until(lambda: client.info() and server.wait_for("call")["pid"] != pid)
        assert health(channel) == "SERVING"
        assert list(stream)[-1].statistics.stop_reason == "time"


def test_sigterm_drains_every_process():
    with ServerProcess(*OPTIONS) as server, ExitStack() as stack:
        channels, processes = connection_to_each(stack, server).values(), children(server)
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
    assert all(map(ended, processes))


@pytest.mark.parametrize("sign", [signal.SIGKILL, signal.SIGINT])
def test_nothing_outlives_the_supervisor(sign):
    with ServerProcess(*OPTIONS) as server, Client(server.address) as client:
        processes, stream = children(server), client.analyse(OPENING, time_ms=MINUTE_MS)
        next(stream)
        server.process.send_signal(sign)
        wait_until(lambda: all(map(ended, processes)))
        server.process.wait(30)
        if sign == signal.SIGINT:
            assert list(stream)[-1].statistics.stop_reason == "stopped"


def test_a_process_that_cannot_start_gives_its_cause_once():
    command = [*SERVE, "--processes", "2", "--port", "0", "--weights", __file__]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    [line] = result.stderr.splitlines()
    assert result.returncode == 2 and line.startswith("error:") and __file__ in line
