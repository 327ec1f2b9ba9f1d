"""Searches through a real server: results, limits, deadlines and streams."""

import asyncio
import math
import random

import grpc
import pytest

from azul_engine import Analysis, Engine
from azul_engine.service.calls import timing
from azul_engine.service.wire.messages import read_dataclass
from azul_engine.v1 import engine_pb2 as pb
from tests.service.mixed_calls import MixedCalls, positions_to_move
from tests.service.requests import MINUTE_MS, OPENING, analyse, best_move, refusal
from tests.service.servers import open_channel, running_server, wait_until


def outcome(analysis):
    return analysis.move, analysis.candidates, analysis.statistics.nodes


@pytest.mark.parametrize("searcher", ["expectimax", "mcts"])
def test_a_seeded_search_is_the_local_one_whatever_came_before(server, searcher):
    options = {"nodes": 5000, "seed": 0, "searcher": searcher, "top": 2}
    expected = outcome(Engine(memory_mb=16).analyse(OPENING, **options))
    for other in [OPENING, *positions_to_move()[::150]]:
        server.stub.BestMove(best_move(other, nodes=9000, searcher=searcher))
        assert (
            outcome(read_dataclass(Analysis, server.stub.BestMove(best_move(**options))))
            == expected
        )


def test_every_option_reaches_the_search(server):
    options = {"nodes": 3000, "seed": 7, "top": 5, "evaluation": "heuristic", "sampling": False}
    response = server.stub.BestMove(best_move(**options, level=9, memory_mb=2))
    local = Engine(memory_mb=2).analyse(OPENING, **options, level=9)
    assert outcome(read_dataclass(Analysis, response)) == outcome(local)
    assert (len(response.candidates), response.statistics.seed) == (5, 7)


def test_moves_compare_and_explain_give_what_they_do_in_process(client):
    *few, other = [move.text for move in OPENING.legal_moves()[:40:10]]
    options = {"nodes": 2000, "seed": 1, "moves": few, "compare": [other], "explain": True}
    local = Engine(memory_mb=16).analyse(OPENING, **options)
    *_, streamed = client.analyse(OPENING, **options)
    for remote in (client.best_move(OPENING, **options), streamed):
        assert (remote.candidates, remote.compared) == (local.candidates, local.compared)
        assert [each.move.text for each in remote.compared] == [other]


def test_a_timed_search_on_an_idle_server_ends_by_time(server):
    assert server.stub.BestMove(best_move(time_ms=5)).statistics.stop_reason == "time"


@pytest.mark.parametrize("limit", [{"time_ms": MINUTE_MS}, {"nodes": 200_000_000}])
def test_a_deadline_before_the_budget_gets_the_best_move_so_far(server, monkeypatch, limit):
    monkeypatch.setattr(timing, "REPLY_SECONDS", 10)  # for a busy machine
    response = server.stub.BestMove(best_move(**limit), timeout=1)
    assert response.statistics.stop_reason == "deadline"
    assert OPENING.move(response.move.text)


def test_analyse_streams_progress_and_exactly_one_final_result(server):
    *earlier, last = server.stub.Analyse(analyse(time_ms=600))
    assert earlier and not any(each.final or each.statistics.stop_reason for each in earlier)
    assert last.final and last.statistics.stop_reason == "time"
    nodes = [each.statistics.nodes for each in (*earlier, last)]
    assert nodes == sorted(nodes)


@pytest.mark.parametrize(
    "options",
    [
        {"time_ms": -1},
        {"time_ms": math.nan},
        {"time_ms": math.inf},
        {"nodes": -1},
        {"level": 11},
        {"top": -1},
        {"threads": -1},
        {"memory_mb": -1},
        {"searcher": "cmd:true"},
        {"evaluation": "weights.bin"},
        {"moves": ["CB1"]},
        {"compare": ["nonsense"]},
    ],
    ids=str,
)
def test_a_bad_option_is_refused_by_field(server, options):
    refused = refusal(server.stub.BestMove, best_move(**options))
    assert (refused.code, list(refused.fields)) == ("INVALID_ARGUMENT", list(options))


def test_limits_are_reported_and_refused_by_name():
    limits = {"max_time_ms": 20, "max_nodes": 10**8, "max_threads": 1, "max_memory_mb": 8}
    with running_server(**limits, max_message_bytes=1000) as server:
        reported = server.stub.GetEngineInfo(pb.GetEngineInfoRequest()).limits
        for name, most in limits.items():
            field = name.removeprefix("max_")
            refused = refusal(server.stub.Analyse, analyse(**{field: most + 1}))
            assert getattr(reported, name) == most and name in refused.fields[field]
        refused = refusal(server.stub.BestMove, best_move(searcher="x" * 1000))
        assert refused.code == "RESOURCE_EXHAUSTED" and "max_message_bytes" in refused.message
        # The default budget gives way to the limit; a search by nodes is whole or refused.
        assert server.stub.BestMove(best_move()).statistics.stop_reason == "time"
        assert "max_time_ms" in refusal(server.stub.BestMove, best_move(nodes=10**8)).message


def test_bytes_that_are_no_request_are_an_invalid_argument(server):
    method = server.channel.unary_unary("/azul_engine.v1.EngineService/BestMove")
    assert refusal(method, b"\xff\xff\xff").code == "INVALID_ARGUMENT"


def test_a_fault_of_the_server_is_logged_and_costs_only_its_call(server, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr(Engine, "run", lambda *_, **__: {}["a secret"])
        refused = refusal(server.stub.BestMove, best_move(level=1))
    assert refused.code == "INTERNAL" and "secret" not in refused.message
    assert "a secret" in caplog.text
    assert server.stub.BestMove(best_move(level=1)).move.text


def test_mixed_calls_get_proper_answers_and_leave_nothing_behind(server):
    async def run():
        async with open_channel(server.address, grpc.aio) as channel:
            mixed = MixedCalls(channel, random.Random(1))
            for _ in range(100):
                await asyncio.gather(*(mixed.call() for _ in range(5)))
            return set(mixed.outcomes)

    expected = {"OK", "INVALID_ARGUMENT", "CANCELLED"}
    assert (
        expected <= asyncio.run(run()) <= {*expected, "RESOURCE_EXHAUSTED", "FAILED_PRECONDITION"}
    )
    wait_until(lambda: server.scheduler.running == server.scheduler.waiting == 0)
