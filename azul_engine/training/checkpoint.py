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
from azul_engine.evaluation.weights import UNCALIBRATED, decode_weights, encode_weights
from azul_engine.training.fitting import Learners, new_learners
from azul_engine.training.learner import Learner
from azul_engine.training.model import Model
from azul_engine.training.recipe import Method, Recipe, parse_recipe
from azul_engine.training.samples import DAMAGE, RunError
from azul_engine.training.settings import FIXED_SETTINGS, Generation, Settings

VERSION = 4  # it also covers the samples beside the checkpoint, and so struct Sample
READABLE = 1, 3, VERSION
NAME = "checkpoint.npz"
WEIGHTS_NAME = "best.azn"


@dataclass
class Checkpoint:
    settings: Settings
    learners: Learners
    champion: bytes | None = None  # a weights file; None while the hand-written evaluation leads
    history: list[Generation] = field(default_factory=list)
    recipe: Recipe | None = None
    start_sha256: str | None = None  # of the weights that the run started from
    revisions: list[str] = field(default_factory=list)  # each that has worked on the run
    calibration: list[float] | None = None  # factors for the champion, once they are fitted

    def weights(self) -> bytes | None:
        """The champion as it is handed out: calibrated, and with the record of its making."""
        if self.champion is None:
            return None
        network = decode_weights(self.champion)
        games = sum(generation.games for generation in self.history)
        origin = {"generations": len(self.history), "games": games} | self._origin()
        calibration = self.calibration or UNCALIBRATED
        return encode_weights(network.players, network.variant, network.parts, origin, calibration)

    def _origin(self) -> dict[str, Any]:
        return {
            "revisions": self.revisions,
            "start_sha256": self.start_sha256,
            "calibration": self.calibration,
            "settings": asdict(self.settings),
            "scale": self.recipe and self.recipe.scale,
            "recipe": self.recipe and self.recipe.text,
        }

    def summary(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "players": self.settings.players,
            "variant": self.settings.variant,
            "seed": self.settings.seed,
            **self._origin(),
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
            if (version := summary["version"]) not in READABLE:
                age = "newer than this release reads" if version > VERSION else "not a released one"
                raise RunError(
                    f"{path}: training format version {version} is {age} (1, 3 or {VERSION})"
                )
            history = [Generation(**generation) for generation in summary["generations"]]
            settings, recipe = _settings(summary, history), None
            if summary.get("recipe"):
                recipe = parse_recipe(summary["recipe"], summary["scale"])
            if version == 1:
                learners = _learners_of_version_1(settings, archive)
            else:
                learners = _learners(summary, archive, recipe or Method())
            return Checkpoint(
                settings,
                learners,
                archive["champion"].tobytes() or None,
                history,
                recipe,
                summary.get("start_sha256"),
                summary.get("revisions", []),
                summary.get("calibration"),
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
    known |= {name: summary[name] for name in FIXED_SETTINGS}
    return Settings(**summary.get("settings", known))


def _learners(
    summary: Mapping[str, Any], archive: Mapping[str, NDArray[Any]], method: Method
) -> Learners:
    learners = []
    for name in Learners._fields:
        learner = Learner(summary["players"], _shape(summary, name), method.optimiser)
        learner.restore_models(archive, f"{name}.")
        if summary["version"] > 3:  # that one has only AdamW's moments
            learner.optimisers.restore(archive, f"{name}.")
        learners.append(learner)
    return Learners._make(learners)


def _shape(summary: Mapping[str, Any], name: str) -> Shape:
    shape = Shape(**summary["shapes"][name])
    if not shape.is_valid():
        raise ValueError("no such shape")
    return shape


def _learners_of_version_1(settings: Settings, archive: Mapping[str, NDArray[Any]]) -> Learners:
    """It had one small model. The four grow from that, with new optimisers."""
    torch.manual_seed(settings.seed)
    model = Model(Shape())
    for name, tensor in model.state_dict().items():
        if tensor.numel() and not name.startswith(("opponent", "splits")):
            tensor.copy_(torch.from_numpy(archive[f"average.{name}"].reshape(tensor.shape)))
    return new_learners(settings, Method(), [model.export()])
