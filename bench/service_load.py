"""A load generator for the service. It starts its own one-worker server on loopback.

Run from the repository's root: python -m bench.service_load SCENARIO [--calls N]
"""

import argparse
import asyncio
import json
import random
import sys
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from statistics import median, quantiles
from threading import Event
from typing import Any

import grpc
import psutil
from grpc_health.v1.health_pb2 import HealthCheckRequest
from grpc_health.v1.health_pb2_grpc import HealthStub

from azul_engine import Position
from azul_engine.service.client import Client
from azul_engine.service.wire.positions import position_message
from azul_engine.v1 import engine_pb2 as pb
from azul_engine.v1.engine_pb2_grpc import EngineServiceStub
from tests.service.mixed_calls import MixedCalls, positions_to_move
from tests.service.servers import SERVE, ServerProcess, open_channel

CALL_TIMEOUT_S = 30
MIN_MOVES_PER_GAME = 45
BARE = (sys.executable, "-m", "bench.service_bare")
Figures = dict[str, Any]


async def in_parallel(callers: int, count: int, call: Callable[[int], Awaitable[object]]) -> None:
    async def caller(numbers: Iterator[int]) -> None:
        for number in numbers:
            await call(number)

    numbers = iter(range(count))
    await asyncio.gather(*(caller(numbers) for _ in range(callers)))


def cpu_seconds(server: ServerProcess) -> float:
    process = psutil.Process(server.process.pid)
    return sum(sum(each.cpu_times()[:2]) for each in (process, *process.children()))


