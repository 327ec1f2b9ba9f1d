"""On a cluster's worker: each thread's copy of a mapped function, kept from task to task."""

import asyncio
import importlib.metadata
import pickle
import threading
from collections.abc import Callable
from typing import Any

from azul_engine.executors.base import close_function
from azul_engine.formats.errors import EngineFailure

VERSION = importlib.metadata.version("azul-engine")
# A client that was killed cannot ask for a release, so a copy left idle is closed anyway.
IDLE_SECONDS = 5.0

_Key = tuple[str, int]  # a map's token and a thread
_lock = threading.Lock()
_copies: dict[_Key, Callable[[Any], Any]] = {}
_idle_timers: dict[_Key, threading.Timer] = {}


class FunctionNeeded:
    """The answer to a task that came without its function, on a thread that has no copy."""


def call(version: str, token: str, pickled_task: bytes, pickled_function: bytes | None) -> Any:
    if version != VERSION:
        raise EngineFailure(
            f"a worker has azul-engine {VERSION}, not {version}; install the same everywhere"
        )
    key = (token, threading.get_ident())
    with _lock:
        if timer := _idle_timers.pop(key, None):
            timer.cancel()
        if key not in _copies:
            if pickled_function is None:
                return FunctionNeeded()
            _copies[key] = pickle.loads(pickled_function)
        function = _copies[key]
    try:
        return function(pickle.loads(pickled_task))
    finally:
        with _lock:
            timer = _idle_timers[key] = threading.Timer(IDLE_SECONDS, _close_idle, [key])
            timer.daemon = True
            timer.start()


async def release(token: str) -> None:
    """Close every copy of one map's function, without blocking the worker's event loop."""
    with _lock:
        functions = [_copies.pop(key) for key in list(_copies) if key[0] == token]
    await asyncio.gather(*(asyncio.to_thread(close_function, each) for each in functions))


def _close_idle(key: _Key) -> None:
    with _lock:
        if _idle_timers.get(key) is not threading.current_thread():
            return  # a task arrived just as the timer fired
        del _idle_timers[key]
        function = _copies.pop(key, None)
    close_function(function)
