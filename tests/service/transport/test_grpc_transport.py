"""What clients, proxies and operators assume of a gRPC server."""

import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from azul_engine import Engine
from azul_engine.service.client import Client
from azul_engine.v1 import engine_pb2 as pb
from azul_engine.v1.engine_pb2_grpc import EngineServiceStub
from tests.service.manual import manual_block
from tests.service.requests import MINUTE_MS, OPENING, analyse, best_move, refusal
from tests.service.servers import PATIENCE_S, running_server, wait_until

TRACES = {"x-request-id": "r-1", "traceparent": f"00-{'a' * 32}-{'b' * 16}-01"}


@pytest.fixture
def gate(monkeypatch):
    """Searches neither end nor heed a stop until it is set."""
    opened, search = threading.Event(), Engine.run
    monkeypatch.setattr(Engine, "run", lambda *given: opened.wait(PATIENCE_S) and search(*given))
    yield opened
    opened.set()


def test_trace_headers_are_echoed_and_logged(server, caplog):
    caplog.set_level("DEBUG", "azul_engine.service")
    metadata = list(TRACES.items())
    _, unary = server.stub.NewGame.with_call(pb.NewGameRequest(), metadata=metadata)
    stream = server.stub.Analyse(analyse(level=1), metadata=metadata)
    assert list(stream)[-1].final
    failed = server.stub.BestMove.future(pb.BestMoveRequest(), metadata=metadata).exception()
    for call in (unary, stream):
        assert dict(call.initial_metadata()) == dict(call.trailing_metadata()) == TRACES
    assert TRACES.items() <= dict(failed.trailing_metadata()).items()
    logged = [(each.fields["request_id"], each.fields["traceparent"]) for each in caplog.records]
    assert logged == [tuple(TRACES.values())] * 3


def test_a_missed_deadline_is_counted_and_logged_as_one(server, gate, caplog):
    def counted(code):
        return server.metric("azul_calls_total", method="BestMove", protocol="grpc", code=code)

    caplog.set_level("INFO", "azul_engine.service")
    with pytest.raises(grpc.RpcError):
        server.stub.BestMove(best_move(time_ms=10), timeout=1)
    wait_until(lambda: caplog.records)
    assert caplog.records[0].fields["code"] == "DEADLINE_EXCEEDED"
    assert (counted("DEADLINE_EXCEEDED"), counted("CANCELLED")) == (1, None)


def test_an_old_connection_is_replaced_while_its_call_goes_on(gate, caplog):
    def peers():
        client.info()
        return {each.fields["peer"] for each in caplog.records if each.message == "call"}

    caplog.set_level("DEBUG", "azul_engine.service")
    with (
        running_server(max_connection_age_s=0.1) as server,
        Client(server.address) as client,
        ThreadPoolExecutor(1) as pool,
    ):
        call = pool.submit(client.best_move, OPENING, nodes=1000)
        wait_until(lambda: server.scheduler.running == 1)
        wait_until(lambda: len(peers()) > 3)
        gate.set()
        assert call.result().statistics.stop_reason == "nodes"
        assert server.metric("azul_call_seconds_count", method="BestMove") == 1


def test_the_manuals_service_config_retries_busy_but_not_what_is_over_a_limit():
    config = manual_block("deployment.md", "json", "retryPolicy")
    options = [("grpc.service_config", config), ("grpc.enable_http_proxy", 0)]
    with (
        running_server(max_queue=0, max_message_bytes=1000) as server,
        grpc.insecure_channel(server.address, options) as channel,
    ):
        stub, long = EngineServiceStub(channel), {"time_ms": MINUTE_MS}
        running = stub.BestMove.future(best_move(**long))
        wait_until(lambda: server.scheduler.running == 1)
        assert refusal(stub.Analyse, analyse(**long)).reason == "BUSY"
        assert refusal(stub.NewGame, pb.NewGameRequest(variant="x" * 1000)).reason == "OVER_LIMIT"
        assert server.metric("azul_call_seconds_count", method="Analyse") == 5
        assert server.metric("azul_call_seconds_count", method="NewGame") == 1
        running.cancel()
