"""Lines to and from a program that may hang, die or never stop writing."""

import os
import selectors
import subprocess
import time
from collections.abc import Callable, Sequence

from azul_engine.arena.players.base import Forfeit
from azul_engine.executors.guarded_process import GuardedProcess, describe_exit

MAX_OUTPUT_BYTES = 1024 * 1024  # for one reply
KEPT_STDERR_BYTES = 16 * 1024
_READ_BYTES = 64 * 1024
_EXIT_SECONDS = 0.5
_LIFE_CHECK_SECONDS = 0.25

Listener = Callable[[str, bytes], None]  # is given > and each line sent, or < and each line read


class ProgramPipes:
    """No call here blocks past its deadline, and memory is bounded whatever the program does."""

    def __init__(
        self, command: Sequence[str], directory: str | None, listener: Listener | None
    ) -> None:
        pipe = subprocess.PIPE
        self._listener = listener or (lambda direction, line: None)
        self._process = GuardedProcess(
            command, cwd=directory, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0
        )
        child = self._process.child
        assert child.stdin and child.stdout and child.stderr
        self._stdin, self._stdout, self._stderr = child.stdin, child.stdout, child.stderr
        os.set_blocking(self._stdin.fileno(), False)
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._stdout, selectors.EVENT_READ)
        self._selector.register(self._stderr, selectors.EVENT_READ)
        self._unread = bytearray()
        self._output_bytes = 0
        self._output_ended = False
        self.stderr_tail = b""

    def send(self, line: bytes) -> None:
        self._output_bytes = len(self._unread)
        self._listener(">", line.rstrip())
        try:
            written = os.write(self._stdin.fileno(), line)
        except BrokenPipeError:
            raise self._crash("closed its input") from None
        except BlockingIOError:
            written = 0
        if written < len(line):
            raise Forfeit("bad_reply", "it answers without reading its requests")

    def read_line(self, deadline: float) -> bytes | None:
        """The next line that is not blank, or None once the monotonic clock passes `deadline`."""
        while True:
            while (end := self._unread.find(b"\n")) >= 0:
                line = bytes(self._unread[:end]).strip()
                del self._unread[: end + 1]
                if line:
                    self._listener("<", line)
                    return line
            if self._output_bytes > MAX_OUTPUT_BYTES:
                raise Forfeit("flood", "it wrote over 1 MiB to its standard output")
            if self._output_ended:
                raise self._crash("closed its output")
            remaining = deadline - time.monotonic()
            if remaining <= 0:
                return None
            # A child of the program can hold the pipes open after the program itself has died.
            quiet = not self._pump(min(remaining, _LIFE_CHECK_SECONDS))
            if quiet and self._process.child.poll() is not None and not self._pump(0):
                self._output_ended = True

    def has_output(self) -> bool:
        self._pump(0)
        return bool(self._unread.strip())

    def close(self) -> None:
        """End the program's input, give it a moment to exit, and kill whatever is left."""
        if self._stdin.closed:
            return
        try:
            self._stdin.close()
            deadline = time.monotonic() + _EXIT_SECONDS
            while self._selector.get_map() and (remaining := deadline - time.monotonic()) > 0:
                self._pump(remaining)
                self._unread.clear()
            self._process.wait(max(0.0, deadline - time.monotonic()))
        finally:
            self._process.kill()
            for resource in (self._selector, self._stdout, self._stderr):
                resource.close()

    def _pump(self, seconds: float) -> bool:
        """Wait up to that long for output on either pipe, and say whether any came."""
        ready = self._selector.select(seconds)
        for key, _ in ready:
            data = os.read(key.fd, _READ_BYTES)
            if not data:
                self._selector.unregister(key.fileobj)
            if key.fileobj is self._stderr:
                self.stderr_tail = (self.stderr_tail + data)[-KEPT_STDERR_BYTES:]
            else:
                self._unread += data
                self._output_bytes += len(data)
                self._output_ended = not data
        return bool(ready)

    def _crash(self, if_still_running: str) -> Forfeit:
        status = self._process.wait(_EXIT_SECONDS)
        return Forfeit(
            "crash", f"it {if_still_running if status is None else describe_exit(status)}"
        )
