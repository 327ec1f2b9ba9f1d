"""Every constant of the search that a match or a tuning run may set."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from azul_engine.formats.wording import quoted
from azul_engine.search.checks import OptionError, finite_number


def _range(default: float, lowest: float, highest: float) -> Any:
    return field(default=default, metadata={"range": (lowest, highest)})


@dataclass(frozen=True, slots=True, kw_only=True)
class SearchParams:
    """Each has its default, then its range. Names and meanings may change between releases."""

    # The time manager.
    even_time: float = _range(0, 0, 1)  # 1 splits the clock evenly between moves, as a baseline
    reserve_ms: float = _range(30, 0, 60_000)  # kept on the clock, for delays outside the search
    time_per_pile: float = _range(1.0, 0, 3)  # a move's share grows as this power of piles left
    time_per_round: float = _range(1.2, 0.3, 3)  # and by this factor each round
    overspend: float = _range(1.2, 0.3, 3)  # many searches end early, so each may plan for more


RANGES: Mapping[str, tuple[float, float]] = {
    one.name: one.metadata["range"] for one in fields(SearchParams)
}


def search_params(changes: Mapping[str, object]) -> SearchParams:
    """The defaults with some changes, which may be given as text."""
    return replace(SearchParams(), **{name: _checked(name, changes[name]) for name in changes})


def _checked(name: str, value: object) -> float:
    if name not in RANGES:
        raise OptionError("parameters", f"{quoted(name)} is not one of {', '.join(RANGES)}")
    lowest, highest = RANGES[name]
    try:
        number = finite_number(float(value) if isinstance(value, str) else value)
    except ValueError:
        number = None
    if number is None or not lowest <= number <= highest:
        raise OptionError(name, f"must be a number from {lowest} to {highest}, not {quoted(value)}")
    return number
