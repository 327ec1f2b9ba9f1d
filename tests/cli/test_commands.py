import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from azul_engine import Position, __version__
from azul_engine.cli.main import COMMANDS
from tests.game.games import EXAMPLE, conformance_perft, example_document


def test_help_lists_every_command(cli):
    result = cli("--help")
    assert result.status == 0
    assert all(f" {name} " in result.stdout for name in COMMANDS)


def test_version(cli):
    assert cli("--version") == (0, f"azul-engine {__version__}\n", "")


def test_a_misspelt_command_is_a_usage_error(cli):
    result = cli("shwo")
    assert result.status == 2
    assert "'show'" in result.stderr


def test_new_prints_the_seeds_deal(cli):
    result = cli("new", "--players", 3, "--variant", "grey", "--seed", 9)
    assert result.json() == Position.new(3, "gray").deal(9).to_dict()


@pytest.mark.parametrize("option", [("--players", 5), ("--variant", "blue"), ("--seed", -1)])
def test_new_names_a_bad_option(cli, option):
    result = cli("new", *option)
    assert (result.status, result.stdout) == (2, "")
    assert result.stderr.startswith(f"error: {option[0][2:]}: must be")


def test_show_draws_text_svg_or_a_clean_file(cli):
    assert cli("show", EXAMPLE).stdout == f"{Position.from_dict(example_document())}\n"
    assert ElementTree.fromstring(cli("show", EXAMPLE, "--svg").stdout).tag.endswith("svg")
    untidy = EXAMPLE.read_text().lower().encode("utf-16")
    assert cli("show", "-", "--json", stdin=untidy).stdout == EXAMPLE.read_text()
    assert cli("show", EXAMPLE, "--svg", "--json").status == 2


def test_show_uses_colour_where_it_can(cli, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "48;5;26m B " in cli("show", EXAMPLE).stdout


def test_warnings_go_to_standard_error(cli):
    result = cli(
        "show", "-", "--json", stdin=json.dumps(example_document() | {"bag": None, "lid": None})
    )
    assert result.json()["lid"]["blue"] == 0
    assert result.stderr.startswith("warning: bag and lid are not given")


@pytest.mark.parametrize("command", [("show", "-"), ("analyse", "-"), ("perft", "-", 1)])
def test_every_fault_is_printed_with_status_2(cli, command):
    result = cli(*command, stdin=json.dumps(example_document() | {"round": 0, "to_move": 7}))
    assert (result.status, result.stdout) == (2, "")
    assert result.stderr.splitlines() == [
        "error: standard input has 2 faults:",
        "  round: must be from 1 to 100, not 0",
        "  to_move: must be from 0 to 1, not 7: seats count from 0",
    ]


@pytest.mark.parametrize("name", ["absent.json", "."])
def test_an_unreadable_file_is_bad_input(cli, tmp_path, name):
    result = cli("show", tmp_path / name)
    assert result.status == 2
    assert result.stderr.startswith(f"error: cannot read {tmp_path / name}: ")


def test_a_closed_pipe_ends_the_command_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as output:
        result = subprocess.run(
            [sys.executable, "-m", "azul_engine", "new"],
            stdout=output,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": ""},
        )
    assert (result.returncode, result.stderr) == (1, b"")


def test_perft(cli):
    case = conformance_perft()[0]
    text = json.dumps(case["position"])
    report = cli("perft", "-", 3, "--json", stdin=text).json()
    assert report["count"] == case["counts"][2]
    assert report["seconds"] >= 0
    assert cli("perft", "-", 1, stdin=text).stdout.startswith(f"{case['counts'][0]} sequences")
    assert cli("perft", "-", "--", -1, stdin=text).status == 2
