"""How long past its budget a gRPC client waits for a move: pytest bench/test_round_trip.py -s"""

from statistics import quantiles

from azul_engine import Position
from azul_engine.service.client import Client
from tests.service.servers import ServerProcess

BUDGET_MS = 50


def test_round_trip_past_the_budget(benchmark):
    position = Position.new().deal(seed=1)
    with ServerProcess("--workers", 1) as server, Client(server.address) as client:
        analysis = benchmark.pedantic(
            client.best_move, [position], {"time_ms": BUDGET_MS}, rounds=200, warmup_rounds=2
        )
    assert analysis.statistics.stop_reason == "time"
    past = [seconds * 1000 - BUDGET_MS for seconds in benchmark.stats.stats.data]
    percentiles = quantiles(past, n=100)
    benchmark.extra_info.update(median_ms=percentiles[49], p95_ms=percentiles[94], max_ms=max(past))
    print(f"\npast a {BUDGET_MS} ms budget: {benchmark.extra_info}")
