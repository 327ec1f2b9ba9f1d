"""From a request's options to its search: the limits, the plan and the result."""

import math
from dataclasses import replace

from azul_engine.formats.errors import Fault
from azul_engine.game.position import Position
from azul_engine.search.core.parameters import SearchParams
from azul_engine.search.engine import Progress
from azul_engine.search.plan import SearchPlan, make_plan
from azul_engine.search.results import Analysis
from azul_engine.service.calls.runner import Runner, Search
from azul_engine.service.calls.timing import Timing, less_delay, nominal_ms
from azul_engine.service.errors import ServerBusyError
from azul_engine.service.limits import Limits
from azul_engine.service.wire.options import SearchMessage, SearchRequest, read_search_request
from azul_engine.service.wire.status import Refusal, invalid, shutting_down

PARAMS = SearchParams()


def check_limits(limits: Limits, **asked: float) -> None:
    """Refuse each value that is over the limit named `max_` and its name."""
    faults = [
        Fault(name, f"{value:.15g} is over this server's max_{name} of {limit:.15g}")
        for name, value in asked.items()
        if value and value > (limit := getattr(limits, f"max_{name}"))
    ]
    if faults:
        raise invalid("OVER_LIMIT", faults)


class Searches:
    def __init__(self, runner: Runner, limits: Limits) -> None:
        self._runner = runner
        self.limits = limits

    def read(self, message: SearchMessage) -> SearchRequest:
        """The message's options, if the limits allow them."""
        check_limits(
            self.limits,
            time_ms=message.time_ms,
            nodes=message.nodes,
            threads=message.threads,
            memory_mb=message.memory_mb,
        )
        return read_search_request(message)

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
        plan = make_plan(options, position, 1, PARAMS)
        max_s = min(max_s, self.limits.max_time_ms / 1000)
        search = Search(position, plan, timing, max_s, request.memory_mb)
        analysis = await self._runner.search(search, progress)
        if plan.nodes:
            self._check_whole(analysis.statistics.stop_reason, plan)
        return analysis

    def _check_whole(self, stop_reason: str, plan: SearchPlan) -> None:
        """Only its own client's clock or deadline may cut a search set by nodes."""
        if stop_reason == "stopped":
            raise shutting_down()
        if stop_reason == "time" and plan.time_ms is None:
            cause = f"the search took over this server's max_time_ms of {self.limits.max_time_ms:g}"
            if nominal_ms(None, plan.nodes) <= self.limits.max_time_ms:  # not the request's fault
                raise ServerBusyError(f"the server is busy or slow: {cause}")
            raise Refusal("RESOURCE_EXHAUSTED", "OVER_LIMIT", faults=[Fault("nodes", cause)])
