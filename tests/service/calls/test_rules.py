"""The calls that let a frontend do without rules of its own."""

import json

import pytest
from google.protobuf import json_format
from grpc_health.v1 import health_pb2, health_pb2_grpc

from azul_engine import GameRecord, Position, __version__
from azul_engine.service.wire.messages import read_record
from azul_engine.service.wire.positions import position_message, read_position
from azul_engine.v1 import engine_pb2 as pb
from tests.game.games import EXAMPLE, SIX_GAMES, conformance_games, example_document, random_game
from tests.service.requests import OPENING, best_move, refusal

SERVICE = "azul_engine.v1.EngineService"


def example(**changes):
    return json_format.ParseDict(example_document() | changes, pb.Position())


@pytest.mark.parametrize(("players", "variant"), SIX_GAMES)
def test_a_recorded_game_replays_through_the_api_alone(server, players, variant):
    game = next(
        g for g in conformance_games() if (g["players"], g["variant"]) == (players, variant)
    )
    position = position_message(Position.new(players, variant, game["first_player"]))
    scores = [0] * players
    for entry in game["rounds"]:
        deal = pb.DealRequest(position=position, factories=entry["factories"])
        position = server.stub.Deal(deal).position
        for text, legal in zip(entry["moves"], entry["legal"], strict=True):
            moves = server.stub.ListMoves(pb.ListMovesRequest(position=position)).moves
            played = server.stub.PlayMove(pb.PlayMoveRequest(position=position, move=text.lower()))
            assert len(moves) == legal and played.move in moves and played.move.text == text
            for event in played.scoring:
                scores[event.player] += event.points
            position = played.position
    assert scores == [board.score for board in position.players] == game["final_scores"]
    listed = server.stub.ListMoves(pb.ListMovesRequest(position=position))
    assert not listed.moves and listed.winners == played.winners == game["winners"]


def test_a_position_file_is_the_json_form_of_the_message(server):
    checked = server.stub.CheckPosition(pb.CheckPositionRequest(position=example()))
    assert read_position(checked.position) == Position.from_json(EXAMPLE.read_text())
    for position in random_game(1, 3, "gray"):
        assert json_format.Parse(position.to_json(), pb.Position()) == position_message(position)
        assert read_position(position_message(position)) == position


def test_check_position_completes_what_is_left_out(server):
    sparse = pb.Position(to_move=0, factories=["YYBB"] * 5, players=[{}, {}])
    checked = server.stub.CheckPosition(pb.CheckPositionRequest(position=sparse))
    assert (checked.position.phase, checked.position.round) == ("offer", 1)
    assert (checked.position.factories[0], checked.position.bag.blue) == ("BBYY", 10)
    assert "unseen" in checked.warnings[0] and not checked.faults


def test_faults_are_an_answer_of_check_position_and_a_failure_of_other_calls(server):
    position = example(variant="pink", to_move=None)
    checked = server.stub.CheckPosition(pb.CheckPositionRequest(position=position))
    assert {fault.field for fault in checked.faults} == {"variant", "to_move"}
    assert not checked.HasField("position")
    refused = refusal(server.stub.ListMoves, pb.ListMovesRequest(position=position))
    assert refused.code == "INVALID_ARGUMENT"
    assert refused.fields == {f"position.{each.field}": each.message for each in checked.faults}
    assert refused.words == [each.text for each in checked.faults]
    assert not any("to_move" in text for text in refused.words)


def test_a_missing_position_is_named(server):
    assert refusal(server.stub.BestMove, pb.BestMoveRequest()).fields == {"position": "is missing"}


@pytest.mark.parametrize("text", ["é" * 3, "é" * 70, "\x00%" * 70, "é" * 100_000])
def test_a_refusal_always_fits_in_the_headers_that_carry_it(server, text):
    board = {"score": -1, "lines": [text[:70]] * 5, "wall": [text[:70]] * 5}
    position = pb.Position(factories=["?"] * 20, center=text, players=[board] * 4)
    refused = refusal(server.stub.ListMoves, pb.ListMovesRequest(position=position))
    assert (refused.code, refused.reason) == ("INVALID_ARGUMENT", "BAD_POSITION")


