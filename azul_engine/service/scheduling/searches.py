"""From a request to a scheduled search: its limits, its share of time and its deadline."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from grpc import StatusCode

from azul_engine.formats.errors import Fault
from azul_engine.game.position import Position
from azul_engine.search.core.control import SearchControl
from azul_engine.search.engine import Engine
from azul_engine.search.levels import level_nodes
from azul_engine.search.options import DEFAULT_TIME_MS, OptionError, SearchOptions
from azul_engine.search.results import Analysis
from azul_engine.service.monitoring.metrics import Metrics
from azul_engine.service.scheduling.admission import BRIEF, MAX_BOT_MOVE
from azul_engine.service.scheduling.scheduler import Job, Scheduler
from azul_engine.service.settings import Limits
from azul_engine.service.wire.messages import optional
from azul_engine.service.wire.status import Refusal, invalid, shutting_down
from azul_engine.v1 import engine_pb2 as pb

SearchRequest = pb.BestMoveRequest | pb.AnalyseRequest
Result = TypeVar("Result")

# Time for a reply to travel. It grows with the timeout, which gRPC rounds up by a few percent.
REPLY_SECONDS, REPLY_SHARE = 0.01, 0.05
MIN_WAIT = 0.005  # even the smallest budget waits this long for a worker
NOTICEABLE_WAIT = 0.1  # the part of a budget that, lost in the queue, is reported as load
# In a burst, requests wait unseen in the transport before their clock can start. The queue that a
# timed search finds is the sign of that, and it is charged this much for each search there.
UNSEEN_WAIT, MAX_UNSEEN_SHARE = 0.002, 0.75
FIRST_SPEED_GUESS = 2e6  # nodes a second
SPEED_MEMORY = 0.8
MIN_SPEED_SAMPLE_MS = 2


@dataclass(frozen=True, slots=True)
class Timing:
    """When a call arrived and when its client gives up, by time.monotonic."""

    arrival: float
    deadline: float = math.inf

    @property
    def reply_by(self) -> float:
        timeout = self.deadline - self.arrival
        if math.isinf(timeout):
            return math.inf
        return self.deadline - min(REPLY_SECONDS + REPLY_SHARE * timeout, timeout / 2)


def check_limits(limits: Limits, **asked: float) -> None:
    """Refuse each value that is over the limit named `max_` and its name."""
    faults = [
        Fault(name, f"{value:.15g} is over this server's max_{name} of {most:.15g}")
        for name, value in asked.items()
        if value > (most := getattr(limits, f"max_{name}"))
    ]
    if faults:
        raise invalid("OVER_LIMIT", faults)


class Searches:
    def __init__(self, scheduler: Scheduler, limits: Limits, metrics: Metrics) -> None:
        self._scheduler = scheduler
        self._limits = limits
        self._metrics = metrics
        self._speeds: dict[tuple[str, str], float] = {}

    def seconds_for(self, nodes: int, searcher: str = "auto", evaluation: str = "network") -> float:
        """An estimate, from the speed of recent searches of the kind."""
        return nodes / self._speeds.get((searcher, evaluation), FIRST_SPEED_GUESS)

    async def analyse(
        self,
        position: Position,
        request: SearchRequest,
        timing: Timing,
        progress: Callable[[Analysis], None] | None = None,
    ) -> Analysis:
        options = self._options(request)
        level_limit = level_nodes(options.level) if options.level else None
        nodes = min(filter(None, (options.nodes, level_limit)), default=None)
        has_clock = bool(options.time_ms or not nodes)
        time_ms = options.time_ms or (math.inf if nodes else DEFAULT_TIME_MS)
        budget = min(time_ms, self._limits.max_time_ms) / 1000
        size = min(budget, timing.reply_by - timing.arrival)
        arrival = timing.arrival
        if nodes:
            size = min(size, self.seconds_for(nodes, options.searcher, options.evaluation))
        else:
            arrival -= min(UNSEEN_WAIT * self._scheduler.waiting, MAX_UNSEEN_SHARE * size)
        clock_ends = arrival + budget if has_clock else math.inf

        def search(engine: Engine, control: SearchControl) -> Analysis:
            now = time.monotonic()
            left = min(clock_ends - now, budget)
            if timing.reply_by - now < left:
                control.stop_within((timing.reply_by - now) * 1000, "deadline")
            elif job.flexible and job.queued and now - arrival > NOTICEABLE_WAIT * budget:
                control.stop_within(max(left, job.need) * 1000, "load")
            else:
                control.stop_within(left * 1000, "time")
            # The engine gets the whole budget too, since it sizes its tables by it.
            given = {name: getattr(options, name) for name in options.__slots__}
            given["time_ms"] = budget * 1000 if has_clock else None
            return engine.analyse(position, **given, control=control, progress=progress)

        job = self._job(
            search,
            replace(timing, arrival=arrival),
            size,
            due=min(clock_ends, timing.reply_by),
            flexible=not nodes,
            short=bool(level_limit) or size <= (BRIEF if nodes else MAX_BOT_MOVE),
        )
        job.memory_mb = request.memory_mb or job.memory_mb
        analysis = await self._scheduler.run(job)
        self._observe(analysis, options, waited=job.started - timing.arrival)
        if nodes:
            self._check_whole(analysis, has_clock=has_clock)
        return analysis

    async def run_whole(
        self, work: Callable[[Engine, SearchControl], Result], seconds: float
    ) -> Result:
        """Run background work of about this length. It gives way to bot moves."""
        timing = Timing(time.monotonic())
        return await self._scheduler.run(self._job(work, timing, seconds, math.inf))

    def _job(
        self,
        work: Callable[[Engine, SearchControl], Result],
        timing: Timing,
        size: float,
        due: float,
        *,
        flexible: bool = False,
        short: bool = False,
    ) -> Job[Result]:
        limits = self._limits
        need = min(size, limits.min_time_ms / 1000) if flexible else size
        patience = min(max(due - need - timing.arrival, MIN_WAIT), limits.max_wait_ms / 1000)
        start_by = timing.arrival + patience
        return Job(
            work=work,
            arrival=timing.arrival,
            size=size,
            need=need,
            start_by=start_by,
            # A timed search that starts a little late still answers; a refusal helps nobody more.
            expires=min(start_by + BRIEF * flexible, (timing.reply_by + timing.deadline) / 2),
            flexible=flexible,
            short=short,
            memory_mb=limits.max_memory_mb,
        )

    def _options(self, request: SearchRequest) -> SearchOptions:
        check_limits(
            self._limits,
            time_ms=request.time_ms,
            nodes=request.nodes,
            threads=request.threads,
            memory_mb=request.memory_mb,
        )
        if request.memory_mb < 0:
            raise OptionError("memory_mb", "must not be negative")
        names = ("time_ms", "nodes", "searcher", "level", "top", "threads", "evaluation")
        given = {name: value for name in names if (value := getattr(request, name))}
        sampling = optional(request, "sampling") is not False
        return SearchOptions(**given, seed=optional(request, "seed"), sampling=sampling)

    def _observe(self, analysis: Analysis, options: SearchOptions, waited: float) -> None:
        statistics = analysis.statistics
        self._metrics.wait.observe(waited)
        self._metrics.searches.labels(statistics.stop_reason).inc()
        self._metrics.nodes.inc(statistics.nodes)
        alone = (options.threads or 1) == 1
        if alone and statistics.nodes and statistics.elapsed_ms >= MIN_SPEED_SAMPLE_MS:
            kind = (options.searcher, options.evaluation)
            speed = statistics.nodes / statistics.elapsed_ms * 1000
            known = self._speeds.get(kind, speed)
            self._speeds[kind] = SPEED_MEMORY * known + (1 - SPEED_MEMORY) * speed

    def _check_whole(self, analysis: Analysis, *, has_clock: bool) -> None:
        """Only its own client's clock or deadline may cut a search set by nodes."""
        if analysis.statistics.stop_reason == "stopped":
            raise shutting_down()
        if analysis.statistics.stop_reason == "time" and not has_clock:
            cause = f"took over this server's max_time_ms of {self._limits.max_time_ms:g}"
            faults = [Fault("nodes", f"the search {cause}")]
            raise Refusal(StatusCode.RESOURCE_EXHAUSTED, "OVER_LIMIT", faults=faults)
