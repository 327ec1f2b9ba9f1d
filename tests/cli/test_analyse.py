import json
import signal
import socket
import subprocess
import sys

import pytest

import azul_engine
from azul_engine import Position
from azul_engine.formats.wording import percentage
from azul_engine.search.results import solved_assumption
from tests.game.games import EXAMPLE, ROOT, example_document, table
from tests.review.records import last_choice
from tests.service.servers import running_server

REPEATABLE = ("--nodes", 5000, "--seed", 3)
# Tests run in the background would otherwise pass on their indifference to Ctrl-C.
INTERRUPTIBLE = """
import signal
from azul_engine.cli.main import main
signal.signal(signal.SIGINT, signal.default_int_handler)
main()
"""


def without_clock(analysis):
    del analysis["statistics"]["elapsed_ms"]
    return analysis


@pytest.fixture(scope="module")
def address():
    with running_server() as server:
        yield server.address


@pytest.mark.parametrize(("name", "searcher"), [("analyse", "mcts"), ("analyze", "expectimax")])
def test_json_is_the_librarys_analysis(cli, name, searcher):
    printed = cli(name, EXAMPLE, *REPEATABLE, "--searcher", searcher, "--top", 4, "--json").json()
    position = Position.from_dict(example_document())
    expected = azul_engine.analyse(
        position, nodes=5000, seed=3, searcher=searcher, top=4, explain=True
    )
    assert without_clock(printed) == without_clock(expected.to_dict())
    assert len(printed["candidates"]) == 4


@pytest.mark.parametrize("file", [EXAMPLE, ROOT / "examples/four-players-gray.json"])
def test_the_report_has_board_move_candidates_reasons_and_statistics(cli, file):
    position = Position.from_json(file.read_bytes())
    analysis = azul_engine.analyse(position, nodes=5000, seed=3, explain=True)
    report = cli("analyse", file, *REPEATABLE).stdout
    assert report.startswith(str(position))
    assert f"Best move: {analysis.move}, {analysis.move.words()}" in report
    rows = [line.split()[:2] for line in report.splitlines()]
    for candidate in analysis.candidates:
        assert [candidate.move.text, percentage(candidate.win_probability)] in rows
        assert candidate.reasons
        assert all(reason.text in " ".join(report.split()) for reason in candidate.reasons)
    assert f"{analysis.statistics.nodes:,} nodes" in report
    assert max(map(len, report.splitlines())) <= 80


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--time", "100"), "needs a unit"),
        (("--nodes", 0), "nodes"),
        (("--searcher", "minimax"), "expectimax"),
        (("--level", 11), "level"),
        (("--top", "many"), "--top: must be a whole number"),
        (("--compare", "3B1"), "3B1 is illegal"),
        (("--moves", ","), "at least one move"),
        (("--clock", "5"), "clock"),
        (("--at", "1.1"), "this is a position"),
        (("--memory-mb", 0), "memory"),
        (("--weights", "absent.weights"), "absent.weights"),
        (("--weights", EXAMPLE), "weights"),
    ],
)
def test_a_bad_option_is_named(cli, options, cause):
    result = cli("analyse", EXAMPLE, *options)
    assert (result.status, result.stdout) == (2, "")
    assert cause in result.stderr


def test_moves_compare_and_switches_reach_the_search(cli):
    flags = "--moves", "4b5,2K1", "--compare", "4B1", "--compare", "CKF", "--no-sampling"
    printed = cli("analyse", EXAMPLE, *REPEATABLE, *flags, "--json").json()
    assert {each["move"]["text"] for each in printed["candidates"]} == {"4B5", "2K1"}
    assert [each["move"]["text"] for each in printed["compared"]] == ["4B1", "CKF"]
    assert all(each["reasons"] for each in printed["candidates"] + printed["compared"])
    assert printed["statistics"]["deals_sampled"] == 0


