"""The HTTP port, spoken to with nothing but the standard library."""

import base64
import http.client
import json
import socket
import ssl
import struct
import time
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import trustme
from google.rpc.error_details_pb2 import BadRequest

from azul_engine import Engine, Position
from azul_engine.service.calls import timing
from azul_engine.service.client import Client, ServiceError
from azul_engine.service.errors import PortBusyError
from azul_engine.v1 import engine_pb2 as pb
from tests.game.games import conformance_games, example_document
from tests.service.requests import MINUTE_MS, OPENING, best_move
from tests.service.servers import ServerProcess, running_server, wait_until

API = "/azul_engine.v1.EngineService/"
JSON = {"content-type": "application/json"}
FRIEND = "https://studio.example"


@pytest.fixture(scope="module")
def server():
    with running_server(http_port=0, max_time_ms=10 * MINUTE_MS) as running:
        yield running


def connect(server, tls=None):
    address = urlsplit(server.url).netloc
    if tls is None:
        return closing(http.client.HTTPConnection(address, timeout=60))
    return closing(http.client.HTTPSConnection(address, timeout=60, context=tls))


def send(server, method, path, body=None, headers=(), tls=None):
    with connect(server, tls) as connection:
        connection.request(method, path, body, dict(headers))
        response = connection.getresponse()
        data = response.read()
    is_json = response.getheader("content-type") == "application/json"
    return SimpleNamespace(
        status=response.status,
        headers=response.headers,
        data=data,
        json=is_json and json.loads(data),
    )


def call(server, name, request, headers=(), tls=None):
    body = request if isinstance(request, bytes) else json.dumps(request)
    return send(server, "POST", API + name, body, JSON | dict(headers), tls)


def framed(data):
    return struct.pack(">BI", 0, len(data)) + data


def frames(data):
    while data:
        _, size = struct.unpack_from(">BI", data)
        yield data[5 : 5 + size]
        data = data[5 + size :]


def stream(server, name, request):
    headers = {"content-type": "application/connect+json"}
    reply = send(server, "POST", API + name, framed(json.dumps(request).encode()), headers)
    return [json.loads(frame) for frame in frames(reply.data)]


def test_a_position_file_gets_the_json_that_the_command_line_prints(server):
    reply = call(server, "BestMove", {"position": example_document(), "nodes": 2000, "seed": 0})
    position = Position.from_dict(example_document())
    expected = Engine(memory_mb=16).analyse(position, nodes=2000, seed=0).to_dict()
    assert reply.json.keys() == {*expected, "compared"} and reply.json["move"] == expected["move"]
    assert reply.json["statistics"].keys() == expected["statistics"].keys()
    assert reply.json["statistics"]["seed"] == 0 and reply.json["warnings"] == []


def test_a_position_in_a_reply_is_a_position_file_with_its_zeros(server):
    document = call(server, "NewGame", {"seed": 1}).json["position"]
    assert document | {"marker": None} == Position.new().deal(seed=1).to_dict()


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b'{"time": 5}', "time: unknown key; did you mean 'time_ms'?"),
        (b'{"position": {"centre": ""}}', "position.centre: unknown key"),
        (b'{"position": {"players": [{}, {"walls": []}]}}', "position.players[1].walls"),
        (b'{"level": 1, "level": 2}', "duplicate"),
        (b'{"time_ms": 5, "timeMs": 9000}', "time_ms: duplicate"),
        (b'{"position": {"toMove": 0, "to_move": 1}}', "position.to_move: duplicate"),
        (b'{"level": "high"}', "level"),
        (b'{"level": 1e400}', "level"),
        (b'{"seed": -1}', "seed"),
        (b'{"searcher": "\\ud800"}', "searcher"),
        (b'{"\\ud800": 1}', "unknown key"),
        (b'{"position": 3}', "position"),
        (b'{"position": {"players": [null]}}', "players"),
        (b"[]", "object"),
        (b"{", "line 1"),
        (b"\xff\xfe\xfd", "BestMoveRequest"),
        pytest.param(b"[" * 100_000, "BestMoveRequest", id="nested"),
        pytest.param(b'{"position": {"players": [' + b"{}," * 200_000, "values", id="huge"),
    ],
)
def test_a_misspelt_or_malformed_request_is_an_error_that_names_it(server, body, cause):
    reply = call(server, "BestMove", body)
    assert (reply.status, reply.json["code"]) == (400, "invalid_argument")
    assert cause in reply.json["message"]


