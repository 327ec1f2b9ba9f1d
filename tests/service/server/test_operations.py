"""What an operator relies on: settings, the token, logs and metrics."""

import json
import logging
import sys

import pytest
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc

from azul_engine.formats.errors import EngineFailure
from azul_engine.service.client import Client, ServiceError
from azul_engine.service.errors import PortBusyError
from azul_engine.service.monitoring.logs import JsonFormatter
from azul_engine.service.settings import ServerSettings
from azul_engine.v1 import engine_pb2 as pb
from tests.service.requests import analyse, best_move, refusal
from tests.service.servers import health, running_server


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--workers", "0"], "workers"),
        (["--port", "70000"], "--port"),
        (["--port", "7", "--http-port", "7"], "must differ"),
        (["--processes", "0"], "--processes"),
        (["--http-port", "tcp://127.0.0.1:80"], "--http-port"),
        (["--max-connection-age", "1ms"], "--max-connection-age"),
        (["--host", ""], "--host"),
        (["--max-time", "5"], "unit"),
        (["--min-time", "2s", "--max-time", "1s"], "min_time_ms"),
        (["--log-level", "loud"], "--log-level"),
        (["--allow-origin", "example.com/"], "--allow-origin"),
        (["--tls-cert", __file__], "go together"),
        (["--tls-cert", __file__, "--tls-key", __file__], "PEM"),
        (["--token-file", "missing.txt"], "missing.txt"),
        (["--token-file", __file__], "one word"),
    ],
)
def test_a_bad_setting_is_named(cli, options, cause):
    result = cli("serve", "--port", "0", *options)
    assert result.status == 2 and cause in result.stderr


@pytest.fixture
def settings_of(cli, monkeypatch):
    """What `serve` would run with."""
    started = []
    monkeypatch.setattr("azul_engine.service.server.lifecycle.serve", started.append)
    monkeypatch.setattr("azul_engine.service.server.supervisor.supervise", started.append)
    return lambda *options: (cli("serve", *options), started.pop())[1]


def test_the_variables_that_kubernetes_sets_for_a_service_are_not_ports(settings_of, monkeypatch):
    monkeypatch.setenv("AZUL_ENGINE_PORT", "tcp://127.0.0.1:9")
    monkeypatch.setenv("AZUL_ENGINE_HTTP_PORT", "tcp://127.0.0.1:9")
    assert (settings_of().port, settings_of().http_port) == (50051, None)
    monkeypatch.setenv("AZUL_ENGINE_PORT", "7")
    assert (settings_of().port, settings_of("--port", 8).port) == (7, 8)


def test_processes_share_the_cores(settings_of, monkeypatch):
    monkeypatch.setattr("azul_engine.cli.serve.core_count", lambda: 8)
    assert [settings_of("--processes", n).limits.workers for n in (1, 3, 9)] == [8, 2, 1]


def test_an_empty_token_does_not_open_the_server(cli, monkeypatch):
    monkeypatch.setenv("AZUL_ENGINE_TOKEN", "")
    result = cli("serve", "--port", "0")
    assert result.status == 2 and "AZUL_ENGINE_TOKEN" in result.stderr


def test_a_busy_port_is_a_clear_error(cli, server):
    result = cli("serve", "--port", server.address.rpartition(":")[2])
    assert result.status == 1 and f"{server.address} is already in use" in result.stderr


def test_without_the_extra_the_message_says_what_to_install(monkeypatch):
    monkeypatch.delitem(sys.modules, "azul_engine.service.transport.http_transport", raising=False)
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    with pytest.raises(EngineFailure, match=r"azul-engine\[web\]"), running_server(http_port=0):
        pass


def test_the_default_is_loopback_and_needs_no_warning():
    assert ServerSettings().host == "127.0.0.1"
    for host in ("127.0.0.1", "localhost", "::1"):
        assert ServerSettings(host=host).exposure_warning() is None


@pytest.mark.parametrize(("token", "missing"), [(None, "TLS or a token"), ("secret", "TLS")])
def test_listening_elsewhere_unprotected_is_warned_of(monkeypatch, caplog, token, missing):
    def bind_nothing(*arguments):
        raise PortBusyError("no socket is opened")

    monkeypatch.setattr("azul_engine.service.server.lifecycle.listen", bind_nothing)
    with pytest.raises(PortBusyError), running_server(host="0.0.0.0", token=token):
        pass
    [record] = caplog.records
    assert record.levelno == logging.WARNING
    assert record.fields["message"].endswith(f"without {missing}")


def test_the_token_guards_everything_but_health(monkeypatch):
    with running_server(token="secret") as server:
        for header in ("", "secret", "Bearer", "Bearer secre", "Basic secret"):
            metadata = [("authorization", header)]
            refused = refusal(server.stub.Analyse, analyse(level=1), metadata=metadata)
            assert refused.code == "UNAUTHENTICATED"
        reflect = reflection_pb2_grpc.ServerReflectionStub(server.channel).ServerReflectionInfo
        question = iter([reflection_pb2.ServerReflectionRequest(list_services="")])
        assert refusal(reflect, question).code == "UNAUTHENTICATED"
        assert health(server.channel) == "SERVING"
        with Client(server.address) as client, pytest.raises(ServiceError, match="token"):
            client.info()
        monkeypatch.setenv("AZUL_ENGINE_TOKEN", "secret")
        with Client(server.address) as client:
            assert client.info().limits.workers == 1


def test_a_clients_text_stays_one_string_of_one_line():
    text = '"}\n{"event": "forged"}\x1b[2J\u2028\u202e%s'
    line = JsonFormatter().format(logging.makeLogRecord({"msg": "call", "fields": {"text": text}}))
    assert line.isascii() and line.isprintable()
    assert (json.loads(line)["event"], json.loads(line)["text"]) == ("call", text)


def test_metrics_count_calls_latency_and_nodes():
    with running_server() as server:
        nodes = server.stub.BestMove(best_move(nodes=1000)).statistics.nodes
        refusal(server.stub.BestMove, pb.BestMoveRequest())
        for code in ("OK", "INVALID_ARGUMENT"):
            labels = {"method": "BestMove", "protocol": "grpc", "code": code}
            assert server.metric("azul_calls_total", **labels) == 1
        assert server.metric("azul_call_seconds_count", method="BestMove") == 2
        assert server.metric("azul_searches_total", stop_reason="nodes") == 1
        assert server.metric("azul_nodes_total") == nodes
