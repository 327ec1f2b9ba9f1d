"""Functions for executors to run, in a module that their workers can import."""

import os
import signal
import time
from pathlib import Path


def square(number):
    return number * number


def die_once(marker):
    if not Path(marker).exists():
        Path(marker).touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return "survived"


def sleep(seconds):
    time.sleep(seconds)
    return os.getpid()


class Counting:
    """Counts its calls, and writes the count to a file when closed."""

    def __init__(self, path):
        self.path, self.calls = path, 0

    def __call__(self, task):
        self.calls += 1
        return self.calls

    def close(self):
        Path(self.path).write_text(str(self.calls))
