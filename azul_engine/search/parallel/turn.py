"""The lock that lets an engine run one search at a time."""

import os
import threading


class Turn:
    """A lock that raises an error where waiting could never end."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._holder: tuple[int, int] | None = None  # a process and a thread
        self.count = 0  # of the turns taken

    def __enter__(self) -> None:
        caller, holder = (os.getpid(), threading.get_ident()), self._holder
        if holder == caller:
            raise RuntimeError("this Engine is in the middle of a search: use a second one")
        if holder is not None and holder[0] != caller[0]:
            raise RuntimeError("this Engine was searching when the process forked: make a new one")
        self._lock.acquire()
        self._holder = caller
        self.count += 1

    def __exit__(self, *_: object) -> None:
        self._holder = None
        self._lock.release()
