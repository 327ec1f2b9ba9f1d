"""The options of a search, and the errors that refuse one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from azul_engine.formats.errors import InputError
from azul_engine.formats.wording import quoted
from azul_engine.rules.fields import MAX_SEED
from azul_engine.search.levels import LEVELS

SEARCHERS = ("auto", "mcts", "expectimax")
EVALUATIONS = ("network", "heuristic")
DEFAULT_TIME_MS = 1000.0
DEFAULT_MEMORY_MB = 128
MAX_MEMORY_MB = 2**20
MAX_NODES = 2**62
MAX_THREADS = 256


class OptionError(InputError):
    """An option is out of range. `field` names it."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(field, message)
        self.field, self.message = field, message

    def __str__(self) -> str:
        return f"{self.field}: {self.message}"


class NoMoveError(InputError):
    """The position has no move to make: a deal is due, or the game is over."""


@dataclass(frozen=True, slots=True, kw_only=True)
class SearchOptions:
    time_ms: float | None = None
    nodes: int | None = None
    searcher: str = "auto"
    level: int | None = None
    top: int = 3
    seed: int | None = None
    threads: int | None = None
    evaluation: str = "network"
    sampling: bool = True

    def __post_init__(self) -> None:
        if self.time_ms is not None and not _is_duration(self.time_ms):
            raise OptionError("time_ms", f"must be a number above 0, not {quoted(self.time_ms)}")
        for field, lowest, highest in (
            ("nodes", 1, MAX_NODES),
            ("level", LEVELS[0], LEVELS[-1]),
            ("seed", 0, MAX_SEED),
            ("threads", 1, MAX_THREADS),
        ):
            if getattr(self, field) is not None:
                check_whole_number(field, getattr(self, field), lowest, highest)
        check_whole_number("top", self.top, 1, 2**32)
        _check_choice("searcher", self.searcher, SEARCHERS)
        _check_choice("evaluation", self.evaluation, EVALUATIONS)
        if not isinstance(self.sampling, bool):
            raise OptionError("sampling", f"must be True or False, not {quoted(self.sampling)}")


def check_whole_number(field: str, value: object, lowest: int, highest: int) -> None:
    if isinstance(value, bool) or not isinstance(value, int):
        raise OptionError(field, f"must be a whole number, not {quoted(value)}")
    if value < lowest and highest > MAX_SEED:
        raise OptionError(field, f"must be at least {lowest}, not {quoted(value)}")
    if not lowest <= value <= highest:
        raise OptionError(field, f"must be from {lowest} to {highest}, not {quoted(value)}")


def _check_choice(field: str, value: object, choices: Sequence[str]) -> None:
    if value not in choices:
        raise OptionError(field, f"must be one of {', '.join(choices)}, not {quoted(value)}")


def _is_duration(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 < value < math.inf
