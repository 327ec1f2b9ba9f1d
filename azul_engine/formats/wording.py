"""Small pieces of the sentences shown to people."""

import json
from collections.abc import Iterable

_LONGEST_QUOTE = 40


def quoted(value: object) -> str:
    """Show a value from the input: short, and with no control character."""
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, str):
        return repr(value if len(value) <= _LONGEST_QUOTE else value[:_LONGEST_QUOTE] + "...")
    if isinstance(value, int) and abs(value) >= 10**_LONGEST_QUOTE:
        return "a huge number"
    if value is None or isinstance(value, int | float):
        return json.dumps(value)
    return f"a value of type {type(value).__name__}"


def counted(count: int, noun: str) -> str:
    """`1 tile`, `2 tiles`."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """`a, b and c`."""
    *first, last = map(str, items)
    return f"{', '.join(first)} {conjunction} {last}" if first else last
