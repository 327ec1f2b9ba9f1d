"""The searches behind a review. None samples a deal, so none depends on the seed."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from azul_engine.game.move import Move
from azul_engine.game.position import Position
from azul_engine.search.core.control import SearchControl
from azul_engine.search.engine import Engine
from azul_engine.search.options import MAX_NODES, SearchOptions
from azul_engine.search.results import Prospect

NOMINAL_NODES_PER_MS = 4_000
_SHARE_PER_FINISHING_MOVE = 1 / 64

Result = TypeVar("Result")
# A computation that pauses after about one move's budget, so that a server can fit others in.
Work = Generator[None, None, Result]
Prospects = tuple[Prospect, ...]


class ReviewStopped(RuntimeError):
    """The review's `control` was stopped. No half-searched grade is ever given."""


class Line(NamedTuple):
    """Best play from some position to the end of its round."""

    moves: tuple[str, ...]
    end: Position
    prospects: Prospects
    solved: bool  # more search within the round would change nothing
    proven: bool

    def after(self, *moves: str) -> "Line":
        return self._replace(moves=(*moves, *self.moves))


@dataclass(slots=True)
class Judge:
    """The budget of one move, and the engine and control lent for the present step."""

    time_ms: float | None
    nodes: int | None
    engine: Engine
    control: SearchControl

    @property
    def nominal_nodes(self) -> int:
        """The budget in nodes, for the searches that are too short to time."""
        by_clock = self.time_ms and self.time_ms * NOMINAL_NODES_PER_MS
        return max(1, int(min(filter(None, (by_clock, self.nodes, MAX_NODES)))))

    def best_line(
        self, position: Position, moves: Sequence[Move] | None = None, budgets: int = 1
    ) -> Line:
        """So many budgets of a move, spent on `moves` or on all of them."""
        forced: list[str] = []
        # A search returns a forced move at once, with a poor value.
        while moves is None and len(legal := position.legal_moves()) == 1:
            forced.append(legal[0].text)
            position = position.play(legal[0])
        time_ms = self.time_ms and budgets * self.time_ms
        nodes = self.nodes and min(budgets * self.nodes, MAX_NODES)
        line = self._search(position, time_ms, nodes, moves)
        return self._finished(line).after(*forced)

    def prospects(self, position: Position, nodes: int) -> Prospects:
        return self._search(position, None, nodes, None).prospects

    def glance(self, position: Position, nodes: int) -> Prospects:
        """Like `prospects`, with less overhead, for a search too short to need stopping."""
        self.check_not_stopped()
        return self.engine.assess(position, nodes=nodes, seed=0)

    def check_not_stopped(self) -> None:
        if self.control.stopped:
            raise ReviewStopped("the review was stopped")

    def _finished(self, line: Line) -> Line:
        """Play on where the search's line stops short. Its value stands."""
        nodes = max(1, int(self.nominal_nodes * _SHARE_PER_FINISHING_MOVE))
        while line.end.phase in ("offer", "tiling"):
            rest = self._search(line.end, None, nodes, None)
            line = line._replace(moves=line.moves + rest.moves, end=rest.end)
        return line

    def _search(
        self,
        position: Position,
        time_ms: float | None,
        nodes: int | None,
        moves: Sequence[Move] | None,
    ) -> Line:
        if position.phase in ("deal", "over"):
            return Line((), position, self.glance(position, 0), True, position.phase == "over")
        texts = tuple(map(str, moves)) if moves else None
        options = SearchOptions(
            time_ms=time_ms, nodes=nodes, top=1, seed=0, sampling=False, moves=texts
        )
        analysis = self.engine.search(position, options, self.control)
        self.check_not_stopped()
        best = analysis.candidates[0]
        line = (best.move.text, *best.continuation)
        for move in line:
            position = position.play(move)
        solved = analysis.statistics.stop_reason == "solved"
        return Line(line, position, analysis.prospects, solved, best.proven)
