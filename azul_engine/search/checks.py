"""Checking an option's value, and reading one from text."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from numbers import Integral, Real
from typing import Any

from azul_engine.formats.errors import InputError
from azul_engine.formats.wording import quoted
from azul_engine.game.move import Move
from azul_engine.rules.fields import MAX_SEED

MAX_NAMED_MOVES = 1024
SWITCH_WORDS = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}

Check = Callable[[str, Any], Any]


class OptionError(InputError):
    """An option is out of range. `field` names it."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(field, message)
        self.field, self.message = field, message

    def __str__(self) -> str:
        return f"{self.field}: {self.message}"


def check_whole_number(field: str, value: object, lowest: int, highest: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int | Integral):
        raise OptionError(field, f"must be a whole number, not {quoted(value)}")
    number = int(value)
    if number < lowest and highest > MAX_SEED:
        raise OptionError(field, f"must be at least {lowest}, not {quoted(number)}")
    if not lowest <= number <= highest:
        raise OptionError(field, f"must be from {lowest} to {highest}, not {quoted(number)}")
    return number


def whole_number(lowest: int, highest: int) -> Check:
    return lambda field, value: check_whole_number(field, value, lowest, highest)


def one_of(choices: Sequence[str]) -> Check:
    def check(field: str, value: object) -> object:
        if value not in choices:
            raise OptionError(field, f"must be one of {', '.join(choices)}, not {quoted(value)}")
        return value

    return check


def finite_number(value: object) -> float | None:
    """The value as a plain float, if it is a finite number of any type."""
    if isinstance(value, bool) or not isinstance(value, float | Real):
        return None
    number = value if isinstance(value, int) else float(value)  # an integer may be too large
    return float(max(min(number, 1e300), -1e300)) if abs(number) < math.inf else None


def duration(field: str, value: object) -> float:
    number = finite_number(value)
    if number is None or number <= 0:
        raise OptionError(field, f"must be a number above 0, not {quoted(value)}")
    return number


def switch(field: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise OptionError(field, f"must be True or False, not {quoted(value)}")
    return value


def move_texts(field: str, value: object) -> tuple[str, ...]:
    moves = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    if not moves:
        raise OptionError(field, "must name at least one move")
    for move in moves:
        if not isinstance(move, Move | str):
            raise OptionError(field, f"must hold moves, not {quoted(move)}")
    texts = tuple(dict.fromkeys(map(str, moves)))
    if len(texts) > MAX_NAMED_MOVES:
        raise OptionError(field, f"must name at most {MAX_NAMED_MOVES} moves")
    return texts


def read_whole_number(text: str) -> int:
    if len(text) > 24 or not re.fullmatch(r"[0-9]+(_[0-9]+)*", text):
        raise InputError(f"must be a whole number, not {quoted(text)}")
    return int(text)


def read_switch(text: str) -> bool:
    if text.lower() not in SWITCH_WORDS:
        raise InputError(f"must be on or off, not {quoted(text)}")
    return SWITCH_WORDS[text.lower()]


def read_moves(text: str) -> tuple[str, ...]:
    """Moves parted by commas, spaces or plus signs."""
    return tuple(re.findall(r"[^,+\s]+", text))
