"""A searcher's raw result, with moves as the core's codes."""

from typing import Literal, NamedTuple, TypedDict

from azul_engine.search.results import StopReason


def win_first(win: float, margin: float) -> float:
    """What a player maximises, as in evaluation/outlook.pxd."""
    return win + margin / 1024


class Line(NamedTuple):
    move: int
    win: float
    margin: float
    visits: int
    continuation: list[int]
    proven: bool


class Counts(TypedDict):
    """struct Counts in searcher.pxd. Each is a field of `Statistics`."""

    depth: int
    deals_sampled: int


class Findings(NamedTuple):
    lines: list[Line]  # best first: the top moves, and then any other that was to be compared
    prospects: list[tuple[float, float]]  # each player's chance and margin after the best move
    counts: Counts
    stop_reason: StopReason | Literal[""]
