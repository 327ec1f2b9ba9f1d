"""Only distinct games narrow an interval or move a test."""

import json
import shutil
from pathlib import Path

import pytest

from azul_engine import Position
from azul_engine.arena import read_match, run_match
from tests.arena.matches import SAMPLES, games_in, quick_match, without_times

BOOK = Path(__file__).with_name("last-round-book.txt")
LAST_ROUNDS = [Position.from_text(line) for line in BOOK.read_text().split()]
ENGINES = ["auto,nodes=300,memory=1", "greedy"]


def test_last_round_openings_are_played_once_and_the_match_says_why(cli, tmp_path):
    arguments = ["match", *ENGINES, "--openings", BOOK, "--seed", 1, "--json"]
    report = cli(*arguments, "--games", 400, "--out", tmp_path).json()
    once = cli(*arguments, "--games", 8).json()
    assert (report["deals"], report["status"], len(games_in(tmp_path))) == (4, "finished", 8)
    assert report["score_interval"] == once["score_interval"]
    assert "would be repeats" in report["warnings"][0] and not once["warnings"]
    assert "would be repeats" in str(read_match(tmp_path))


def test_one_opening_given_many_times_decides_no_test():
    result = quick_match(
        ["greedy", "random"], openings=LAST_ROUNDS[:1] * 50, games=100, sprt="0,99"
    )
    assert (result.estimate.deals, result.verdict) == (1, None)


def test_a_mixed_book_makes_up_the_games_from_its_early_openings_for_any_jobs(tmp_path):
    options = {"openings": [*LAST_ROUNDS, Position.new().deal(1)], "games": 16, "seed": 1}
    one = run_match(["greedy", "greedy"], **options, out=tmp_path / "1")
    two = run_match(["greedy", "greedy"], **options, out=tmp_path / "2", jobs=2)
    assert [game["start"]["round"] for game in games_in(tmp_path / "1")] == [5] * 8 + [1] * 8
    assert (one.games, one.warnings) == (16, ())
    for same in (two, read_match(tmp_path / "2")):
        assert without_times(same.to_dict()) == without_times(one.to_dict())


def test_the_repeats_in_a_released_folder_no_longer_count():
    folder = SAMPLES / "match-v1-repeats"
    assert (len(games_in(folder)), read_match(folder).games) == (6, 2)


@pytest.mark.parametrize("gauntlet", [False, True])
def test_every_pairing_gets_the_same_deals_and_a_deal_counts_once(tmp_path, gauntlet):
    result = quick_match(["greedy", "random", "random"], games=4, gauntlet=gauntlet, out=tmp_path)
    deals = [tuple(game["rounds"][0]["factories"]) for game in games_in(tmp_path)]
    half = len(deals) // 2
    assert deals == [deals[0]] * half + [deals[-1]] * half and deals[0] != deals[-1]
    assert (result.games, result.estimate.deals, sum(result.pentanomial)) == (8, 2, 4)


def test_a_released_gauntlet_reports_and_resumes_on_its_own_schedule(tmp_path):
    folder = shutil.copytree(SAMPLES / "match-v1-gauntlet", tmp_path / "match")
    assert read_match(folder).estimate.deals == 2
    result = quick_match(["greedy", "random", "random"], games=4, gauntlet=True, out=folder)
    deals = {json.dumps(game["rounds"][0]["factories"]) for game in games_in(folder)}
    assert len(deals) == result.estimate.deals == read_match(folder).estimate.deals == 4
