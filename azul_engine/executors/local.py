"""An executor on this machine's cores.

Neither the standard pools nor loky (3.7) would do. In both, a busy worker outlives a killed parent,
and so would the engines that it started, and one dead worker fails every task under way, not only
its own. The standard pools also run the caller's main script again when they spawn.
"""

import contextlib
import itertools
import pickle
import signal
import subprocess
import sys
import time
import traceback
from collections.abc import Callable, Generator, Iterable
from multiprocessing.connection import Connection, Pipe, wait
from typing import Any

from azul_engine.executors.base import Executor, Result, Task, close_function
from azul_engine.executors.guarded_process import GuardedProcess, describe_exit
from azul_engine.formats.errors import EngineFailure, InputError

MAX_JOBS = 1024

_ATTEMPTS = 3
_EXIT_GRACE_SECONDS = 2.0
_STDERR = 2
_BOOTSTRAP = (
    f"import sys; sys.path[:] = sys.argv[2:]; from {__name__} import serve; serve(int(sys.argv[1]))"
)


class LocalExecutor(Executor):
    """Up to `jobs` worker processes, which last as long as one `map`."""

    def __init__(self, jobs: int = 1) -> None:
        if not 1 <= jobs <= MAX_JOBS:
            raise InputError(f"jobs: must be from 1 to {MAX_JOBS}, not {jobs}")
        self.jobs = jobs

    def map(
        self, function: Callable[[Task], Result], tasks: Iterable[Task]
    ) -> Generator[Result, None, None]:
        waiting = iter(tasks)
        workers: list[_Worker] = []
        try:
            for task in itertools.islice(waiting, self.jobs):
                workers.append(_Worker(function))
                workers[-1].give(task)
            while busy := [worker for worker in workers if worker.busy]:
                ready = wait([worker.connection for worker in busy])
                for worker in (worker for worker in busy if worker.connection in ready):
                    for result in worker.collect():
                        # Hand out more first, so that no core idles while the caller works.
                        for task in itertools.islice(waiting, 1):
                            worker.give(task)
                        yield result
        finally:
            for worker in workers:
                worker.dismiss()
            deadline = time.monotonic() + _EXIT_GRACE_SECONDS
            for worker in workers:
                worker.process.wait(max(0.0, deadline - time.monotonic()))
                worker.process.kill()


class _Worker:
    """Our end of one worker process, which is replaced if it dies."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._function = pickle.dumps(function)
        self._task = b""
        self._attempts = 0
        self.busy = False
        self._start()

    def give(self, task: object) -> None:
        self._task, self._attempts, self.busy = pickle.dumps(task), 1, True
        self._send(self._task)

    def collect(self) -> list[Any]:
        """The task's result, or nothing if the worker died and the task was started again."""
        try:
            result, error = self.connection.recv()
        except (EOFError, OSError):
            self._retry()
            return []
        self.busy = False
        if error is not None:
            raise error
        return [result]

    def dismiss(self) -> None:
        self.connection.close()
        if self.busy:
            self.process.child.terminate()

    def _start(self) -> None:
        self.connection, theirs = Pipe()
        with theirs:
            self.process = GuardedProcess(
                [sys.executable, "-c", _BOOTSTRAP, str(theirs.fileno()), *sys.path],
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=_STDERR,  # our stdout is for results
            )
        self._send(self._function)

    def _send(self, message: bytes) -> None:
        with contextlib.suppress(ConnectionError):  # `collect` will find the worker dead
            self.connection.send_bytes(message)

    def _retry(self) -> None:
        self.connection.close()
        self.process.wait(_EXIT_GRACE_SECONDS)
        self.process.kill()
        if self._attempts == _ATTEMPTS:
            ending = describe_exit(self.process.child.returncode)
            raise EngineFailure(f"{_ATTEMPTS} workers died on the same task; the last {ending}")
        self._attempts += 1
        self._start()
        self._send(self._task)


def serve(descriptor: int) -> None:
    """A worker's whole life: take a function, then apply it to tasks until hung up on."""
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    function = None
    try:
        with Connection(descriptor) as connection, contextlib.suppress(EOFError, ConnectionError):
            function = connection.recv()
            while True:
                connection.send(_outcome(function, connection.recv()))
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        close_function(function)


def _outcome(function: Callable[[Any], Any], task: object) -> tuple[Any, Exception | None]:
    try:
        return function(task), None
    except Exception as error:
        trace = traceback.format_exc()
        try:
            copy: Exception = pickle.loads(pickle.dumps(error))
        except Exception:  # an exception with its own constructor may not survive pickling
            copy = EngineFailure(f"{type(error).__name__}: {error}")
        copy.add_note(f"In the worker:\n{trace}")
        return None, copy
