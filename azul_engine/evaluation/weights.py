"""The weights file: a header, a checksum and compressed integers. Loading one runs no code."""

import functools
import os
import struct
import zlib
from pathlib import Path

from azul_engine.evaluation.network import WEIGHTS_BYTES, Network
from azul_engine.formats.errors import InputError
from azul_engine.rules.fields import PLAYER_COUNTS, VARIANTS, Variant

MAGIC = b"AZULNET\n"
VERSION = 1
SUFFIX = ".azn"
SHIPPED = Path(__file__).parent / "networks"

_HEADER = struct.Struct("<8sHBB")  # magic, version, players, variant
_CHECKSUM = struct.Struct("<I")  # CRC-32 of all that comes before it
_LARGEST_FILE = 2 * WEIGHTS_BYTES

Game = tuple[int, Variant]


class WeightsError(InputError):
    """A weights file is missing, damaged, or not for the game at hand."""


def game_name(players: int, variant: Variant) -> str:
    return f"{players} players on the {variant} wall"


def encode_weights(players: int, variant: Variant, weights: bytes) -> bytes:
    body = _HEADER.pack(MAGIC, VERSION, players, VARIANTS.index(variant)) + zlib.compress(weights)
    return body + _CHECKSUM.pack(zlib.crc32(body))


def decode_weights(data: bytes, name: str = "weights", kernel: str | None = None) -> Network:
    if not data.startswith(MAGIC):
        raise WeightsError(f"{name}: not an azul-engine weights file")
    if len(data) < _HEADER.size + _CHECKSUM.size:
        raise WeightsError(f"{name}: the weights file is damaged: it is cut short")
    _, version, players, variant = _HEADER.unpack_from(data)
    if version > VERSION:
        raise WeightsError(
            f"{name}: weights format version {version} is newer than this release reads ({VERSION})"
        )
    body = data[: -_CHECKSUM.size]
    if data[len(body) :] != _CHECKSUM.pack(zlib.crc32(body)):
        raise WeightsError(f"{name}: the weights file is damaged: its checksum does not match")
    try:
        weights = zlib.decompressobj().decompress(body[_HEADER.size :], WEIGHTS_BYTES + 1)
    except zlib.error:
        weights = b""
    known_game = players in PLAYER_COUNTS and variant < len(VARIANTS)
    if version != VERSION or not known_game or len(weights) != WEIGHTS_BYTES:
        raise WeightsError(f"{name}: the weights file is damaged: it does not hold a whole network")
    return Network(players, VARIANTS[variant], weights, kernel)


def read_weights(path: Path) -> Network:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE)
    except OSError as error:
        raise WeightsError(f"{path}: cannot read the weights: {error.strerror}") from None
    return decode_weights(data, str(path))


@functools.cache
def shipped_network(players: int, variant: Variant) -> Network:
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


def _read_all(path: Path) -> dict[Game, Network]:
    networks: dict[Game, Network] = {}
    for file in sorted(path.glob(f"*{SUFFIX}")) if path.is_dir() else [path]:
        network = read_weights(file)
        game = network.players, network.variant
        if game in networks:
            raise WeightsError(f"{path}: holds two weights files for {game_name(*game)}; name one")
        networks[game] = network
    if not networks:
        raise WeightsError(f"{path}: the folder holds no {SUFFIX} file")
    return networks
