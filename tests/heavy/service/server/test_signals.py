"""How a server stops."""

import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from azul_engine.service.client import Client
from azul_engine.v1 import engine_pb2 as pb
from azul_engine.v1.engine_pb2_grpc import EngineServiceStub
from tests.game.games import EXAMPLE
from tests.service.callers import steady_calls
from tests.service.requests import MINUTE_MS, OPENING, analyse, best_move, refusal
from tests.service.servers import ServerProcess, health, open_channel, running_server


def test_sigterm_turns_health_off_and_lets_running_calls_finish():
    environment = {"AZUL_ENGINE_WORKERS": "3", "AZUL_ENGINE_MAX_TIME": "7s"}
    with ServerProcess(environment=environment) as server, open_channel(server.address) as channel:
        stub = EngineServiceStub(channel)
        limits = stub.GetEngineInfo(pb.GetEngineInfoRequest()).limits
        assert (limits.workers, limits.max_time_ms) == (3, 7000)
        stream = stub.Analyse(analyse(time_ms=2000))
        next(stream)
        server.process.terminate()
        server.wait_for("draining")
        assert health(channel) == "NOT_SERVING"
        assert refusal(stub.BestMove, best_move(level=1)).code == "UNAVAILABLE"
        assert list(stream)[-1].statistics.stop_reason == "time"
        server.wait_for("stopped")
        assert server.process.wait(30) == 0
    calls = [event for event in server.events if event["event"] == "call"]
    assert [(call["method"], call["code"]) for call in calls] == [("BestMove", "UNAVAILABLE")]


@pytest.mark.parametrize(("sign", "grace"), [(signal.SIGINT, "60s"), (signal.SIGTERM, "1ms")])
def test_a_search_that_cannot_finish_answers_as_it_stands(sign, grace):
    with ServerProcess("--grace", grace) as server, Client(server.address) as client:
        stream = client.analyse(OPENING, time_ms=MINUTE_MS)
        next(stream)
        server.process.send_signal(sign)
        assert list(stream)[-1].statistics.stop_reason == "stopped"
        server.wait_for("stopped")
        assert server.process.wait(30) == 0


@pytest.mark.parametrize("sign", [signal.SIGKILL, signal.SIGTERM])
def test_no_call_fails_while_one_of_two_replicas_is_killed(sign):
    with (
        ServerProcess("--log-level", "debug", "--max-wait", "60s") as doomed,
        running_server(max_wait_ms=MINUTE_MS) as survivor,
        Client([doomed.address, survivor.address]) as client,
        ThreadPoolExecutor(4) as pool,
    ):

        def ask(count):
            return [
                pool.submit(client.best_move, OPENING, nodes=5000, seed=1) for _ in range(count)
            ]

        calls = ask(200)
        for _ in range(5):
            doomed.wait_for("call")
        doomed.process.send_signal(sign)
        calls += ask(50)
        assert len({call.result().move for call in calls}) == 1


def test_during_the_drain_delay_health_is_off_but_calls_are_taken(cli):
    with ServerProcess("--drain-delay", "60s") as server, open_channel(server.address) as channel:
        server.process.terminate()
        server.wait_for("draining")
        assert health(channel) == "NOT_SERVING"
        assert EngineServiceStub(channel).BestMove(best_move(level=1)).move.text
        with steady_calls(server.address):
            assert cli("analyse", EXAMPLE, "--level", 1, "--server", server.address).status == 0
        server.process.terminate()
        assert server.process.wait(30) == 0
