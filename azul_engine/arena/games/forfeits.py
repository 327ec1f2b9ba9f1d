"""Tells an engine that keeps failing from one that forfeits now and then."""

from collections import deque

from azul_engine.search.checks import check_whole_number

WINDOW = 20
# A sweep takes ten games to decide any test from 0 Elo at the usual error rates; this acts sooner.
DEFAULT_MAX_FORFEITS = 7


class ForfeitWatch:
    """Counts one engine's forfeits in its last games."""

    def __init__(self, max_forfeits: int = DEFAULT_MAX_FORFEITS) -> None:
        self._max_forfeits = check_max_forfeits(max_forfeits)
        self._recent = deque[bool](maxlen=WINDOW)

    def add(self, forfeited: bool) -> None:
        self._recent.append(forfeited)

    @property
    def keeps_failing(self) -> bool:
        return sum(self._recent) > self._max_forfeits

    def complaint(self, name: str, what: str = "games") -> str:
        count = f"{sum(self._recent)} of its last {len(self._recent)} {what}"
        return f"engine {name!r} keeps failing: it forfeited {count}"


def check_max_forfeits(max_forfeits: object) -> int:
    return check_whole_number("max_forfeits", max_forfeits, 0, WINDOW)
