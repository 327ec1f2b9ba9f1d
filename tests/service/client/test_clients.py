import asyncio
import socket

import pytest

from azul_engine import IllegalMoveError, InputError, Position, PositionError
from azul_engine.search.checks import OptionError
from azul_engine.search.options import NoMoveError
from azul_engine.service.client import AsyncClient, Client, ServerBusyError, ServiceError
from tests.game.games import random_game, table
from tests.service.requests import MINUTE_MS, OPENING
from tests.service.servers import running_server, wait_until


def test_a_whole_game_in_our_own_types(client):
    position = client.new_game(2, "gray", seed=4, first_player=1)
    assert position == Position.new(2, "gray", 1).deal(seed=4)
    while position.phase != "over":
        assert client.list_moves(position) == position.legal_moves()
        move = client.best_move(position, level=2, seed=1).move
        played = client.play_move(position, move)
        assert played == (position.play(move), position.move(move), tuple(position.scoring(move)))
        position = played.position
        if position.phase == "deal":
            position = client.deal(position, seed=4)
            assert position == played.position.deal(seed=4)


def test_the_async_client_gives_what_the_sync_one_does(server, client):
    async def run():
        async with AsyncClient(server.address) as other:
            position = await other.new_game(3, seed=1)
            assert position == await other.deal(Position.new(3), 1) == client.new_game(3, seed=1)
            assert await other.list_moves(position) == position.legal_moves()
            best = await other.best_move(position, nodes=500, seed=1)
            assert best.candidates == client.best_move(position, nodes=500, seed=1).candidates
            *_, final = [each async for each in other.analyse(position, nodes=500, seed=1)]
            assert final.candidates == best.candidates
            assert (await other.play_move(position, best.move)).position == position.play(best.move)
            assert await other.info() == client.info()
            with pytest.raises(IllegalMoveError):
                await other.play_move(position, "CB1")

    asyncio.run(run())


def test_mistakes_raise_what_they_do_in_process(client):
    with pytest.raises(IllegalMoveError, match="CB1 is illegal"):
        client.play_move(OPENING, "CB1")
    with pytest.raises(NoMoveError, match="over"):
        client.best_move(random_game(1)[-1])
    with pytest.raises(PositionError) as caught:
        client.deal(Position.new(), factories=["BBB"] * 5)
    assert caught.value.faults[0].field == "factories[0]"
    for options in ({"time_ms": 0}, {"time_ms": MINUTE_MS + 1}, {"nodes": 10**12}):
        with pytest.raises(OptionError) as refused:
            client.best_move(OPENING, **options)
        assert [refused.value.field] == list(options)


def test_what_was_assumed_about_a_position_is_kept(client):
    position = table(factories=["BBYY"])
    assert position.warnings
    assert set(position.warnings) <= set(client.best_move(position, level=1).warnings)


def test_a_full_server_raises_busy_and_closing_a_stream_frees_it():
    with running_server(max_queue=0, max_time_ms=10**6) as server, Client(server.address) as client:
        stream = client.analyse(OPENING, time_ms=10**6)
        assert next(stream).statistics.stop_reason == ""
        with pytest.raises(ServerBusyError):
            client.best_move(OPENING, time_ms=10**6)
        stream.close()
        wait_until(lambda: server.scheduler.running == 0)


def test_a_server_that_is_not_there_is_named():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        with Client(address) as client, pytest.raises(ServiceError, match=f"reach.*{address}"):
            client.info()


@pytest.mark.parametrize("address", ["", "localhost", "localhost:0", "http://localhost:1", []])
def test_a_malformed_address_is_bad_input(address):
    with pytest.raises(InputError, match="HOST:PORT"):
        Client(address)
