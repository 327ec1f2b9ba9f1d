import json
import shutil
import subprocess
import sys
import time
import zlib

import numpy as np
import pytest

from azul_engine.arena import run_match
from azul_engine.evaluation.weights import SHIPPED
from azul_engine.training.checkpoint import read_checkpoint
from azul_engine.training.folder import TrainingFolder
from tests.game.games import ROOT

TINY = ("--games", 40, "--nodes", 50, "--end-nodes", 50, "--promotion-games", 4)
SAMPLE = ROOT / "tests" / "samples" / "training-v1"


def without_times(summary):
    return [generation | {"cpu_seconds": 0} for generation in summary["generations"]]


@pytest.fixture
def sample_run(tmp_path):
    return shutil.copytree(SAMPLE, tmp_path / "run")


def test_a_tiny_training_learns_to_beat_the_hand_written_evaluation(cli, tmp_path):
    options = ("--games", 1500, "--nodes", 100, "--promotion-games", 100, "--learning-rate", 0.004)
    options += ("--ends", 4, "--end-nodes", 100)
    summary = cli("train", tmp_path, "--generations", 3, *options, "--jobs", 2, "--json").json()
    first, *_, last = summary["generations"]
    assert last["error"] < 0.9 * first["error"]
    assert last["elo"] > 100
    engines = [f"auto,weights={summary['weights']}", "auto,evaluation=heuristic"]
    assert run_match(engines, games=100, nodes=100, seed=1).estimate.score_interval[0] > 0.5
    assert (tmp_path / "progress.png").read_bytes().startswith(b"\x89PNG")
    assert json.loads((tmp_path / "run.json").read_text())["generations"] == summary["generations"]


def test_a_killed_run_resumes_to_the_same_model(cli, tmp_path):
    arguments = ("--generations", 3, "--window", 2, *TINY)
    killed = tmp_path / "killed"
    command = [sys.executable, "-m", "azul_engine", "train", killed, *map(str, arguments)]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while not (killed / "samples-0002.zip").exists():
            assert process.poll() is None
            time.sleep(0.01)
        process.kill()
    assert len(read_checkpoint(killed).history) < 3

    resumed = cli("train", killed, "--json").json()
    whole = cli("train", tmp_path / "whole", *arguments, "--jobs", 2, "--json").json()
    assert resumed["settings"] == whole["settings"] and not list(killed.glob(".*"))
    assert without_times(resumed) == without_times(whole)
    models = [read_checkpoint(run).learners.parts() for run in (killed, tmp_path / "whole")]
    assert models[0] == models[1]
    assert sorted(path.name for path in killed.glob("samples*")) == [
        "samples-0002.zip",
        "samples-0003.zip",
    ]


def test_a_version_3_checkpoint_holds_the_models_that_it_did():
    learners = read_checkpoint(SAMPLE.with_name("training-v3")).learners
    checksums = [zlib.crc32(part.weights) for part in learners.parts()]
    assert checksums == [590018677, 1830232858, 2270379535, 2270379535]


@pytest.mark.parametrize("name", ["training-v1", "training-v3"])
def test_a_run_of_each_version_goes_on(cli, tmp_path, name):
    sample_run = shutil.copytree(SAMPLE.with_name(name), tmp_path / "run")
    (stored,) = read_checkpoint(sample_run).summary()["generations"]
    summary = cli("train", sample_run, "--generations", 2, *TINY, "--json").json()
    assert [generation["number"] for generation in summary["generations"]] == [1, 2]
    assert summary["generations"][0] == stored


def test_a_released_run_goes_on_with_its_last_generations_settings(cli, sample_run):
    summary = cli("train", sample_run, "--generations", 2, "--ends", 1, "--json").json()
    stored, new = summary["generations"]
    assert stored["games"] != 4000
    for name in ("games", "nodes", "learning_rate", "promotion_games"):
        assert new[name] == stored[name]


def test_one_games_weights_start_anothers_run(cli, tmp_path):
    game = ("--players", 4, "--variant", "gray", "--start-from", SHIPPED / "gray-2.azn")
    summary = cli("train", tmp_path / "new", "--generations", 1, *game, *TINY, "--json").json()
    engines = [f"auto,weights={summary['weights']}", "random"]
    assert run_match(engines, games=8, nodes=50, players=4, variant="gray", seed=1).score > 0.5


def cut_short(name):
    def spoil(run):
        (run / name).write_bytes((run / name).read_bytes()[:-200])

    return spoil


def make_newer(run):
    summary = np.frombuffer(b'{"version": 5}', np.uint8)
    np.savez(run / "checkpoint.npz", summary=summary)


@pytest.mark.parametrize(
    ("spoil", "options", "cause"),
    [
        (None, ("--players", 3), "holds a different run: 2 players on the standard wall, seed 0"),
        (None, ("--seed", 5), "holds a different run"),
        (None, ("--start-from", "absent.azn"), "absent.azn: cannot read the weights"),
        (None, ("--window", 0), "window: must be at least 1"),
        (None, ("--learning-rate", "nan"), "learning_rate: must be above 0"),
        (None, ("--scale", 0.5), "--scale needs --recipe"),
        (cut_short("checkpoint.npz"), (), "checkpoint.npz is damaged"),
        (cut_short("samples-0001.npz"), (), "samples-0001.npz is damaged; delete it"),
        (make_newer, (), "version 5 is newer"),
        (lambda run: (run / "checkpoint.npz").rename(run / "notes"), (), "not a training run"),
    ],
)
def test_a_folder_that_cannot_go_on_is_refused_and_kept(cli, sample_run, spoil, options, cause):
    if spoil:
        spoil(sample_run)
    before = {path: path.read_bytes() for path in sample_run.glob("*.npz")}
    result = cli("train", sample_run, "--generations", 2, *TINY, *options)
    assert result.status == 2
    assert cause in result.stderr
    assert {path: path.read_bytes() for path in before} == before


def test_a_damaged_checkpoint_points_to_the_weights(cli, sample_run):
    shutil.copy(SHIPPED / "standard-2.azn", sample_run / "best.azn")
    cut_short("checkpoint.npz")(sample_run)
    assert f"--start-from {sample_run / 'best.azn'}" in cli("train", sample_run).stderr


def test_a_new_folder_may_hold_other_files(cli, tmp_path):
    for name in (".DS_Store", "train.log"):
        (tmp_path / name).write_text("mine")
    arguments = ("--generations", 1, *TINY, "--promotion-games", 0, "--json")
    (generation,) = cli("train", tmp_path, *arguments).json()["generations"]
    assert (generation["promoted"], generation["score"]) == (True, None)
    assert (tmp_path / "train.log").read_text() == "mine"


def test_a_resumed_run_says_that_it_does_not_start_from_other_weights(cli, sample_run):
    result = cli("train", sample_run, "--generations", 1, "--start-from", SHIPPED / "gray-2.azn")
    assert result.status == 0
    assert "--start-from counts only for a new run" in result.stderr


def test_a_second_writer_is_refused(cli, sample_run):
    with TrainingFolder(sample_run).locked():
        result = cli("train", sample_run, *TINY)
    assert result.status == 2
    assert "in use by another training" in result.stderr
