"""PlayTurn and ReplayGame."""

import pytest

from azul_engine import Engine, GameRecord, GameRecorder, Position
from azul_engine.formats.record_reader import Termination
from azul_engine.service.calls import timing
from azul_engine.service.calls.searches import Searches
from azul_engine.service.errors import ServerBusyError
from azul_engine.service.wire.messages import record_message
from azul_engine.service.wire.positions import position_message, read_position
from azul_engine.v1 import engine_pb2 as pb
from tests.game.games import SIX_GAMES, conformance_games, random_game
from tests.service.requests import MINUTE_MS, OPENING, best_move, refusal
from tests.service.servers import running_server, wait_until

FIRST_MOVE = OPENING.legal_moves()[0].text


def turn(position=OPENING, **fields):
    return pb.PlayTurnRequest(position=position_message(position), **fields)


def everyone(players=4, **options):
    return dict.fromkeys(range(players), options)


def check_steps(position, steps, seed=None):
    for step in steps:
        if step.move is None:
            assert step.position == position.deal(factories=step.factories)
            assert seed is None or step.position == position.deal(seed)
        else:
            assert (step.move, step.player) == (position.move(step.move), position.to_move)
            assert step.scoring == tuple(position.scoring(step.move))
            assert step.position == position.play(step.move)
        position = step.position
    return position


@pytest.mark.parametrize(("players", "variant"), SIX_GAMES)
def test_a_game_takes_one_call_for_each_of_the_persons_moves(client, players, variant):
    bots = {seat: {"level": 3} for seat in range(players) if seat != 1}
    position, move = Position.new(players, variant), None
    while position.phase != "over":
        played = client.play_turn(position, move, bots=bots, seed=5)
        position = check_steps(position, played.steps, seed=5)
        own = [step.move for step in played.steps if step.player == 1]
        assert own == ([move] if move else [])
        assert all((step.analysis is not None) == (step.player in bots) for step in played.steps)
        assert (played.position, played.winners) == (position, position.winners)
        assert list(played.moves) == position.legal_moves()
        assert position.winners or position.to_move == 1
        move = played.moves[0] if played.moves else None


def test_a_seed_repeats_a_turn_and_a_drawn_one_is_reported(client):
    def play(seed):
        played = client.play_turn(Position.new(), bots=everyone(2, level=2), seed=seed)
        return played.seed, [step._replace(analysis=None) for step in played.steps]

    first = play(None)
    assert play(first[0]) == first != play(first[0] ^ 1)


def test_a_bot_searches_as_best_move_does_but_never_with_the_seed_of_the_deals(client):
    options = {"nodes": 2000, "top": 2, "searcher": "expectimax"}
    [step] = client.play_turn(OPENING, bots={0: options}, seed=1).steps
    seed = step.analysis.statistics.seed
    local = Engine(memory_mb=16).analyse(OPENING, **options, seed=seed)
    assert seed != 1 and step.analysis.candidates == local.candidates


def test_a_turn_can_stop_at_a_deal_or_after_some_steps(client):
    bots = everyone(level=1)
    assert client.play_turn(OPENING, bots=bots, stop_at_deal=True).position.phase == "deal"
    assert len(client.play_turn(OPENING, FIRST_MOVE, bots=bots, max_steps=3).steps) == 3
    over = random_game(1)[-1]
    assert client.play_turn(over)[:3] == (over, (), over.winners)


@pytest.mark.parametrize(
    ("fields", "path", "reason"),
    [
        ({"move": "CB1"}, "move", "ILLEGAL_MOVE"),
        ({"move": "?"}, "move", "BAD_MOVE_TEXT"),
        ({"position": Position.new(), "move": "1B1"}, "position.phase", "WRONG_PHASE"),
        ({"max_steps": -1}, "max_steps", "BAD_OPTION"),
        ({"bots": [{"seat": 4}]}, "bots[0].seat", "BAD_OPTION"),
        ({"bots": [{"seat": 1}, {"seat": 1}]}, "bots[1].seat", "BAD_OPTION"),
        ({"bots": [{"seat": 3, "level": 11}]}, "bots[0].level", "BAD_OPTION"),
        ({"bots": [{"seat": 3, "time_ms": MINUTE_MS + 1}]}, "bots[0].time_ms", "OVER_LIMIT"),
        ({"bots": [{"seat": n, "time_ms": 40_000} for n in (0, 1)]}, "bots", "OVER_LIMIT"),
    ],
)
def test_a_bad_turn_is_refused_by_field(server, fields, path, reason):
    refused = refusal(server.stub.PlayTurn, turn(**fields))
    assert (list(refused.fields), refused.reason) == ([path], reason)


def test_the_bots_share_the_time_before_a_deadline(client, monkeypatch):
    monkeypatch.setattr(timing, "REPLY_SECONDS", 10)  # for a busy machine
    played = client.play_turn(OPENING, bots=everyone(3, time_ms=10_000), timeout=1.5)
    assert [step.analysis.statistics.stop_reason for step in played.steps] == ["deadline"] * 3


def test_a_turn_is_admitted_and_cancelled_as_a_search_is():
    long = {"time_ms": 10 * MINUTE_MS}
    with running_server(max_queue=0, max_time_ms=10 * MINUTE_MS) as server:
        call = server.stub.PlayTurn.future(turn(bots=[long]))
        wait_until(lambda: server.scheduler.running == 1)
        assert refusal(server.stub.BestMove, best_move(**long)).reason == "BUSY"
        assert refusal(server.stub.PlayTurn, turn(bots=[long])).reason == "BUSY"
        call.cancel()
        wait_until(lambda: server.scheduler.running == 0)


def test_a_turn_that_has_begun_outlasts_a_busy_moment(client, monkeypatch):
    analyse, refusals = Searches.analyse, [False, True, False]

    async def sometimes_busy(*arguments, **options):
        if refusals.pop():
            raise ServerBusyError("busy")
        return await analyse(*arguments, **options)

    monkeypatch.setattr(Searches, "analyse", sometimes_busy)
    assert len(client.play_turn(OPENING, bots=everyone(2, level=1)).steps) == 2


@pytest.mark.parametrize("number", [0, -1])
def test_a_record_replays_in_one_call(client, number):
    record = GameRecord.from_dict(conformance_games()[number])
    end = check_steps(record.first_position(), client.replay_game(record))
    assert end.scores == record.final_scores


def test_a_replay_gives_its_start_and_a_forfeits_winners(server):
    def replay(record):
        return server.stub.ReplayGame(pb.ReplayGameRequest(record=record_message(record)))

    assert read_position(replay(GameRecord(players=3)).start) == Position.new(3)
    forfeit = replay(GameRecorder(OPENING).record(termination=Termination("timeout", 0)))
    assert (read_position(forfeit.start), forfeit.winners) == (OPENING, [1, 2, 3])
    broken = pb.ReplayGameRequest(record={"players": 2, "rounds": [{"moves": ["1B1"]}]})
    assert list(refusal(server.stub.ReplayGame, broken).fields) == ["record.rounds[0].factories"]
