"""A server's way to run the calls' work: each search's share of time, and its deadline."""

import asyncio
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from azul_engine.search.core.control import SearchControl
from azul_engine.search.engine import Engine, Progress
from azul_engine.search.results import Analysis
from azul_engine.service.calls.runner import Result, Search
from azul_engine.service.calls.timing import Timing, nominal_ms
from azul_engine.service.errors import ServerBusyError
from azul_engine.service.limits import Limits
from azul_engine.service.monitoring.metrics import Metrics
from azul_engine.service.scheduling.admission import BRIEF, MAX_BOT_MOVE
from azul_engine.service.scheduling.bursts import BurstClock
from azul_engine.service.scheduling.scheduler import Job, Scheduler

MAX_LOOP_NODES = 300  # a search this small is quicker than a trip to a worker and back
MIN_WAIT = 0.005  # even the smallest budget waits this long for a worker
MAX_LATE = 0.02  # how far past its last moment a timed search may still start
# The end of a budget is kept for handing the result back and sending it.
ANSWER_SECONDS, ANSWER_SHARE = 0.002, 0.04
NOTICEABLE_WAIT = 0.1  # the part of a budget that, lost in the queue, is reported as load
MAX_DOCUMENTS_WAITING = 32


def _is_tiny(search: Search) -> bool:
    plan = search.plan
    if search.memory_mb or plan.compare or plan.options.explain or plan.threads > 1:
        return False
    return (plan.nodes or math.inf) <= MAX_LOOP_NODES


class ScheduledRunner:
    """A `Runner` that keeps slow work off the event loop."""

    def __init__(self, scheduler: Scheduler, limits: Limits, metrics: Metrics) -> None:
        self._scheduler = scheduler
        self._limits = limits
        self._metrics = metrics
        self._burst = BurstClock()
        self._reader = ThreadPoolExecutor(1, "documents")
        self._documents_waiting = 0

    def close(self) -> None:
        self._reader.shutdown(cancel_futures=True)

    async def search(self, search: Search, progress: Progress | None) -> Analysis:
        if _is_tiny(search):
            analysis = self._scheduler.loop_engine.run(search.position, search.plan)
            self._metrics.count_search(analysis.statistics, waited_s=0)
            return analysis
        job = self._search_job(search, progress)
        job.memory_mb = search.memory_mb or job.memory_mb
        analysis = await self._scheduler.run(job)
        self._metrics.count_search(analysis.statistics, job.started - search.timing.arrival)
        return analysis

    async def run_whole(
        self, work: Callable[[Engine, SearchControl], Result], seconds: float
    ) -> Result:
        timing = Timing(time.monotonic())
        return await self._scheduler.run(self._job(work, timing, seconds, math.inf))

    async def read(self, work: Callable[[], Result]) -> Result:
        if self._documents_waiting >= MAX_DOCUMENTS_WAITING:
            raise ServerBusyError("the server is busy: too many documents are waiting to be read")
        self._documents_waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._reader, work)
        finally:
            self._documents_waiting -= 1

    def _search_job(self, search: Search, progress: Progress | None) -> Job[Analysis]:
        position, plan, timing, max_s, _ = search
        arrival = timing.arrival
        budget = max_s if plan.time_ms is None else min(plan.time_ms / 1000, max_s)
        size = min(budget, timing.reply_by - arrival)
        if plan.nodes:
            size = min(size, nominal_ms(None, plan.nodes) / 1000)
        else:
            has_queue = self._scheduler.waiting > self._limits.workers
            cpu_s = time.thread_time()
            arrival -= self._burst.unseen_wait(arrival, cpu_s, size, has_queue=has_queue)
        budget_ends = math.inf
        if plan.time_ms is not None:
            budget_ends = arrival + budget - min(ANSWER_SECONDS, ANSWER_SHARE * budget)

        def work(engine: Engine, control: SearchControl) -> Analysis:
            now = time.monotonic()
            left = min(budget_ends - now, budget)
            loaded = job.flexible and (job.queued or arrival < timing.arrival)
            if timing.reply_by - now < left:
                control.stop_within((timing.reply_by - now) * 1000, "deadline")
            elif loaded and now - arrival > NOTICEABLE_WAIT * budget:
                control.stop_within(max(left, job.need) * 1000, "load")
            else:
                control.stop_within(left * 1000, "time")
            return engine.run(position, plan, control, progress)

        job = self._job(
            work,
            timing._replace(arrival=arrival),
            size,
            due=min(budget_ends, timing.reply_by),
            flexible=not plan.nodes,
            short=plan.skill is not None or size <= (BRIEF if plan.nodes else MAX_BOT_MOVE),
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
