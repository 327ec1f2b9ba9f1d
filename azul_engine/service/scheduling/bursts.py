"""How long a call has waited unseen in the transport, before its budget could start to run.

In a burst, calls come out of the transport back to back, however long ago they were all sent. So
a call is taken to have been sent when the run of such calls that it belongs to began.
"""

import math

BACK_TO_BACK_SECONDS = 0.004  # the longest mean gap within a run
MAX_INTAKE_SECONDS = 0.004  # of a gap, that may be put down to taking the last call in
MAX_STALL_SECONDS = 0.06  # a busy server stalls too, which does not end a run


class BurstClock:
    def __init__(self) -> None:
        self._slack = 0.0  # how far the run is ahead of the slowest pace that counts
        self._last_cpu_s = 0.0
        self._run_start = self._last_arrival = self._last_queue = -math.inf

    def unseen_wait(
        self, arrival: float, cpu_s: float, budget_s: float, *, has_queue: bool
    ) -> float:
        """Note a timed search's arrival, and give the part of its budget that is spent already.

        `cpu_s` is the CPU time of the thread that takes calls in: a slow machine's gaps are longer.
        """
        gap = arrival - self._last_arrival - min(cpu_s - self._last_cpu_s, MAX_INTAKE_SECONDS)
        self._last_arrival, self._last_cpu_s = arrival, cpu_s
        self._slack = min(self._slack + BACK_TO_BACK_SECONDS - gap, MAX_STALL_SECONDS)
        if self._slack < 0:
            self._slack, self._run_start = 0, arrival
        if has_queue:
            self._last_queue = arrival
        if arrival - self._last_queue > budget_s:  # many calls, but the workers keep up with them
            self._run_start = max(self._run_start, arrival - MAX_STALL_SECONDS)
            return 0
        return min(max(arrival - self._run_start, 0), budget_s)
