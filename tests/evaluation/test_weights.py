import gzip
import shutil
import struct
import tracemalloc
import zlib
from array import array
from itertools import cycle, islice
from pathlib import Path

import pytest

from azul_engine import Engine, Position, analyse
from azul_engine.evaluation.evaluator import Evaluator
from azul_engine.evaluation.packing import pack, unpack
from azul_engine.evaluation.shape import Part, Shape
from azul_engine.evaluation.weights import (
    SHIPPED,
    WeightsError,
    decode_weights,
    encode_weights,
    read_origin,
    read_weights,
)
from azul_engine.game.position import state_of
from tests.evaluation.networks import random_parts
from tests.game.games import EXAMPLE, ROOT, SIX_GAMES, random_game

SAMPLE = ROOT / "tests" / "samples" / "weights_v1.azn"
GOOD = SAMPLE.read_bytes()


@pytest.fixture
def samples(tmp_path):
    """By version. The fifth is not compressed, so the repository keeps it gzipped."""
    packed = gzip.decompress(SAMPLE.with_name("weights_v5.azn.gz").read_bytes())
    (tmp_path / "v5.azn").write_bytes(packed)
    return {1: SAMPLE, 4: SAMPLE.with_stem("weights_v4"), 5: tmp_path / "v5.azn"}


def resealed(body):
    return body + struct.pack("<I", zlib.crc32(body))


@pytest.mark.parametrize(
    ("version", "expected"),
    [
        (1, [-57.129, 116.685, -836.825, -1150.612, -1290.551, -1911.053]),
        (4, [-34.512, 160.291, -520.528, -732.734, -709.806, -1330.532]),
        (5, [-34.512, 160.291, -520.528, -732.734, -709.806, -1330.532]),
    ],
)
def test_each_version_keeps_its_meaning(samples, version, expected):
    """A sample's weights follow a pattern, so any change to the inputs moves these values."""
    evaluator = Evaluator(read_weights(samples[version]))
    totals = [
        sum(sum(evaluator.outlook(state_of(p))[0][:2]) for p in random_game(1, *game))
        for game in SIX_GAMES
    ]
    assert totals == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize("step", [1, 8, 4096, 2**15])
def test_any_weights_are_stored_exactly(step):
    values = range(-(2**15), 2**15, step)
    weights = array("h", islice(cycle(values), Shape().size() // 2)).tobytes()
    parts = (Part(Shape(), weights),)
    assert decode_weights(encode_weights(2, "standard", parts)).parts == parts


@pytest.mark.parametrize("width", range(17))
@pytest.mark.parametrize("count", [1, 31, 32, 33, 200])
def test_runs_of_any_width_and_length_are_unpacked_unless_cut_short(width, count):
    half = 2**width // 2
    weights = array("h", (-half + 7919 * n % 2**width for n in range(count))).tobytes()
    packed = pack(weights)
    assert packed[0] == width
    assert unpack(packed + b"more", len(weights)) == (weights, len(packed))
    for damaged in (packed[:-1], b"\x11" + packed[1:] + bytes(100)):
        with pytest.raises(ValueError, match="does not hold"):
            unpack(damaged, len(weights))


def test_a_file_says_how_it_was_made(samples):
    assert read_origin(samples[5]) == {"recipe": "players = 2 # é\n"}
    assert read_origin(samples[1]) == read_origin(samples[4]) == {}


def test_each_of_the_six_games_ships_in_under_five_megabytes():
    files = list(SHIPPED.iterdir())
    assert sorted((n.players, n.variant) for n in map(read_weights, files)) == sorted(SIX_GAMES)
    assert max(file.stat().st_size for file in files) < 5_000_000


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not an azul-engine weights file"),
        (b"PK\x03\x04" + GOOD, "not an azul-engine weights file"),
        (GOOD[:10], "cut short"),
        (GOOD[:-100], "checksum"),
        (GOOD + b"\n", "checksum"),
        (GOOD[:500] + bytes([GOOD[500] ^ 1]) + GOOD[501:], "checksum"),
        (resealed(GOOD[:8] + b"\x06\x00" + GOOD[10:-4]), "version 6 is newer"),
        (resealed(GOOD[:10] + b"\x05" + GOOD[11:-4]), "whole network"),
        (resealed(GOOD[:12] + b"not compressed"), "whole network"),
        (encode_weights(2, "standard", [Part(Shape(), bytes(5_000_000))]), "whole network"),
        (encode_weights(2, "standard", [Part(Shape(hidden=100), b"")]), "whole network"),
        (encode_weights(2, "standard", random_parts(1, 9) * 3), "whole network"),
        (encode_weights(2, "standard", random_parts(1, 9)[:1] * 3), "whole network"),
        (resealed(GOOD[:8] + b"\x04\x00" + GOOD[10:-4]), "whole network"),
        (resealed(GOOD[:8] + b"\x03\x00" + GOOD[10:-4]), "version 3 is not a released one"),
        (resealed(GOOD[:8] + b"\x05\x00" + GOOD[10:-4]), "whole network"),
        (resealed(GOOD[:8] + b"\x05\x00" + GOOD[10:12]), "whole network"),
        (encode_weights(2, "standard", random_parts(1, 9), None, [1, 0, 1, 1]), "whole network"),
    ],
    ids=range(18),
)
def test_a_damaged_file_is_refused_with_the_cause(data, cause):
    with pytest.raises(WeightsError, match=f"^mine.azn: .*{cause}"):
        decode_weights(data, "mine.azn")


def test_reading_takes_memory_by_the_files_size():
    tracemalloc.start()
    try:
        read_weights(SAMPLE)
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


def test_an_endless_file_is_read_only_to_the_limit(monkeypatch):
    monkeypatch.setattr("azul_engine.evaluation.weights.MAX_BYTES", 2**21)
    with pytest.raises(WeightsError, match="not an azul-engine weights file"):
        read_weights(Path("/dev/zero"))


def test_a_users_weights_are_used_for_their_own_game_only():
    engine, opening = Engine(weights=SAMPLE), Position.new().deal(1)
    assert engine.analyse(opening, nodes=500).candidates != analyse(opening, nodes=500).candidates
    with pytest.raises(WeightsError, match="for 2 players on the standard wall, not 3 players"):
        engine.analyse(Position.new(3).deal(1), nodes=500)


def test_a_folder_holds_one_file_for_each_game(tmp_path):
    with pytest.raises(WeightsError, match="holds no"):
        Engine(weights=tmp_path)
    shutil.copy(SAMPLE, tmp_path)
    shutil.copy(SHIPPED / "gray-4.azn", tmp_path)
    (tmp_path / "._gray-4.azn").write_bytes(b"\0\5\26\7Mac OS X")
    gray = Position.new(4, "gray").deal(1)
    own = Engine(weights=tmp_path).analyse(gray, nodes=500)
    assert own.candidates == analyse(gray, nodes=500).candidates
    shutil.copy(SAMPLE, tmp_path / "again.azn")
    with pytest.raises(WeightsError, match="two weights files for 2 players"):
        Engine(weights=tmp_path)


def test_the_command_line_names_a_missing_file(cli, tmp_path):
    result = cli("analyse", EXAMPLE, "--weights", tmp_path / "absent.azn")
    assert result.status == 2
    assert "absent.azn: cannot read the weights" in result.stderr
