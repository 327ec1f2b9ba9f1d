import json
from dataclasses import replace

import pytest

from azul_engine import GameRecord, Position
from azul_engine.reasons import Reason
from azul_engine.review import review, summarise_games
from azul_engine.review.many_games import kind_of
from tests.review.records import conformance_record, last_choice, record_from

QUICK = ("--nodes", 300, "--seed", 1)


def last_move(move, *names):
    return record_from(last_choice(), move, names=names).to_json()


@pytest.fixture
def games(tmp_path):
    path = tmp_path / "games.jsonl"
    lines = [
        last_move("CRF", "Zoë", "Bo"),
        last_move("CR1", "Cy", "Di"),
        '{"players": 2, "rounds": [{"moves": ["1B1"]}]}',
        last_move("CR1", "Zoë", "Cy"),
        last_move("CR3", "Bo", "Zoë"),
    ]
    path.write_text("\n".join(lines), "utf-8")
    return path


def test_a_players_games_are_summed_up(cli, games):
    result = cli("review", games, "--all", "--player", "zoe\u0308 ", "--jobs", 2, "--json", *QUICK)
    printed, summary = result.json(), result.json()["summary"]
    assert "game 3" in result.stderr
    assert [game["number"] for game in printed["games"]] == [1, 4, 5]
    alone = cli("review", games, "--game", 4, "--json", *QUICK).json()
    assert printed["games"][1] == {"file": str(games), "number": 4, **alone}
    assert (summary["games"], summary["moves"], summary["mean_loss"]) == (3, 2, 4)
    assert [(each["result"], each["margin"]) for each in summary["results"]] == [
        ("loss", -3),
        ("win", 5),
        ("win", 2),
    ]
    assert summary["by_round"] == [
        {"round": 5, "moves": 2, "mean_loss": 4, "mean_win_probability_loss": 0.5}
    ]
    assert summary["by_kind"] == [
        {"kind": "scoring", "count": 1, "loss": 8, "win_probability_loss": 1}
    ]
    (worst,) = summary["worst_mistakes"]
    assert (worst["game"], worst["at"], worst["played"], worst["best"]) == (0, "5.1", "CRF", "CR1")
    assert Position.from_text(worst["position"]) == last_choice()


def test_the_report_covers_several_files_and_keeps_a_position_on_one_line(cli, games, tmp_path):
    other = tmp_path / "other.json"
    other.write_text(json.dumps(conformance_record(rounds=1) | {"names": ["Al", "Zoë"]}))
    report = cli("review", games, other, "--all", "--player", "Zoë", *QUICK).stdout
    assert "Zoë, 4 games: 2 won, 1 lost and 1 unfinished." in report
    assert last_choice().to_text() in report.splitlines()
    assert "All players, 4 games" in cli("review", games, "--all", *QUICK).stdout


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--all", "--player", "Eve"), "no game has 'Eve'; they have 'Zoë', 'Bo', 'Cy' and 'Di'"),
        (("--player", "Bo"), "add --all"),
        (("--all", "--game", 1), "for one game"),
        (("--all", "--jobs", 0), "jobs"),
        (("--all", "--weights", "absent.azn"), "absent.azn"),
    ],
)
def test_bad_requests_name_the_cause(cli, games, options, cause):
    result = cli("review", games, *options)
    assert (result.status, result.stdout) == (2, "")
    assert cause in result.stderr


def test_the_sums_agree_with_each_review_and_every_mistake_can_be_found_again():
    records = [GameRecord.from_dict(conformance_record(2, wall)) for wall in ("standard", "gray")]
    reviews = [review(record, nodes=300, seed=1) for record in records]
    summary = summarise_games(reviews, "Player 2")
    own = [each.players[1] for each in reviews]
    assert summary.luck == pytest.approx(own[0].luck + own[1].luck)
    assert summary.luck_error**2 == pytest.approx(own[0].luck_error ** 2 + own[1].luck_error ** 2)
    assert sum(each.moves for each in summary.by_round) == own[0].moves + own[1].moves
    errors = sum(summary.grades[grade] for grade in ("inaccuracy", "mistake", "blunder"))
    assert sum(each.count for each in summary.by_kind) == errors > 0
    for mistake in summary.worst_mistakes:
        position = records[mistake.game].position_at(*map(int, mistake.at.split(".")))
        assert position.to_text() == mistake.position


@pytest.mark.parametrize(
    ("codes", "kind"),
    [
        (["loses_game", "allows_line"], "defence"),
        (["floor", "wall_points"], "floor"),
        (["loses_later", "floor"], "long_term"),
        (["loses_game"], "ending"),
    ],
)
def test_an_errors_kind_is_that_of_its_main_reason(codes, kind):
    (move,) = review(record_from(last_choice(), "CRF"), nodes=300).moves
    assert kind_of(replace(move, reasons=tuple(Reason(code, "") for code in codes))) == kind
