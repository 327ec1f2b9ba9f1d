"""A searcher's raw result, with moves as the core's codes."""

from typing import Literal, NamedTuple, TypedDict

from azul_engine.evaluation.goals import Outlook
from azul_engine.search.results import StopReason


class Line(NamedTuple):
    move: int
    outlooks: tuple[Outlook, ...]  # by seat
    visits: int
    continuation: list[int]
    solved: bool
    proven: bool


class Counts(TypedDict):
    """struct Counts in searcher.pxd. Each is a field of `Statistics`."""

    depth: int
    deals_sampled: int


class Findings(NamedTuple):
    lines: list[Line]  # best first: the top moves, and then any other that was to be compared
    counts: Counts
    stop_reason: StopReason | Literal[""]
