"""Times as people write them."""

import re

from azul_engine.formats.errors import InputError
from azul_engine.formats.wording import quoted

_MILLISECONDS = {"ms": 1, "s": 1000, "sec": 1000, "m": 60_000, "min": 60_000, "h": 3_600_000}
_DURATION = re.compile(r"([0-9]{1,12}(?:\.[0-9]*)?|\.[0-9]+)\s*([a-z]*)")


def parse_duration(text: str) -> float:
    """Return the milliseconds in a time such as `100ms` or `2s`."""
    match = _DURATION.fullmatch(text.strip().lower())
    if match and not match[2]:
        raise InputError(f"the time {quoted(text)} needs a unit: {match[1]}ms or {match[1]}s")
    if not match or match[2] not in _MILLISECONDS:
        raise InputError(f"{quoted(text)} is not a time; write one such as 100ms, 2s or 5min")
    milliseconds = float(match[1]) * _MILLISECONDS[match[2]]
    if milliseconds == 0:
        raise InputError(f"the time {quoted(text)} must be more than zero")
    return milliseconds