def test_a_compared_move_gets_a_verdict_and_its_punishment(cli):
    text = last_choice().to_text()
    report = cli("analyse", text, *REPEATABLE, "--top", 1, "--compare", "CRF,CR1").stdout
    assert (
        "CRF, 1 red from the centre to the floor, against CR1: -100% to win, -8.0 points." in report
    )
    assert "CR1, 1 red from the centre to line 1, is the best move." in report
    assert "The game ends in a loss, 19 to 22 with end bonuses." in report
    assert "(proven)" in report and "*" not in report


@pytest.mark.parametrize("searcher", ["mcts", "expectimax"])
def test_a_solved_value_with_three_players_says_what_it_assumes(cli, searcher):
    position = ROOT / "tests/search/cases/proven-line-three.json"
    report = cli("analyse", position, "--nodes", 100_000, "--searcher", searcher).stdout
    assert "(solved*)" in report
    assert f"* Solved: exact {solved_assumption(searcher)}." in report


def test_at_analyses_a_point_of_a_game(cli):
    record = ROOT / "examples/game.json"
    position = azul_engine.GameRecord.from_file(record).position_at(3, 4)
    at, direct = (
        without_clock(cli("analyse", *source, *REPEATABLE, "--no-explain", "--json").json())
        for source in ((record, "--at", "3.4"), (position.to_text(),))
    )
    assert at == direct


def test_a_position_with_no_move_is_bad_input(cli):
    result = cli("analyse", "-", stdin=table().to_json())
    assert result.status == 2
    assert "deal" in result.stderr


def test_a_server_gives_the_same_analysis_and_warnings(cli, address):
    text = json.dumps(example_document() | {"bag": None, "lid": None})
    here = cli("analyse", "-", *REPEATABLE, "--json", stdin=text).json()
    there = cli("analyse", "-", *REPEATABLE, "--json", "--server", address, stdin=text).json()
    assert without_clock(there) == without_clock(here)
    assert len(here["warnings"]) == 1


def test_a_server_is_not_silently_asked_without_the_weights_given(cli, address):
    result = cli("analyse", EXAMPLE, "--weights", EXAMPLE, "--server", address)
    assert result.status == 2
    assert "its own weights" in result.stderr


def test_a_server_that_has_gone_is_a_failure_without_a_traceback(cli):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        gone = f"127.0.0.1:{not_listening.getsockname()[1]}"
        result = cli("analyse", EXAMPLE, "--server", gone)
    assert result.status == 1
    assert gone in result.stderr


@pytest.mark.parametrize("remote", [False, True])
def test_a_long_search_shows_progress_and_ctrl_c_prints_the_best_so_far(remote, address):
    command = [sys.executable, "-c", INTERRUPTIBLE, "analyse", EXAMPLE, "--time", "50s", "--json"]
    with subprocess.Popen(
        command + ["--server", address] * remote,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        progress = process.stderr.readline()
        process.send_signal(signal.SIGINT)
        output, _ = process.communicate()
    assert progress.startswith("Searching:")
    assert process.returncode == 0
    assert json.loads(output)["statistics"]["stop_reason"] == "stopped"


def test_a_local_analysis_loads_no_heavy_library():
    command = [sys.executable, "-Ximporttime", "-m", "azul_engine", "analyse", EXAMPLE, "--nodes=9"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"grpc", "numpy", "torch", "asyncio", "pydantic", "multiprocessing"}


def test_reasons_have_the_records_names_in_text_and_in_json(cli, tmp_path):
    record = json.loads((ROOT / "tests/review/four-way-tie.json").read_text())
    names = ["Ada", "Bo", "Cy", "Di"]
    (path := tmp_path / "game.json").write_text(json.dumps(record | {"names": names}))
    options = (path, "--at", "5.7", "--top", 8, "--nodes", 3000, "--seed", 1)
    candidates = cli("analyse", *options, "--json").json()["candidates"]
    named = [r for each in candidates for r in each["reasons"] if "player" in r["numbers"]]
    assert named and all(names[each["numbers"]["player"]] in each["text"] for each in named)
    assert " ".join(named[0]["text"].split()[:3]) in " ".join(
        cli("analyse", *options).stdout.split()
    )
