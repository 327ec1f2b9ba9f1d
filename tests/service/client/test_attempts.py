"""A client with several replicas, of which one is busy, down or silent."""

import asyncio
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from azul_engine import Engine
from azul_engine.service.client import AsyncClient, Client, ServerBusyError, ServiceTimeoutError
from tests.service.requests import MINUTE_MS, OPENING, analyse
from tests.service.servers import running_server, wait_until

LONG = {"time_ms": MINUTE_MS}


def calls(server, method="BestMove"):
    return server.metric("azul_call_seconds_count", method=method) or 0


@contextmanager
def full_server():
    with running_server(max_queue=0) as server:
        call = server.stub.Analyse(analyse(**LONG))
        next(call)
        yield server
        call.cancel()


@pytest.fixture
def hurry_searches(monkeypatch):
    """Once called, each search that starts ends at once, whatever its budget."""
    search = Engine.run

    def at_once(engine, position, plan, control=None, progress=None):
        control.stop("time")
        return search(engine, position, plan, control, progress)

    return lambda: monkeypatch.setattr(Engine, "run", at_once)


def test_a_call_that_finds_one_replica_busy_goes_to_the_other(server, hurry_searches):
    async def ask_asynchronously():
        async with AsyncClient([full.address, server.address]) as client:
            for _ in range(2):
                assert (await client.best_move(OPENING, **LONG)).move
            for _ in range(2):
                assert [each async for each in client.analyse(OPENING, **LONG)]

    with full_server() as full, Client([full.address, server.address]) as client:
        hurry_searches()
        assert all(client.best_move(OPENING, **LONG).move for _ in range(4))
        assert all(list(client.analyse(OPENING, **LONG)) for _ in range(2))
        asyncio.run(ask_asynchronously())
        assert (calls(full), calls(full, "Analyse")) == (3, 2)


def test_each_busy_replica_is_asked_once():
    with full_server() as one, full_server() as two:
        for addresses in (one.address, [one.address, two.address]):
            with Client(addresses) as client, pytest.raises(ServerBusyError):
                client.best_move(OPENING, **LONG)
        assert (calls(one), calls(two)) == (2, 1)


def test_a_name_that_may_stand_for_many_replicas_is_asked_again(as_if_remote):
    with full_server() as full, Client(full.address.replace("127.0.0.1", "localhost")) as client:
        with pytest.raises(ServerBusyError):
            client.best_move(OPENING, **LONG)
        assert calls(full) == 4


def test_a_replica_that_is_down_is_named_and_used_again_once_it_is_back(server, caplog):
    with running_server() as gone:
        port = int(gone.address.rpartition(":")[2])
    with Client([gone.address, server.address]) as client:
        assert all(client.info() for _ in range(6))
        [warning] = caplog.records
        assert warning.getMessage().startswith(f"{gone.address} gets no calls")
        with running_server(port=port) as back:
            wait_until(lambda: client.info() and calls(back, "GetEngineInfo"))


def test_a_silent_replica_costs_one_call_that_has_a_timeout(server):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        with Client([address, server.address]) as client:
            with pytest.raises(ServiceTimeoutError, match=address):
                client.info(timeout=0.05)
            before = calls(server, "GetEngineInfo")
            assert all(client.info(timeout=4) for _ in range(6))
            assert calls(server, "GetEngineInfo") == before + 6


def test_a_health_check_that_breaks_does_not_bring_a_replica_back(server):
    checks, may_answer = [], threading.Event()

    class Health(health_pb2_grpc.HealthServicer):
        def Check(self, request, context):
            checks.append(request)
            if len(checks) == 1:
                context.abort(grpc.StatusCode.UNAVAILABLE, "the connection was dropped")
            may_answer.wait()
            return health_pb2.HealthCheckResponse()

    broken = grpc.server(ThreadPoolExecutor(2))
    health_pb2_grpc.add_HealthServicer_to_server(Health(), broken)
    port = broken.add_insecure_port("127.0.0.1:0")
    broken.start()
    try:
        with Client([f"127.0.0.1:{port}", server.address]) as client:
            replica = client._connection.replicas[0]
            replica.set_aside("ping timeout")
            wait_until(lambda: len(checks) == 2 or replica.in_use)
            assert not replica.in_use
            may_answer.set()
            wait_until(lambda: replica.in_use)
    finally:
        may_answer.set()
        broken.stop(0)


def test_no_call_is_lost_to_a_draining_replica_behind_one_name(server, as_if_remote, monkeypatch):
    with running_server() as draining, ThreadPoolExecutor(4) as pool:
        draining.dispatcher.accepting = False
        both, channel = f"ipv4:{draining.address},{server.address}", grpc.insecure_channel
        monkeypatch.setattr(grpc, "insecure_channel", lambda _, options: channel(both, options))
        with Client(server.address.replace("127.0.0.1", "localhost")) as client:
            assert all(pool.map(lambda _: client.info(), range(200)))
        assert calls(draining, "GetEngineInfo") > 20


def test_a_listed_replica_that_is_draining_is_passed_over_without_a_warning(server, caplog):
    with running_server() as draining, Client([draining.address, server.address]) as client:
        draining.dispatcher.accepting = False
        assert all(client.info() for _ in range(4))
    assert not caplog.records
