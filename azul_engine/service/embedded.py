"""The service inside a host that has one thread and no network: a Web Worker, with Pyodide."""

import asyncio
import base64
import json
import time
import traceback
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import Protocol

from google.protobuf.message import Message

from azul_engine.evaluation.goals import Outlook
from azul_engine.evaluation.weights import WeightsError
from azul_engine.game.position import Position
from azul_engine.search.core.control import SearchControl
from azul_engine.search.engine import Engine, Progress
from azul_engine.search.plan import SearchPlan
from azul_engine.search.playouts import Playouts
from azul_engine.search.results import Analysis
from azul_engine.service.calls.handlers import Handlers
from azul_engine.service.calls.runner import Result, Search
from azul_engine.service.calls.timing import arriving_now
from azul_engine.service.limits import Limits
from azul_engine.service.wire.messages import analysis_fields, json_document
from azul_engine.service.wire.methods import METHODS, Method
from azul_engine.service.wire.status import Refusal, refusal_for
from azul_engine.v1 import engine_pb2 as pb

POLL_SECONDS = 0.02  # asking whether a caller has left costs a browser about a millisecond


class Caller(Protocol):
    """The host's side of one call."""

    def send(self, response: str) -> None: ...

    def has_left(self) -> bool:
        """It is asked in the middle of a search, when the host can receive no message."""

    async def fetch(self, path: str) -> str | None:
        """Put a shipped network at its path, or return why that failed."""


class EmbeddedService:
    def __init__(self, memory_mb: int) -> None:
        self._engine = _WatchedEngine(memory_mb)
        self._limits = Limits(workers=1, max_threads=1, max_memory_mb=memory_mb)
        self._methods = {method.name: method for method in METHODS}

    async def call(self, name: str, request: str, caller: Caller) -> str | None:
        """Send the call's responses. If it fails, return the error, in Connect's JSON."""
        try:
            await self._answer(self._methods[name], request.encode(), caller)
        except Exception as error:
            refusal = refusal_for(error)
            if refusal is None:
                traceback.print_exc()
                refusal = Refusal("INTERNAL", "INTERNAL", f"the engine failed: {error!r}")
            return _error_json(refusal)
        return None

    async def _answer(self, method: Method, payload: bytes, caller: Caller) -> None:
        """A call that finds a network missing is made again, as every call is safe to repeat."""
        request = method.read(payload, True, self._limits.max_message_bytes)
        sent = 0
        while True:
            try:
                async with aclosing(self._responses(method, request, caller)) as responses:
                    made = 0
                    async for response in responses:
                        if (made := made + 1) > sent:
                            caller.send(json.dumps(json_document(response)))
                            sent = made
                return
            except WeightsError as error:
                if not isinstance(error.__context__, FileNotFoundError):
                    raise
                if failure := await caller.fetch(error.__context__.filename):
                    raise Refusal("UNAVAILABLE", "DOWNLOAD_FAILED", failure) from None

    async def _responses(
        self, method: Method, request: Message, caller: Caller
    ) -> AsyncGenerator[Message, None]:
        handlers = Handlers(_InlineRunner(self._engine, caller), self._limits)
        answer = getattr(handlers, method.name)(request, arriving_now(None))
        if not method.streams:
            yield await answer
            return
        async with aclosing(answer):
            async for response in answer:
                yield response


class _WatchedEngine(Engine):
    """Ends each search whose caller has left, a review's too, at its next progress report."""

    def __init__(self, memory_mb: int) -> None:
        super().__init__(memory_mb)
        self.memory_mb = memory_mb

    def watch(self, caller: Caller) -> None:
        self._caller, self._next_poll = caller, 0.0
        self._check_caller()

    def run(
        self,
        position: Position,
        plan: SearchPlan,
        control: SearchControl | None = None,
        progress: Progress | None = None,
    ) -> Analysis:
        def report(analysis: Analysis) -> None:
            self._check_caller()
            if progress is not None:
                progress(analysis)

        self._check_caller()
        return super().run(position, plan, control, report)

    def play_out(
        self,
        position: Position,
        playouts: Playouts,
        nodes: int,
        control: SearchControl,
        progress: Callable[[], None] | None = None,
    ) -> None:
        super().play_out(position, playouts, nodes, control, progress or self._check_caller)

    def assess(self, position: Position, *, nodes: int, goal: str = "win") -> tuple[Outlook, ...]:
        self._check_caller()
        return super().assess(position, nodes=nodes, goal=goal)

    def _check_caller(self) -> None:
        if time.monotonic() >= self._next_poll:
            if self._caller.has_left():
                raise Refusal("CANCELLED", "CANCELLED", "the call was cancelled")
            self._next_poll = time.monotonic() + POLL_SECONDS


class _InlineRunner:
    """A `Runner` for one call. It works on the event loop, and gives it up between jobs."""

    def __init__(self, engine: _WatchedEngine, caller: Caller) -> None:
        self._engine = engine
        self._caller = caller

    async def search(self, search: Search, progress: Progress | None) -> Analysis:
        await asyncio.sleep(0)
        engine = self._engine
        if search.memory_mb not in (0, engine.memory_mb):
            engine = _WatchedEngine(search.memory_mb)
        engine.watch(self._caller)
        control = SearchControl()
        control.stop_within(search.max_s * 1000)
        # `progress` would pass each report on through the event loop, which this search holds.
        report = None if progress is None else self._send_progress
        return engine.run(search.position, search.plan, control, report)

    async def run_whole(
        self, work: Callable[[Engine, SearchControl], Result], seconds: float
    ) -> Result:
        await asyncio.sleep(0)
        self._engine.watch(self._caller)
        return work(self._engine, SearchControl())

    async def read(self, work: Callable[[], Result]) -> Result:
        return work()

    def _send_progress(self, analysis: Analysis) -> None:
        response = pb.AnalyseResponse(**analysis_fields(analysis))
        self._caller.send(json.dumps(json_document(response)))


def _error_json(refusal: Refusal) -> str:
    details = [
        {"type": each.TypeName(), "value": base64.b64encode(each.value).decode().rstrip("=")}
        for each in refusal.status().details
    ]
    error = {"code": refusal.code.lower(), "message": refusal.message, "details": details}
    return json.dumps(error)
