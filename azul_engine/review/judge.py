"""The searches behind a review. Only those that are given a seed sample deals."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar, Unpack

from azul_engine.evaluation.goals import Goal, Outlook
from azul_engine.game.move import Move
from azul_engine.game.position import Position
from azul_engine.search.core.control import SearchControl
from azul_engine.search.engine import Engine
from azul_engine.search.options import MAX_NODES, SearchArguments, options_from
from azul_engine.search.results import Analysis, Candidate

NOMINAL_NODES_PER_MS = 4_000
_SHARE_PER_FINISHING_MOVE = 1 / 64

Result = TypeVar("Result")
# A computation that pauses after about one move's budget, so that a server can fit others in.
Work = Generator[None, None, Result]
Outlooks = tuple[Outlook, ...]


class ReviewStopped(RuntimeError):
    """The review's `control` was stopped. No half-searched grade is ever given."""


class Line(NamedTuple):
    """Best play from some position to the end of its round."""

    moves: tuple[str, ...]
    end: Position
    outlooks: Outlooks
    solved: bool  # more search within the round would change nothing
    proven: bool

    def after(self, *moves: str) -> "Line":
        return self._replace(moves=(*moves, *self.moves))


@dataclass(slots=True)
class Judge:
    """The budget of one move, and the engine and control lent for the present step."""

    time_ms: float | None
    nodes: int | None
    goal: Goal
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
        line = self._search(position, *self._limits(budgets), moves)
        return self._finished(line).after(*forced)

    def compare(
        self,
        position: Position,
        moves: Sequence[Move],
        played: Move,
        budgets: int,
        seed: int | None,
    ) -> tuple[Sequence[Candidate], Candidate]:
        """The best two of the moves and the played one, from one search, to the round's end."""
        time_ms, nodes = self._limits(budgets)
        analysis = self._analyse(
            position,
            time_ms=time_ms,
            nodes=nodes,
            seed=seed or 0,
            sampling=seed is not None,
            moves=moves,
            compare=[played],
            explain=True,
            top=2,
        )
        return analysis.candidates, analysis.compared[0]

    def outlooks(self, position: Position, nodes: int) -> Outlooks:
        return self._search(position, None, nodes, None).outlooks

    def glance(self, position: Position, nodes: int) -> Outlooks:
        """Like `outlooks`, with less overhead, for a search too short to need stopping."""
        self.check_not_stopped()
        return self.engine.assess(position, nodes=nodes, goal=self.goal.name)

    def check_not_stopped(self) -> None:
        if self.control.stopped:
            raise ReviewStopped("the review was stopped")

    def _limits(self, budgets: int) -> tuple[float | None, int | None]:
        time_ms = self.time_ms and budgets * self.time_ms
        return time_ms, self.nodes and min(budgets * self.nodes, MAX_NODES)

    def _analyse(self, position: Position, **options: Unpack[SearchArguments]) -> Analysis:
        options |= {"top": options.get("top", 1), "goal": self.goal.name}
        analysis = self.engine.search(
            position, options_from(options), self.control, long_term=False
        )
        self.check_not_stopped()
        return analysis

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
        analysis = self._analyse(
            position, time_ms=time_ms, nodes=nodes, seed=0, sampling=False, moves=moves
        )
        best = analysis.candidates[0]
        line = (best.move.text, *best.continuation)
        for move in line:
            position = position.play(move)
        solved = analysis.statistics.stop_reason == "solved"
        return Line(line, position, best.outlooks, solved, best.proven)