def test_errors_carry_field_violations(server):
    reply = call(server, "ListMoves", {"position": example_document() | {"to_move": 5}})
    details = {
        each["type"]: base64.b64decode(each["value"] + "==") for each in reply.json["details"]
    }
    [violation] = BadRequest.FromString(details["google.rpc.BadRequest"]).field_violations
    assert violation.field == "position.to_move"
    assert reply.json["message"] == f"position.to_move: {violation.description}"


def test_size_and_content_type_are_explained(server):
    for size in (2**20, 2**23):
        request = {"searcher": "x" * size}
        reply = call(server, "BestMove", request)
        assert reply.status == 429 and "max_message_bytes of 1048576" in reply.json["message"]
        assert stream(server, "Analyse", request)[0]["error"] == reply.json
    for kind, advice in (
        ("application/x-www-form-urlencoded", "json"),
        ("application/grpc", "Web"),
    ):
        reply = call(server, "NewGame", {}, {"content-type": kind})
        assert reply.status == 415 and advice in reply.json["message"]
    assert call(server, "NewGame", {}, {"content-type": "application/json; charset=utf-8"}).json


def test_camel_case_and_odd_headers_are_taken(server):
    reply = call(server, "NewGame", {"firstPlayer": 1}, {"cookie": "name=\xff"})
    assert reply.json["position"]["to_move"] == 1
    assert call(server, "GetEngineInfo", {"typo": 1}).status == 400


def test_streams_over_connect(server):
    *_, last, end = stream(server, "Analyse", {"position": example_document(), "time_ms": 20})
    assert last["final"] and "error" not in end
    game = conformance_games()[0]
    *moves, last, end = stream(server, "ReviewGame", {"record": game, "nodes": 100})
    played = [move for entry in game["rounds"] for move in entry["moves"]]
    assert [each["move"]["played"] for each in moves] == played
    assert len(last["summary"]["players"]) == 2 and "error" not in end
    assert stream(server, "Analyse", {})[0]["error"]["code"] == "invalid_argument"


def test_grpc_web(server):
    headers = {"content-type": "application/grpc-web+proto"}
    body = framed(best_move(level=2).SerializeToString())
    message, trailers = frames(send(server, "POST", API + "BestMove", body, headers).data)
    assert OPENING.move(pb.BestMoveResponse.FromString(message).move.text)
    assert b"grpc-status: 0" in trailers


def test_a_connect_timeout_is_a_deadline(server, monkeypatch):
    monkeypatch.setattr(timing, "REPLY_SECONDS", 10)  # for a busy machine
    request = {"position": OPENING.to_dict(), "time_ms": MINUTE_MS}
    reply = call(server, "BestMove", request, {"connect-timeout-ms": "1000"})
    assert reply.json["statistics"]["stop_reason"] == "deadline"


@pytest.mark.parametrize("name", ["BestMove", "Analyse"])
def test_hanging_up_frees_the_worker(server, name):
    body = json.dumps({"position": OPENING.to_dict(), "time_ms": 10 * MINUTE_MS}).encode()
    headers = JSON
    if name == "Analyse":
        body, headers = framed(body), {"content-type": "application/connect+json"}
    with connect(server) as connection:
        connection.request("POST", API + name, body, headers)
        wait_until(lambda: server.scheduler.running == 1)
    wait_until(lambda: server.scheduler.running == 0)


def test_other_sites_and_hosts_are_refused_by_default(server):
    for headers in ({"origin": FRIEND}, {"origin": "null"}, {"host": "localhost.example"}):
        reply = call(server, "NewGame", {}, headers)
        assert reply.status == 403 and "access-control-allow-origin" not in reply.headers
    assert send(server, "GET", "/metrics", headers={"host": "studio.example"}).status == 403
    for headers in ({"origin": server.url}, {"host": "localhost:1"}, {"host": "[::1]:1"}):
        assert call(server, "NewGame", {}, headers).status == 200


def test_allow_lists():
    options = {"allowed_origins": (FRIEND,), "allowed_hosts": ("engine.example",)}
    with running_server(http_port=0, token="secret", **options) as server:
        preflight = {
            "origin": FRIEND,
            "access-control-request-method": "POST",
            "access-control-request-headers": "content-type,authorization,traceparent,x-request-id",
        }
        reply = send(server, "OPTIONS", API + "NewGame", headers=preflight)
        assert (reply.status, reply.headers["access-control-allow-origin"]) == (200, FRIEND)
        headers = {"origin": FRIEND, "host": "Engine.example:80", "authorization": "Bearer secret"}
        reply = call(server, "NewGame", {}, headers)
        assert (reply.status, reply.headers["access-control-allow-origin"]) == (200, FRIEND)
        assert call(server, "NewGame", {}, headers | {"origin": f"{FRIEND}.org"}).status == 403
        # Only the header names the pod. The request goes to loopback.
        by_address = {"host": "192.0.2.7:8080", "authorization": "Bearer secret"}
        for path in ("/healthz", "/metrics"):
            assert send(server, "GET", path, headers=by_address).status == 200
        assert call(server, "NewGame", {}, by_address).status == 403


