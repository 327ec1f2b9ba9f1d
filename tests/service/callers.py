"""Our own clients, calling without a pause while something happens to their servers."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from azul_engine.service.client import AsyncClient, Client
from tests.service.requests import OPENING
from tests.service.servers import PATIENCE_S, wait_until

MAX_CALLS_PER_CALLER = 20_000
PAUSE_S = 0.01


@contextmanager
def steady_calls(address, *more):
    """Two `Client`s, two `AsyncClient`s and `more`, which are functions that each make a call.

    It gives a function that waits until each is answered again, and then counts all answers.
    That, and leaving, raise the first failure.
    """
    done, answers = threading.Event(), [0] * (4 + len(more))

    def repeat(number, call):
        while answers[number] < MAX_CALLS_PER_CALLER and not done.wait(PAUSE_S):
            call()
            answers[number] += 1

    def blocking(number, options):
        with Client(address) as client:
            repeat(number, lambda: client.best_move(OPENING, timeout=PATIENCE_S, **options))

    async def asynchronous(number, options):
        async with AsyncClient(address) as client:
            while answers[number] < MAX_CALLS_PER_CALLER and not done.is_set():
                await client.best_move(OPENING, timeout=PATIENCE_S, **options)
                answers[number] += 1
                await asyncio.sleep(PAUSE_S)

    async def both():  # gRPC supports one event loop a process
        await asyncio.gather(asynchronous(2, {"level": 5}), asynchronous(3, {"nodes": 5000}))

    with ThreadPoolExecutor(len(answers)) as pool:
        callers = [
            pool.submit(blocking, 0, {"level": 5}),
            pool.submit(blocking, 1, {"nodes": 5000}),
            pool.submit(asyncio.run, both()),
            *(pool.submit(repeat, number, call) for number, call in enumerate(more, 4)),
        ]

        def answered_again():
            before = list(answers)
            wait_until(
                lambda: (
                    any(caller.done() for caller in callers)
                    or all(now > then + 1 for now, then in zip(answers, before, strict=True))
                )
            )
            assert not [caller.result() for caller in callers if caller.done()]
            return sum(answers)

        try:
            answered_again()
            yield answered_again
            answered_again()
        finally:
            done.set()
        for caller in callers:
            caller.result()
