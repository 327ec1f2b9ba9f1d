import json
import signal
import subprocess
import sys
from statistics import fmean, stdev

import pytest

from azul_engine import GameRecord, InputError, Position, SearchControl, analyse, rollout
from azul_engine.rollouts.playout import Playouts
from tests.cli.test_analyse import INTERRUPTIBLE
from tests.game.games import EXAMPLE, ROOT, SIX_GAMES, example_document, table
from tests.review.records import conformance_positions, conformance_record, last_choice
from tests.search.test_goals import case

QUICK = {"moves": ["4B5", "4BF"], "nodes": 20, "seed": 1}
FLAGS = ("--moves", "4B5,4BF", "--nodes", 20, "--seed", 1)


def example():
    return Position.from_dict(example_document())


def test_a_seed_gives_one_result_on_any_number_of_workers_and_at_the_command_line(cli):
    result = rollout(example(), games=12, **QUICK)
    printed = cli("rollout", EXAMPLE, *FLAGS, "--games", 12, "--jobs", 2, "--json").json()
    assert printed == result.to_dict()
    assert (result.stop_reason, [each.games for each in result.candidates]) == ("games", [12, 12])
    assert rollout(example(), games=12, **QUICK | {"seed": 2}).candidates != result.candidates


@pytest.mark.parametrize(("players", "variant"), [(2, "standard"), (3, "gray")])
def test_luck_averages_zero_and_taking_it_off_narrows_the_spread(players, variant):
    start = GameRecord.from_dict(conformance_record(players, variant, rounds=3)).last_position()
    playouts = Playouts([start], seat=0, nodes=20, seed=1)
    games = [playouts(game)[1][0] for game in range(80)]
    lucks = [game.luck.margin for game in games]
    assert abs(fmean(lucks)) < 4 * stdev(lucks) / len(lucks) ** 0.5
    assert stdev(game.value.margin for game in games) < stdev(game.result.margin for game in games)


def test_a_game_that_ends_this_round_is_exact_and_stops_early():
    result = rollout(last_choice(), moves=["CRF", "cr1", "CR1"])
    best, worse = result.candidates
    assert (result.stop_reason, result.games, best.move.text) == ("sure", 100, "CR1")
    assert (best.win_probability, best.margin, best.margin_error) == (1, 5, 0)
    assert (worse.win_probability_difference, worse.margin_difference) == (-1, -8)
    assert rollout(last_choice(), games=120, stop_early=False).games == 120


def test_a_breakdown_of_a_last_move_is_its_scoring():
    best, worse = rollout(last_choice(), moves=["CR1", "CRF"], games=2).to_dict()["candidates"]
    nothing = {"columns": 0, "colors": 0, "cells": [[1] * 5, *[[0] * 5] * 4]}
    assert best["breakdown"][0] == {"wall": 5, "floor": 0, "rows": 2, **nothing}
    assert best["breakdown"][1] == {"wall": 5, "floor": -1, "rows": 2, **nothing}
    assert (worse["breakdown"][0]["floor"], worse["breakdown"][0]["cells"][0][2]) == (-1, 0)


@pytest.mark.parametrize(("players", "variant"), SIX_GAMES)
def test_the_breakdowns_add_up_to_the_lead(players, variant):
    position = next(each for each in conformance_positions(players, variant) if each.round == 4)
    moves = position.legal_moves()[:1]
    (played,) = rollout(position, moves=moves, games=3, nodes=5, seed=1).candidates
    finals = [now + own.total for now, own in zip(position.scores, played.breakdown, strict=True)]
    assert finals.pop(position.to_move) - fmean(finals) == pytest.approx(played.lead, abs=1e-3)
    assert sum(each.floor for each in played.breakdown) < 0


def test_equal_moves_are_in_no_sure_order(cli):
    position = ROOT / "tests/search/cases/equal-moves.json"
    report = cli("rollout", position, "--moves", "1B2,2B2", "--nodes", 10).stdout
    assert "It comes to the same as" in report
    assert "too close" not in report and "order is sure" not in report


@pytest.mark.parametrize("goal", ["win", "place", "points"])
def test_a_last_round_of_three_is_played_many_times_and_agrees_with_analysis(goal):
    position = case("proven-line-three")
    searched = analyse(position, nodes=500_000, goal=goal, top=2).candidates
    moves = [each.move for each in searched]
    result = rollout(position, moves=moves, goal=goal, games=600, seed=1, stop_early=False)
    played = {each.move: each for each in result.candidates}
    for each in searched:
        for figure in ("win_probability", "margin", "placing", "lead"):
            error = getattr(played[each.move], f"{figure}_error")
            assert abs(getattr(played[each.move], figure) - getattr(each, figure)) < 2 * error


def test_a_control_returns_what_there_is():
    control, seen = SearchControl(), []

    def progress(so_far):
        seen.append(so_far.games)
        control.stop()

    result = rollout(example(), control=control, progress=progress, **QUICK)
    assert (seen, result.games, result.stop_reason) == ([1], 1, "stopped")
    assert result.candidates[0].margin_error is None
    assert rollout(example(), control=control, **QUICK).candidates == ()


def test_the_report_gives_errors_and_says_what_is_too_close(cli):
    exact = cli("rollout", last_choice().to_text(), "--moves", "CR1,CRF").stdout
    assert "CRF 0% ± 0 -3.0 ± 0.0 -100% ± 0 -8.0 ± 0.0" in " ".join(exact.split())
    assert "CR1 Player 1 20 5.0 0.0 2.0 0.0 0.0 27.0" in " ".join(exact.split())
    assert "#   # 100   #   #" in exact
    assert "too close" not in exact and "the order is sure" in exact
    assert "too close to call" in cli("rollout", EXAMPLE, *FLAGS, "--games", 1).stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"goal": "draw"}, "goal"),
        ({"games": 0}, "games"),
        ({"nodes": 1.5}, "nodes"),
        ({"jobs": 0}, "jobs"),
        ({"seed": -1}, "seed"),
        ({"moves": []}, "at least one move"),
        ({"moves": "3B1"}, "3B1 is illegal"),
        ({"weights": "absent.azn"}, "absent.azn"),
    ],
)
def test_bad_arguments_name_the_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        rollout(example(), **arguments)


def test_a_position_with_no_move_is_refused():
    with pytest.raises(InputError, match="no move to make"):
        rollout(table())


def test_it_shows_progress_and_ctrl_c_prints_what_it_has():
    flags = [*map(str, FLAGS), "--games", "1000000", "--no-stop-early", "--json"]
    command = [sys.executable, "-c", INTERRUPTIBLE, "rollout", EXAMPLE, *flags]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True) as process:
        progress = process.stderr.readline()
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate()
    assert progress.startswith("Game ") and "Traceback" not in errors
    assert process.returncode == 0
    assert json.loads(output)["stop_reason"] == "stopped"
    assert json.loads(output)["candidates"][0]["games"] > 0