def test_trace_headers_are_echoed_and_logged(server, caplog):
    caplog.set_level("DEBUG", "azul_engine.service")
    traces = {"X-Request-Id": "r-1", "traceparent": f"00-{'a' * 32}-{'b' * 16}-01"}
    for request in ({}, {"players": 9}):
        reply = call(server, "NewGame", request, traces)
        assert {name: reply.headers[name] for name in traces} == traces
        fields = caplog.records[-1].fields
        assert [fields["request_id"], fields["traceparent"]] == list(traces.values())
    assert "x-request-id" not in call(server, "NewGame", {}, {"x-request-id": "\xff"}).headers


def test_an_idle_connection_outlasts_the_five_seconds_of_uvicorn(server):
    with connect(server) as connection:
        for pause in (6, 0):
            connection.request("GET", "/healthz")
            assert connection.getresponse().read()
            time.sleep(pause)


def test_a_whole_game_replays_in_one_call(server):
    game = conformance_games()[0]
    reply = call(server, "ReplayGame", {"record": game}).json
    assert reply["winners"] == game["winners"] and "move" not in reply["steps"][0]
    assert [board["score"] for board in reply["steps"][-1]["position"]["players"]] == game[
        "final_scores"
    ]


def test_tls_and_the_token_hold_on_both_ports(tmp_path):
    authority = trustme.CA()
    certificate = authority.issue_cert("127.0.0.1")
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    certificate.cert_chain_pems[0].write_to_path(tmp_path / "cert.pem")
    certificate.private_key_pem.write_to_path(tmp_path / "key.pem")
    (tmp_path / "token").write_text("secret\r\n")
    options = ["--tls-cert", tmp_path / "cert.pem", "--tls-key", tmp_path / "key.pem"]
    tls, token = ssl.create_default_context(), {"authorization": "Bearer secret"}
    authority.configure_trust(tls)
    with ServerProcess("--http-port", 0, "--token-file", tmp_path / "token", *options) as server:
        with Client(
            f"tls://{server.address}", token="secret", tls_ca=tmp_path / "ca.pem"
        ) as client:
            assert client.new_game().phase == "offer"
        for wrong in ({"token": "secret"}, {"token": "guess", "tls_ca": tmp_path / "ca.pem"}):
            with Client(server.address, **wrong) as client, pytest.raises(ServiceError):
                client.new_game()
        assert call(server, "NewGame", {}, token, tls).status == 200
        assert call(server, "NewGame", {}, tls=tls).status == 401
        assert send(server, "GET", "/metrics", tls=tls).status == 401
        assert b"azul_calls_total" in send(server, "GET", "/metrics", None, token, tls).data
        assert send(server, "GET", "/healthz", tls=tls).json == {"status": "SERVING"}
        with pytest.raises((OSError, http.client.HTTPException)):
            call(server, "NewGame", {}, token)
        server.process.terminate()
        server.wait_for("stopped")
    assert "secret" not in json.dumps(server.events)


def test_sigterm_finishes_an_http_call_and_reports_not_serving():
    body = framed(json.dumps({"position": OPENING.to_dict(), "time_ms": 2500}).encode())
    with ServerProcess("--http-port", 0) as server, connect(server) as connection:
        connection.request(
            "POST", API + "Analyse", body, {"content-type": "application/connect+json"}
        )
        response = connection.getresponse()
        server.process.terminate()
        server.wait_for("draining")
        assert send(server, "GET", "/healthz").status == 503
        *_, last, _ = frames(response.read())
        assert json.loads(last)["statistics"]["stop_reason"] == "time"
        assert server.process.wait(30) == 0


def test_only_the_static_directory_is_served(server, tmp_path):
    assert send(server, "GET", "/").status == 404
    (tmp_path / "page").mkdir()
    (tmp_path / "page" / "index.html").write_text("hello")
    (tmp_path / "private.txt").write_text("private")
    with running_server(http_port=0, static_directory=tmp_path / "page") as pages:
        index = send(pages, "GET", "/")
        assert (index.data, index.headers["cache-control"]) == (b"hello", "no-cache")
        for path in ("/missing.js", "/../private.txt", "/%2e%2e/private.txt", "/%00"):
            assert send(pages, "GET", path).status == 404


def test_a_busy_http_port_is_a_clear_error():
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(PortBusyError, match="--http-port"),
        running_server(http_port=taken.getsockname()[1]),
    ):
        pass
