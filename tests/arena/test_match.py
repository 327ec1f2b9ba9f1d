import json
import os
import pty
import subprocess
from xml.etree import ElementTree

import pytest

from azul_engine import GameRecord, Position
from azul_engine.arena import run_match
from azul_engine.arena.games.conditions import make_conditions
from azul_engine.arena.players.base import MoveRequest
from azul_engine.arena.players.start import start_player
from azul_engine.arena.results.tally import Tally
from azul_engine.arena.spec import EngineSpec
from azul_engine.game.position import state_of
from tests.arena.matches import (
    AZUL_ENGINE,
    SIMPLE_ENGINE,
    faulty,
    games_in,
    logged,
    program,
    without_times,
)
from tests.game.games import random_game


@pytest.mark.parametrize(("players", "variant"), [(2, "standard"), (3, "gray"), (4, "standard")])
def test_the_report_agrees_with_the_records(cli, tmp_path, players, variant):
    report = cli(
        *("match", "greedy,name=hero", "greedy", "--games", 23, "--seed", 5, "--json"),
        *("--players", players, "--variant", variant, "--out", tmp_path),
    ).json()

    shares, margins, moves = [], [], 0
    for number, game in enumerate(games_in(tmp_path)):
        record = GameRecord.from_dict(game)
        seat, scores = record.names.index("hero"), list(record.final_scores)
        assert (record.players, record.variant, seat) == (players, variant, number % players)
        shares.append((seat in record.winners) / len(record.winners))
        margins.append(scores.pop(seat) - max(scores))
        moves += sum(len(entry.moves) for entry in record.rounds)
    assert report["games"] == len(shares) == 24
    assert (report["wins"], report["losses"]) == (shares.count(1), shares.count(0))
    assert report["score"] == pytest.approx(sum(shares) / 24)
    assert report["mean_margin"] == pytest.approx(sum(margins) / 24)
    assert [seat["score"] for seat in report["by_seat"]] == pytest.approx(
        [sum(shares[seat::players]) * players / 24 for seat in range(players)]
    )
    assert sum(engine["moves"] for engine in report["engines"]) == moves
    if players == 2:
        pairs = [2 * (a + b) for a, b in zip(shares[::2], shares[1::2], strict=True)]
        assert report["pentanomial"] == [pairs.count(halves) for halves in range(5)]


def test_paired_games_see_the_same_tiles_until_the_bag_is_refilled(tmp_path):
    run_match(["greedy", "random"], games=4, seed=9, out=tmp_path)
    a, b, c, d = ([entry["factories"] for entry in g["rounds"][:5]] for g in games_in(tmp_path))
    assert a == b != c == d


def test_with_node_limits_jobs_change_nothing(tmp_path):
    engines = ["mcts,evaluation=heuristic,memory=8", "expectimax,sampling=off,memory=8"]
    one, two = (
        run_match(engines, games=6, nodes=200, seed=3, jobs=jobs, out=tmp_path / str(jobs))
        for jobs in (1, 2)
    )
    assert games_in(tmp_path / "1") == games_in(tmp_path / "2")
    assert without_times(one.to_dict()) == without_times(two.to_dict())


def test_a_request_holds_the_position_and_limits_but_nothing_of_the_deals(tmp_path):
    log = tmp_path / "log"
    run_match([faulty("behave", log, ",nodes=50"), "random"], games=2, seed=123456789)
    request = logged(log, "request")[0]
    assert request.keys() == {
        "position",
        "time_ms",
        "nodes",
        "game_id",
        "legal_moves",
        "last_moves",
        "seed",
    }
    assert (request["nodes"], request["time_ms"], request["game_id"]) == (50, 10_000, "1")
    position = Position.from_dict(request["position"])
    assert request["legal_moves"] == [str(move) for move in position.legal_moves()]
    assert "123456789" not in log.read_text()
    assert Position.new().deal(request["seed"]) != position


def test_a_sequential_test_stops_by_itself_at_the_same_deal_for_any_jobs(cli):
    arguments = ["match", "greedy", "random", "--sprt", "0,100", "--seed", 1]
    report = cli(*arguments, "--jobs", 2, "--json").json()
    assert report["sprt"]["verdict"] == "H1" and report["sprt"]["llr"] >= 2.94
    text = cli(*arguments).stdout
    assert f"{report['games']} games" in text and report["games"] < 100
    assert "H1 accepted" in text and "normalised Elo" in text
    assert run_match(["random", "greedy"], sprt="0,100,model=logistic", seed=1).verdict == "H0"


