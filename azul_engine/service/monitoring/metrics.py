"""The server's Prometheus metrics. No label holds a client's text."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from azul_engine.service.scheduling.scheduler import Scheduler

SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)


class Metrics:
    def __init__(self, scheduler: Scheduler) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.calls = Counter(
            "azul_calls", "Calls finished.", ["method", "protocol", "code"], registry=registry
        )
        self.latency = Histogram(
            "azul_call_seconds", "Time to answer.", ["method"], buckets=SECONDS, registry=registry
        )
        self.wait = Histogram(
            "azul_queue_wait_seconds", "Time waited to search.", buckets=SECONDS, registry=registry
        )
        self.searches = Counter(
            "azul_searches", "Searches answered.", ["stop_reason"], registry=registry
        )
        self.nodes = Counter("azul_nodes", "Positions searched for moves.", registry=registry)
        queue = Gauge("azul_queue_length", "Searches waiting.", registry=registry)
        queue.set_function(lambda: scheduler.waiting)
        busy = Gauge("azul_busy_workers", "Workers searching.", registry=registry)
        busy.set_function(lambda: scheduler.running)
