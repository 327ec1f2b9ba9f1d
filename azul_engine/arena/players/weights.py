"""Weights that are read once, so that every worker plays with the same ones to the end."""

import contextlib
import hashlib
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from azul_engine.evaluation.weights import SUFFIX, NetworkSet, weights_files
from azul_engine.formats.errors import InputError
from azul_engine.game.position import Position


@dataclass(frozen=True)
class FixedWeights:
    """The bytes of a weights file, or of each one in a folder."""

    files: tuple[bytes, ...] = field(repr=False)

    @classmethod
    def read(cls, name: str, game: Position | None = None) -> Self:
        """Refuse weights that are damaged, or that are not for the kind of game given."""
        path = Path(name)
        networks = NetworkSet(path)
        if game:
            networks.network(game.players, game.variant)
        try:
            return cls(tuple(each.read_bytes() for each in weights_files(path)))
        except OSError as error:
            raise InputError(f"cannot read the weights {path}: {error.strerror}") from None

    @property
    def sha256(self) -> str:
        return hashlib.sha256(b"".join(self.files)).hexdigest()

    @contextlib.contextmanager
    def as_folder(self) -> Iterator[str]:
        """A copy on disk, for as long as an `Engine` takes to load it."""
        with tempfile.TemporaryDirectory(prefix="azul-weights-") as folder:
            for number, data in enumerate(self.files):
                Path(folder, f"{number}{SUFFIX}").write_bytes(data)
            yield folder
