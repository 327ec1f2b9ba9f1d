"""One searching thread's raw result, with moves as the core's codes."""

from typing import Literal, NamedTuple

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

    @property
    def utility(self) -> float:
        return win_first(self.win, self.margin)


class Findings(NamedTuple):
    lines: list[Line]  # best first
    prospects: list[tuple[float, float]]  # each player's chance and margin after the best move
    depth: int
    deals_sampled: int
    stop_reason: StopReason | Literal[""]
