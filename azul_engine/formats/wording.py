"""Small pieces of the sentences shown to people."""

import json
import re
from collections.abc import Iterable

MAX_NAME_LENGTH = 80
_MAX_QUOTE_LENGTH = 40
# Controls, line breaks, direction overrides and what XML cannot hold. `str.isprintable` would
# also refuse the joiners and wide spaces that Persian, Japanese and emoji names are written with.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """The text with a space for each character that could disturb a terminal, log or page."""
    return _UNPRINTABLE.sub(" ", text)


def shown_name(name: str, max_length: int = MAX_NAME_LENGTH) -> str:
    """A stored record may have a name of any length."""
    text = re.sub(" +", " ", printable(name)).strip()
    return text if len(text) <= max_length else text[: max_length - 3] + "..."


def quoted(value: object) -> str:
    """Show a value from the input: short, and with no control character."""
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, str):
        return repr(value if len(value) <= _MAX_QUOTE_LENGTH else value[:_MAX_QUOTE_LENGTH] + "...")
    if isinstance(value, int) and abs(value) >= 10**_MAX_QUOTE_LENGTH:
        return "a huge number"
    if value is None or isinstance(value, int | float):
        return json.dumps(value)
    return f"a value of type {type(value).__name__}"


def counted(count: int, noun: str) -> str:
    """`1 tile`, `2 tiles`."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def percentage(probability: float, certain: bool = False) -> str:
    """A whole percentage. Only what is `certain` is shown as 0% or 100%."""
    whole = round(100 * probability)
    if certain or 0 < whole < 100:
        return f"{whole}%"
    return "<1%" if whole <= 0 else ">99%"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """`a, b and c`."""
    *first, last = map(str, items)
    return f"{', '.join(first)} {conjunction} {last}" if first else last
