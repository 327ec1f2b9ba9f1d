"""Everything that decides the games of a match, checked before one is played."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from azul_engine.arena.schedule import Schedule
from azul_engine.arena.spec import EngineSpec
from azul_engine.arena.statistics import Sprt
from azul_engine.evaluation.weights import SUFFIX
from azul_engine.formats.errors import InputError
from azul_engine.formats.wording import quoted
from azul_engine.rules.fields import Variant

MAX_ENGINES = 32
_CHECKED_BYTES = 64 * 2**20  # more than any weights file holds


@dataclass(frozen=True)
class Conditions:
    """Two runs under equal conditions are the same match, however many games each asks for."""

    engines: tuple[EngineSpec, ...]
    players: int
    variant: Variant
    seed: int
    gauntlet: bool
    time_margin_ms: float
    sprt: Sprt | None

    @cached_property
    def schedule(self) -> Schedule:
        return Schedule(len(self.engines), self.players, self.gauntlet)

    def to_dict(self) -> dict[str, Any]:
        return {
            "engines": [{"name": spec.name, "spec": str(spec)} for spec in self.engines],
            "players": self.players,
            "variant": self.variant,
            "seed": self.seed,
            "gauntlet": self.gauntlet,
            "time_margin_ms": self.time_margin_ms,
            "sprt": self.sprt and asdict(self.sprt),
        }

    def weights_checksums(self) -> list[str]:
        """Another network saved under the same name makes another match."""
        return [_checksum(spec.weights) for spec in self.engines if spec.weights]


def read_engines(
    engines: Sequence[str], time_ms: float | None, nodes: int | None
) -> tuple[EngineSpec, ...]:
    """Parse the engines, and give each its limits and a name of its own."""
    if isinstance(engines, str) or not 2 <= len(engines) <= MAX_ENGINES:
        raise InputError(f"a match needs from 2 to {MAX_ENGINES} engines, such as: auto greedy")
    named: dict[str, EngineSpec] = {}
    for text in engines:
        if not isinstance(text, str):
            raise InputError(f"an engine is text such as 'mcts,time=50ms', not {quoted(text)}")
        spec = EngineSpec.parse(text).with_limits(time_ms, nodes)
        name, copies = spec.name, 1
        while name in named:
            copies += 1
            name = f"{spec.name} #{copies}"
        named[name] = replace(spec, name=name)
    return tuple(named.values())


def _checksum(weights: str) -> str:
    path, digest = Path(weights), hashlib.sha256()
    try:
        for name in sorted(path.glob(f"*{SUFFIX}")) if path.is_dir() else [path]:
            with name.open("rb") as file:
                digest.update(file.read(_CHECKED_BYTES))
    except OSError as error:
        raise InputError(f"cannot read the weights {path}: {error.strerror}") from None
    return digest.hexdigest()