@pytest.mark.parametrize("move", ["", "9Z9", "3B1", "1@1"])
def test_a_bad_move_is_refused_by_field(server, move):
    refused = refusal(server.stub.PlayMove, pb.PlayMoveRequest(position=example(), move=move))
    assert (refused.code, list(refused.fields)) == ("INVALID_ARGUMENT", ["move"])


def test_the_wrong_phase_is_a_failed_precondition(server):
    undealt, *_, over = random_game(1)
    calls = [
        (server.stub.BestMove, best_move(undealt)),
        (server.stub.BestMove, best_move(over)),
        (server.stub.PlayMove, pb.PlayMoveRequest(position=position_message(over), move="1B1")),
        (server.stub.Deal, pb.DealRequest(position=position_message(OPENING))),
    ]
    assert {refusal(*call).code for call in calls} == {"FAILED_PRECONDITION"}


def test_a_seed_of_zero_is_a_seed_and_no_seed_is_random(server):
    def new_game(**options):
        return read_position(server.stub.NewGame(pb.NewGameRequest(**options)).position)

    assert new_game(seed=0) == Position.new().deal(seed=0)
    assert len({new_game() for _ in range(3)}) > 1
    assert list(refusal(server.stub.NewGame, pb.NewGameRequest(players=5)).fields) == ["players"]


def test_an_impossible_deal_is_refused(server):
    request = pb.DealRequest(position=position_message(Position.new(3)), factories=["BBBB"] * 7)
    assert "28 blue" in refusal(server.stub.Deal, request).fields["factories"]


def test_documents_are_read_as_files_are(server):
    def read(text, **options):
        request = pb.ReadDocumentRequest(content=text.encode("utf-16"), **options)
        return server.stub.ReadDocument(request)

    position = read(f"// mine\r\n{EXAMPLE.read_text().upper().replace('NULL', 'null')}").position
    assert read_position(position) == Position.from_json(EXAMPLE.read_text())
    games = conformance_games()[:3]
    second = read("\n".join(map(json.dumps, games)), game=2)
    assert (read_record(second.record), second.games) == (GameRecord.from_dict(games[1]), 3)
    refused = refusal(server.stub.ReadDocument, pb.ReadDocumentRequest(content=b"{nope"))
    assert refused.code == "INVALID_ARGUMENT" and "line 1" in refused.message


def test_a_positions_text_comes_from_check_position_and_is_read_as_a_document(server):
    checked = server.stub.CheckPosition(pb.CheckPositionRequest(position=example()))
    assert Position.from_text(checked.text) == read_position(example())
    request = pb.ReadDocumentRequest(content=checked.text.encode())
    assert server.stub.ReadDocument(request).position == checked.position


def test_a_broken_first_game_does_not_hide_the_others(server):
    games = [{"players": 9, "rounds": []}, *conformance_games()[:2]]
    content = "\n".join(map(json.dumps, games)).encode()
    read = server.stub.ReadDocument(pb.ReadDocumentRequest(content=content))
    assert (read.game, read.games) == (2, 3) and "game 1" in read.warnings[0]


def test_info_and_health(server):
    info = server.stub.GetEngineInfo(pb.GetEngineInfoRequest())
    assert (info.version, info.levels) == (__version__, list(range(1, 11)))
    assert (info.limits.workers, info.limits.max_time_ms) == (1, 60_000)
    assert set(info.searchers) == {"auto", "mcts", "expectimax"}
    assert (info.standard_wall[1], sum(info.floor_penalties)) == ("WBYRK", 14)
    for name in ("", SERVICE):
        request = health_pb2.HealthCheckRequest(service=name)
        reply = health_pb2_grpc.HealthStub(server.channel).Check(request)
        assert reply.status == reply.SERVING
