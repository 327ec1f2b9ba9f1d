"""The server's Prometheus metrics. No label holds a client's text."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from functools import cache
from itertools import chain
from typing import Protocol

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    Metric,
    ProcessCollector,
    generate_latest,
)

from azul_engine.search.results import Statistics

SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)

Scrape = Callable[[], Awaitable[bytes]]  # gives the text of /metrics


class Load(Protocol):
    @property
    def running(self) -> int: ...
    @property
    def waiting(self) -> int: ...


class Metrics:
    def __init__(self, load: Load) -> None:
        own = self.registry = CollectorRegistry()
        ProcessCollector(registry=own)
        calls = Counter(
            "azul_calls", "Calls finished.", ["method", "protocol", "code"], registry=own
        )
        latency = Histogram(
            "azul_call_seconds", "Time to answer.", ["method"], buckets=SECONDS, registry=own
        )
        searches = Counter("azul_searches", "Searches answered.", ["stop_reason"], registry=own)
        # Looking labels up costs more than counting.
        self._calls, self._latency = cache(calls.labels), cache(latency.labels)
        self._searches = cache(searches.labels)
        self._wait = Histogram(
            "azul_queue_wait_seconds", "Time waited to search.", buckets=SECONDS, registry=own
        )
        self._nodes = Counter("azul_nodes", "Positions searched for moves.", registry=own)
        for name, text, value in (
            ("azul_queue_length", "Searches waiting.", lambda: load.waiting),
            ("azul_busy_workers", "Workers searching.", lambda: load.running),
            ("azul_processes", "Server processes running.", lambda: 1),
        ):
            Gauge(name, text, registry=own).set_function(value)

    def count_call(self, method: str, protocol: str, code: str, seconds: float) -> None:
        self._calls(method, protocol, code).inc()
        self._latency(method).observe(seconds)

    def count_search(self, statistics: Statistics, waited_s: float) -> None:
        self._searches(statistics.stop_reason).inc()
        self._nodes.inc(statistics.nodes)
        self._wait.observe(waited_s)

    async def text(self) -> bytes:
        return generate_latest(self.registry)


class Totals:
    """The metrics of several processes, added up. The standard `process_*` get a `pid` label."""

    def __init__(self) -> None:
        self._running: dict[int, list[Metric]] = {}
        self._ended: list[Metric] = []

    def update(self, pid: int, metrics: Iterable[Metric]) -> None:
        self._running[pid] = list(metrics)
        for metric in self._running[pid]:
            if metric.name.startswith("process_"):
                metric.samples = [one._replace(labels={"pid": str(pid)}) for one in metric.samples]

    def end(self, pid: int) -> None:
        """Keep a process's counts, or the totals would fall."""
        counts = [
            metric
            for metric in self._running.pop(pid, ())
            if metric.type != "gauge" and not metric.name.startswith("process_")
        ]
        self._ended = _added_up([*self._ended, *counts])

    def collect(self) -> list[Metric]:
        return _added_up(chain(self._ended, *self._running.values()))


def _added_up(metrics: Iterable[Metric]) -> list[Metric]:
    families: dict[str, Metric] = {}
    sums: dict[tuple[str, str, tuple[tuple[str, str], ...]], float] = defaultdict(float)
    for metric in metrics:
        families[metric.name] = Metric(metric.name, metric.documentation, metric.type)
        for sample in metric.samples:
            if not sample.name.endswith("_created"):  # a date, which has no sum
                sums[metric.name, sample.name, tuple(sample.labels.items())] += sample.value
    for (family, name, labels), value in sums.items():
        families[family].add_sample(name, dict(labels), value)
    return list(families.values())
