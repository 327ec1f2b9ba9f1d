"""Where the options stood after each iteration."""

from array import array
from collections.abc import Sequence
from statistics import fmean

from azul_engine.arena.tuning.ranges import OptionRange


class History:
    """Iterations count in the order in which they finish. Each path begins at its start."""

    def __init__(self, ranges: Sequence[OptionRange]) -> None:
        self.ranges = ranges
        self.paths = [array("d", [option.start]) for option in ranges]
        self.done: set[int] = set()
        self.forfeits = 0

    @property
    def values(self) -> list[float]:
        return [path[-1] for path in self.paths]

    def add(self, iteration: int, values: Sequence[float], forfeits: int) -> None:
        self.done.add(iteration)
        self.forfeits += forfeits
        for path, value in zip(self.paths, values, strict=True):
            path.append(value)

    def tuned(self) -> dict[str, float]:
        """The mean over the second half, which is steadier than the last value."""
        return {
            option.name: option.playable(fmean(path[len(path) // 2 :]))
            for option, path in zip(self.ranges, self.paths, strict=True)
        }
