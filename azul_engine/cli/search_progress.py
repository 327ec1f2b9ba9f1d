"""A line on standard error that follows long work."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from shutil import get_terminal_size
from time import monotonic

from azul_engine.search.results import Analysis

_QUIET_SECONDS_IN_TERMINAL = 0.3
_REDRAW_SECONDS = 0.05
_QUIET_SECONDS_IN_LOG = 2.0
_ERASE_LINE = "\r\x1b[K"


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """A terminal gets one line, rewritten and then erased; a log, a line as the time doubles."""
    in_terminal, started = sys.stderr.isatty(), monotonic()
    due = _QUIET_SECONDS_IN_TERMINAL if in_terminal else _QUIET_SECONDS_IN_LOG
    must_erase = False

    def show(line: str) -> None:
        nonlocal due, must_erase
        if (elapsed := monotonic() - started) < due:
            return
        if in_terminal:
            due, must_erase = elapsed + _REDRAW_SECONDS, True
            line = line[: get_terminal_size().columns - 1]
            print(_ERASE_LINE + line, end="", file=sys.stderr, flush=True)
        else:
            due = 2 * elapsed
            print(line, file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if must_erase:
            print(_ERASE_LINE, end="", file=sys.stderr, flush=True)


@contextmanager
def search_progress() -> Iterator[Callable[[Analysis], None]]:
    with status_line() as show:
        yield lambda analysis: show(_describe(analysis))


def _describe(analysis: Analysis) -> str:
    best, statistics = analysis.candidates[0], analysis.statistics
    return (
        f"Searching: {statistics.elapsed_ms / 1000:.1f} s, depth {statistics.depth}, "
        f"{statistics.nodes:,} nodes, best {best.move} ({best.win_probability:.0%})"
    )
