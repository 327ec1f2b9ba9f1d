"""What the calls need from their host, which decides where and when slow work runs."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple, Protocol, TypeVar

from azul_engine.game.position import Position
from azul_engine.search.core.control import SearchControl
from azul_engine.search.engine import Engine, Progress
from azul_engine.search.plan import SearchPlan
from azul_engine.search.results import Analysis
from azul_engine.service.calls.timing import Timing
from azul_engine.service.errors import ServerBusyError

Result = TypeVar("Result")

BUSY_PAUSE_SECONDS = 0.02


class Search(NamedTuple):
    """A search that has been checked and planned."""

    position: Position
    plan: SearchPlan
    timing: Timing
    max_s: float  # however it is limited, it is stopped after this long
    memory_mb: int  # 0 for the host's own


class Runner(Protocol):
    """Each method may raise ServerBusyError. Cancelling one stops its work."""

    async def search(self, search: Search, progress: Progress | None) -> Analysis: ...

    async def run_whole(
        self, work: Callable[[Engine, SearchControl], Result], seconds: float
    ) -> Result:
        """Do background work of about this length, which load must not shorten."""

    async def read(self, work: Callable[[], Result]) -> Result:
        """Read a whole game or file, which can take long but needs no engine."""


async def outlasting_load(attempt: Callable[[], Awaitable[Result]], seconds: float) -> Result:
    """Try again while the server is busy, for a call that has work done already to lose."""
    give_up = time.monotonic() + seconds
    while True:
        try:
            return await attempt()
        except ServerBusyError:
            if time.monotonic() + BUSY_PAUSE_SECONDS > give_up:
                raise
        await asyncio.sleep(BUSY_PAUSE_SECONDS)
