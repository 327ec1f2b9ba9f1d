"""An impossible or ambiguous position is refused with each field and cause."""

import pickle
import re

import pytest

from azul_engine import Position, PositionError
from azul_engine.formats.reader import MAX_FAULTS
from tests.game.games import EXAMPLE, example_document, rows, table, wall


def changed(changes):
    """The example, without its bag and lid unless a change names one."""
    document = example_document()
    if not any(path.startswith(("bag", "lid")) for path in changes):
        del document["bag"], document["lid"]
    for path, value in changes.items():
        *parents, last = [int(k) if k.isdigit() else k for k in re.findall(r"\w+", path)]
        target = document
        for key in parents:
            target = target[key]
        target[last] = value
    return document


def faults_of(read, *arguments, **keywords):
    with pytest.raises(PositionError) as error:
        read(*arguments, **keywords)
    return error.value.faults


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("version", 2, "position format version 2 is newer"),
        ("variant", "joker", "must be standard or gray, not 'joker'"),
        ("phase", "deal", "there are tiles on the table"),
        ("round", 101, "must be from 1 to 100"),
        ("round", 2.5, "must be a whole number, not 2.5"),
        ("round", float("nan"), "must be a whole number, not NaN"),
        ("to_move", None, "is missing"),
        ("to_move", 2, "seats count from 0"),
        ("to_move", True, "not true"),
        ("marker", -1, "at least 0"),
        ("factories", None, "is missing"),
        ("factories", ["BBBB"] * 2, "2 players use 5 factories, not 2"),
        ("factories[0]", "BBBBB", "factory 1 has 5 tiles"),
        ("factories[0]", "BBB", "factory 1 has 3 tiles"),
        ("factories[0]", "BBB1", "is not a tile"),
        ("factories[0]", ["green"], "'green' is not a tile"),
        ("center", "BBKKRRR", "can have left at most 6"),
        ("center", "11", "more than once"),
        ("players", [{}], "2 to 4 players, not 1"),
        ("players", 2, "must be a list"),
        ("players[1]", "Ada", "must be an object"),
        ("players[0].score", -1, "must be from 0 to 415"),
        ("players[0].lines", ["B"], "must have 5 entries, not 1"),
        ("players[0].lines[3]", "BR", "mixes blue and red"),
        ("players[0].lines[0]", "BB", "line 1 holds 1 tile, not 2"),
        ("players[1].lines[2]", "R", "wall row 3 already has red"),
        ("players[0].wall[4]", "B....", "is yellow on the standard wall, not blue"),
        ("players[0].wall[4]", "....", "has 5 cells, not 4"),
        ("players[0].wall[3]", "xxxxx", "wall row 4 is full"),
        ("players[0].floor", "Y" * 8, "a floor holds 7 tiles, not 8"),
        ("players[0].floor", 1, "must be tiles"),
        ("players[0].scor", 1, "unknown key; did you mean 'score'?"),
        ("bag.blue", 7, "blue tiles add up to 19, not 20"),
        ("bag.blue", 21, "must be from 0 to 20"),
        ("lid.green", 1, "unknown key"),
    ],
)
def test_one_mistake_gives_one_fault_at_its_field(path, value, cause):
    (fault,) = faults_of(Position.from_dict, changed({path: value}))
    assert fault.field == path
    assert cause in fault.message


