"""A run's whole state in one NumPy archive, which holds no pickle and so runs no code."""

import io
import json
import zipfile
import zlib
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from azul_engine.formats.errors import InputError
from azul_engine.rules.fields import Variant
from azul_engine.training.fitting import Learner
from azul_engine.training.settings import Generation

VERSION = 1  # it also covers the samples beside the checkpoint, and so struct Sample
NAME = "checkpoint.npz"

DAMAGE = (OSError, EOFError, ValueError, KeyError, TypeError, zipfile.BadZipFile, zlib.error)


class RunError(InputError):
    """A training folder cannot be used."""


@dataclass
class Checkpoint:
    players: int
    variant: Variant
    seed: int
    learner: Learner
    champion: bytes | None = None  # a weights file; None while the hand-written evaluation leads
    history: list[Generation] = field(default_factory=list)

    def summary(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "players": self.players,
            "variant": self.variant,
            "seed": self.seed,
            "generations": [asdict(generation) for generation in self.history],
        }

    def to_bytes(self) -> bytes:
        arrays: dict[str, Any] = self.learner.arrays()
        arrays["summary"] = np.frombuffer(json.dumps(self.summary()).encode(), np.uint8)
        arrays["champion"] = np.frombuffer(self.champion or b"", np.uint8)
        archive = io.BytesIO()
        np.savez(archive, **arrays)
        return archive.getvalue()


def read_checkpoint(folder: Path) -> Checkpoint:
    path = folder / NAME
    if not path.is_file():
        raise RunError(f"{folder} is not a training run: it has no {NAME}")
    try:
        with np.load(path, allow_pickle=False) as archive:
            summary = json.loads(archive["summary"].tobytes())
            if summary["version"] > VERSION:
                raise RunError(
                    f"{path}: training format version {summary['version']} is newer than this "
                    f"release reads ({VERSION})"
                )
            learner = Learner(summary["players"])
            learner.restore(archive)
            return Checkpoint(
                summary["players"],
                summary["variant"],
                summary["seed"],
                learner,
                archive["champion"].tobytes() or None,
                [Generation(**generation) for generation in summary["generations"]],
            )
    except RunError:
        raise
    except DAMAGE:
        raise RunError(f"{path} is damaged") from None
