from collections import Counter
from xml.etree import ElementTree

import pytest

from azul_engine import Position
from azul_engine.game.position import state_of
from azul_engine.render.captions import player_names
from azul_engine.render.terminal import position_text
from tests.game.games import SIX_GAMES, example_document, random_game, table, wall

EXAMPLE = Position.from_dict(example_document())
SVG = "{http://www.w3.org/2000/svg}"


def test_the_text_picture_reads_without_colour():
    assert [line.rstrip() for line in str(EXAMPLE).splitlines()[:13]] == [
        "Round 3, standard wall: Player 2 to move",
        "",
        "1 [ B  W  W  W ]    2 [ Y  R  K  K ]    3 [            ]    4 [ B  R  K  W ]",
        "5 [            ]",
        "Centre  1  B  B  K  K",
        "",
        "  Player 1: 11 points                   > Player 2: 4 points",
        "1              .  |  .  Y  R  .  .      1              .  |  .  Y  R  .  .",
        "2           W  W  |  .  B  Y  .  .      2           Y  Y  |  .  B  .  R  .",
        "3        .  .  .  |  K  W  .  .  .      3        .  .  .  |  .  .  .  .  R",
        "4     .  .  .  .  |  .  .  .  .  Y      4     .  .  .  .  |  .  .  W  .  .",
        "5  .  .  .  R  R  |  .  .  .  .  .      5  .  B  B  B  B  |  .  .  .  .  .",
        "Floor  .  .  .  .  .  .  .              Floor  .  .  .  .  .  .  .",
    ]


@pytest.mark.parametrize(("players", "variant"), SIX_GAMES)
def test_every_phase_is_drawn_within_80_columns(players, variant):
    for position in {p.phase: p for p in random_game(3, players, variant)}.values():
        assert max(map(len, str(position).splitlines())) <= 80
        assert ElementTree.fromstring(position.to_svg()).tag == f"{SVG}svg"


def test_the_fullest_centre_and_floor_fit_and_keep_every_tile():
    position = table({"floor": "K" * 7}, {}, {}, {}, center="B" * 20 + "R" * 7, marker=0)
    lines = str(position).splitlines()
    assert max(map(len, lines)) <= 80
    assert "Floor  K  K  K  K  K  K  K  1  -14" in str(position)
    assert sum(line.split().count("R") for line in lines[:-3]) == 7


def test_a_narrow_terminal_stacks_the_boards():
    lines = position_text(state_of(EXAMPLE).fields(), width=44).plain.splitlines()
    assert max(map(len, lines[:-1])) <= 44


def test_the_headline_names_the_winners():
    full_row = {"wall": wall("xxxxx")}
    assert "Player 2 wins" in str(table({}, full_row))
    assert "Player 1 and Player 2 share the win" in str(table(full_row, full_row))


def test_each_colour_has_its_own_motif_and_every_tile_is_drawn():
    position = table(center="B" + "YY" + "RRR" + "KKKK" + "WWWWW", variant="gray")
    motifs = Counter(
        path.get("d") for path in ElementTree.fromstring(position.to_svg()).iter(f"{SVG}path")
    )
    # The marker, then each colour's tiles and its two samples beside the bag and lid counts.
    assert sorted(motifs.values()) == [1, 3, 4, 5, 6, 7]


def test_names_stay_text():
    names = ["<script>&\u00e9", "\x1b[2J[red]\x00\ud800"]
    picture = EXAMPLE.to_svg(names)
    texts = [element.text for element in ElementTree.fromstring(picture).iter(f"{SVG}text")]
    assert picture.isascii() and names[0] in texts
    drawn = position_text(state_of(EXAMPLE).fields(), names).plain
    assert "[2J[red]" in drawn and "\x1b" not in drawn


def test_a_position_draws_itself_in_jupyter():
    assert EXAMPLE._repr_svg_() == EXAMPLE.to_svg()


def test_a_name_keeps_its_joiners_and_wide_spaces_but_no_control():
    names = ["\u0645\u06cc\u200c\u062e \U0001f468\u200d\U0001f467", "\u5c71\u3000\u592a" * 9]
    assert player_names(2, names, max_length=80) == names
    assert player_names(2, ["a\x1b\n\u202eb", "\x00"]) == ["a b", "Player 2"]
