"""The searches behind a review: rating one move, and valuing one position for every player."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from azul_engine.game.move import Move
from azul_engine.game.position import Position, state_of
from azul_engine.search.core.control import SearchControl
from azul_engine.search.core.findings import win_first
from azul_engine.search.engine import Engine
from azul_engine.search.results import Candidate, Prospect

# Of a move's budget; the rest compares the two moves, which goes about as deep on so few.
_SHARE_FOR_FINDING = 2 / 3
# An assessment is cheap beside a move's search, and so short that a stop need not reach into it.
_ASSESSMENTS_PER_BUDGET = 16
_MOST_ASSESSMENT_NODES = 40_000
_NOMINAL_NODES_PER_MS = 5_000


class ReviewStopped(RuntimeError):
    """The review's `control` was stopped. No half-searched grade is ever given."""


@dataclass(frozen=True, slots=True)
class Judge:
    """An engine with the budget of one move."""

    engine: Engine
    control: SearchControl
    time_ms: float | None
    nodes: int | None
    seed: int

    def rate(self, position: Position, played: Move) -> tuple[Candidate, Candidate]:
        """The best move and the move played. If they differ, both were searched alike."""
        (found,) = self._search(position, _SHARE_FOR_FINDING, moves=None)
        if _are_alike(position, found.move, played):
            rated = _as_played(found, played)
            return rated, rated
        best, other = self._compare(position, [found.move, played])
        return best, (best if best.move == played else other)

    def prospects(self, position: Position) -> Sequence[Prospect]:
        self._check_not_stopped()
        budget = self.nodes or int((self.time_ms or 0) * _NOMINAL_NODES_PER_MS)
        nodes = min(budget // _ASSESSMENTS_PER_BUDGET, _MOST_ASSESSMENT_NODES)
        return self.engine.assess(position, nodes=nodes, seed=self.seed)

    def _compare(self, position: Position, moves: list[Move]) -> Sequence[Candidate]:
        share = 1 - _SHARE_FOR_FINDING
        if position.players == 2:
            return self._search(position, share, moves)
        # One tree would starve the worse move of visits, so each gets its own.
        rated = [self._search(position, share / len(moves), [move])[0] for move in moves]
        return sorted(rated, key=lambda one: -win_first(one.win_probability, one.margin))

    def _search(
        self, position: Position, share: float, moves: list[Move] | None
    ) -> tuple[Candidate, ...]:
        analysis = self.engine.analyse(
            position,
            time_ms=self.time_ms and self.time_ms * share,
            nodes=self.nodes and max(1, int(self.nodes * share)),
            searcher="expectimax" if position.players == 2 else "mcts",
            top=len(moves) if moves else 1,
            moves=moves,
            seed=self.seed,
            control=self.control,
        )
        self._check_not_stopped()
        return analysis.candidates

    def _check_not_stopped(self) -> None:
        if self.control.stopped:
            raise ReviewStopped("the review was stopped")


def _are_alike(position: Position, one: Move, other: Move) -> bool:
    """The same move, or the same from a factory with the same tiles."""
    if one.factory is None or other.factory is None:
        return one == other
    factories = state_of(position).fields().factories
    same_tiles = factories[one.factory] == factories[other.factory]
    return same_tiles and (one.color, one.line) == (other.color, other.line)


def _as_played(found: Candidate, played: Move) -> Candidate:
    """Swap two identical factories, so that the continuation is legal after `played`."""
    ours, theirs = found.move.text[0], played.text[0]
    swapped = {ours: theirs, theirs: ours}
    continuation = tuple(
        text if "@" in text else swapped.get(text[0], text[0]) + text[1:]
        for text in found.continuation
    )
    return replace(found, move=played, continuation=continuation)
