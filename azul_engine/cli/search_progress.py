"""A line on standard error that follows a long search."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from shutil import get_terminal_size

from azul_engine.search.results import Analysis

_QUIET_MS_IN_TERMINAL = 300
_QUIET_MS_IN_LOG = 2000
_ERASE_LINE = "\r\x1b[K"


@contextmanager
def search_progress() -> Iterator[Callable[[Analysis], None]]:
    """A terminal gets one line, rewritten and then erased; a log, a line each time it doubles."""
    in_terminal = sys.stderr.isatty()
    due_ms: float = _QUIET_MS_IN_TERMINAL if in_terminal else _QUIET_MS_IN_LOG
    must_erase = False

    def report(analysis: Analysis) -> None:
        nonlocal due_ms, must_erase
        if analysis.statistics.elapsed_ms < due_ms:
            return
        if in_terminal:
            must_erase = True
            line = _describe(analysis)[: get_terminal_size().columns - 1]
            print(_ERASE_LINE + line, end="", file=sys.stderr, flush=True)
        else:
            due_ms *= 2
            print(_describe(analysis), file=sys.stderr, flush=True)

    try:
        yield report
    finally:
        if must_erase:
            print(_ERASE_LINE, end="", file=sys.stderr, flush=True)


def _describe(analysis: Analysis) -> str:
    best, statistics = analysis.candidates[0], analysis.statistics
    return (
        f"Searching: {statistics.elapsed_ms / 1000:.1f} s, depth {statistics.depth}, "
        f"{statistics.nodes:,} nodes, best {best.move} ({best.win_probability:.0%})"
    )
