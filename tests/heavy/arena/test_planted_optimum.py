from pathlib import Path

import pytest

from tests.arena.matches import program

pytestmark = pytest.mark.heavy


def test_tune_finds_it_against_a_field_by_placing(cli):
    engine = program(Path(__file__).with_name("planted_engine.py"), options=",time=1min")
    field = ["--against", "greedy", "--against", "random", "--players", 3, "--signal", "placing"]
    arguments = ["--option", "aim=0:160", "--games", 300, "--learning-rate", 0.3, "--seed", 1]
    report = cli("tune", engine, *field, *arguments, "--json").json()
    assert report["options"] == {"aim": pytest.approx(30, abs=15)}


def test_tune_finds_a_programs_planted_optimum(cli):
    engine = program(Path(__file__).with_name("planted_engine.py"), options=",time=1min")
    ranges = ["--option", "aim=0:200", "--option", "care=-6:10:int"]
    report = cli("tune", engine, *ranges, "--games", 400, "--seed", 1, "--json").json()
    assert [option["start"] for option in report["ranges"]] == [100, 2]
    assert report["options"] == {"aim": pytest.approx(30, abs=12), "care": pytest.approx(-2, abs=1)}
