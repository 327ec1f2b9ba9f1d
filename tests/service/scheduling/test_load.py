"""A busy server. Searches that would take a minute stand for load, and none is waited out."""

import asyncio
import threading
import time
from contextlib import aclosing
from dataclasses import replace
from types import SimpleNamespace

import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from azul_engine import Analysis, Engine, GameRecord
from azul_engine.service.calls import timing
from azul_engine.service.calls.handlers import Handlers
from azul_engine.service.calls.timing import Timing, arriving_now
from azul_engine.service.client import Client
from azul_engine.service.limits import Limits
from azul_engine.service.monitoring.metrics import Metrics
from azul_engine.service.scheduling.bursts import BurstClock
from azul_engine.service.scheduling.runner import ScheduledRunner
from azul_engine.service.scheduling.scheduler import Job, Scheduler
from azul_engine.service.wire.messages import read_dataclass
from azul_engine.v1 import engine_pb2 as pb
from azul_engine.v1.engine_pb2_grpc import EngineServiceStub
from tests.game.games import conformance_games
from tests.service.requests import MINUTE_MS, OPENING, analyse, best_move, refusal
from tests.service.servers import PATIENCE_S, open_channel, running_server, wait_until

ENDLESS_NODES = {"nodes": 10**12}
ROOMY = {"max_nodes": 10**12, "max_time_ms": 10 * MINUTE_MS}


def occupy(server, **limit):
    running = server.scheduler.running
    call = server.stub.BestMove.future(best_move(**limit))
    wait_until(lambda: server.scheduler.running > running)
    return call


def test_load_shortens_a_running_search_and_says_so():
    with running_server(max_wait_ms=500) as server:
        first = occupy(server, time_ms=MINUTE_MS)
        second = server.stub.BestMove.future(best_move(time_ms=MINUTE_MS))
        assert first.result(timeout=30).statistics.stop_reason == "load"
        second.cancel()


def test_a_search_by_nodes_gets_the_worker_of_a_timed_one_rather_than_expire(monkeypatch):
    monkeypatch.setattr(timing, "NODES_PER_MS", 1)  # so, not short
    with running_server() as server:
        first = occupy(server, time_ms=MINUTE_MS)
        assert server.stub.BestMove(best_move(nodes=1000)).statistics.stop_reason == "nodes"
        assert first.result().statistics.stop_reason == "load"


def test_searches_that_wait_for_one_worker_are_each_shortened_to_their_share():
    hour, count, gate = 3600, 20, threading.Event()
    stops = [[] for _ in range(count)]

    def job(number, now):
        return Job(
            work=lambda *_: gate.wait(PATIENCE_S),
            control=SimpleNamespace(stop_within=lambda *stop: stops[number].append(stop)),
            **{"arrival": now, "size": hour, "need": 0.001, "flexible": True, "short": False},
            **{"start_by": now + hour, "expires": now + hour, "memory_mb": 16},
        )

    async def scenario(handlers, scheduler):
        now = time.monotonic()
        calls = [asyncio.create_task(scheduler.run(job(number, now))) for number in range(count)]
        await asyncio.sleep(0)
        gate.set()
        assert all(await asyncio.gather(*calls))

    with_handlers(scenario)
    # None used its share, so each later one divides the whole hour among fewer.
    for number, told in enumerate(stops[:-1]):
        assert told[-1] == (pytest.approx(hour * 1000 / (count - number), rel=0.02), "load")
    assert stops[-1] == []


def test_searches_by_nodes_run_whole_under_load():
    options = {"nodes": 30_000, "seed": 1}
    expected = Engine(memory_mb=16).analyse(OPENING, **options).statistics.nodes
    with running_server(max_wait_ms=MINUTE_MS) as server:
        calls = [server.stub.BestMove.future(best_move(**options)) for _ in range(10)]
        results = {(c.result().statistics.stop_reason, c.result().statistics.nodes) for c in calls}
    assert results == {("nodes", expected)}


@pytest.mark.parametrize("limit", [{"time_ms": 10 * MINUTE_MS}, ENDLESS_NODES])
def test_a_long_analysis_holds_up_neither_bot_moves_nor_other_calls(limit):
    with running_server(**ROOMY) as server:
        analysis = occupy(server, **limit)
        assert server.stub.BestMove(best_move(nodes=1000)).statistics.stop_reason == "nodes"
        assert server.stub.BestMove(best_move(time_ms=10)).statistics.stop_reason == "time"
        assert server.stub.NewGame(pb.NewGameRequest()).position.phase == "offer"
        health = health_pb2_grpc.HealthStub(server.channel).Check(health_pb2.HealthCheckRequest())
        assert health.status == health.SERVING and not analysis.done()


def test_what_cannot_start_in_time_is_refused_at_once():
    with running_server(**ROOMY) as server:
        first = occupy(server, **ENDLESS_NODES)
        refused = refusal(server.stub.BestMove, best_move(time_ms=MINUTE_MS))
        assert (refused.code, refused.reason) == ("RESOURCE_EXHAUSTED", "BUSY")
        assert "can start" in refused.message and not first.done()


def test_a_wait_is_given_up_when_the_estimate_behind_it_was_wrong(monkeypatch):
    monkeypatch.setattr(timing, "NODES_PER_MS", 1e11)
    with running_server(**ROOMY, max_wait_ms=300) as server:
        first = occupy(server, **ENDLESS_NODES)
        assert refusal(server.stub.BestMove, best_move(time_ms=MINUTE_MS)).reason == "BUSY"
        assert server.scheduler.waiting == 0 and not first.done()


