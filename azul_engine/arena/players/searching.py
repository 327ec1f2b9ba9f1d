"""What our searchers share, in this process or behind a server."""

from abc import abstractmethod
from dataclasses import replace
from typing import Any

from azul_engine.arena.players.base import MoveRequest, Player, Reply
from azul_engine.arena.players.timing import DelayAllowance
from azul_engine.arena.spec import EngineSpec
from azul_engine.game.position import Position
from azul_engine.search.options import SearchOptions
from azul_engine.search.results import Analysis


class SearchingPlayer(Player):
    def __init__(self, spec: EngineSpec) -> None:
        self._options = spec.search
        self._delay = DelayAllowance()

    def choose(self, request: MoveRequest) -> Reply:
        own = self._options
        options = replace(
            own,
            time_ms=request.time_ms,
            nodes=request.nodes,
            clock=self._delay.clock_for_search(request),
            seed=request.seed if own.seed is None else own.seed,
            moves=_legal_among(own.moves, request.position),
            compare=_legal_among(own.compare, request.position),
        )
        analysis = self._search(request, options)
        self._delay.note_search(request, analysis.statistics.elapsed_ms)
        return Reply(analysis.move.text, _notes(analysis))

    @abstractmethod
    def _search(self, request: MoveRequest, options: SearchOptions) -> Analysis: ...


def _legal_among(moves: tuple[str, ...] | None, position: Position) -> tuple[str, ...] | None:
    """A specification serves every position, so its moves count only where they can be played."""
    if not moves:
        return None
    return tuple(move.text for move in position.legal_moves() if move.text in moves) or None


def _notes(analysis: Analysis) -> dict[str, Any]:
    notes: dict[str, Any] = {"depth": analysis.statistics.depth, "nodes": analysis.statistics.nodes}
    for candidate in analysis.candidates:
        if candidate.move == analysis.move:  # a low level may play one that is not listed
            notes["value"] = candidate.win_probability
            notes["margin"] = candidate.margin
            notes["continuation"] = list(candidate.continuation)
    return notes
