import json
import random
import shutil
from xml.etree import ElementTree

import pytest

from azul_engine.arena.spec import EngineSpec
from azul_engine.arena.tuning.history import History
from azul_engine.arena.tuning.ranges import read_ranges
from azul_engine.arena.tuning.spsa import Spsa
from azul_engine.search.core.parameters import search_params
from tests.arena.matches import SAMPLES, faulty, json_lines, logged

SAMPLE = SAMPLES / "tune-v1"
SEARCHER = ["tune", "auto,memory=1", "--option", "reserve_ms=0:100", "--nodes", 1, "--json"]


def test_spsa_finds_the_optimum_of_a_noisy_game():
    ranges = read_ranges(["a=0:100", "b=-1:1", "depth=1:9:int"], EngineSpec.parse("cmd:bot"))
    spsa, history, luck = Spsa(ranges, 3000, seed=1), History(ranges), random.Random(1)

    def elo(options):
        a, b, depth = options.values()
        return -300 * (((a - 80) / 50) ** 2 + (b + 0.5) ** 2 + ((depth - 3) / 4) ** 2)

    for iteration in range(spsa.iterations):
        _, plus, minus = spsa.trial(iteration, history.values)
        assert type(plus["depth"]) is int and 0 <= plus["a"] <= 100
        chance = 1 / (1 + 10 ** ((elo(minus) - elo(plus)) / 400))
        lead = sum(luck.random() < chance for _ in range(2)) - 1
        history.add(iteration, spsa.step(iteration, history.values, lead), 0)
    expected = {"a": pytest.approx(80, abs=5), "b": pytest.approx(-0.5, abs=0.1), "depth": 3}
    assert history.tuned() == expected


def test_each_side_is_sent_its_trial_beside_the_fixed_options(cli, tmp_path, log):
    engine = faulty("behave", log, ",option.x=4,option.fixed=7,time=1min")
    arguments = ["--option", "x=0:12", "--games", 3, "--players", 3, "--out", tmp_path / "run"]
    assert cli("tune", engine, *arguments).status == 0
    (line,) = json_lines(tmp_path / "run" / "iterations.jsonl")
    assert {line["plus"]["x"], line["minus"]["x"]} == {2, 6}
    for request in logged(log, "request"):
        is_plus = request["position"]["to_move"] == int(request["game_id"]) - 1
        assert request["options"] == {"fixed": 7, **line["plus" if is_plus else "minus"]}


def test_an_interrupted_run_resumes_to_the_same_result(cli, tmp_path, executor):
    def interrupt(index):
        if index == 4:
            raise KeyboardInterrupt

    whole = cli(*SEARCHER, "--seed", 3, "--players", 4, "--games", 32).json()
    assert whole["ranges"][0]["start"] == search_params({}).reserve_ms
    executor.before_task = interrupt
    cut = cli(*SEARCHER, "--seed", 3, "--players", 4, "--games", 32, "--out", tmp_path)
    assert (cut.status, json.loads(cut.stdout)["games"]) == (1, 16) and "resumes" in cut.stderr
    journal = tmp_path / "iterations.jsonl"
    journal.write_bytes(journal.read_bytes()[:-9])
    executor.before_task = lambda index: None
    assert cli(*SEARCHER, "--players", 4, "--out", tmp_path).json() == whole
    plot = ElementTree.parse(tmp_path / "options.svg").getroot()
    assert len(plot.find(".//{*}polyline").get("points").split()) == 9
    other = cli(*SEARCHER, "--option", "even_time=0:1", "--players", 4, "--out", tmp_path)
    assert other.status == 2 and "holds a different tuning run" in other.stderr


def test_a_version_1_folder_is_read_without_playing(cli, tmp_path):
    folder = shutil.copytree(SAMPLE, tmp_path / "run")
    report = cli("tune", "cmd:python -m bot", "--option", "aim=0:100", "--out", folder, "--json")
    values = [line["values"]["aim"] for line in json_lines(folder / "iterations.jsonl")]
    assert report.json()["options"]["aim"] == pytest.approx(sum(values[1:]) / 3, abs=0.01)


def test_an_engine_that_keeps_failing_stops_the_run(cli, log):
    failed = cli("tune", faulty("always-error", log), "--option", "x=0:1", "--max-forfeits", 1)
    assert failed.status == 1 and "keeps failing" in failed.stderr


@pytest.mark.parametrize(
    ("engine", "option", "message"),
    [
        ("greedy", "x=0:1", "no options to tune"),
        ("auto", "x=0:1", "'x' is not one of"),
        ("auto", "even_time=0:2", "from 0 to 1"),
        ("cmd:bot", "x=5", "NAME=LOW:HIGH"),
        ("cmd:bot", "x=0:nan", "NAME=LOW:HIGH"),
        ("cmd:bot", "x=2:1", "LOW must be below HIGH"),
        ("cmd:bot", "x=0:1.5:int", "whole numbers"),
        ("cmd,option.x=9:bot", "x=0:1", "must be in the range"),
    ],
)
def test_a_bad_option_is_refused_with_the_cause(cli, engine, option, message):
    refused = cli("tune", engine, "--option", option)
    assert refused.status == 2 and message in refused.stderr
