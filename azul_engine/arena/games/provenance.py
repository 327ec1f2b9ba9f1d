"""What exactly plays: the weights, the programs' files and this build's search."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from azul_engine import __version__
from azul_engine.arena.games.program_files import Hashes, hash_named_files
from azul_engine.arena.players.weights import FixedWeights
from azul_engine.arena.spec import EngineSpec
from azul_engine.formats.errors import EngineFailure, InputError
from azul_engine.game.position import Position
from azul_engine.search.core.parameters import search_params
from azul_engine.search.engine import Engine
from azul_engine.search.options import SEARCHERS

_SIGNATURE_NODES = 5000


@dataclass(frozen=True)
class Provenance:
    """Fixed before the first game. `weights` and `files` have an entry for each engine.

    `search_signature` is None if none of our searchers plays.
    """

    game: Position
    weights: tuple[FixedWeights | None, ...]
    files: tuple[Hashes, ...]
    search_signature: str | None

    @classmethod
    def of(cls, engines: Sequence[EngineSpec], players: int, variant: str) -> Self:
        game = Position.new(players, variant)
        searches = any(spec.kind in SEARCHERS for spec in engines)
        return cls(
            game,
            tuple(_checked_weights(spec, game) for spec in engines),
            tuple(map(hash_named_files, engines)),
            _search_signature(game) if searches else None,
        )

    def check_build(self) -> None:
        """In a worker: raise EngineFailure unless it searches as the match's own process does."""
        if self.search_signature and self.search_signature != _search_signature(self.game):
            raise EngineFailure(
                "a worker has another build of azul-engine, whose search or networks differ; "
                "install the same one everywhere"
            )


def _checked_weights(spec: EngineSpec, game: Position) -> FixedWeights | None:
    try:
        if spec.kind in SEARCHERS:
            search_params(dict(spec.own))
        return FixedWeights.read(spec.weights, game) if spec.weights else None
    except InputError as error:
        raise InputError(f"engine {spec.shown_name!r}: {error}") from None


def _search_signature(game: Position) -> str:
    """Builds between two releases share a version, so this hashes two short searches as well.

    Those are alike on every machine, which the compiled files are not.
    """
    engine, position, found = Engine(memory_mb=1), game.deal(0), [__version__]
    for searcher in ("mcts", "expectimax"):
        analysis = engine.analyse(position, searcher=searcher, nodes=_SIGNATURE_NODES, seed=0)
        found += [f"{one.move} {one.margin} {one.visits}" for one in analysis.candidates]
    return hashlib.sha256(" ".join(found).encode()).hexdigest()[:16]
