"""The files of a training run. The checkpoint is the truth, and is replaced in one step."""

import fcntl
import io
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from azul_engine.evaluation.weights import SUFFIX
from azul_engine.training.checkpoint import DAMAGE, NAME, Checkpoint, RunError
from azul_engine.training.fitting import Samples
from azul_engine.training.plot import plot_png
from azul_engine.training.self_play import SAMPLE_BYTES

PARTIAL = "partial"


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.weights = path / f"best{SUFFIX}"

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
        return all(entry.name == PARTIAL for entry in self.path.iterdir())

    def save(self, checkpoint: Checkpoint) -> None:
        self._replace(self.path / NAME, checkpoint.to_bytes())
        self.publish(checkpoint)

    def publish(self, checkpoint: Checkpoint) -> None:
        """Write the files that are for people."""
        self._replace(self.path / "run.json", json.dumps(checkpoint.summary(), indent=2).encode())
        if checkpoint.champion is not None:
            self._replace(self.weights, checkpoint.champion)
        if checkpoint.history:
            self._replace(self.path / "progress.png", plot_png(checkpoint.history))

    def save_samples(self, generation: int, samples: Samples) -> None:
        archive = io.BytesIO()
        np.savez(archive, samples=samples)  # an archive, for its checksum
        self._replace(self._samples_path(generation), archive.getvalue())

    def load_samples(self, generations: range) -> list[Samples]:
        """Those of the generations that are still kept."""
        paths = (self._samples_path(generation) for generation in generations)
        return [_read_samples(path) for path in paths if path.exists()]

    def drop_samples(self, generations: range) -> None:
        for generation in generations:
            self._samples_path(generation).unlink(missing_ok=True)

    def _samples_path(self, generation: int) -> Path:
        return self.path / f"samples-{generation:04}.npz"

    def _replace(self, path: Path, content: bytes) -> None:
        partial = self.path / PARTIAL
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)


def _read_samples(path: Path) -> Samples:
    try:
        with np.load(path, allow_pickle=False) as archive:
            samples: Samples = archive["samples"]
        if samples.dtype == np.uint8 and samples.shape[1:] == (SAMPLE_BYTES,):
            return samples
    except DAMAGE:
        pass
    raise RunError(f"{path} is damaged; delete it to go on without those games")
