"""The files of a training run. The checkpoint is the truth, and is replaced in one step."""

import fcntl
import json
import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from azul_engine.formats.files import DRAFTS, replace_file, replacing
from azul_engine.training.checkpoint import NAME, WEIGHTS_NAME, Checkpoint
from azul_engine.training.plot import plot_png
from azul_engine.training.samples import RunError, Shard, list_shards

SUMMARY = "run.json"
PLOT = "progress.png"


class TrainingFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.weights = path / WEIGHTS_NAME

    @contextmanager
    def locked(self) -> Iterator[None]:
        if self.path.exists() and not self.path.is_dir():
            raise RunError(f"{self.path} is a file, not a folder")
        self.path.mkdir(parents=True, exist_ok=True)
        handle = os.open(self.path, os.O_RDONLY)
        try:
            try:
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise RunError(f"{self.path} is in use by another training") from None
            yield
        finally:
            os.close(handle)

    def is_new(self) -> bool:
        """Whether it holds none of a run's files. Others, such as a log, are left alone."""
        patterns = NAME, WEIGHTS_NAME, SUMMARY, PLOT, "samples-*"
        return not any(any(self.path.glob(pattern)) for pattern in patterns)

    def drop_drafts(self) -> None:
        """A kill leaves the one that was being written, which may be a generation's games."""
        for draft in self.path.glob(DRAFTS):
            draft.unlink(missing_ok=True)

    def save(self, checkpoint: Checkpoint) -> None:
        replace_file(self.path / NAME, checkpoint.to_bytes())
        replace_file(self.path / SUMMARY, json.dumps(checkpoint.summary(), indent=2))
        if weights := checkpoint.weights():
            replace_file(self.weights, weights)
        if checkpoint.history:
            replace_file(self.path / PLOT, plot_png(checkpoint.history))

    @contextmanager
    def new_samples(self, generation: int) -> Iterator[zipfile.ZipFile]:
        """An archive to write shards to, which appears only once it is whole."""
        current, *older = self._samples_paths(generation)
        with replacing(current) as file, zipfile.ZipFile(file, "w") as archive:
            yield archive
        for path in older:  # from an unfinished generation of version 1
            path.unlink(missing_ok=True)

    def shards(self, generations: range) -> list[Shard]:
        """Those of the generations that are still kept."""
        paths = (path for generation in generations for path in self._samples_paths(generation))
        return [shard for path in paths if path.exists() for shard in list_shards(path)]

    def drop_samples(self, generations: range) -> None:
        for generation in generations:
            for path in self._samples_paths(generation):
                path.unlink(missing_ok=True)

    def _samples_paths(self, generation: int) -> list[Path]:
        """Its name, and then its name in version 1."""
        return [self.path / f"samples-{generation:04}.{suffix}" for suffix in ("zip", "npz")]
