"""A player's clock."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from azul_engine.formats.duration import parse_duration
from azul_engine.formats.wording import quoted
from azul_engine.search.checks import OptionError, finite_number


@dataclass(frozen=True, slots=True)
class Clock:
    """The time left for the game, and the time that is added after each move."""

    remaining_ms: float
    increment_ms: float = 0.0

    def __post_init__(self) -> None:
        for name in ("remaining_ms", "increment_ms"):
            given = getattr(self, name)
            number = finite_number(given)
            if number is None or number < 0:
                raise OptionError(f"clock.{name}", f"must be 0 or more, not {quoted(given)}")
            object.__setattr__(self, name, number)

    @classmethod
    def parse(cls, text: str) -> "Clock":
        """Read `5min+5s`, or `5min` for no increment."""
        remaining, plus, increment = text.partition("+")
        none = not plus or re.fullmatch(r"\s*0+(\.0*)?\s*(ms|s)?\s*", increment)
        return cls(parse_duration(remaining), 0 if none else parse_duration(increment))

    @classmethod
    def check(cls, field: str, value: object) -> "Clock":
        """Take a clock, its text or its JSON form."""
        if isinstance(value, Clock):
            return value
        if isinstance(value, str):
            return cls.parse(value)
        if isinstance(value, Mapping) and {*value, "increment_ms"} == {*cls.__slots__}:
            return cls(**value)
        raise OptionError(field, f"must have remaining_ms and increment_ms, not {quoted(value)}")