def test_the_queue_is_bounded_and_a_cancelled_call_gives_up_its_place():
    with running_server(max_queue=1, max_wait_ms=MINUTE_MS) as server:
        first = occupy(server, time_ms=MINUTE_MS)
        second = server.stub.BestMove.future(best_move(time_ms=MINUTE_MS))
        wait_until(lambda: server.metric("azul_queue_length") == 1)
        assert "max_queue" in refusal(server.stub.BestMove, best_move(time_ms=MINUTE_MS)).message
        second.cancel()
        wait_until(lambda: server.scheduler.waiting == 0)
        assert not first.done()


def test_a_worker_that_falls_idle_takes_over_a_waiting_search():
    with running_server(**ROOMY, workers=2, max_wait_ms=10 * MINUTE_MS) as server:
        calls = [occupy(server, time_ms=ms) for ms in (9 * MINUTE_MS, 10 * MINUTE_MS)]
        calls.append(server.stub.BestMove.future(best_move(time_ms=10 * MINUTE_MS)))
        wait_until(lambda: server.scheduler.waiting == 1)  # behind the first, which ends sooner
        calls[1].cancel()
        wait_until(lambda: (server.scheduler.running, server.scheduler.waiting) == (2, 0))
        assert not calls[0].done()


@pytest.mark.parametrize("leave", ["cancel", "cancel a stream", "disconnect"])
def test_a_client_that_leaves_frees_its_worker(leave):
    with running_server(**ROOMY) as server, open_channel(server.address) as channel:
        stub, budget = EngineServiceStub(channel), 10 * MINUTE_MS
        if leave == "cancel a stream":
            call = stub.Analyse(analyse(time_ms=budget))
        else:
            call = stub.BestMove.future(best_move(time_ms=budget))
        wait_until(lambda: server.scheduler.running == 1)
        channel.close() if leave == "disconnect" else call.cancel()
        wait_until(lambda: server.scheduler.running == 0)


def with_handlers(scenario):
    async def run():
        limits = Limits(workers=1, max_memory_mb=16)
        scheduler = Scheduler(limits)
        try:
            runner = ScheduledRunner(scheduler, limits, Metrics(scheduler))
            return await scenario(Handlers(runner, limits), scheduler)
        finally:
            scheduler.close()

    return asyncio.run(run())


def test_the_budget_runs_from_arrival():
    async def scenario(handlers, scheduler):
        arrived_a_minute_ago = Timing(time.monotonic() - 60)
        return await handlers.BestMove(best_move(time_ms=MINUTE_MS), arrived_a_minute_ago)

    response = with_handlers(scenario)
    assert response.statistics.nodes < 10_000 and OPENING.move(response.move.text)


def test_a_search_that_a_burst_kept_unseen_ends_early_and_says_so(monkeypatch):
    monkeypatch.setattr(
        BurstClock, "unseen_wait", lambda _, arrival, cpu_s, budget_s, has_queue: budget_s
    )

    async def scenario(handlers, scheduler):
        return await handlers.BestMove(best_move(time_ms=MINUTE_MS), arriving_now(None))

    assert with_handlers(scenario).statistics.stop_reason == "load"


def test_a_slow_reader_skips_to_the_latest_result_and_holds_no_worker(monkeypatch):
    result, reader_has_one = Engine(memory_mb=16).analyse(OPENING, nodes=1), threading.Event()

    def search(engine, position, plan, control, progress):
        for number in range(3):
            progress(replace(result, warnings=(str(number),)))
            assert reader_has_one.wait(PATIENCE_S)
        return result

    async def scenario(handlers, scheduler):
        others = asyncio.all_tasks()
        async with aclosing(handlers.Analyse(analyse(), arriving_now(None))) as stream:
            first = await anext(stream)
            reader_has_one.set()
            await asyncio.wait(asyncio.all_tasks() - others)
            assert scheduler.running == 0
            return [first, *[response async for response in stream]]

    monkeypatch.setattr(Engine, "run", search)
    responses = with_handlers(scenario)
    assert [(each.warnings, each.final) for each in responses] == [(["0"], False), ([], True)]


def test_a_tiny_search_needs_no_worker(monkeypatch):
    with running_server() as server:
        monkeypatch.delattr(Scheduler, "run")
        tiny = server.stub.BestMove(best_move(nodes=100, seed=1))
    local = Engine(memory_mb=16).analyse(OPENING, nodes=100, seed=1)
    assert read_dataclass(Analysis, tiny).candidates == local.candidates


def test_a_stall_makes_no_later_request_invalid(monkeypatch):
    search = Engine.run

    def stalled(*given):
        analysis = search(*given)
        return replace(analysis, statistics=replace(analysis.statistics, elapsed_ms=MINUTE_MS))

    with running_server() as server, Client(server.address) as client:
        with monkeypatch.context() as patch:
            patch.setattr(Engine, "run", stalled)
            assert client.best_move(OPENING, nodes=1000).statistics.elapsed_ms == MINUTE_MS
        bots = {seat: {"level": 8} for seat in range(3)}
        assert len(client.play_turn(OPENING, bots=bots).steps) == 3
        record = GameRecord.from_dict(conformance_games()[0])
        assert next(client.review_game(record, nodes=2000)).index == 0


def test_a_small_search_that_a_stall_takes_past_the_time_limit_is_not_bad_input(monkeypatch):
    search = Engine.run

    def stalled(*given):
        time.sleep(0.06)
        return search(*given)

    monkeypatch.setattr(Engine, "run", stalled)
    with running_server(max_time_ms=50) as server:
        assert refusal(server.stub.BestMove, best_move(level=9)).reason == "BUSY"
        assert refusal(server.stub.BestMove, best_move(nodes=10**8)).reason == "OVER_LIMIT"
