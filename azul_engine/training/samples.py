"""A generation's samples on disk: a ZIP archive of shards, so that they need not fit in memory."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from azul_engine.evaluation.dimensions import PARTS, SEATS
from azul_engine.formats.errors import InputError
from azul_engine.training.encoding import parts_of
from azul_engine.training.self_play import SAMPLE_BYTES

DAMAGE = (OSError, EOFError, ValueError, KeyError, TypeError, zipfile.BadZipFile, zlib.error)
VERSION_1_SHARD = "samples.npy"  # the only one in its archive, and a plain array
SHARD_SUFFIX = ".v4"  # those of version 3 have none
# Before version 4 a sample ended after its margins. Its placings and leads are read as NaN.
_UNKNOWN_TARGETS = np.full(2 * SEATS, np.nan, np.float32).view(np.uint8)
_SHORT_SAMPLE_BYTES = SAMPLE_BYTES - len(_UNKNOWN_TARGETS)

Samples = NDArray[np.uint8]  # a row of bytes for each struct Sample


class RunError(InputError):
    """A training folder cannot be used."""


class Shard(NamedTuple):
    archive: Path
    name: str


def list_shards(archive: Path) -> list[Shard]:
    with _opened(archive) as opened:
        return [Shard(archive, name) for name in sorted(opened.namelist())]


def read_shards(shards: Iterable[Shard]) -> Samples:
    return np.concatenate([_read_shard(shard) for shard in shards])


def unpack_shard(packed: bytes, sample_bytes: int = SAMPLE_BYTES) -> Samples:
    """The inverse of `tasks.pack_shard`."""
    columns = np.frombuffer(zlib.decompress(packed), np.uint8).reshape(sample_bytes, -1)
    return np.ascontiguousarray(columns.T)


def split_by_part(samples: Samples) -> list[Samples]:
    parts = np.frombuffer(parts_of(samples), np.uint8)
    return [samples[parts == part] for part in range(PARTS)]


def _read_shard(shard: Shard) -> Samples:
    with _opened(shard.archive) as opened:
        data = opened.read(shard.name)
        if shard.name.endswith(SHARD_SUFFIX):
            return unpack_shard(data)
        if shard.name == VERSION_1_SHARD:
            samples = np.load(io.BytesIO(data), allow_pickle=False)
        else:
            samples = unpack_shard(data, _SHORT_SAMPLE_BYTES)
        if samples.dtype != np.uint8 or samples.shape[1:] != (_SHORT_SAMPLE_BYTES,):
            raise ValueError("not samples")
        return np.hstack([samples, np.tile(_UNKNOWN_TARGETS, (len(samples), 1))])


@contextmanager
def _opened(archive: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(archive) as opened:
            yield opened
    except DAMAGE:
        raise RunError(f"{archive} is damaged; delete it to go on without those games") from None