def test_a_sweep_prints_a_bound(cli):
    arguments = ["match", "greedy", "random", "--games", 20, "--seed", 1]
    text = cli(*arguments).stdout
    assert "above +166.2" in text and "seed 1" in text and "nan" not in text.lower()
    report = cli(*arguments, "--json").json()
    assert (report["score"], report["elo"], report["elo_error"]) == (1, None, None)


@pytest.mark.parametrize(
    ("players", "gauntlet", "total", "own"),
    [(2, False, 36, 24), (2, True, 24, 24), (4, False, 72, 24)],
)
def test_many_engines_get_ratings_and_a_cross_table(players, gauntlet, total, own):
    engines = ["random,name=a", "greedy", "random,name=b"]
    result = run_match(engines, games=12, players=players, gauntlet=gauntlet, seed=1)
    assert (result.total_games, result.games) == (total, own)
    assert max(result.engines, key=lambda engine: engine.rating).name == "greedy"
    assert result.cross_table[1][0] == pytest.approx(1 - result.cross_table[0][1])
    assert result.cross_table[1][0] > 0.8
    assert (result.cross_table[1][2] is None) == gauntlet
    assert "Score against" in str(result)


def test_the_example_engine_beats_random():
    result = run_match(
        [program(SIMPLE_ENGINE), "random"], games=4, variant="gray", time_ms=30_000, seed=1
    )
    assert (result.wins, result.engines[0].faults) == (4, {})


def test_greedy_takes_the_most_points_now():
    greedy, checked = start_player(EngineSpec.parse("greedy")), 0
    for position in random_game(1, 2, "standard"):
        if position.phase != "offer":
            continue

        def score_after(move, position=position):
            after = position.play(move)
            points, floor_cost = state_of(after).round_points(position.to_move)
            return max(0, after.scores[position.to_move] + points - floor_cost)

        chosen = greedy.choose(MoveRequest(position, "", 1, None, None)).move
        assert score_after(chosen) == max(map(score_after, position.legal_moves()))
        checked += 1
    assert checked > 40


def test_the_tally_keeps_no_more_as_games_mount_up():
    conditions = make_conditions(["greedy", "random"])
    tally = Tally(conditions, 10_000)
    for number in range(10_000):
        tally.add(conditions.schedule.game(number ^ 3), GameRecord(final_scores=(1, 0)))
    assert (tally.games, dict(tally.first.outcomes), tally._early) == (10_000, {0.5: 5000}, {})
    assert 64 <= len(tally.first.snapshots) < 128


def test_a_name_stays_text_in_the_plot(tmp_path):
    run_match(["greedy,name=<b>&[red]", "greedy"], games=20, seed=1, out=tmp_path)
    plot = ElementTree.parse(tmp_path / "elo.svg").getroot()
    assert "<b>&[red] against greedy" in "".join(plot.itertext())
    assert len(plot.find(".//{*}polyline").get("points").split()) >= 10


def test_a_terminal_shows_a_bar_with_the_running_elo():
    ours, theirs = pty.openpty()
    command = [*AZUL_ENGINE, "match", "greedy", "random", "--games", "2", "--seed", "1", "--json"]
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "80"}
    with os.fdopen(ours, "rb", buffering=0) as terminal, os.fdopen(theirs, "wb") as stderr:
        match = subprocess.run(command, stdout=subprocess.PIPE, stderr=stderr, env=environment)
        assert b"2/2 games  +2 =0 -0  Elo above" in b"".join(iter(lambda: _read(terminal), b""))
    assert json.loads(match.stdout)["games"] == 2


def _read(terminal):
    os.set_blocking(terminal.fileno(), False)
    return terminal.read(4096) or b""


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["greedy"], "from 2 to 32 engines"),
        (["greedy", "minimax"], "engine 'minimax'"),
        (["greedy", "auto,weights=missing.bin"], "missing.bin"),
        (["greedy", "random", "--games", 0], "games: must be from 1"),
        (["greedy", "random", "--players", 5], "players: must be from 2 to 4"),
        (["greedy", "random", "--variant", "pink"], "variant"),
        (["greedy", "random", "--jobs", 0], "jobs"),
        (["greedy", "random", "--nodes", 0], "nodes"),
        (["greedy", "random", "--seed", -1], "seed"),
        (["greedy", "random", "--time", 5], "needs a unit"),
        (["greedy", "random", "--sprt", "5"], "sprt"),
        (["greedy", "random", "random", "--sprt", "0,5"], "two engines"),
        (["greedy", "random", "--out", __file__], "not a folder"),
    ],
)
def test_bad_options_exit_2_with_the_cause(cli, arguments, message):
    refused = cli("match", *arguments)
    assert (refused.status, refused.stdout) == (2, "")
    assert message in refused.stderr
