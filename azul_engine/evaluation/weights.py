"""The weights file: a header, a checksum and packed integers. Loading one runs no code."""

import functools
import itertools
import json
import os
import struct
import zlib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from azul_engine.evaluation.dimensions import COLOR_UNITS, PARTS
from azul_engine.evaluation.network import Network
from azul_engine.evaluation.packing import pack, unpack, unpack_planes
from azul_engine.evaluation.shape import ROWS, Part, Shape
from azul_engine.formats.errors import InputError
from azul_engine.rules.fields import PLAYER_COUNTS, VARIANTS, Variant

MAGIC = b"AZULNET\n"
VERSION = 5
READABLE = 1, 4, VERSION
SUFFIX = ".azn"
SHIPPED = Path(__file__).parent / "networks"

_HEADER = struct.Struct("<8sHBB")  # magic, version, players, variant
_CALIBRATION = struct.Struct(f"<{PARTS}H")  # in hundredths
_LENGTH = struct.Struct("<I")  # of the origin, which follows it
_CHECKSUM = struct.Struct("<I")  # CRC-32 of all that comes before it
_SHAPE = struct.Struct("<4H3?")  # the fields of Shape
MAX_BYTES = 2**28  # above the size of the largest shapes
_PIECE_BYTES = 2**20
_NOT_WHOLE = "the weights file is damaged: it does not hold a whole network"
UNCALIBRATED = PARTS * (1.0,)

Game = tuple[int, Variant]


class WeightsError(InputError):
    """A weights file is missing, damaged, or not for the game at hand."""


def game_name(players: int, variant: Variant) -> str:
    return f"{players} players on the {variant} wall"


class _Sections(NamedTuple):
    version: int
    players: int
    variant: int
    calibration: Sequence[float]
    origin: bytes
    stored: memoryview


def encode_weights(
    players: int,
    variant: Variant,
    parts: Sequence[Part],
    origin: Mapping[str, Any] | None = None,
    calibration: Sequence[float] = UNCALIBRATED,
) -> bytes:
    """`origin` says how the weights were made."""
    record = json.dumps(origin or {}).encode()
    weights = b"".join(_SHAPE.pack(*part.shape) + pack(part.weights) for part in parts)
    body = _HEADER.pack(MAGIC, VERSION, players, VARIANTS.index(variant))
    body += _CALIBRATION.pack(*(round(100 * factor) for factor in calibration))
    body += _LENGTH.pack(len(record)) + record + weights
    return body + _CHECKSUM.pack(zlib.crc32(body))


def _sections(data: bytes, name: str) -> _Sections:
    if not data.startswith(MAGIC):
        raise WeightsError(f"{name}: not an azul-engine weights file")
    if len(data) < _HEADER.size + _CHECKSUM.size:
        raise WeightsError(f"{name}: the weights file is damaged: it is cut short")
    _, version, players, variant = _HEADER.unpack_from(data)
    if version not in READABLE:
        age = "newer than this release reads" if version > VERSION else "not a released one"
        raise WeightsError(f"{name}: weights format version {version} is {age} (1, 4 or {VERSION})")
    body = memoryview(data)[: -_CHECKSUM.size]
    if data[len(body) :] != _CHECKSUM.pack(zlib.crc32(body)):
        raise WeightsError(f"{name}: the weights file is damaged: its checksum does not match")
    if version < VERSION:
        return _Sections(version, players, variant, UNCALIBRATED, b"{}", body[_HEADER.size :])
    start = _HEADER.size + _CALIBRATION.size + _LENGTH.size
    if len(body) < start or not all(factors := _CALIBRATION.unpack_from(body, _HEADER.size)):
        raise WeightsError(f"{name}: {_NOT_WHOLE}")
    end = start + _LENGTH.unpack_from(body, start - _LENGTH.size)[0]
    calibration = [hundredths / 100 for hundredths in factors]
    return _Sections(version, players, variant, calibration, bytes(body[start:end]), body[end:])


