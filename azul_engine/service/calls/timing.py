"""A call's time: its deadline, what its nodes count as, and what the network takes off a clock."""

import math
import time
from typing import NamedTuple

from azul_engine.game.position import Position
from azul_engine.search.clock import Clock

# Time for a reply to travel. It grows with the timeout, which gRPC rounds up by a few percent.
REPLY_SECONDS, REPLY_SHARE = 0.01, 0.05
# Fixed, never measured, so that neither load nor history decides whether a request is valid.
NODES_PER_MS = 2000
USUAL_ROUNDS = 5
MOVES_PER_ROUND = {"standard": 6, "gray": 9}  # for each player, rounded up


class Timing(NamedTuple):
    """When a call arrived, must be answered, and is given up by its client, by time.monotonic."""

    arrival: float
    reply_by: float = math.inf
    deadline: float = math.inf


def arriving_now(timeout_s: float | None) -> Timing:
    now = time.monotonic()
    if timeout_s is None:
        return Timing(now)
    margin = min(REPLY_SECONDS + REPLY_SHARE * timeout_s, timeout_s / 2)
    return Timing(now, now + timeout_s - margin, now + timeout_s)


def nominal_ms(time_ms: float | None, nodes: int | None) -> float:
    """The time that a search with these limits counts as; 0 if it has neither."""
    return min(filter(None, (time_ms, nodes and nodes / NODES_PER_MS)), default=0)


def moves_left(position: Position) -> int:
    """About how many more moves each player will make, erring high."""
    return max(USUAL_ROUNDS + 1 - position.round, 1) * MOVES_PER_ROUND[position.variant]


def less_delay(clock: Clock, delay_ms: float, position: Position) -> Clock:
    """The clock that is left for thinking, when every move also loses `delay_ms`."""
    shortfall = max(delay_ms - clock.increment_ms, 0) * moves_left(position)
    return Clock(
        max(clock.remaining_ms - delay_ms - shortfall, 0), max(clock.increment_ms - delay_ms, 0)
    )
