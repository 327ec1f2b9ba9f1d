"""Matches that are interrupted or killed, as real processes."""

import signal
import subprocess

import psutil
import pytest

from tests.arena.matches import (
    AZUL_ENGINE,
    faulty,
    games_in,
    is_running,
    json_lines,
    logged,
    wait_until,
    without_times,
)

pytestmark = pytest.mark.heavy


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_process_outlives_the_match(tmp_path, ending):
    log = tmp_path / "engine.log"
    command = [*AZUL_ENGINE, "match", faulty("hang", log), "random", "--time", "100s"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as match:
        try:
            wait_until(lambda: logged(log, "hanging"))
            descendants = [child.pid for child in psutil.Process(match.pid).children(True)]
            match.send_signal(ending)
            stdout, stderr = match.communicate(timeout=60)
        finally:
            match.kill()
    assert set(logged(log, "pid")) < set(descendants)
    wait_until(lambda: not any(map(is_running, descendants)))
    assert b"Traceback" not in stderr
    if ending != signal.SIGKILL:
        assert match.returncode == 1
        assert b"0 games of 100 (interrupted)" in stdout


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_the_same_command_resumes_to_the_same_result(cli, tmp_path, ending):
    engine = faulty("stall", tmp_path / "log")  # game 1 waits for log.go, while later ones finish
    arguments = ["match", engine, "greedy", "--games", "8", "--time", "100s", "--json"]
    resumable = [*arguments, "--jobs", "2", "--out", str(tmp_path / "cut")]
    with subprocess.Popen([*AZUL_ENGINE, *resumable], stdout=subprocess.DEVNULL) as match:
        try:
            wait_until(lambda: len(json_lines(tmp_path / "cut" / "games.jsonl")) >= 3)
        finally:
            match.send_signal(ending)
    assert games_in(tmp_path / "cut")[0]["id"] == "2"
    (tmp_path / "log.go").touch()
    resumed = cli(*resumable).json()
    seed = resumed["conditions"]["seed"]
    whole = cli(*arguments, "--seed", seed, "--out", tmp_path / "whole").json()
    assert without_times(resumed) == without_times(whole)
    assert games_in(tmp_path / "cut") == games_in(tmp_path / "whole")
