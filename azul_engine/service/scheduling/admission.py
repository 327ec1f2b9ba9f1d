"""Which worker takes a job, in what order, and for how long. There is no clock or thread here.

Times are in seconds. A flexible job is a timed search, which load may shorten to its `need`.
Any other job runs whole, and its `need` is an estimate.
"""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

HANDOVER = 0.0003  # between one search's end and the next one's start
BRIEF = 0.05  # a wait that nobody playing against a bot notices
MAX_BOT_MOVE = 2.0
MUCH_LONGER = 4


@dataclass(eq=False, kw_only=True)
class Demand:
    """What a job asks of a worker."""

    arrival: float
    size: float  # how long it would like to run
    need: float
    start_by: float  # if it cannot, it is refused
    flexible: bool
    short: bool  # a bot move, which may use the reserve worker
    started: float = math.nan
    aim: float = field(init=False)  # when it would like to have started

    def __post_init__(self) -> None:
        self.aim = self.start_by
        if not self.flexible:
            # It cannot make up for a late start, so it must not be planned for the last moment.
            wait = (self.start_by - self.arrival) / 2
            self.aim = self.arrival + (min(wait, BRIEF) if self.short else wait)


Job = TypeVar("Job", bound=Demand)


class WorkerQueue(Generic[Job]):
    """One worker's running job, and those that wait for it, most urgent first."""

    def __init__(self) -> None:
        self.running: Job | None = None
        self.waiting: list[Job] = []

    def __len__(self) -> int:
        return len(self.waiting) + (self.running is not None)

    def admits(self, job: Job, now: float) -> bool:
        """Whether the job would start in time without making a later one miss its own start."""
        if not len(self):
            return True
        place = self._place(job)
        start = self._earliest_free(now) + place * HANDOVER
        start += sum([earlier.need for earlier in self.waiting[:place]])
        for later in (job, *self.waiting[place:]):
            if start > later.start_by:
                return False
            start += later.need + HANDOVER
        return True

    def add(self, job: Job) -> None:
        self.waiting.insert(self._place(job), job)

    def share(self) -> float:
        """How long the running flexible job may run in all.

        It is the longest time that every flexible job here can have alike, with none late.
        """
        assert self.running is not None
        share = math.inf
        sharers = 1
        committed = self.running.started  # the clock, had every sharer run for no time
        for job in self.waiting:
            committed += HANDOVER
            share = min(share, (job.aim - committed) / sharers)
            if job.flexible:
                sharers += 1
                share = min(share, (job.arrival + job.size - committed) / sharers)
            else:
                committed += job.need
        return max(share, self.running.need)

    def backlog(self, now: float) -> float:
        """How long the worker would be busy if nothing were shortened."""
        running = max(0.0, self.running.started + self.running.size - now) if self.running else 0
        return running + sum([job.size for job in self.waiting])

    def holds_up(self, job: Job) -> bool:
        """Whether the running job is one that a bot move should neither await nor cut short."""
        running = self.running or (self.waiting[0] if self.waiting else None)
        if running is None or running.size <= BRIEF:
            return False
        return running.size > MUCH_LONGER * job.size or not (running.flexible or running.short)

    def _place(self, job: Job) -> int:
        return bisect_right(self.waiting, job.aim, key=lambda other: other.aim)

    def _earliest_free(self, now: float) -> float:
        if self.running is None:
            return now
        left = self.running.started + self.running.need - now
        # A whole job that has outrun its estimate may well need as much again.
        return now + (max(left, 0.0) if self.running.flexible else abs(left))


def choose_queue(
    job: Job, queues: Sequence[WorkerQueue[Job]], reserve: WorkerQueue[Job], now: float
) -> WorkerQueue[Job] | None:
    """The best worker that can take the job in time, if any can."""
    for queue in queues:
        if not len(queue):
            return queue
    candidates = list(queues)
    if job.short and any(queue.holds_up(job) for queue in queues):
        candidates.append(reserve)
    if len(candidates) > 1:
        # A flexible job shares time with a worker's other jobs; a whole one waits for them.
        candidates.sort(key=lambda queue: (len(queue) if job.flexible else 0, queue.backlog(now)))
    return next((queue for queue in candidates if queue.admits(job, now)), None)
