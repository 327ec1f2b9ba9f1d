import json
import re
from html.parser import HTMLParser

import pytest

from tests.review.records import conformance_record, last_choice, record_from

QUICK = ("--nodes", 300, "--seed", 1)
HOSTILE_NAMES = ["<b>[red]x&:smile:", '\x1b[2J\x07"><script>']


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.ids, self.text = [], [], [], ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]
        self.ids += [value for name, value in attributes if name == "id"]

    def handle_data(self, data):
        self.text += data


def blunder(names=("Ada", "Bo")):
    return record_from(last_choice(), "CRF", names=names).to_json()


def test_json_has_the_fixed_fields(cli):
    result = cli("review", "-", "--json", *QUICK, stdin=blunder()).json()
    (move,) = result["moves"]
    assert (move["player"], move["played"], move["best"]) == (0, "CRF", "CR1")
    assert (move["loss"], move["win_probability_loss"]) == pytest.approx((8, 1), abs=0.01)
    assert (move["grade"], move["proven"], move["refutation"]) == ("blunder", True, [])
    assert [reason["code"] for reason in move["reasons"]] == [
        "loses_game",
        "wall_points",
        "misses_bonus",
    ]
    assert [each["luck_error"] for each in result["players"]] == [0, 0]
    assert [each["mean_loss"] for each in result["players"]] == pytest.approx([8, 0], abs=0.01)
    assert [each["luck"] for each in result["players"]] == [0, 0]
    assert (result["scores"], result["winners"]) == ([19, 22], [1])


def test_the_report_has_a_summary_and_the_turning_points(cli):
    result = cli("review", "-", *QUICK, stdin=blunder())
    assert "Bo won in round 5." in result.stdout
    assert re.search(r"Mean loss +8\.00 +-", result.stdout)
    assert "Round 5, move 1, Ada: blunder" in result.stdout
    assert "8.0 points and 100% of win probability, leaving 0%" in result.stdout
    assert "Better was CR1, 1 red from the centre to line 1." in result.stdout
    assert result.stderr == "Reviewing round 5\n"


def test_four_long_names_fit_80_columns_and_stay_apart(cli):
    names = [f"expectimax,nodes={nodes}000" for nodes in (10, 11, 12, 13)]
    document = conformance_record(4, "gray", rounds=1) | {"names": names}
    report = cli("review", "-", *QUICK, stdin=json.dumps(document)).stdout
    assert "The game is unfinished, in round 2." in report
    assert all(name in report for name in names)
    assert max(map(len, report.splitlines())) <= 80


def test_the_page_is_self_contained_and_pictures_each_mistake(cli, tmp_path):
    path = tmp_path / "review.html"
    document = json.dumps(conformance_record())
    result = cli("review", "-", "--json", "--html", path, *QUICK, stdin=document).json()
    mistakes = [move for move in result["moves"] if move["grade"] in ("mistake", "blunder")]
    page = Page(path)
    assert mistakes
    assert page.tags.count("svg") == 1 + len(mistakes)
    assert page.ids == [f"move-{move['index']}" for move in mistakes]
    assert set(page.links) == {f"#{each}" for each in page.ids}
    assert "url(" not in page.text


def test_names_stay_text(cli, tmp_path):
    path = tmp_path / "review.html"
    result = cli("review", "-", "--html", path, *QUICK, stdin=blunder(HOSTILE_NAMES))
    assert HOSTILE_NAMES[0] in result.stdout
    assert not {"\x1b", "\x07"} & set(result.stdout + result.stderr)
    page = Page(path)
    assert "script" not in page.tags and page.tags.count("b") == 2  # the legend's own
    assert HOSTILE_NAMES[0] in page.text and '"><script>' in page.text


def test_long_and_joined_names_are_written_whole(cli, tmp_path):
    path = tmp_path / "review.html"
    names = ["expectimax,nodes=100000,top=1", "\u0645\u06cc\u200c\u0631\u0627\u3000x"]
    report = cli("review", "-", "--html", path, *QUICK, stdin=blunder(names)).stdout
    assert all(name in report and name in Page(path).text for name in names)


def test_a_game_without_moves_still_gets_a_report_and_a_page(cli, tmp_path):
    path = tmp_path / "review.html"
    result = cli("review", "-", "--html", path, stdin='{"players": 3, "rounds": []}')
    assert "No turning points." in result.stdout
    assert "No move was played." in Page(path).text


def test_game_chooses_a_line_of_a_jsonl_file(cli, tmp_path):
    path = tmp_path / "games.jsonl"
    path.write_text(f"{blunder()}\n{blunder(['Cy', 'Di'])}\n")
    assert cli("review", path, "--game", 2, "--json", *QUICK).json()["players"][0]["name"] == "Cy"
    beyond = cli("review", path, "--game", 3)
    assert beyond.status == 2 and "2 games" in beyond.stderr


def test_a_record_as_people_save_it_reviews_like_a_clean_one(cli):
    clean = json.dumps(conformance_record(rounds=1), indent=1)
    saved = "// club night\n" + clean.lower().replace("first_player", "firstPlayer")
    results = [
        cli("review", "-", "--json", *QUICK, stdin=text).json()
        for text in (clean, saved.replace("\n", "\r\n").encode("utf-16"))
    ]
    assert results[0] == results[1]


@pytest.mark.parametrize(
    ("key", "index", "wrong", "place"),
    [
        ("moves", 2, "9B1", "round 2, move 3"),
        ("factories", 0, "BBBBB", "rounds[1].factories[0]"),
        ("scores", 0, 99, "round 2, after move"),
    ],
)
def test_a_false_record_is_refused_with_its_place(cli, key, index, wrong, place):
    document = conformance_record()
    document["rounds"][1][key][index] = wrong
    result = cli("review", "-", stdin=json.dumps(document))
    assert (result.status, result.stdout) == (2, "")
    assert place in result.stderr


@pytest.mark.parametrize(
    ("destination", "cause"),
    [("game.json", "the record itself"), (".", "is a folder"), ("no/page.html", "no folder")],
)
def test_a_bad_page_destination_is_refused_at_once(cli, tmp_path, destination, cause):
    record = tmp_path / "game.json"
    record.write_text(blunder())
    result = cli("review", record, "--html", tmp_path / destination)
    assert result.status == 2 and cause in result.stderr
    assert record.read_text() == blunder()
