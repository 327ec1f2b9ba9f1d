"""From a request to a scheduled search: its limits, its share of time and its deadline."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from grpc import StatusCode

from azul_engine.formats.errors import Fault
from azul_engine.game.position import Position
from azul_engine.search.core.control import SearchControl
from azul_engine.search.core.parameters import SearchParams
from azul_engine.search.engine import Engine, Progress
from azul_engine.search.levels import level_nodes
from azul_engine.search.options import SearchOptions
from azul_engine.search.plan import SearchPlan, make_plan
from azul_engine.search.results import Analysis, Statistics
from azul_engine.service.monitoring.metrics import Metrics
from azul_engine.service.scheduling.admission import BRIEF, MAX_BOT_MOVE
from azul_engine.service.scheduling.bursts import BurstClock
from azul_engine.service.scheduling.scheduler import Job, Scheduler
from azul_engine.service.scheduling.timing import Timing, less_delay
from azul_engine.service.settings import Limits
from azul_engine.service.wire.options import SearchMessage, SearchRequest, read_search_request
from azul_engine.service.wire.status import Refusal, invalid, shutting_down

Result = TypeVar("Result")

MAX_LOOP_NODES = 300  # a search this small is quicker than a trip to a worker and back
MIN_WAIT = 0.005  # even the smallest budget waits this long for a worker
MAX_LATE = 0.02  # how far past its last moment a timed search may still start
# The end of a budget is kept for handing the result back and sending it.
ANSWER_SECONDS, ANSWER_SHARE = 0.002, 0.04
NOTICEABLE_WAIT = 0.1  # the part of a budget that, lost in the queue, is reported as load
FIRST_SPEED_GUESS = 2e6  # nodes a second
SPEED_MEMORY = 0.8
MIN_SPEED_SAMPLE_MS = 2
RECENT_OPTIONS, MAX_RECENT_BYTES = 256, 100  # a frontend has a few kinds of bot, and many moves
PARAMS = SearchParams()


def check_limits(limits: Limits, **asked: float) -> None:
    """Refuse each value that is over the limit named `max_` and its name."""
    faults = [
        Fault(name, f"{value:.15g} is over this server's max_{name} of {limit:.15g}")
        for name, value in asked.items()
        if value > (limit := getattr(limits, f"max_{name}"))
    ]
    if faults:
        raise invalid("OVER_LIMIT", faults)


def node_limit(options: SearchOptions) -> int | None:
    own = level_nodes(options.level) if options.level else None
    return min(filter(None, (options.nodes, own)), default=None)


def _is_tiny(request: SearchRequest) -> bool:
    options = request.options
    if request.memory_mb or options.compare or options.explain or (options.threads or 1) > 1:
        return False
    return (node_limit(options) or math.inf) <= MAX_LOOP_NODES


class Searches:
    def __init__(self, scheduler: Scheduler, limits: Limits, metrics: Metrics) -> None:
        self._scheduler = scheduler
        self._limits = limits
        self._metrics = metrics
        self._read_recent = lru_cache(RECENT_OPTIONS)(self._read)
        self._burst = BurstClock()
        self._speeds: dict[tuple[str, str], float] = {}

    def read(self, message: SearchMessage) -> SearchRequest:
        """The options of a message that has no position, if this server's limits allow them."""
        data = message.SerializeToString()
        read = self._read if len(data) > MAX_RECENT_BYTES else self._read_recent
        return read(type(message), data)  # type: ignore[arg-type]  # a class is hashable

    def _read(self, kind: type[SearchMessage], data: bytes) -> SearchRequest:
        message = kind.FromString(data)
        check_limits(
            self._limits,
            time_ms=message.time_ms,
            nodes=message.nodes,
            threads=message.threads,
            memory_mb=message.memory_mb,
        )
        return read_search_request(message)

    def seconds_for(self, nodes: int, searcher: str = "auto", evaluation: str = "network") -> float:
        """An estimate, from the speed of recent searches of the kind."""
        return nodes / self._speeds.get((searcher, evaluation), FIRST_SPEED_GUESS)

    def asked_ms(self, options: SearchOptions) -> float:
        """About how long a search's own time or node limit lets it run; 0 if it has neither."""
        nodes = node_limit(options)
        by_nodes = nodes and self.seconds_for(nodes, options.searcher, options.evaluation) * 1000
        return min(filter(None, (options.time_ms, by_nodes)), default=0)

    async def analyse(
        self,
        position: Position,
        request: SearchRequest,
        timing: Timing,
        progress: Progress | None = None,
        max_s: float = math.inf,
    ) -> Analysis:
        """`max_s` is what is left of `max_time_ms`, when several searches share it."""
        options = request.options
        if options.clock is not None:
            options = replace(options, clock=less_delay(options.clock, request.delay_ms, position))
        if _is_tiny(request):
            analysis = self._scheduler.loop_engine.search(position, options)
            self._metrics.count_search(analysis.statistics, waited_s=0)
            return analysis
        plan = make_plan(options, position, 1, PARAMS)
        max_s = min(max_s, self._limits.max_time_ms / 1000)
        job = self._search_job(position, plan, timing, max_s, progress)
        job.memory_mb = request.memory_mb or job.memory_mb
        analysis = await self._scheduler.run(job)
        self._metrics.count_search(analysis.statistics, job.started - timing.arrival)
        self._learn_speed(analysis.statistics, plan)
        if plan.nodes:
            self._check_whole(analysis, has_clock=plan.time_ms is not None)
        return analysis

    async def run_whole(
        self, work: Callable[[Engine, SearchControl], Result], seconds: float
    ) -> Result:
        """Run background work of about this length. It gives way to bot moves."""
        timing = Timing(time.monotonic())
        return await self._scheduler.run(self._job(work, timing, seconds, math.inf))

    def _search_job(
        self,
        position: Position,
        plan: SearchPlan,
        timing: Timing,
        max_s: float,
        progress: Progress | None,
    ) -> Job[Analysis]:
        options, arrival = plan.options, timing.arrival
        budget = max_s if plan.time_ms is None else min(plan.time_ms / 1000, max_s)
        size = min(budget, timing.reply_by - arrival)
        if plan.nodes:
            size = min(size, self.seconds_for(plan.nodes, options.searcher, options.evaluation))
        else:
            has_queue = self._scheduler.waiting > self._limits.workers
            cpu_s = time.thread_time()
            arrival -= self._burst.unseen_wait(arrival, cpu_s, size, has_queue=has_queue)
        budget_ends = math.inf
        if plan.time_ms is not None:
            budget_ends = arrival + budget - min(ANSWER_SECONDS, ANSWER_SHARE * budget)

        def search(engine: Engine, control: SearchControl) -> Analysis:
            now = time.monotonic()
            left = min(budget_ends - now, budget)
            loaded = job.flexible and (job.queued or arrival < timing.arrival)
            if timing.reply_by - now < left:
                control.stop_within((timing.reply_by - now) * 1000, "deadline")
            elif loaded and now - arrival > NOTICEABLE_WAIT * budget:
                control.stop_within(max(left, job.need) * 1000, "load")
            else:
                control.stop_within(left * 1000, "time")
            return engine.search(position, options, control, progress)

        job = self._job(
            search,
            timing._replace(arrival=arrival),
            size,
            due=min(budget_ends, timing.reply_by),
            flexible=not plan.nodes,
            short=plan.level is not None or size <= (BRIEF if plan.nodes else MAX_BOT_MOVE),
        )
        return job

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
            expires=min(start_by + MAX_LATE * flexible, (timing.reply_by + timing.deadline) / 2),
            flexible=flexible,
            short=short,
            memory_mb=limits.max_memory_mb,
        )

    def _learn_speed(self, statistics: Statistics, plan: SearchPlan) -> None:
        long_enough = statistics.elapsed_ms >= MIN_SPEED_SAMPLE_MS
        if long_enough and plan.threads == 1 and statistics.nodes > MAX_LOOP_NODES:
            kind = (plan.options.searcher, plan.options.evaluation)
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
