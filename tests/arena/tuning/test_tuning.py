import json
import random
import shutil
from xml.etree import ElementTree

import pytest

from azul_engine.arena.games.places import Places
from azul_engine.arena.games.referee import Referee
from azul_engine.arena.games.roster import Roster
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


def test_a_resumed_run_keeps_every_setting_until_another_is_given(cli, tmp_path):
    def stored():
        return json.loads((tmp_path / "tune.json").read_text())

    settings = {"learning_rate": 0.5, "perturbation": 0.25, "signal": "placing", "max_forfeits": 0}
    options = [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]
    cli(*SEARCHER, *options, "--games", 2, "--out", tmp_path).json()
    report = cli(*SEARCHER, "--games", 4, "--out", tmp_path).json()
    assert (report["learning_rate"], report["perturbation"], report["games"]) == (0.5, 0.25, 4)
    assert stored().items() >= settings.items()
    cli(*SEARCHER, "--learning-rate", 0.1, "--out", tmp_path).json()
    assert stored().items() >= {**settings, "learning_rate": 0.1, "games": 4}.items()


@pytest.mark.parametrize("signal", ["wins", "placing"])
def test_against_a_field_both_sides_play_the_same_deal_at_the_same_table(
    cli, tmp_path, monkeypatch, signal
):
    played, options = [], {}
    play, set_options = Referee.__call__, Roster.set_options
    monkeypatch.setattr(Referee, "__call__", lambda *a: played.append(play(*a)) or played[-1])
    monkeypatch.setattr(
        Roster, "set_options", lambda *a: options.update({len(played): a[1:]}) or set_options(*a)
    )
    field = ["--against", "greedy", "--against", "auto,memory=1", "--against", "mcts,memory=1"]
    arguments = ["tune", SEARCHER[1], "--option", "exploration=0.5:50", "--nodes", 100, "--json"]
    arguments += ["--players", 3, "--seed", 1, "--out", tmp_path]
    assert cli(*arguments, *field, "--signal", signal, "--games", 18).json()["games"] == 18

    def result(game):
        seat, scores = game.game.seats.index(0), game.record.final_scores
        if signal == "wins":
            return (seat in game.record.winners) / len(game.record.winners)
        return Places.of(game.record).opponents_below(seat) / (len(scores) - 1)

    lines = json_lines(tmp_path / "iterations.jsonl")
    for first, line, table in zip((0, 6, 12), lines, ({1, 2}, {1, 3}, {2, 3}), strict=True):
        plus, minus = played[first : first + 3], played[first + 3 : first + 6]
        assert [p.game for p in plus] == [m.game for m in minus]
        assert set(plus[0].game.seats) == {0, *table}
        assert (options[first], options[first + 3]) == ((0, line["plus"]), (0, line["minus"]))
        lead = (sum(map(result, plus)) - sum(map(result, minus))) / 2
        assert line["lead"] == pytest.approx(lead)
    assert any(line["lead"] for line in lines)
    assert "holds a different tuning run" in cli(*arguments).stderr


def test_a_failing_opponent_is_the_one_that_is_named(cli, log):
    opponent = faulty("always-error", log, ",name=broken,time=1min")
    failed = cli(*SEARCHER, "--against", opponent, "--max-forfeits", 1)
    assert failed.status == 1 and "'broken' keeps failing" in failed.stderr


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
