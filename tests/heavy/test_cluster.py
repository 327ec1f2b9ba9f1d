"""Matches on a real Dask scheduler with two workers, all on loopback."""

import contextlib
import json
import logging
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import psutil
import pytest
from distributed import Client

from azul_engine.arena import MatchFailed, run_match
from azul_engine.evaluation.weights import SHIPPED
from azul_engine.executors import cluster as cluster_executor
from azul_engine.executors import open_executor
from azul_engine.formats.errors import EngineFailure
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
from tests.executors import tasks

pytestmark = pytest.mark.heavy

ROOT = Path(__file__).parents[2]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster(NamedTuple):
    address: str
    scheduler: subprocess.Popen
    workers: list[subprocess.Popen]


@pytest.fixture
def cluster(tmp_path):
    with contextlib.ExitStack() as stack:

        def dask(*arguments):
            command = [sys.executable, "-m", "dask", *map(str, arguments), *LOOPBACK]
            process = stack.enter_context(subprocess.Popen(command, cwd=ROOT))
            stack.callback(process.kill)
            return process

        announcement = tmp_path / "scheduler.json"
        scheduler = dask("scheduler", "--port", 0, "--scheduler-file", announcement)
        wait_until(lambda: announcement.exists() and announcement.read_text().endswith("}"))
        address = json.loads(announcement.read_text())["address"]
        options = ["--nthreads", 1, "--no-nanny", "--local-directory", tmp_path]
        workers = [dask("worker", address, *options) for _ in range(2)]
        with Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield Cluster(address, scheduler, workers)


def test_a_killed_worker_loses_no_game_and_counts_none_twice(cluster, tmp_path):
    log = tmp_path / "engine.log"
    engines = [faulty("behave", log), "mcts"]
    options = {"games": 60, "nodes": 200, "seed": 4}
    victim, games_at_kill = psutil.Process(cluster.workers[0].pid), []

    def kill_once_it_plays(result):
        if not games_at_kill and result.games and victim.children():
            games_at_kill.append(result.games)
            victim.kill()

    spread = run_match(
        engines, cluster=cluster.address, out=tmp_path / "a", progress=kill_once_it_plays, **options
    )
    assert games_at_kill[0] < 60
    wait_until(lambda: not any(map(is_running, logged(log, "pid"))))
    local = run_match(engines, out=tmp_path / "b", **options)
    assert [game["id"] for game in games_in(tmp_path / "a")] == [str(n) for n in range(1, 61)]
    assert games_in(tmp_path / "a") == games_in(tmp_path / "b")
    assert without_times(spread.to_dict()) == without_times(local.to_dict())


def test_the_executor_keeps_its_contract(cluster, cli):
    with open_executor(cluster=cluster.address) as executor:
        assert sorted(executor.map(tasks.square, [3, 3, *range(20)])) == sorted(
            [9, 9, *(n * n for n in range(20))]
        )
        assert len(set(executor.map(tasks.sleep, [0.2] * 6))) == 2
        with pytest.raises(ValueError, match="invalid literal"):
            list(executor.map(int, ["x"]))
    failed = cli("match", "cmd:no-such-engine", "random", "--cluster", cluster.address)
    assert failed.status == 1 and "did not start" in failed.stderr


def test_engines_end_with_a_killed_match_and_a_match_with_its_scheduler(cluster, tmp_path):
    def start_match(log):
        engines = [faulty("behave", log), "random"]
        command = [*AZUL_ENGINE, "match", *engines, "--games", "9999", "--cluster", cluster.address]
        command += ["--out", f"{log}-match"]
        return subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        )

    with start_match(tmp_path / "first") as match:
        try:
            wait_until(lambda: logged(tmp_path / "first", "request"))
        finally:
            match.kill()
    wait_until(lambda: not any(map(is_running, logged(tmp_path / "first", "pid"))))

    with start_match(tmp_path / "second") as match:
        try:
            wait_until(lambda: len(json_lines(tmp_path / "second-match" / "games.jsonl")) >= 4)
            cluster.scheduler.kill()
            stderr = match.communicate(timeout=120)[1]
        finally:
            match.kill()
    assert match.returncode == 1
    assert "lost the Dask scheduler" in stderr and "Traceback" not in stderr
    assert "the same command resumes" in stderr
    assert json.loads((tmp_path / "second-match" / "report.json").read_text())["status"] == "failed"


def test_a_scheduler_lost_between_results_is_reported_in_plain_words_alone(cluster, monkeypatch):
    monkeypatch.setattr(cluster_executor, "_CONNECT_SECONDS", 3)
    failed_sends = logging.getLogger("distributed.batched")
    with open_executor(cluster=cluster.address) as executor:
        assert not failed_sends.isEnabledFor(logging.ERROR)
        results = executor.map(tasks.square, range(100))
        next(results)
        cluster.scheduler.kill()
        wait_until(lambda: executor._client.status == "closed")
        for unfinished in (results, executor.map(tasks.square, [1])):
            with pytest.raises(EngineFailure, match="lost the Dask scheduler"):
                list(unfinished)
    assert failed_sends.isEnabledFor(logging.ERROR)


def test_workers_use_our_weights_and_release_but_never_their_own(
    cluster, cli, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)  # the workers run elsewhere, and have no such file
    shutil.copy(SHIPPED / "standard-2.azn", "new.azn")
    engines, options = ["auto,weights=new.azn", "auto"], {"games": 8, "nodes": 50, "seed": 1}
    spread = run_match(engines, cluster=cluster.address, **options)
    assert without_times(spread.to_dict()) == without_times(run_match(engines, **options).to_dict())
    arguments = ["--nodes", 50, "--cluster", cluster.address, "--json"]
    tuned = cli("tune", engines[0], "--option", "reserve_ms=0:99", "--games", 8, *arguments)
    assert tuned.json()["games"] == 8
    assert (
        cli("suite", "auto", *arguments).json()
        == cli("suite", "auto", "--nodes", 50, "--json").json()
    )
    monkeypatch.setattr(cluster_executor, "VERSION", "9.9")
    with pytest.raises(MatchFailed, match=r"a worker has azul-engine .*, not 9\.9"):
        run_match(engines, cluster=cluster.address, **options)


def test_an_address_needs_a_port(cli):
    refused = cli("match", "greedy", "random", "--cluster", "")
    assert refused.status == 2 and "HOST:PORT" in refused.stderr


def test_an_absent_scheduler_is_a_clear_error(cli, monkeypatch):
    monkeypatch.setattr(cluster_executor, "_CONNECT_SECONDS", 1)
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{not_listening.getsockname()[1]}"
        failed = cli("match", "greedy", "random", "--cluster", address)
    assert (failed.status, failed.stderr) == (1, f"error: no Dask scheduler answers at {address}\n")
