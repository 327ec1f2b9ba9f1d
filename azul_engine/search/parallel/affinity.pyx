"""Getting a new thread onto another core at once.

Linux in a virtual machine tends to start it beside its parent, and to part them only some
milliseconds later. In a short search that makes two threads slower than one.
"""

import os
from contextlib import suppress


cdef extern from "system.h" nogil:
    int azul_current_core() noexcept


def other_cores():
    cdef int core = azul_current_core()
    return set() if core < 0 else os.sched_getaffinity(0) - {core}


def move_to(cores):
    with suppress(OSError):  # it is only a hint, and a sandbox may refuse it
        os.sched_setaffinity(0, cores)
