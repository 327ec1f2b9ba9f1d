"""A run's whole state in one NumPy archive, which holds no pickle and so runs no code."""

import io
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from azul_engine.evaluation.shape import Shape
from azul_engine.rules.fields import Variant
from azul_engine.training.fitting import Learners, new_learners
from azul_engine.training.learner import Learner
from azul_engine.training.model import Model
from azul_engine.training.samples import DAMAGE, RunError
from azul_engine.training.settings import Generation

VERSION = 3  # it also covers the samples beside the checkpoint, and so struct Sample
NAME = "checkpoint.npz"
WEIGHTS_NAME = "best.azn"


@dataclass
class Checkpoint:
    players: int
    variant: Variant
    seed: int
    learners: Learners
    champion: bytes | None = None  # a weights file; None while the hand-written evaluation leads
    history: list[Generation] = field(default_factory=list)

    def summary(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "players": self.players,
            "variant": self.variant,
            "seed": self.seed,
            "shapes": {
                name: learner.model.shape._asdict()
                for name, learner in self.learners._asdict().items()
            },
            "generations": [asdict(generation) for generation in self.history],
        }

    def to_bytes(self) -> bytes:
        arrays: dict[str, Any] = {}
        for name, learner in self.learners._asdict().items():
            arrays |= learner.arrays(f"{name}.")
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
            read_learners = _learners if summary["version"] == VERSION else _regrown_learners
            return Checkpoint(
                summary["players"],
                summary["variant"],
                summary["seed"],
                read_learners(summary, archive),
                archive["champion"].tobytes() or None,
                [Generation(**generation) for generation in summary["generations"]],
            )
    except RunError:
        raise
    except DAMAGE:
        weights = folder / WEIGHTS_NAME
        rescue = f"; go on in a new folder with --start-from {weights}" if weights.exists() else ""
        raise RunError(f"{path} is damaged{rescue}") from None


def _learners(summary: Mapping[str, Any], archive: Mapping[str, NDArray[Any]]) -> Learners:
    learners = []
    for name in Learners._fields:
        learners.append(Learner(summary["players"], _shape(summary, name)))
        learners[-1].restore(archive, f"{name}.")
    return Learners._make(learners)


def _shape(summary: Mapping[str, Any], name: str) -> Shape:
    shape = Shape(**summary["shapes"][name])
    if not shape.is_valid():
        raise ValueError("no such shape")
    return shape


def _regrown_learners(summary: Mapping[str, Any], archive: Mapping[str, NDArray[Any]]) -> Learners:
    """Version 1 had one model, and 2 had two. Today's grow from those, with new optimisers."""
    torch.manual_seed(summary["seed"])
    shapes, absent = {"": Shape()}, ("opponent", "splits")
    if summary["version"] > 1:
        shapes = {f"{name}.": _shape(summary, name) for name in ("inside", "round_end")}
    parts = []
    for prefix, shape in shapes.items():
        model = Model(shape)
        for name, tensor in model.state_dict().items():
            if tensor.numel() and (prefix or not name.startswith(absent)):
                stored = archive[f"{prefix}average.{name}"]
                tensor.copy_(torch.from_numpy(stored.reshape(tensor.shape)))
        parts.append(model.export())
    return new_learners(summary["players"], summary["variant"], parts)
