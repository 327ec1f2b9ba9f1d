"""Keepalive from both ends, and certificates. These wait for real pings."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import grpc
import trustme

from azul_engine.service.client import Client
from azul_engine.v1.engine_pb2_grpc import EngineServiceStub
from tests.service.requests import OPENING, best_move
from tests.service.servers import PATIENCE_S, ServerProcess, running_server, wait_until


def calls(server):
    return server.metric("azul_call_seconds_count", method="GetEngineInfo") or 0


def test_a_call_with_no_timeout_leaves_a_frozen_replica_for_another():
    with (
        ServerProcess() as frozen,
        running_server() as sound,
        Client([frozen.address, sound.address]) as client,
        ThreadPoolExecutor(1) as pool,
    ):
        assert client.info() and client.info() and calls(sound) == 1
        time.sleep(2)  # for the pings that measure bandwidth to end, so that only keepalive is left
        frozen.process.send_signal(signal.SIGSTOP)
        try:
            assert pool.submit(client.info).result(30)
            assert all(client.info(timeout=4) for _ in range(6)) and calls(sound) == 8
        finally:
            frozen.process.send_signal(signal.SIGCONT)
        wait_until(lambda: client.info().limits.max_memory_mb != 16)  # the thawed one's


def test_a_clients_keepalive_does_not_end_its_long_call():
    options = [
        ("grpc.keepalive_time_ms", 1200),
        ("grpc.http2.max_pings_without_data", 0),
        ("grpc.enable_http_proxy", 0),
        ("grpc.enable_retries", 0),
    ]
    with running_server() as server, grpc.insecure_channel(server.address, options) as channel:
        response = EngineServiceStub(channel).BestMove(best_move(time_ms=7000), timeout=PATIENCE_S)
    assert OPENING.move(response.move.text)


def test_each_replica_is_checked_against_its_own_name(tmp_path, caplog):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    servers, addresses = [], []
    with ExitStack() as stack:
        for host, name in (("localhost",) * 2, ("127.0.0.1",) * 2, ("127.0.0.1", "other.example")):
            pem = tmp_path / f"{name}.pem"
            authority.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(pem)
            servers.append(stack.enter_context(running_server(tls_cert=pem, tls_key=pem)))
            addresses.append(f"tls://{host}:{servers[-1].address.rpartition(':')[2]}")
        with Client(addresses, tls_ca=tmp_path / "ca.pem") as client:
            assert all(client.info() for _ in range(9))
        assert [calls(server) > 2 for server in servers] == [True, True, False]
    assert f"{servers[2].address} gets no calls" in caplog.text
