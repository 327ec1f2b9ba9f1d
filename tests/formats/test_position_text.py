import re
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from azul_engine import Position, PositionError
from azul_engine.formats.position_text import is_position_text
from tests.game.games import ROOT, SIX_GAMES, example_document, random_game
from tests.game.odd_positions import odd_positions

CLEAN = Position.from_dict(example_document())
TEXT = (ROOT / "tests/samples/position_text_v1.txt").read_text().strip()


def test_the_version_1_sample_opens_and_is_the_manuals():
    assert (Position.from_text(TEXT), CLEAN.to_text()) == (CLEAN, TEXT)
    assert TEXT in (ROOT / "docs/formats.md").read_text()


@pytest.mark.parametrize(("players", "variant"), SIX_GAMES)
def test_every_phase_of_a_game_round_trips_in_characters_that_links_and_chats_keep(
    players, variant
):
    for position in random_game(3, players, variant)[-120:]:
        text = position.to_text()
        assert Position.from_text(text) == position
        assert quote(text, safe="") == text and not re.search(r"[._-]([._-]|$)", text)


@given(odd_positions())
def test_any_position_round_trips(position):
    assert Position.from_text(position.to_text()) == position


PASTED_AS = [
    f" {TEXT}\r\n",
    f"http://127.0.0.1:8000/#p={TEXT}",
    f"<https://example.org/azul/index.html#p={TEXT}&view=1>",
    f"`{TEXT}`",
    f"```text\n{TEXT}\n```",
    f"\u201c{TEXT}\u201d.",
    f"# mine\n{TEXT} // round 3",
    TEXT.upper(),
    TEXT.lower(),
    TEXT[:72] + "\n" + TEXT[72:],
    TEXT.replace("_", "\\_"),
    TEXT.replace("_", "%5F"),
]


@pytest.mark.parametrize("text", PASTED_AS)
def test_text_is_read_as_it_gets_pasted(text):
    assert is_position_text(text)
    assert Position.from_text(text) == CLEAN


@pytest.mark.parametrize("name", ["azul1_game.json", "games/azul1_a", "azul", "-", "a_b_c.txt"])
def test_a_file_name_is_not_taken_for_text(name):
    assert not is_position_text(name)


@pytest.mark.parametrize(
    ("right", "wrong", "expected"),
    [
        ("azul1", "azl1", "position text begins with 'azul1_', not 'azl1'"),
        ("azul1", "azul2", "position text version 2 is newer"),
        ("standard", "standrad", "at character 7: the kind of wall must be standard or gray"),
        ("_3_", "_0_", "at character 22: the round must be from 1 to 100"),
        ("2.2.0", "2.3.0", "at character 26: the player to move must be from 1 to 2, not 3"),
        ("BWWW", "BWXW", "at character 32: factory 1 must be tiles"),
        ("BWWW", "BWW", "at character 30: factory 1 has 3 tiles"),
        (".BRKW.0", ".BRKW", "at character 30: the factories must have 5 parts"),
        ("_BBKK", "", "at character 49: expected the centre"),
        ("KW3", "KW2", "at character 79: Player 1's wall row 3 must come to 5 cells"),
        ("2W2", "2K2", "on Player 2's board, column 3 of row 4 is white"),
        ("_8.9", "_7.9", "blue tiles add up to 19, not 20"),
        ("_2.4.6.3.6", "", "the text stops at character 137, before the lid"),
        ("_2.4.6.3.6", "_2.4.6.3.6_1", "at character 148: text follows the lid"),
        ("BBKK", "B" * 2000, "over 2000 characters"),
    ],
    ids=lambda text: text[:12],
)
def test_a_mistyped_text_gets_a_message_that_names_the_place(right, wrong, expected):
    with pytest.raises(PositionError) as error:
        Position.from_text(TEXT.replace(right, wrong))
    assert expected in str(error.value)


def test_text_cut_short_anywhere_is_refused():
    for length in range(len(TEXT)):
        with pytest.raises(PositionError):
            Position.from_text(TEXT[:length])


@given(st.integers(0, len(TEXT)), st.integers(0, 9), st.text("BYK0159._-x%\u00b2", max_size=3))
def test_damaged_text_is_refused_or_sound(start, length, noise):
    try:
        position = Position.from_text(TEXT[:start] + noise + TEXT[start + length :])
    except PositionError as error:
        assert "[" not in str(error)
    else:
        assert Position.from_text(position.to_text()) == position
