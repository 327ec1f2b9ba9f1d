"""A reason as data. This module stays light, since every search result imports it."""

from dataclasses import asdict, dataclass, field
from typing import Any


@dataclass(frozen=True, slots=True)
class Reason:
    """One fact about a move's line, set against the line of the move `versus`.

    `code` is stable, and `numbers` has all that `text` uses, so a program can word it anew.
    """

    code: str
    text: str
    versus: str = ""
    numbers: dict[str, int] = field(default_factory=dict, hash=False)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
