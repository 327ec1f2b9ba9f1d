import json

import pytest

from azul_engine import GameRecord, InputError, Position
from azul_engine.arena import read_match
from tests.arena.matches import games_in, quick_match
from tests.game.games import EXAMPLE, random_game

ENGINES = ["greedy", "random"]


def middle_of_a_game(seed, players=2, variant="standard"):
    return list(random_game(seed, players, variant))[20]


def test_each_deal_starts_from_its_opening_in_every_seat(tmp_path):
    a, b = (middle_of_a_game(seed, 3, "gray") for seed in (1, 2))
    file = tmp_path / "openings.txt"
    file.write_text(f"# two of them\r\n{a.to_text()}\r\n\r\n{json.dumps(b.to_dict())}")
    result = quick_match(ENGINES, openings=file, games=9, out=tmp_path / "match")
    records = [GameRecord.from_dict(game) for game in games_in(tmp_path / "match")]
    assert [record.start for record in records] == [a, a, a, b, b, b, a, a, a]
    assert [record.names.index("greedy") for record in records] == [0, 1, 2] * 3
    assert "gray wall, from 2 openings" in str(result)
    file.unlink()
    assert read_match(tmp_path / "match").to_dict()["wins"] == result.wins


def test_every_table_plays_every_opening(tmp_path):
    a, b = map(middle_of_a_game, (1, 2))
    quick_match([*ENGINES, "random"], openings=[a, b], games=4, out=tmp_path)
    assert [GameRecord.from_dict(game).start for game in games_in(tmp_path)] == [a] * 6 + [b] * 6


def test_a_position_file_is_one_opening():
    assert quick_match(ENGINES, openings=EXAMPLE).to_dict()["conditions"]["openings"] == 1


def test_other_openings_make_another_match(tmp_path):
    a, b = map(middle_of_a_game, (1, 2))
    quick_match(ENGINES, openings=[a], out=tmp_path)
    assert quick_match(ENGINES, openings=[a], games=4, out=tmp_path).games == 4
    with pytest.raises(InputError, match="openings_sha256"):
        quick_match(ENGINES, openings=[b], out=tmp_path)


@pytest.mark.parametrize(
    ("second_line", "arguments", "message"),
    [
        ("{}", [], "line 2"),
        (Position.new(3).to_text(), [], "position 2 is for 3 players"),
        (list(random_game(1, 2, "standard"))[-1].to_text(), [], "position 2 the game is over"),
        ("", ["--players", 4], "openings are for 2 players on the standard wall, not 4"),
    ],
)
def test_bad_openings_are_refused_with_the_place(cli, tmp_path, second_line, arguments, message):
    (tmp_path / "book").write_text(f"{Position.new().to_text()}\n{second_line}")
    refused = cli("match", *ENGINES, "--openings", tmp_path / "book", *arguments)
    assert refused.status == 2 and message in refused.stderr
