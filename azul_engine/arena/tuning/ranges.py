"""The options to tune, as they are written on the command line: `NAME=LOW:HIGH`."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from azul_engine.arena.spec import EngineSpec
from azul_engine.arena.spec_options import (
    OWN_PREFIX,
    check_own_name,
    read_own_value,
    takes_own_options,
)
from azul_engine.formats.errors import InputError
from azul_engine.formats.wording import quoted
from azul_engine.search.checks import finite_number
from azul_engine.search.core.parameters import search_params
from azul_engine.search.options import SEARCHERS

MAX_OPTIONS = 256
_MAX_BOUND = 1e15  # whole numbers are exact up to here
_DIGITS = 4  # kept of a value, counted from the size of its range


class OptionRange(NamedTuple):
    name: str
    low: float
    high: float
    whole: bool
    start: float

    @property
    def width(self) -> float:
        return self.high - self.low

    def clamp(self, value: float) -> float:
        return min(max(value, self.low), self.high)

    def playable(self, value: float, dither: float = 0.5) -> float:
        """The value to send. With a uniform `dither`, whole numbers are right on average."""
        if self.whole:
            return math.floor(self.clamp(value) + dither)
        return self.clamp(round(value, _DIGITS - math.ceil(math.log10(self.width))))


def read_ranges(texts: Sequence[str], spec: EngineSpec) -> tuple[OptionRange, ...]:
    if not takes_own_options(spec.kind):
        raise InputError(f"{spec.kind} has no options to tune; a searcher or a cmd: program has")
    if not 1 <= len(texts) <= MAX_OPTIONS:
        raise InputError(f"give from 1 to {MAX_OPTIONS} options to tune, as --option NAME=LOW:HIGH")
    ranges: dict[str, OptionRange] = {}
    for text in texts:
        try:
            option = _read_range(text, spec)
        except InputError as error:
            raise InputError(f"option {quoted(text)}: {error}") from None
        if ranges.setdefault(option.name, option) is not option:
            raise InputError(f"the option {option.name} is given twice")
    return tuple(ranges.values())


def _read_range(text: str, spec: EngineSpec) -> OptionRange:
    name, _, span = text.partition("=")
    bounds = [part.strip() for part in span.split(":")]
    whole = bounds[-1].lower() == "int"
    numbers = [finite_number(read_own_value(bound)) for bound in bounds[: -1 if whole else None]]
    match numbers:
        case [float(low), float(high)]:
            name = check_own_name(name.strip().removeprefix(OWN_PREFIX))
        case _:
            raise InputError("write NAME=LOW:HIGH, or NAME=LOW:HIGH:int for whole numbers")
    if not -_MAX_BOUND <= low < high <= _MAX_BOUND:
        raise InputError(f"LOW must be below HIGH, and both within ±{_MAX_BOUND:g}")
    if whole and not (low.is_integer() and high.is_integer()):
        raise InputError("with :int, LOW and HIGH must be whole numbers")
    return OptionRange(name, low, high, whole, _start(name, low, high, spec))


def _start(name: str, low: float, high: float, spec: EngineSpec) -> float:
    """The engine's `option.NAME`; or else a searcher's default, or the middle of the range."""
    usual = (low + high) / 2
    if spec.kind in SEARCHERS:
        for bound in (low, high):
            search_params({name: bound})
        usual = min(max(float(getattr(search_params({}), name)), low), high)
    start = finite_number(dict(spec.own).get(name, usual))
    if start is None or not low <= start <= high:
        raise InputError(
            f"the engine's {OWN_PREFIX}{name} is the start, so it must be in the range"
        )
    return start
