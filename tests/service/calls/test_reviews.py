import json

import pytest
from google.protobuf import json_format

from azul_engine import Engine, GameRecord, GameRecorder, RecordError
from azul_engine.formats.record_reader import Termination
from azul_engine.review import review_stream
from azul_engine.service.wire.messages import read_record, record_message
from azul_engine.v1 import engine_pb2 as pb
from tests.game.games import conformance_games
from tests.service.requests import OPENING, best_move, refusal
from tests.service.servers import running_server, wait_until


@pytest.fixture
def game():
    first = conformance_games()[0]
    return {"players": 2, "first_player": first["first_player"], "rounds": first["rounds"][:2]}


def request(game, **options):
    return pb.ReviewGameRequest(record=json_format.ParseDict(game, pb.GameRecord()), **options)


@pytest.mark.parametrize("goal", ["win", "points"])
def test_a_review_by_the_server_is_the_local_one(client, game, goal):
    record = GameRecord.from_dict(game | {"names": ["Ann", "<b>"]})
    local = list(review_stream(record, nodes=500, seed=3, goal=goal, engine=Engine(memory_mb=16)))
    assert list(client.review_game(record, nodes=500, seed=3, goal=goal)) == local
    assert len(local) == sum(len(entry["moves"]) for entry in game["rounds"]) + 1


def test_every_kind_of_record_survives_the_wire():
    recorder = GameRecorder(OPENING)
    recorder.play(OPENING.legal_moves()[0])
    forfeit = recorder.record(names=list("abcd"), id="7", termination=Termination("timeout", 0))
    recorder.resign(0)
    resigned = recorder.record()
    for record in (forfeit, resigned, GameRecord(), GameRecord.from_dict(conformance_games()[-1])):
        assert json_format.ParseDict(json.loads(record.to_json()), pb.GameRecord())
        assert read_record(record_message(record)) == record


def test_an_illegal_move_is_refused_with_its_round_and_move(server, game):
    game["rounds"][1]["moves"][2] = "1B1"
    refused = refusal(server.stub.ReviewGame, request(game))
    with pytest.raises(RecordError) as local:
        GameRecord.from_dict(game)
    assert refused.code == "INVALID_ARGUMENT" and "round 2, move 3" in refused.message
    assert refused.fields == {"record.rounds[1].moves[2]": local.value.faults[0].message}


@pytest.mark.parametrize(
    ("options", "limit"),
    [
        ({"time_ms": 61_000}, "max_time_ms"),
        ({"nodes": 10**10}, "max_nodes"),
        ({"time_ms": 59_000}, "max_review_ms"),
    ],
)
def test_a_review_is_held_to_the_limits(server, game, options, limit):
    [field] = options
    assert limit in refusal(server.stub.ReviewGame, request(game, **options)).fields[field]


def test_a_review_lets_bot_moves_pass_and_stops_when_cancelled(game):
    with running_server(max_time_ms=10**6, max_review_ms=10**8) as server:
        review = server.stub.ReviewGame(request(game, time_ms=10**6))
        wait_until(lambda: server.scheduler.running == 1)
        assert server.stub.BestMove(best_move(time_ms=10)).statistics.stop_reason == "time"
        assert refusal(server.stub.ReviewGame, request(game)).reason == "BUSY"
        review.cancel()
        wait_until(lambda: server.scheduler.running == 0)
