import json
import shutil

import pytest

from azul_engine.arena import read_match
from azul_engine.arena.storage.match_folder import MatchFolder
from tests.arena.matches import SAMPLES, contents, quick_match, without_times


@pytest.fixture(scope="module")
def sweep(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sweep")
    quick_match(["greedy", "random"], games=24, out=folder)
    return folder


def test_the_report_is_the_matchs_own_even_while_it_runs(cli, sweep):
    before = contents(sweep)
    with MatchFolder(sweep):
        report = cli("report", sweep, "--json").json()
    assert without_times(report) == without_times(json.loads(before["report.json"]))
    assert contents(sweep) == before


@pytest.mark.parametrize(
    ("bounds", "status", "verdict"),
    [("0,400,model=logistic", 0, "H1"), ("0,1", 4, None)],
)
def test_other_bounds_give_the_verdict_that_playing_would(cli, sweep, bounds, status, verdict):
    read = cli("report", sweep, f"--sprt={bounds}", "--exit-verdict", "--json")
    report, played = (
        json.loads(read.stdout),
        quick_match(["greedy", "random"], games=24, sprt=bounds),
    )
    assert (read.status, report["sprt"]["verdict"]) == (status, verdict)
    assert (report["games"], report["sprt"]["llr"]) == (played.games, played.llr)


def test_a_match_exits_with_its_verdict_if_asked(cli):
    arguments = ["match", "random", "greedy", "--exit-verdict", "--seed", 1]
    assert cli(*arguments, "--sprt", "0,400,model=logistic").status == 3
    assert "needs a sequential test" in cli(*arguments).stderr


def test_an_unfinished_match_is_running_or_interrupted(sweep, tmp_path):
    folder = shutil.copytree(sweep, tmp_path / "match")
    games = folder / "games.jsonl"
    games.write_bytes(games.read_bytes()[:-40])
    with MatchFolder(folder):
        assert read_match(folder).status == "running"
    assert "22 games of 24 (interrupted)" in str(read_match(folder))


def test_a_released_folder_is_read(cli):
    report = cli("report", SAMPLES / "match-v1", "--json").json()
    assert (report["wins"], report["status"], report["release"]) == (4, "finished", "0.1.0")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (None, "holds no match"),
        ({"seed": 1}, "does not describe a match"),
        ({"seed": 1, "max_forfeits": 21}, "match.json: max_forfeits"),
        ({"seed": 1, "files_sha256": [1]}, "files_sha256"),
    ],
)
def test_what_is_no_match_is_refused(cli, tmp_path, settings, message):
    if settings:
        (tmp_path / "match.json").write_text(json.dumps(settings))
    refused = cli("report", tmp_path)
    assert refused.status == 2 and message in refused.stderr
