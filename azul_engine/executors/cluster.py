"""An executor on a Dask cluster, whose workers have this package installed."""

import contextlib
import itertools
import logging
import pickle
import uuid
from collections.abc import Callable, Generator, Iterable
from typing import Any

import distributed

from azul_engine.executors import kept_functions
from azul_engine.executors.base import Executor, Result, Task
from azul_engine.executors.kept_functions import VERSION
from azul_engine.formats.errors import EngineFailure, InputError

_CONNECT_SECONDS = 10
_FIRST_WORKER_SECONDS = 120
_TASKS_PER_THREAD = 2  # one running and one ready hides the trip to the scheduler
# These log tracebacks for a lost scheduler, which `map` reports in plain words. Dask gives each a
# level of its own, and its other loggers take the first one's.
_DASK_LOGGERS = ("distributed", "distributed.client", "tornado.application")

_dask: Any = distributed  # its functions have no annotations


class ClusterExecutor(Executor):
    """The workers of a running scheduler, which may join and leave at any time."""

    def __init__(self, address: str) -> None:
        if not address.rpartition(":")[2].isdecimal():
            raise InputError(f"cluster: write the scheduler's HOST:PORT, not {address!r}")
        self._address = address
        with contextlib.ExitStack() as opened:
            for logger in map(logging.getLogger, _DASK_LOGGERS):
                opened.callback(logger.setLevel, logger.level)
                logger.setLevel(logging.CRITICAL)
            self._client = _connect(address)
            opened.callback(self._client.close)
            self._opened = opened.pop_all()

    def map(
        self, function: Callable[[Task], Result], tasks: Iterable[Task]
    ) -> Generator[Result, None, None]:
        try:
            self._await_worker()
            yield from self._results(function, tasks)
        except ImportError as error:
            raise EngineFailure(
                f"a worker lacks azul-engine {VERSION}, or the task's own code: {error}"
            ) from error
        except _dask.KilledWorker as error:
            raise EngineFailure(f"one task keeps ending the cluster's workers: {error}") from error
        except Exception as error:
            # A client that has noticed the loss raises errors of many kinds, by what it was doing.
            cut_off = isinstance(error, _dask.CancelledError | _dask.comm.CommClosedError)
            if cut_off or self._client.status != "running":
                raise EngineFailure(f"lost the Dask scheduler at {self._address}") from error
            raise

    def close(self) -> None:
        self._opened.close()

    def _results(
        self, function: Callable[[Task], Result], tasks: Iterable[Task]
    ) -> Generator[Result, None, None]:
        token, pickled, waiting = uuid.uuid4().hex, pickle.dumps(function), iter(tasks)
        finished = _dask.as_completed(loop=self._client.loop)
        running: dict[Any, bytes] = {}

        def submit(task: bytes, function: bytes | None) -> None:
            # Bytes, because Dask would look inside a tuple or dataclass for its own keys.
            arguments = (VERSION, token, task, function)
            future = self._client.submit(kept_functions.call, *arguments, pure=False)
            running[future] = task
            finished.add(future)

        def submit_more() -> None:
            threads = max(1, sum(self._client.nthreads().values()))
            room = max(0, threads * _TASKS_PER_THREAD - len(running))
            for task in itertools.islice(waiting, room):
                submit(pickle.dumps(task), None)  # the function may hold megabytes of weights

        try:
            submit_more()
            for future in finished:
                task, result = running.pop(future), future.result()
                if isinstance(result, kept_functions.FunctionNeeded):
                    submit(task, pickled)
                else:
                    yield result
                    submit_more()
        finally:
            if self._client.status == "running":
                with contextlib.suppress(OSError):
                    self._client.cancel(list(running))
                    self._client.run(kept_functions.release, token, on_error="ignore")

    def _await_worker(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=_FIRST_WORKER_SECONDS)
        except TimeoutError as error:
            raise EngineFailure(
                f"the scheduler at {self._address} has no worker: run dask worker {self._address}"
            ) from error


def _connect(address: str) -> Any:
    try:
        return _dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except ValueError as error:
        raise InputError(f"cluster: {address!r} is not an address: {error}") from error
    except OSError as error:
        raise EngineFailure(f"no Dask scheduler answers at {address}") from error
