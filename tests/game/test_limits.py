"""What we write can be read again, and what cannot be read is named."""

import io
import json
import plistlib
import zipfile
from gzip import compress

import pytest

from azul_engine import GameRecord, GameRecorder, Position, PositionError, RecordError
from azul_engine.cli.main import main
from azul_engine.game.documents import read_upload
from tests.review.records import conformance_record, last_choice


def test_a_game_from_the_highest_score_is_written_and_read_back():
    document = last_choice().to_dict()
    document["players"][0]["score"] = 385
    recorder = GameRecorder(Position.from_dict(document))
    end = recorder.play("CR1")
    assert end.scores[0] == 392
    assert Position.from_json(end.to_json()) == end
    assert GameRecord.from_json(recorder.record().to_json()).last_position() == end
    document["players"][0]["score"] = 386
    with pytest.raises(PositionError, match="must be from 0 to 385"):
        Position.from_dict(document)


def test_a_long_name_is_refused_where_it_is_entered():
    recorder = GameRecorder(Position.new())
    assert recorder.record(names=["a", "b" * 80]).names[1] == "b" * 80
    with pytest.raises(RecordError, match=r"names\[1\]: has 81 characters; a name may have 80"):
        recorder.record(names=["a", "b" * 81])


@pytest.mark.parametrize("options", [["--html", "page.html"], ["--all"]])
def test_a_stored_long_name_is_kept_whole_and_shown_cut(tmp_path, monkeypatch, capsys, options):
    document = conformance_record(rounds=1) | {"names": ["§" * 100_000, "Bo"]}
    assert GameRecord.from_dict(document).to_dict()["names"] == document["names"]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.json").write_text(json.dumps(document))
    with pytest.raises(SystemExit):
        main(["review", "game.json", "--nodes", "50", *options])
    pages = [page.read_text("utf-8") for page in tmp_path.glob("*.html")]
    for shown in [capsys.readouterr().out, *pages]:
        assert 0 < shown.count("§") < 3000


def zipped():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("raw_data.json", "{}")
    return data.getvalue()


NO_GAMES = {
    "this is a picture": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + b"[{" * 100,
    "the format Page Source": plistlib.dumps({"WebMainResource": {}}, fmt=plistlib.FMT_BINARY),
    "unpack it": zipped(),
    "MHTML": b"From: <Saved by Blink>\r\nSubject: Azul",
    "not a text file": compress(b"{}", mtime=0) + b"[" * 100,
}


@pytest.mark.parametrize("advice", NO_GAMES)
@pytest.mark.parametrize(
    "read",
    [GameRecord.from_json, lambda data: GameRecord.from_file(io.BytesIO(data), 2), read_upload],
)
def test_a_file_of_another_kind_is_named(read, advice):
    with pytest.raises((RecordError, PositionError), match=advice):
        read(NO_GAMES[advice])
