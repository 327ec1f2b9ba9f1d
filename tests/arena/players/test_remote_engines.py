"""Our searcher plays the same moves in process, on the line protocol and over gRPC."""

import json
import socket

import pytest

from azul_engine import Position
from azul_engine.arena import run_match
from tests.arena.matches import games_in, program
from tests.service.servers import running_server

POSITION = Position.new().deal(1)


def rounds_played(engine, folder):
    result = run_match([engine, "greedy"], games=2, nodes=300, seed=1, out=folder)
    assert result.engines[0].faults == {}
    return [game["rounds"] for game in games_in(folder)]


@pytest.fixture(scope="module")
def in_process(tmp_path_factory):
    return rounds_played("mcts,evaluation=heuristic", tmp_path_factory.mktemp("match"))


def test_stdio_plays_a_match(in_process, tmp_path):
    engine = program("-m", "azul_engine", "stdio", "mcts,evaluation=heuristic")
    assert rounds_played(engine, tmp_path) == in_process


def test_a_server_plays_a_match(in_process, tmp_path):
    with running_server(workers=1) as server:
        engine = f"grpc:{server.address},searcher=mcts,evaluation=heuristic"
        assert rounds_played(engine, tmp_path) == in_process


def test_an_absent_server_stops_the_match(cli):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{not_listening.getsockname()[1]}"
        failed = cli("match", f"grpc:{address},startup=200ms", "greedy")
    assert failed.status == 1
    assert "did not start" in failed.stderr and address in failed.stderr


def test_stdio_answers_every_line_and_survives_bad_ones(cli):
    good = {"position": POSITION.to_dict(), "nodes": 100.0, "seed": 1, "unknown": True}
    bad = {
        "{oops": "not valid JSON",
        "[]": "a request is written",
        "x" * 3_000_000: "1 MiB",
        json.dumps({"position": {"to_move": 0}}): "factories",
        json.dumps({"position": Position.new().to_dict()}): "no move to make",
        json.dumps({**good, "time_ms": "soon"}): "time",
        json.dumps({**good, "nodes": -1}): "nodes",
        json.dumps({**good, "seed": [1]}): "seed",
    }
    served = cli("stdio", stdin="\r\n\n".join([json.dumps(good), *bad, json.dumps(good)]))
    ready, first, *errors, last = map(json.loads, served.stdout.splitlines())
    assert (served.status, ready["ready"]) == (0, True)
    assert first == last and first["move"] in map(str, POSITION.legal_moves())
    for reply, cause in zip(errors, bad.values(), strict=True):
        assert cause in reply["error"]


def test_stdio_refuses_an_outside_engine(cli):
    assert cli("stdio", "cmd:python bot.py").status == 2
