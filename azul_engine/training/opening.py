"""Beginning a training run, or taking one up again."""

import hashlib
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import torch

from azul_engine.evaluation.weights import (
    decode_weights,
    encode_weights,
    game_name,
    read_weights,
    read_weights_file,
)
from azul_engine.training.checkpoint import Checkpoint, read_checkpoint
from azul_engine.training.fitting import new_learners
from azul_engine.training.folder import TrainingFolder
from azul_engine.training.recipe import Method, Recipe
from azul_engine.training.revision import committed_file, current_revision
from azul_engine.training.samples import RunError
from azul_engine.training.settings import FIXED_SETTINGS, Settings
from azul_engine.training.weight_arrays import with_more_seats


class Order(NamedTuple):
    """What a run is asked for: some settings, or a recipe."""

    given: Mapping[str, Any]  # fields of Settings; the rest are the run's, or the defaults
    start_from: Path | None = None  # it overrules a recipe's
    recipe: Recipe | None = None
    recipe_folder: Path = Path()


class _WeightsFile(NamedTuple):
    data: bytes
    name: str
    expected_sha256: str | None = None


def open_run(folder: TrainingFolder, order: Order) -> Checkpoint:
    checkpoint = _begin(order) if folder.is_new() else _resume(folder, order)
    unfinished = len(checkpoint.history) < checkpoint.settings.generations or (
        checkpoint.recipe and checkpoint.recipe.calibration and not checkpoint.calibration
    )
    if unfinished and (revision := current_revision()) not in checkpoint.revisions:
        checkpoint.revisions.append(revision)
    folder.save(checkpoint)  # now, so that new settings outlast a kill
    return checkpoint


def _begin(order: Order) -> Checkpoint:
    recipe = order.recipe
    settings = recipe.settings(1) if recipe else Settings(**order.given)
    parts, sha256 = [], None
    if start := _starting_weights(order):
        parent = decode_weights(start.data, start.name)
        sha256 = hashlib.sha256(start.data).hexdigest()
        if start.expected_sha256 and sha256 != start.expected_sha256.lower():
            raise RunError(
                f"{start.name} is not the file that the recipe starts from, by its sha256; "
                "name that one, or any other, with --start-from"
            )
        parts = [with_more_seats(part, parent.players, settings.players) for part in parent.parts]
    torch.manual_seed(settings.seed)
    learners = new_learners(settings, recipe or Method(), parts)
    champion = encode_weights(settings.players, settings.variant, parts) if parts else None
    return Checkpoint(settings, learners, champion, recipe=recipe, start_sha256=sha256)


def _starting_weights(order: Order) -> _WeightsFile | None:
    if order.start_from is not None:
        return _file_at(order.start_from)
    if not order.recipe or not (start := order.recipe.start):
        return None
    if start.revision:
        data = committed_file(order.recipe_folder, start.weights, start.revision)
        return _WeightsFile(data, f"{start.weights} at {start.revision}", start.sha256)
    return _file_at(order.recipe_folder / start.weights, start.sha256)


def _file_at(path: Path, expected_sha256: str | None = None) -> _WeightsFile:
    path = _weights_in(path)
    return _WeightsFile(read_weights_file(path), str(path), expected_sha256)


def _resume(folder: TrainingFolder, order: Order) -> Checkpoint:
    if order.start_from is not None:
        read_weights(_weights_in(order.start_from))
    checkpoint = read_checkpoint(folder.path)
    kept, settings = checkpoint.settings, replace(checkpoint.settings, **order.given)
    if any(getattr(kept, name) != getattr(settings, name) for name in FIXED_SETTINGS):
        raise RunError(
            f"{folder.path} holds a different run: "
            f"{game_name(kept.players, kept.variant)}, seed {kept.seed}"
        )
    advice = f"go on in a new folder with --start-from {folder.path}"
    if order.recipe:
        if not (checkpoint.recipe and checkpoint.recipe.trains_like(order.recipe)):
            raise RunError(f"{folder.path} was not begun with this recipe at this scale; {advice}")
        if order.recipe.calibration != checkpoint.recipe.calibration:
            checkpoint.recipe, checkpoint.calibration = order.recipe, None
    if checkpoint.recipe and settings != kept:
        raise RunError(f"{folder.path} follows a recipe, which fixes its settings; {advice}")
    if order.start_from is not None:  # no error, since the command that began a run must resume it
        warning = f"warning: resuming {folder.path}; --start-from counts only for a new run"
        print(warning, file=sys.stderr)
    folder.shards(range(1, len(checkpoint.history) + 1))  # refuses damage before any change
    folder.drop_drafts()
    checkpoint.settings = settings
    return checkpoint


def _weights_in(path: Path) -> Path:
    return TrainingFolder(path).weights if path.is_dir() else path
