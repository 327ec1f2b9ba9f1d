"""A run's whole state in one NumPy archive, which holds no pickle and so runs no code."""

import io
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from azul_engine.evaluation.shape import Shape
from azul_engine.training.fitting import Learners, new_learners
from azul_engine.training.learner import Learner
from azul_engine.training.model import Model
from azul_engine.training.samples import DAMAGE, RunError
from azul_engine.training.settings import Generation, Settings

VERSION = 3  # it also covers the samples beside the checkpoint, and so struct Sample
NAME = "checkpoint.npz"
WEIGHTS_NAME = "best.azn"


@dataclass
class Checkpoint:
    settings: Settings
    learners: Learners
    champion: bytes | None = None  # a weights file; None while the hand-written evaluation leads
    history: list[Generation] = field(default_factory=list)

    def summary(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "players": self.settings.players,
            "variant": self.settings.variant,
            "seed": self.settings.seed,
            "settings": asdict(self.settings),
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
            if (version := summary["version"]) not in (1, VERSION):
                age = "newer than this release reads" if version > VERSION else "not a released one"
                raise RunError(
                    f"{path}: training format version {version} is {age} (1 or {VERSION})"
                )
            read_learners = _learners if version == VERSION else _learners_of_version_1
            history = [Generation(**generation) for generation in summary["generations"]]
            return Checkpoint(
                _settings(summary, history),
                read_learners(summary, archive),
                archive["champion"].tobytes() or None,
                history,
            )
    except RunError:
        raise
    except DAMAGE:
        weights = folder / WEIGHTS_NAME
        rescue = f"; go on in a new folder with --start-from {weights}" if weights.exists() else ""
        raise RunError(f"{path} is damaged{rescue}") from None


def _settings(summary: Mapping[str, Any], history: Sequence[Generation]) -> Settings:
    """A run that recorded none still shows some in its last generation."""
    shown = ("games", "nodes", "learning_rate", "promotion_games") if history else ()
    known = {name: getattr(history[-1], name) for name in shown}
    known |= {name: summary[name] for name in ("players", "variant", "seed")}
    return Settings(**summary.get("settings", known))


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


def _learners_of_version_1(
    summary: Mapping[str, Any], archive: Mapping[str, NDArray[Any]]
) -> Learners:
    """It had one small model. The four grow from that, with new optimisers."""
    torch.manual_seed(summary["seed"])
    model = Model(Shape())
    for name, tensor in model.state_dict().items():
        if tensor.numel() and not name.startswith(("opponent", "splits")):
            tensor.copy_(torch.from_numpy(archive[f"average.{name}"].reshape(tensor.shape)))
    return new_learners(summary["players"], summary["variant"], [model.export()])
