"""The server's Prometheus metrics. No label holds a client's text."""

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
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
from prometheus_client.multiprocess import MultiProcessCollector

from azul_engine.search.results import Statistics

SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)


class Load(Protocol):
    @property
    def running(self) -> int: ...
    @property
    def waiting(self) -> int: ...


class Metrics:
    """With `shared_folder`, which must be PROMETHEUS_MULTIPROC_DIR, all processes' are merged."""

    def __init__(self, load: Load, shared_folder: Path | None = None) -> None:
        self._load = load
        self.registry = CollectorRegistry()
        own = None if shared_folder else self.registry
        if shared_folder:
            MultiProcessCollector(self.registry, str(shared_folder))  # type: ignore[no-untyped-call]
            self.registry.register(_EveryProcess(shared_folder))
        else:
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
        self._queue, self._busy, processes = (
            Gauge(name, text, registry=own, multiprocess_mode="livesum")
            for name, text in (
                ("azul_queue_length", "Searches waiting."),
                ("azul_busy_workers", "Workers searching."),
                ("azul_processes", "Server processes running."),
            )
        )
        processes.set(1)

    def count_call(self, method: str, protocol: str, code: str, seconds: float) -> None:
        self._calls(method, protocol, code).inc()
        self._latency(method).observe(seconds)

    def count_search(self, statistics: Statistics, waited_s: float) -> None:
        self._searches(statistics.stop_reason).inc()
        self._nodes.inc(statistics.nodes)
        self._wait.observe(waited_s)

    def publish_load(self) -> None:
        """Set the gauges, which another process may be the one to report."""
        self._queue.set(self._load.waiting)
        self._busy.set(self._load.running)

    def text(self) -> bytes:
        self.publish_load()
        return generate_latest(self.registry)


class _EveryProcess:
    """The standard `process_*` metrics, by `pid`, of the supervisor and its processes."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def collect(self) -> Iterator[Metric]:
        # Each live process has a file of gauges.
        pids = [path.stem.rpartition("_")[2] for path in self._folder.glob("gauge_livesum_*.db")]
        merged: dict[str, Metric] = {}
        for pid in (str(os.getppid()), *pids):
            for metric in ProcessCollector(pid=pid.__str__, registry=None).collect():
                samples = [each._replace(labels={"pid": pid}) for each in metric.samples]
                metric.samples = []
                merged.setdefault(metric.name, metric).samples += samples
        yield from merged.values()
