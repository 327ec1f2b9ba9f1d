import pytest

from azul_engine import GameRecord, Position
from azul_engine.game.position import state_of
from tests.game.games import conformance_games, conformance_perft


def test_every_conformance_game_replays_exactly():
    games = conformance_games()
    assert len(games) == 210
    for game in games:
        position = Position.new(game["players"], game["variant"], game["first_player"])
        for entry in game["rounds"]:
            position = position.deal(factories=entry["factories"])
            for move, legal in zip(entry["moves"], entry["legal"], strict=True):
                assert len(state_of(position).legal_moves()) == legal
                position = position.play(move)
            assert position.phase == "over" or list(position.scores) == entry["scores"]
        assert list(position.scores) == game["final_scores"]
        assert list(position.winners) == game["winners"]


def test_every_conformance_record_and_each_of_its_positions_round_trips():
    for game in conformance_games():
        record = GameRecord.from_dict(game, strict=True)
        assert record.to_dict() == {"version": 1, **game}
        for step in record.replay():
            read = Position.from_dict(step.after.to_dict(), strict=True)
            assert (read, read.warnings) == (step.after, ())


@pytest.mark.parametrize("index", range(12))
def test_perft(index):
    case = conformance_perft()[index]
    state = state_of(Position.from_dict(case["position"]))
    assert [state.perft(depth + 1) for depth in range(len(case["counts"]))] == case["counts"]
