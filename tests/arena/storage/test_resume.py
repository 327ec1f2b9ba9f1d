import errno
import json
import os
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from azul_engine import InputError
from azul_engine.arena import MatchInterrupted, run_match
from azul_engine.arena.storage.match_folder import MatchFolder
from azul_engine.evaluation.shape import Part, Shape
from azul_engine.evaluation.weights import encode_weights
from tests.arena.matches import (
    SAMPLES,
    SIMPLE_ENGINE,
    contents,
    games_in,
    json_lines,
    program,
)

SAMPLE = SAMPLES / "match-v1"
ENGINES = ["greedy", "random"]


@pytest.fixture
def folder(tmp_path):
    """A finished match of four games, kept in version 1 of the format."""
    return Path(shutil.copytree(SAMPLE, tmp_path / "match"))


def test_a_version_1_folder_is_read_without_playing(folder):
    result = run_match(ENGINES, games=4, out=folder)
    assert (result.games, result.wins, result.conditions.seed) == (4, 4, 1)
    assert result.engines[0].moves > 0
    assert contents(folder)["games.jsonl"] == contents(SAMPLE)["games.jsonl"]
    assert json.loads((folder / "report.json").read_text())["games"] == 4
    assert "after 4 games" in "".join(ElementTree.parse(folder / "elo.svg").getroot().itertext())


def test_a_folder_with_openings_and_hashes_resumes(tmp_path):
    folder = shutil.copytree(SAMPLES / "match-v1-openings", tmp_path / "match")
    result = run_match(ENGINES, openings=folder / "openings.txt", games=4, out=folder)
    assert (result.games, result.warnings) == (4, ())
    assert [line["id"] for line in json_lines(folder / "moves.jsonl")] == list("1234")


def test_a_released_folder_keeps_its_programs_name_and_warns_of_its_lack_of_hashes(folder):
    settings = json.loads((folder / "match.json").read_text())
    settings["engines"][0]["spec"] = engine = program(SIMPLE_ENGINE, options=",time=60s")
    (folder / "match.json").write_text(json.dumps(settings))
    result = run_match([engine, "random"], games=6, out=folder)
    assert (result.games, result.engines[0].name) == (6, "greedy")
    assert "did not record what played" in result.warnings[0]


def test_a_stored_name_of_any_length_resumes_and_is_shown_short(folder):
    name = "n" * 5000
    for path in folder.iterdir():
        text = path.read_text().replace('"greedy"', f'"{name}"')
        path.write_text(text.replace(f'"spec": "{name}"', '"spec": "greedy"'))
    result = run_match(ENGINES, games=6, out=folder)
    assert games_in(folder)[-1]["names"] == ["random", name]
    assert max(map(len, str(result).splitlines())) < 130


def test_a_full_disk_leaves_each_file_as_it_was(folder, monkeypatch):
    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    run_match(ENGINES, games=4, out=folder)
    before = contents(folder)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match=r"\.json"):
        run_match(ENGINES, games=6, out=folder)
    assert contents(folder) == {**before, "moves.jsonl": b""}


def test_a_seed_keeps_its_deals_from_release_to_release(tmp_path):
    run_match(ENGINES, games=4, seed=1, out=tmp_path)
    for new, old in zip(games_in(tmp_path), games_in(SAMPLE), strict=True):
        assert new["rounds"][1]["factories"] == old["rounds"][1]["factories"]


def test_more_games_extend_a_match(folder):
    assert run_match(ENGINES, games=6, out=folder).games == 6
    assert games_in(folder)[:4] == games_in(SAMPLE)
    assert len(games_in(folder)) == 6


@pytest.mark.parametrize("cut", [1, 2, 40])
def test_a_torn_last_line_is_mended(folder, cut):
    for name in ("games.jsonl", "times.jsonl"):
        (folder / name).write_bytes((folder / name).read_bytes()[:-cut])
    assert run_match(ENGINES, games=6, out=folder).games == 6
    assert [game["id"] for game in games_in(folder)] == list("123456")
    assert len(json_lines(folder / "times.jsonl")) >= 5


