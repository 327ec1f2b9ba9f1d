"""Runs searches on worker threads, behind a bounded queue."""

import asyncio
import os
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

from azul_engine.search.core.control import SearchControl
from azul_engine.search.engine import Engine
from azul_engine.service.errors import ServerBusyError
from azul_engine.service.limits import Limits
from azul_engine.service.scheduling.admission import Demand, WorkerQueue, choose_queue

Result = TypeVar("Result")

WORKER_NICENESS = 5


@dataclass(eq=False, kw_only=True)
class Job(Demand, Generic[Result]):
    """Work for one worker. It must end soon after `control` is told to stop."""

    work: Callable[[Engine, SearchControl], Result]
    memory_mb: int
    expires: float  # still waiting then, because an estimate was wrong, it is refused
    queued: bool = False  # whether it found its worker busy
    control: SearchControl = field(default_factory=SearchControl)
    outcome: "asyncio.Future[Result]" = field(default_factory=asyncio.Future)


class Worker(WorkerQueue[Job[Any]]):
    """A queue with the engine that carries it out, whose tables are reused from job to job."""

    def __init__(self, lock: threading.Lock, memory_mb: int, weights: Path | None) -> None:
        super().__init__()
        self.wake = threading.Condition(lock)
        self._weights = weights
        self._engines = {memory_mb: Engine(memory_mb=memory_mb, weights=weights)}

    def engine(self, memory_mb: int) -> Engine:
        if memory_mb not in self._engines:
            self._engines.clear()  # first, so that two sets of tables never exist at once
            self._engines[memory_mb] = Engine(memory_mb=memory_mb, weights=self._weights)
        return self._engines[memory_mb]

    def shorten_running(self, now: float) -> None:
        job = self.running
        if job is not None and job.flexible and self.waiting:
            job.control.stop_within(max(0.0, job.started + self.share() - now) * 1000, "load")


class Scheduler:
    """Gives each job a worker in time, or refuses it at once. Use it from one event loop."""

    def __init__(self, limits: Limits, weights: Path | None = None) -> None:
        self._limits = limits
        self._lock = threading.Lock()
        self._stopping = self._closed = False
        self._everyone = [
            Worker(self._lock, limits.max_memory_mb, weights) for _ in range(limits.workers + 1)
        ]
        *self._workers, self._reserve = self._everyone
        # For searches so small that handing them to a worker would cost more than they do.
        self.loop_engine = Engine(memory_mb=limits.max_memory_mb, weights=weights)
        self._threads = [
            threading.Thread(target=self._serve, args=(worker,), name="search", daemon=True)
            for worker in self._everyone
        ]
        for thread in self._threads:
            thread.start()

    @property
    def running(self) -> int:
        return sum([worker.running is not None for worker in self._everyone])

    @property
    def waiting(self) -> int:
        """Jobs behind another one. A job that an idle worker is waking up for is not."""
        return sum([max(len(worker) - 1, 0) for worker in self._everyone])

    async def run(self, job: Job[Result]) -> Result:
        """The job's result. Cancelling the wait frees its worker, or its place in the queue."""
        self._submit(job)
        timer = None
        if job.queued:
            delay = job.expires - time.monotonic()
            timer = asyncio.get_running_loop().call_later(delay, self._expire, job)
        try:
            return await job.outcome
        except asyncio.CancelledError:
            job.control.stop()
            self._withdraw(job)
            raise
        finally:
            if timer is not None:
                timer.cancel()

    def warm_up(self, work: Callable[[Engine], object]) -> None:
        """Do something with every engine, before any job is run."""
        engines = [worker.engine(self._limits.max_memory_mb) for worker in self._everyone]
        with ThreadPoolExecutor() as pool:
            list(pool.map(work, [*engines, self.loop_engine]))

    def stop_all(self) -> None:
        """Make every job, running, waiting or yet to come, end as soon as it can."""
        with self._lock:
            self._stopping = True
            for worker in self._everyone:
                for job in (worker.running, *worker.waiting):
                    if job is not None:
                        job.control.stop()

    def close(self) -> None:
        self.stop_all()
        with self._lock:
            self._closed = True
            for worker in self._everyone:
                worker.wake.notify()
        for thread in self._threads:
            thread.join()

    def _submit(self, job: Job[Any]) -> None:
        with self._lock:
            now = time.monotonic()
            worker = choose_queue(job, self._workers, self._reserve, now)
            if not isinstance(worker, Worker):
                raise ServerBusyError("the server is busy: no worker can start this search in time")
            job.queued = len(worker) > 0
            if job.queued and self.waiting >= self._limits.max_queue:
                raise ServerBusyError(
                    f"the server is busy: its queue is at max_queue ({self._limits.max_queue})"
                )
            if self._stopping:
                job.control.stop()
            worker.add(job)
            worker.shorten_running(now)
            worker.wake.notify()

    def _withdraw(self, job: Job[Any]) -> bool:
        with self._lock:
            for worker in self._everyone:
                if job in worker.waiting:
                    worker.waiting.remove(job)
                    return True
        return False

    def _expire(self, job: Job[Any]) -> None:
        if self._withdraw(job):
            error = ServerBusyError("the server is busy: no worker became free in time")
            _settle(job.outcome, None, error)

    def _serve(self, worker: Worker) -> None:
        _give_way_to_calls()
        while self._start_next(worker):
            self._finish(worker)

    def _start_next(self, worker: Worker) -> bool:
        with self._lock:
            while not (source := self._source(worker)).waiting:
                if self._closed:
                    return False
                worker.wake.wait()
            worker.running = source.waiting.pop(0)
            worker.running.started = time.monotonic()
            worker.shorten_running(worker.running.started)
        return True

    def _source(self, worker: Worker) -> Worker:
        """Whose queue to take from: a worker with nothing to do relieves the busiest."""
        if worker.waiting or worker is self._reserve:
            return worker
        busiest = max(self._everyone, key=len)
        return busiest if len(busiest) > 1 else worker

    def _finish(self, worker: Worker) -> None:
        job = worker.running
        assert job is not None
        result, error = None, None
        try:
            result = job.work(worker.engine(job.memory_mb), job.control)
        except Exception as raised:
            error = raised
        # Free before the reply leaves, or a client's next call could find this worker busy.
        with self._lock:
            worker.running = None
        job.outcome.get_loop().call_soon_threadsafe(_settle, job.outcome, result, error)


def _give_way_to_calls() -> None:
    """Short of cores, a search can think less, but a call that is not taken in is just late."""
    if sys.platform == "linux":  # elsewhere niceness belongs to the whole process
        with suppress(OSError):
            os.nice(WORKER_NICENESS)


def _settle(outcome: "asyncio.Future[Any]", result: object, error: Exception | None) -> None:
    if outcome.done():
        return
    if error is None:
        outcome.set_result(result)
    else:
        outcome.set_exception(error)
