"""Stopping and watching a search from another thread."""

from libc.stdint cimport INT64_MAX

from azul_engine.system.atomics cimport atomic_load, atomic_store
from azul_engine.system.clock cimport now_ns

STOP_REASONS = ("", "time", "nodes", "solved", "forced", "stopped", "deadline", "load", "")
if not len(STOP_REASONS) == <int>STOP_REASON_COUNT <= REASON_MASK + 1:
    raise ImportError("every stop reason needs a name, and a code within REASON_MASK")

cdef double MAX_MS = 1e12  # thirty years, and far from overflowing a count of nanoseconds


cdef class SearchControl:
    def __cinit__(self):
        self.signals.stop_at = INT64_MAX

    def stop(self, str reason="stopped"):
        self.set_stop(0, reason)
        self.stopped = True

    def stop_within(self, double ms, str reason="time"):
        self.set_stop(now_ns() + <int64_t>(1e6 * min(ms if ms > 0 else 0, MAX_MS)), reason)

    cdef int set_stop(self, int64_t time, str reason) except -1:
        if not reason or reason not in STOP_REASONS:
            raise ValueError(f"unknown stop reason {reason!r}")
        cdef int64_t code = STOP_REASONS.index(reason)
        # The GIL keeps writers apart, and the first reason given for a time stands.
        if time | REASON_MASK < self.signals.stop_at | REASON_MASK:
            atomic_store(&self.signals.stop_at, time & ~<int64_t>REASON_MASK | code)
        return 0

    @property
    def nodes(self):
        return atomic_load(&self.signals.nodes)