@pytest.mark.parametrize(
    ("board", "fields", "expected"),
    [
        ({"floor": "B" * 7}, {"center": "B" * 14}, "bag.blue: table and boards hold 21 blue"),
        ({"floor": "1"}, {"center": "1B"}, "players[0].floor: has the marker ('1'), but center"),
        ({"floor": "1"}, {"center": "B", "marker": 1}, "players[0].floor: has the marker"),
        ({"wall": wall("x....")}, {"variant": "gray"}, "players[0].wall[0]: on the gray wall"),
        ({"wall": wall("B.B..")}, {"variant": "gray"}, "players[0].wall[0]: wall row 1 has blue"),
        ({"wall": wall("B....", "B....")}, {"variant": "gray"}, "players[0].wall[1]: wall column"),
        ({"wall": wall("xxxxx")}, {"phase": "deal"}, "players[0].wall[0]: wall row 1 is full"),
        ({}, {"phase": "offer"}, "phase: is offer, but factories and centre hold no tile"),
        ({}, {"phase": "over"}, "phase: is over, but no wall row is full"),
        ({}, {"phase": "tiling", "variant": "gray"}, "phase: is tiling, but no line is full"),
        ({"lines": rows("B")}, {}, "phase: the standard wall has no tiling phase"),
        ({"lines": rows("B")}, {"phase": "deal"}, "players[0].lines[0]: is still full"),
        ({"lines": rows("B")}, {"variant": "gray", "to_move": 1}, "to_move: must be 0"),
        (
            {"lines": rows("B"), "wall": wall(".YRKW", "B....")},
            {"variant": "gray"},
            "players[0].lines[0]: no column",
        ),
        ({"floor": "B"}, {}, "players[0].floor: still has tiles"),
        ({}, {"marker": 0}, "marker: is still held"),
        ({}, {"first_player": 1}, "first_player: must be the player to move"),
        ({}, {"center": "B", "lid": {"blue": 20}}, "lid.blue: blue tiles add up to 21"),
        ({}, {"factories": ["B", "R"], "bag": {}}, "factories[1]: factory 2 has 1 tile"),
    ],
)
def test_fields_that_contradict_each_other(board, fields, expected):
    (fault,) = faults_of(table, board, **fields)
    assert str(fault).startswith(expected)


def test_all_faults_are_listed_at_once():
    changes = {
        "round": "soon",
        "to_mvoe": 0,
        "factories[1]": "YRKKK",
        "factories[3]": "?",
        "players[0].lines[3]": "BR",
        "players[1].wall[4]": "R....",
        "players[1].score": -3,
    }
    assert {fault.field for fault in faults_of(Position.from_dict, changed(changes))} == set(
        changes
    )


def test_a_newer_version_is_refused_alone_whatever_else_it_holds():
    (fault,) = faults_of(Position.from_dict, {"Version": "3", "jokers": 5})
    assert "version 3 is newer" in fault.message


def test_a_duplicate_key_is_refused_with_its_path():
    text = EXAMPLE.read_text().replace('"score": 4,', '"score": 4, "score": 5,')
    assert faults_of(Position.from_json, text) == (("players[1].score", "duplicate key"),)


def test_two_spellings_of_a_key_are_duplicates():
    assert faults_of(Position.from_dict, changed({"centre": ""})) == (("center", "duplicate key"),)


UNREADABLE = {
    "the input is empty": b" // nothing\n",
    "a position is a JSON object, not a list": b"[]",
    "line 2, column 11: the text ends too soon": b'{\n"round": [',
    "line 1, column 2: JSON needs double quotes": b"{'round': 1}",
    "JSON needs straight quotes": "{\u201cround\u201d: 1}".encode("cp1252"),
    "a comment is never closed": b"{ " + b"/* " * 100_000,
    "unterminated string": b'{"' + b'\\"' * 100_000,
    "more text after the first object": b"{}\n{}",
    "a number has too many digits": b'{"round": ' + b"9" * 5000 + b"}",
    "nested more than 32 deep": b"[" * 100_000,
    "over the limit of 1 MiB": b" " * 2**20 + b"{}",
    "not valid JSON at line 1, column 1": b"hello",
    "this is a picture": b"\x89PNG\r\n\x1a\n\x00\xff",
    "this is a game record": b'{"players": 2, "rounds": []}',
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_text_that_is_no_position(cause):
    (fault,) = faults_of(Position.from_json, UNREADABLE[cause])
    assert cause in fault.message


@pytest.mark.parametrize(
    "absurd",
    [
        {"players": [{"score": -1}] * 100_000},
        {"factories": ["?"] * 100_000},
        {f"key{number}": 1 for number in range(100_000)},
        {"center": "\x1b[2J" * 100_000, "\x1b[2J": 1, "round": 10**5000},
    ],
)
def test_absurd_input_gives_a_bounded_printable_answer(absurd):
    faults = faults_of(Position.from_dict, example_document() | absurd)
    assert len(faults) <= MAX_FAULTS + 1
    assert all(len(str(fault)) < 400 and str(fault).isprintable() for fault in faults)


def test_the_error_survives_a_process_boundary():
    error = PositionError(faults_of(Position.from_dict, {}))
    assert pickle.loads(pickle.dumps(error)).faults == error.faults
