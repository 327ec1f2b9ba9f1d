"""The rest of the present round. No chance is in it, so it is played once, and played well."""

from collections.abc import Sequence

from azul_engine.game.move import Move
from azul_engine.game.position import Position
from azul_engine.search.core.control import SearchControl
from azul_engine.search.engine import Engine
from azul_engine.search.options import SearchOptions
from azul_engine.search.results import Analysis

DEFAULT_CANDIDATES = 3
_NODES_FACTOR = 500  # times a playout's nodes
_MAX_NODES = 20_000_000


class FirstRound:
    """Its searches have a fixed seed, so that rollouts with any seed measure the same thing."""

    def __init__(self, engine: Engine, playout_nodes: int, control: SearchControl) -> None:
        self._engine, self._control = engine, control
        self._nodes = max(playout_nodes, min(playout_nodes * _NODES_FACTOR, _MAX_NODES))

    def candidates(self, position: Position, texts: Sequence[str] | None) -> list[Move]:
        if texts is not None:
            return list(dict.fromkeys(map(position.move, texts)))
        return [each.move for each in self._search(position, DEFAULT_CANDIDATES).candidates]

    def play_out(self, position: Position) -> tuple[tuple[str, ...], Position]:
        moves = []
        while position.phase in ("offer", "tiling"):
            moves.append(self._search(position, top=1).move.text)
            position = position.play(moves[-1])
        return tuple(moves), position

    def _search(self, position: Position, top: int) -> Analysis:
        options = SearchOptions(nodes=self._nodes, top=top, seed=0, sampling=False)
        # Python notices Ctrl-C only while it runs, which a progress function makes it do.
        return self._engine.search(position, options, self._control, lambda _: None)
