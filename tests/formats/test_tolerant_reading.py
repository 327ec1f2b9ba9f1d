"""Files as people save them read like clean ones; the wire takes the schema alone."""

import codecs
import json
import re

import pytest

from azul_engine import Position, PositionError
from tests.game.games import EXAMPLE, ROOT, SIX_GAMES, example_document, random_game, table

TEXT = EXAMPLE.read_text()
CLEAN = Position.from_json(TEXT)

SAVED_AS = {
    "byte-order mark": codecs.BOM_UTF8 + TEXT.encode(),
    "byte-order mark in text": "\ufeff" + TEXT,
    "utf-16": TEXT.encode("utf-16"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "utf-16 unmarked": TEXT.encode("utf-16-le"),
    "windows-1252 comment": ("// Jo\u00e3o's game\n" + TEXT).encode("cp1252"),
    "markdown fence": f"```json\n{TEXT}```\n",
    "crlf": TEXT.replace("\n", "\r\n"),
    "cr after a comment": ("// note\n" + TEXT).replace("\n", "\r"),
    "no-break spaces": TEXT.replace(" ", "\u00a0"),
    "comments": TEXT.replace('"round"', '/* a "[{," \n */ # so\n// it\'s {\n"round"') + "// end",
    "trailing commas": re.sub(r"(\s*[\]}])", r",\1", TEXT),
    "comma, then comment": TEXT.replace('"floor": ""', '"floor": "", // none'),
}
SPELT_AS = {
    "upper case": TEXT.upper().replace("NULL", "null"),
    "full-width": re.sub(r"[A-Zs]", lambda letter: chr(ord(letter[0]) + 0xFEE0), TEXT),
    "factories as one string": re.sub(r'\["BWWW.*\]', '"BWWW, YRKK, , BRKW, -"', TEXT),
    "lower case": TEXT.lower(),
    "stray spaces": re.sub(r'"(\w*)"', r'" \1 "', TEXT),
    "camel case": TEXT.replace("to_move", "toMove").replace("first_player", "firstPlayer"),
    "centre": TEXT.replace("center", "centre"),
    "numbers in quotes": re.sub(r"(\d+)", r'"\1"', TEXT),
    "decimal numbers": re.sub(r"(\d+)", r"\1.0", TEXT),
    "list of letters": TEXT.replace('"BWWW"', '["w", "B", "W", "W"]'),
    "list of names": TEXT.replace('"BWWW"', '["Blue", "cyan", "teal", "Light Blue"]'),
    "names in text": TEXT.replace('"YRKK"', '"orange, red black,black"'),
    "spaced letters": TEXT.replace('"BBKK"', '"B B K K"').replace('".YR.."', '". Y R . ."'),
    "other colour keys": TEXT.replace('"white"', '"light_blue"').replace('"yellow"', '"Orange"'),
    "x on the wall": TEXT.replace('".YR.."', '".xX.."'),
    "wall row as a list": TEXT.replace('".YR.."', '["", "yellow", "x", null, "."]'),
    "marker in the centre": TEXT.replace('"BBKK"', '"1BBKK"'),
    "marker in a list": TEXT.replace('"BBKK"', '[1, "B", "B", "K", "K"]'),
}


@pytest.mark.parametrize("form", [*SAVED_AS, *SPELT_AS])
def test_reads_like_the_clean_file(form):
    data = (SAVED_AS | SPELT_AS)[form]
    assert data != TEXT
    position = Position.from_json(data)
    assert (position, position.warnings) == (CLEAN, ())


@pytest.mark.parametrize("form", SPELT_AS)
def test_strict_reading_refuses_other_spellings(form):
    with pytest.raises(PositionError):
        Position.from_dict(json.loads(SPELT_AS[form]), strict=True)


def test_tiles_are_read_in_any_order_and_written_in_one():
    document = example_document() | {"center": "KBKB"}
    assert Position.from_dict(document, strict=True).to_dict()["center"] == "BBKK"


def test_grey_is_gray():
    assert table(variant="Grey").variant == "gray"


@pytest.mark.parametrize("floor", ["1BBBBBBB", ["B"] * 7 + ["1"]])
def test_a_marker_written_in_a_full_floor_names_its_holder(floor):
    read = table({}, {"floor": floor}, center="R").to_dict()
    assert (read["marker"], read["players"][1]["floor"]) == (1, "BBBBBBB")


@pytest.mark.parametrize("key", ["version", "variant", "phase", "round", "first_player", "marker"])
def test_an_absent_field_is_worked_out(key):
    document = example_document()
    del document[key]
    assert Position.from_dict(document) == CLEAN


@pytest.mark.parametrize("key", ["bag", "lid"])
def test_bag_and_lid_give_each_other(key):
    position = Position.from_dict(example_document() | {key: None})
    assert (position, position.warnings) == (CLEAN, ())


def test_with_neither_the_unseen_tiles_are_in_the_bag_with_a_warning():
    position = Position.from_dict(example_document() | {"bag": None, "lid": None})
    assert list(position.to_dict()["bag"].values()) == [10, 13, 12, 14, 12]
    assert "taken to be in the bag" in position.warnings[0]


def test_the_first_player_is_counted_back_by_the_empty_factories():
    position = table({}, {}, {}, factories=["BBBB"] * 5, to_move=1)
    assert position.to_dict()["first_player"] == 2


def test_a_round_or_score_that_no_game_reaches_is_played_with_a_warning():
    document = example_document() | {"round": 2}
    document["players"][1]["score"] = 61
    warnings = Position.from_dict(document).warnings
    assert [warning.split(":")[0] for warning in warnings] == ["round", "players[1].score"]


@pytest.mark.parametrize(("players", "variant"), SIX_GAMES)
def test_every_position_of_a_game_round_trips_and_shows_its_phase(players, variant):
    for seed in range(2):
        for position in random_game(seed, players, variant)[-250:]:
            document = position.to_dict()
            read = Position.from_dict(document, strict=True)
            assert (read, hash(read), read.warnings) == (position, hash(position), ())
            assert json.loads(position.to_json()) == document
            if position.round < 100:
                assert Position.from_dict(document | {"phase": None}) == position


def test_the_version_1_sample_opens():
    text = (ROOT / "tests/samples/position_v1.json").read_text()
    position = Position.from_json(text)
    assert (position.variant, position.scores) == ("gray", (16, 12, 10, 9))
    assert position.to_dict().items() >= json.loads(text).items()
