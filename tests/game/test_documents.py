"""Whole files: one document or one a line, sound or broken, and far too large."""

import io
import json
import tracemalloc

import pytest

from azul_engine import GameRecord, InputError, Position, PositionError, RecordError
from azul_engine.game.documents import read_document, read_games, read_positions, read_upload
from tests.game.games import ROOT, example_document

GAME = GameRecord.from_file(ROOT / "examples/game.json")
LINE = GAME.to_json()
POSITION = Position.from_dict(example_document())
POSITION_LINE = json.dumps(example_document())


def stream(text):
    return io.BytesIO(text.encode())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (LINE.replace('{"factories"', '\n{"factories"'), GAME),
        (LINE.replace('},{"factories"', '}\n,{"factories"'), GAME),
        (POSITION_LINE.replace('{"score"', '\n{"score"'), POSITION),
        (
            f'{{"start":\n{POSITION_LINE}, "rounds": []}}',
            GameRecord(start=POSITION, first_player=1),
        ),
        (f"```JSON\n{LINE}\n```", GAME),
        (f"/* two\nlines */\n{LINE}", GAME),
        (POSITION.to_text() + "\n", POSITION),
    ],
    ids=["rounds", "commas first", "players", "start", "fence", "comment", "text"],
)
def test_one_document_on_several_lines_is_one(text, expected):
    assert read_document(stream(text)) == expected
    assert read_upload(text.encode()).document == expected


@pytest.mark.parametrize(
    "broken",
    [LINE[:200], LINE[200:], LINE.replace('"1B2"', '"1K2"'), "{}", "my games"],
    ids=["end lost", "start lost", "illegal move", "empty", "title"],
)
def test_a_broken_first_game_does_not_hide_the_good_ones(broken):
    text = f"{broken}\n{LINE}\n{LINE}"
    record, game, games, (warning,) = read_upload(text.encode())
    assert (record, game, games) == (GAME, 2, 3)
    assert warning.startswith("game 1 cannot be read: ")
    error, *records = read_games(stream(text))
    assert isinstance(error, RecordError) and records == [GAME, GAME]
    with pytest.raises(InputError):
        read_upload(text.encode(), 1)


def test_a_json_list_holds_games_as_lines_do():
    twice = LINE.replace('"players":2', '"players":2,"players":2')
    first, error, last = read_games(stream(f"[ // {{\n{LINE},\n{twice}, {LINE},]"))
    assert (first, str(error), last) == (GAME, "players: duplicate key", GAME)


def test_a_file_of_broken_games_gives_the_firsts_fault():
    with pytest.raises(RecordError, match="1K2 is illegal"):
        read_upload((LINE.replace('"1B2"', '"1K2"') + "\n" + "{}\n" * 50).encode())


def test_absurdly_many_lines_are_not_counted_to_the_end():
    content = b"{}\n" * 200_000
    with pytest.raises(RecordError, match="holds over 100,000 games; choose one"):
        read_document(io.BytesIO(content))
    with pytest.raises(RecordError, match="over 100,000 games"):
        read_upload(content)


def test_a_syntax_error_has_its_line_in_the_file():
    with pytest.raises(RecordError, match="at line 5, column 4"):
        GameRecord.from_file(stream(f"# mine\r\n{LINE}\r\n\r\n{LINE}\r\n  {{nope"), 3)


def test_positions_are_read_one_a_line_as_json_or_text():
    text = f"# openings\n{POSITION.to_text()}\n\n{POSITION_LINE}\n#p={POSITION.to_text()}"
    assert list(read_positions(stream(text))) == [POSITION] * 3
    with pytest.raises(PositionError, match=r"^line 6: at character 30: factory 1"):
        list(read_positions(stream(text + "\n" + POSITION.to_text().replace("BWWW", "XWWW"))))


@pytest.mark.parametrize(
    ("start", "repeated", "count", "end", "cause"),
    [
        ("", "\n", 17_000_000, "", "over the limit of 16 MiB"),
        ('{"rounds":[', "{},", 5_000_000, "]}", "1,000,000 commas"),
        ('{"players":2,"rounds":[{"moves":["', "1B ", 5_000_000, '"]}]}', "is not a move"),
        ('{"players":2,"rounds":[{"factories":["', "BY ", 5_000_000, '"]}]}', "far too long"),
    ],
)
def test_a_huge_file_is_refused_in_memory_of_about_its_size(start, repeated, count, end, cause):
    data = stream(start + repeated * count + end)
    tracemalloc.start()
    try:
        with pytest.raises(RecordError, match=cause):
            GameRecord.from_file(data)
        assert tracemalloc.get_traced_memory()[1] < 100 * 2**20
    finally:
        tracemalloc.stop()