async def bot_moves(
    server: ServerProcess, channel: grpc.aio.Channel, calls: int, elo: int | None = None
) -> Figures:
    """Level-5 moves, or those of a rating, from four callers, each waiting. No position repeats."""
    stub = EngineServiceStub(channel)
    games = [(2, "standard")] * (calls // MIN_MOVES_PER_GAME + 1)
    requests = [
        pb.BestMoveRequest(position=position_message(position), elo=elo, level=0 if elo else 5)
        for position in positions_to_move(games)
    ]

    def ask(number: int) -> Awaitable[object]:
        return stub.BestMove(requests[number], timeout=CALL_TIMEOUT_S)

    await in_parallel(4, min(calls, 100), ask)
    started, cpu_before = time.perf_counter(), cpu_seconds(server)
    await in_parallel(4, calls, ask)
    return {
        "moves_per_second": calls / (time.perf_counter() - started),
        "moves_per_cpu_second": calls / (cpu_seconds(server) - cpu_before),
    }


async def round_trip(server: ServerProcess, channel: grpc.aio.Channel, calls: int) -> Figures:
    """How long past a budget of 50 ms the Python client has its answer."""
    position, past = Position.new().deal(seed=1), []
    with Client(server.address) as client:
        client.best_move(position, time_ms=50)
        for _ in range(calls):
            started = time.perf_counter()
            client.best_move(position, time_ms=50)
            past.append((time.perf_counter() - started) * 1000 - 50)
    return {"median_ms": median(past), "p99_ms": quantiles(past, n=100)[98], "max_ms": max(past)}


async def burst(server: ServerProcess, channel: grpc.aio.Channel, calls: int) -> Figures:
    """Simultaneous calls of 200 ms, while another connection checks health."""
    stub = EngineServiceStub(channel)
    warm_up, *requests = (
        pb.BestMoveRequest(position=position_message(Position.new().deal()), time_ms=200)
        for _ in range(calls + 1)
    )

    async def ask(request: pb.BestMoveRequest) -> tuple[str, float]:
        started = time.perf_counter()
        try:
            outcome = (await stub.BestMove(request, timeout=CALL_TIMEOUT_S)).statistics.stop_reason
        except grpc.aio.AioRpcError as error:
            outcome = error.code().name
        return outcome, (time.perf_counter() - started) * 1000

    await ask(warm_up)
    with ThreadPoolExecutor(1) as pool:
        done = Event()
        health = pool.submit(health_times, server.address, done)
        try:
            await asyncio.sleep(0.2)
            results = await asyncio.gather(*map(ask, requests))
        finally:
            done.set()
    return {
        "outcomes": Counter(outcome for outcome, _ in results),
        "slowest_ms": max(milliseconds for _, milliseconds in results),
        "slowest_health_ms": max(health.result()),
    }


def health_times(address: str, done: Event) -> list[float]:
    times = []
    with open_channel(address) as channel:
        stub = HealthStub(channel)
        stub.Check(HealthCheckRequest(), timeout=CALL_TIMEOUT_S)
        while not done.wait(0.005):
            started = time.perf_counter()
            stub.Check(HealthCheckRequest(), timeout=CALL_TIMEOUT_S)
            times.append((time.perf_counter() - started) * 1000)
    return times


async def cancel(server: ServerProcess, channel: grpc.aio.Channel, calls: int) -> Figures:
    """From cancelling a search to the answer of a forced move that needs the same worker."""
    stub = EngineServiceStub(channel)
    forced = next(each for each in positions_to_move() if len(each.legal_moves()) == 1)
    long, instant = (
        pb.BestMoveRequest(position=position_message(position), time_ms=60_000)
        for position in (Position.new(4).deal(), forced)
    )
    times = []
    for _ in range(calls):
        search = stub.BestMove(long)
        await asyncio.sleep(0.03)
        started = time.perf_counter()
        search.cancel()
        await stub.BestMove(instant, timeout=CALL_TIMEOUT_S)
        times.append((time.perf_counter() - started) * 1000)
    return {"median_ms": median(times), "slowest_ms": max(times)}


async def soak(server: ServerProcess, channel: grpc.aio.Channel, calls: int) -> Figures:
    """Valid, malformed and cancelled calls. Memory is read after a tenth of them, and after all."""
    mixed = MixedCalls(channel, random.Random(1))
    memory = []
    for count in (calls // 10, calls - calls // 10):
        await in_parallel(8, count, lambda _: mixed.call())
        memory.append(psutil.Process(server.process.pid).memory_info().rss / 2**20)
    return {
        "outcomes": mixed.outcomes,
        "still_running": server.process.poll() is None,
        "memory_mib": memory,
        "memory_growth_percent": (memory[1] / memory[0] - 1) * 100,
    }


SCENARIOS = {
    "bot-moves": (bot_moves, 10_000),
    "round-trip": (round_trip, 500),
    "burst": (burst, 200),
    "cancel": (cancel, 100),
    "soak": (soak, 100_000),
}


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", choices=SCENARIOS)
    parser.add_argument("--calls", type=int, help="how many calls, if not the scenario's own")
    parser.add_argument("--repeat", type=int, default=1, help="runs against the same server")
    parser.add_argument("--seconds", type=float, default=900, help="give up after this long")
    parser.add_argument("--baseline", help="another release's azul-engine, to take turns with")
    parser.add_argument("--processes", type=int, default=1, help="for our server")
    parser.add_argument("--elo", type=int, help="for our bot-moves; the baseline's are of level 5")
    arguments = parser.parse_args()
    scenario, calls = SCENARIOS[arguments.scenario]
    calls = arguments.calls or calls
    programs = {"ours": (*SERVE, "--processes", str(arguments.processes))}
    if arguments.baseline:
        programs["baseline"] = (arguments.baseline, "serve")
    if scenario is bot_moves:
        programs["bare gRPC"] = BARE
    async with asyncio.timeout(arguments.seconds), AsyncExitStack() as stack:
        servers = {}
        for name, program in programs.items():
            server = stack.enter_context(ServerProcess("--workers", 1, program=program))
            channel = await stack.enter_async_context(open_channel(server.address, grpc.aio))
            servers[name] = server, channel
        order = random.Random(1)  # so that no server always follows the same one
        for _ in range(arguments.repeat):
            for name, (server, channel) in order.sample(list(servers.items()), len(servers)):
                if scenario is bot_moves and name == "ours":
                    figures = await bot_moves(server, channel, calls, arguments.elo)
                else:
                    figures = await scenario(server, channel, calls)
                print(json.dumps({"server": name, "calls": calls, **figures}), flush=True)


if __name__ == "__main__":
    asyncio.run(main())
