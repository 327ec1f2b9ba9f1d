"""How long a call has waited unseen in the transport, before its budget could start to run.

In a burst, calls come out of the transport back to back, however long ago they were all sent. So
a call is taken to have been sent when the unbroken run of calls that it belongs to began.
"""

import math

BACK_TO_BACK_SECONDS = 0.004
MAX_RUN_SECONDS = 0.35  # so that a long overload is soon forgotten


class BurstClock:
    def __init__(self) -> None:
        self._run_s = 0.0
        self._last_arrival = self._last_queue = -math.inf

    def unseen_wait(self, arrival: float, budget_s: float, *, has_queue: bool) -> float:
        """Note a timed search's arrival, and give the part of its budget that is spent already."""
        gap, self._last_arrival = max(arrival - self._last_arrival, 0), arrival
        if gap <= BACK_TO_BACK_SECONDS:
            self._run_s = min(self._run_s + gap, MAX_RUN_SECONDS)
        else:
            self._run_s = max(self._run_s - (gap - BACK_TO_BACK_SECONDS), 0)
        if has_queue:
            self._last_queue = arrival
        if arrival - self._last_queue > budget_s:  # many calls, but the workers keep up with them
            return 0
        return min(self._run_s, budget_s)