def decode_weights(data: bytes, name: str = "weights", kernel: str | None = None) -> Network:
    version, players, variant, calibration, _, stored = _sections(data, name)
    try:
        parts = _parts(stored, unpack) if version == VERSION else _compressed_parts(stored, version)
    except (ValueError, zlib.error):
        parts = []
    known_game = players in PLAYER_COUNTS and variant < len(VARIANTS)
    if not known_game or not parts:
        raise WeightsError(f"{name}: {_NOT_WHOLE}")
    return Network(players, VARIANTS[variant], parts, kernel, calibration)


def _parts(data: memoryview, read: Callable[[memoryview, int], tuple[bytes, int]]) -> list[Part]:
    """The one, two or four parts that the data holds exactly; otherwise none."""
    parts: list[Part] = []
    while len(parts) < PARTS and len(data) >= _SHAPE.size:
        shape = Shape(*_SHAPE.unpack_from(data))
        if not shape.is_valid():
            return []
        weights, length = read(data[_SHAPE.size :], shape.size())
        parts.append(Part(shape, weights))
        data = data[_SHAPE.size + length :]
    return parts if not data and len(parts) in (1, 2, PARTS) else []


def _compressed_parts(stored: memoryview, version: int) -> list[Part]:
    data = zlib.decompressobj().decompress(stored, MAX_BYTES)
    return _parts_of_version_1(data) if version == 1 else _parts(memoryview(data), unpack_planes)


def _parts_of_version_1(weights: bytes) -> list[Part]:
    """It had one shape, and no weights for how a colour is split among the factories."""
    shape, splits = Shape(), bytes(2 * ROWS["splits"] * COLOR_UNITS)
    place = 2 * shape.offsets()["head_bias"] - len(splits)
    weights = weights[:place] + splits + weights[place:]
    return [Part(shape, weights)] if len(weights) == shape.size() else []


def read_weights(path: Path) -> Network:
    return decode_weights(read_weights_file(path), str(path))


def read_origin(path: str | os.PathLike[str]) -> Any:
    """How the weights were made. Files before version 5 do not say, and give {}."""
    record = _sections(read_weights_file(Path(path)), str(path)).origin
    try:
        return json.loads(record)
    except (ValueError, RecursionError):
        raise WeightsError(f"{path}: the weights file is damaged: its origin is not JSON") from None


def read_weights_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            # In pieces: `read(n)` allocates all n bytes, and a browser never gives memory back.
            pieces = iter(functools.partial(file.read, _PIECE_BYTES), b"")
            return b"".join(itertools.islice(pieces, MAX_BYTES // _PIECE_BYTES))
    except OSError as error:
        raise WeightsError(f"{path}: cannot read the weights: {error.strerror}") from None


@functools.cache
def shipped_network(players: int, variant: Variant, /) -> Network:
    return read_weights(SHIPPED / f"{variant}-{players}{SUFFIX}")


class NetworkSet:
    """The network for each game: the shipped ones, or those in a user's file or folder."""

    def __init__(self, path: str | os.PathLike[str] | None) -> None:
        self._own = None if path is None else _read_all(Path(path))

    def network(self, players: int, variant: Variant) -> Network:
        if self._own is None:
            return shipped_network(players, variant)
        if (players, variant) not in self._own:
            # Falling back on the shipped weights would silently spoil a strength test.
            games = "; ".join(game_name(*game) for game in self._own)
            raise WeightsError(f"the weights are for {games}, not {game_name(players, variant)}")
        return self._own[players, variant]


def weights_files(path: Path) -> list[Path]:
    """Hidden files are passed over: macOS leaves a `._NAME` beside each file that it copies."""
    return sorted(path.glob(f"[!.]*{SUFFIX}")) if path.is_dir() else [path]


def _read_all(path: Path) -> dict[Game, Network]:
    networks: dict[Game, Network] = {}
    for file in weights_files(path):
        network = read_weights(file)
        game = network.players, network.variant
        if game in networks:
            raise WeightsError(f"{path}: holds two weights files for {game_name(*game)}; name one")
        networks[game] = network
    if not networks:
        raise WeightsError(f"{path}: the folder holds no {SUFFIX} file")
    return networks
