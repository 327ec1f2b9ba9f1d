"""Placing, and one engine among a field."""

import pytest

from azul_engine import GameRecord
from azul_engine.arena import read_match
from azul_engine.arena.games.places import Places
from azul_engine.arena.statistics import estimate
from tests.arena.matches import SAMPLES, faulty, games_in, quick_match


def ranks(game):
    boards = GameRecord.from_dict(game).last_position().to_dict()["players"]
    return [(board["score"], sum("." not in row for row in board["wall"])) for board in boards]


def placing(game, name="hero"):
    others = ranks(game)
    own = others.pop(game["names"].index(name))
    return sum(1 if own > other else 0.5 if own == other else 0 for other in others) / len(others)


def test_placing_agrees_with_the_records_and_takes_the_deal_as_its_unit(tmp_path):
    result = quick_match(["random,name=hero", "random"], players=4, games=40, out=tmp_path)
    games = games_in(tmp_path)
    tied = [game for game in games if len(set(game["final_scores"])) < 4]
    assert any(len(set(ranks(game))) > len(set(game["final_scores"])) for game in tied)
    assert any(len(set(ranks(game))) < 4 for game in tied)
    by_deal = [sum(map(placing, games[first : first + 4])) / 4 for first in range(0, 40, 4)]
    expected = estimate({value: by_deal.count(value) for value in by_deal})
    for report in (result.to_dict(), read_match(tmp_path).to_dict()):
        assert report["placing"] == pytest.approx(expected.score)
        assert report["placing_interval"] == pytest.approx(expected.score_interval)
    assert f"{expected.score:.1%}" in str(result)
    for game in games:
        assert list(Places.of(GameRecord.from_dict(game)).winners) == game["winners"]
    leads = [
        (4 * game["final_scores"][game["names"].index("hero")] - sum(game["final_scores"])) / 3
        for game in games
    ]
    assert result.mean_lead == pytest.approx(sum(leads) / 40)


def test_a_forfeit_comes_last_and_the_other_seats_share_the_win(log):
    result = quick_match(["greedy", faulty("always-error", log)], players=3, games=3, time_ms=6e4)
    assert (result.score, result.placing) == (0.5, 0.75)


def test_a_released_folder_has_a_placing():
    assert read_match(SAMPLES / "match-v1").placing == 1


def test_a_field_takes_turns_and_is_pooled_resumed_and_read_back(cli, tmp_path):
    engines = ["greedy,name=hero", "random,name=a", "greedy,name=b", "random,name=c"]
    arguments = ["match", *engines, "--field", "--players", 3, "--out", tmp_path, "--json"]
    assert cli(*arguments, "--games", 6).json()["games"] == 6
    report = cli(*arguments, "--games", 18).json()
    games = games_in(tmp_path)
    tables = ["".join(sorted(set(game["names"]) - {"hero"})) for game in games[::3]]
    assert tables == ["ab", "ac", "bc"] * 2
    assert (report["games"], report["total_games"], report["deals"]) == (18, 18, 6)
    assert report["placing"] == pytest.approx(sum(map(placing, games)) / 18)
    assert cli("report", tmp_path, "--json").json()["placing"] == report["placing"]
    assert "field: true there" in cli(*(a for a in arguments if a != "--field")).stderr
