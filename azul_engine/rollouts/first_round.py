"""The rest of the present round. No deal is in it, so it is worth playing well."""

from collections.abc import Sequence
from typing import NamedTuple, Unpack

from azul_engine.game.move import Move
from azul_engine.game.position import Position
from azul_engine.reasons.twins import are_alike, line_after_twin
from azul_engine.search.core.control import SearchControl
from azul_engine.search.engine import Engine
from azul_engine.search.options import SearchArguments, options_from
from azul_engine.search.results import Candidate

DEFAULT_CANDIDATES = 3
_NODES_FACTOR = 500  # times a playout's nodes
_MAX_NODES = 20_000_000


class Opening(NamedTuple):
    """A candidate, and the position from which its games go their own ways."""

    move: Move
    continuation: tuple[str, ...]
    proven: bool
    start: Position


def first_round_nodes(playout_nodes: int) -> int:
    return max(playout_nodes, min(playout_nodes * _NODES_FACTOR, _MAX_NODES))


class FirstRound:
    """Its searches have a fixed seed, so that rollouts with any seed measure the same thing."""

    def __init__(
        self, engine: Engine, goal: str, playout_nodes: int, control: SearchControl
    ) -> None:
        self._engine, self._goal, self._control = engine, goal, control
        self._nodes = first_round_nodes(playout_nodes)

    def candidates(self, position: Position, texts: Sequence[str] | None) -> list[Move]:
        if texts is not None:
            return list(dict.fromkeys(map(position.move, texts)))
        return [each.move for each in self._search(position, top=DEFAULT_CANDIDATES)]

    def openings(self, position: Position, moves: Sequence[Move]) -> list[Opening]:
        """Moves that are alike share their games, or a tie in a search could put them in order."""
        found: list[Opening] = []
        for move in moves:
            if twin := next((one for one in found if are_alike(position, one.move, move)), None):
                line = line_after_twin(twin.move, move, twin.continuation)
                found.append(twin._replace(move=move, continuation=line))
            else:
                found.append(self._opening(position, move))
        return found

    def _opening(self, position: Position, move: Move) -> Opening:
        """Two players have one best line. With more, the others' choices are chance."""
        (searched,) = self._search(position, moves=[move], explain=position.players > 2)
        position = position.play(move)
        if position.players > 2:
            return Opening(move, searched.continuation, searched.proven, position)
        moves = []
        while position.phase in ("offer", "tiling"):
            moves.append(self._search(position, top=1)[0].move.text)
            position = position.play(moves[-1])
        return Opening(move, tuple(moves), searched.proven, position)

    def _search(
        self, position: Position, **options: Unpack[SearchArguments]
    ) -> tuple[Candidate, ...]:
        options |= {"nodes": self._nodes, "goal": self._goal, "seed": 0, "sampling": False}
        # Python notices Ctrl-C only while it runs, which a progress function makes it do.
        analysis = self._engine.search(
            position, options_from(options), self._control, lambda _: None, long_term=False
        )
        return analysis.candidates
