"""A child process that cannot outlive us, even if we are killed outright."""

import contextlib
import os
import signal
import subprocess
from collections.abc import Sequence
from typing import Any

# The guard's input is a pipe that only we hold, so it ends exactly when we do.
_GUARD = ("/bin/sh", "-c", "trap '' HUP INT TERM; read line; kill -s KILL 0")


class GuardedProcess:
    """A program in a process group of its own, with a guard that kills the group when we die.

    The group also keeps the terminal's Ctrl-C from the program, where it would look like a crash.
    """

    def __init__(self, command: Sequence[str], **popen_options: Any) -> None:
        self._guard = subprocess.Popen(
            _GUARD,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            process_group=0,
        )
        try:
            self.child: subprocess.Popen[bytes] = subprocess.Popen(
                command, process_group=self._guard.pid, **popen_options
            )
        except BaseException:
            self._guard.communicate()
            raise

    def wait(self, seconds: float) -> int | None:
        """The exit status, or None if the program is still running after that long."""
        try:
            return self.child.wait(seconds)
        except subprocess.TimeoutExpired:
            return None

    def kill(self) -> None:
        """End the program and everything it started."""
        if self._guard.returncode is not None:
            return
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._guard.pid, signal.SIGKILL)
        self.child.kill()  # it may have left the group
        self.child.wait()
        self._guard.communicate()


def describe_exit(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    return f"was ended by signal {-status} ({signal.strsignal(-status)})"