def test_an_interruption_carries_the_result_so_far(tmp_path):
    def interrupt(result):
        if result.games:
            raise KeyboardInterrupt

    with pytest.raises(MatchInterrupted) as interruption:
        run_match(ENGINES, games=1000, out=tmp_path, progress=interrupt)
    assert (interruption.value.result.status, interruption.value.result.games) == ("interrupted", 2)
    assert len(games_in(tmp_path)) == 2 and (tmp_path / "elo.svg").exists()


@pytest.mark.parametrize(
    ("engines", "options", "difference"),
    [
        (["random", "greedy"], {}, "engines"),
        (ENGINES, {"seed": 2}, "seed: 1 there, 2 here"),
        (ENGINES, {"variant": "gray"}, "variant"),
        (ENGINES, {"players": 3}, "players"),
        (ENGINES, {"sprt": "0,10"}, "sprt"),
    ],
)
def test_a_different_match_is_refused(folder, engines, options, difference):
    with pytest.raises(InputError, match=f"holds a different match.*\n  {difference}"):
        run_match(engines, out=folder, **options)
    assert contents(folder) == contents(SAMPLE)


def test_other_weights_under_the_same_name_are_a_different_match(tmp_path):
    weights = tmp_path / "net.azn"
    weights.write_bytes(encode_weights(2, "standard", [Part(Shape(), bytes(Shape().size()))]))
    options = {"games": 2, "nodes": 1, "out": tmp_path / "match"}
    assert run_match([f"auto,weights={tmp_path}", "random"], **options).games == 2
    changed = Part(Shape(), b"\1" + bytes(Shape().size() - 1))
    weights.write_bytes(encode_weights(2, "standard", [changed]))
    with pytest.raises(InputError, match="weights_sha256"):
        run_match([f"auto,weights={tmp_path}", "random"], **options)


def test_a_second_writer_is_refused(folder):
    with MatchFolder(folder), pytest.raises(InputError, match="in use"):
        run_match(ENGINES, games=6, out=folder)
    assert contents(folder) == contents(SAMPLE)


def test_a_folder_with_no_game_can_take_another_match(cli, tmp_path):
    assert cli("match", "cmd:no-such-engine", "random", "--out", tmp_path).status == 1
    assert run_match(ENGINES, games=2, out=tmp_path).games == 2


@pytest.mark.parametrize(
    ("name", "edit", "message"),
    [
        ("match.json", lambda b: b.replace(b'"version": 1', b'"version": 2'), "version 2 is newer"),
        ("match.json", lambda b: b[:20], "not valid JSON"),
        ("match.json", None, "but no match.json"),
        ("games.jsonl", lambda b: b"{oops\n" + b, "line 1: not valid JSON"),
        ("games.jsonl", lambda b: b + b.splitlines()[0], "line 5: game 1 is there twice"),
        ("games.jsonl", lambda b: b.replace(b"greedy", b"other"), "between greedy and random"),
        ("games.jsonl", lambda b: b.replace(b"\n", b"\r"), "must stay UTF-8"),
        ("games.jsonl", lambda b: b.decode().encode("utf-16"), "must stay UTF-8"),
        ("times.jsonl", lambda b: b"[]\n" + b, "line 1: it is not the times"),
    ],
)
def test_a_damaged_folder_is_refused_and_left_alone(folder, name, edit, message):
    if edit:
        (folder / name).write_bytes(edit((folder / name).read_bytes()))
    else:
        (folder / name).unlink()
    before = contents(folder)
    with pytest.raises(InputError, match=message):
        run_match(ENGINES, games=6, out=folder)
    assert contents(folder) == before


def test_files_saved_by_a_windows_editor_still_resume(folder):
    for path in folder.iterdir():
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert run_match(ENGINES, games=4, out=folder).wins == 4
