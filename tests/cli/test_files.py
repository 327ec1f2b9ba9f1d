"""What a command takes as its FILE, and `convert`."""

import pytest

from azul_engine import GameRecord, Position
from tests.game.games import EXAMPLE, ROOT

GAME = ROOT / "examples/game.json"
FAIENCE = ROOT / "tests/game/importers/samples/faience.jsonl"
RECORD = GameRecord.from_file(GAME)


def test_text_stands_for_a_file(cli):
    text = cli("show", EXAMPLE, "--text").stdout
    assert cli("show", text.strip(), "--json").stdout == EXAMPLE.read_text()
    assert cli("show", "-", "--json", stdin=text).stdout == EXAMPLE.read_text()
    assert cli("perft", text.strip(), 1).stdout[:12] == cli("perft", EXAMPLE, 1).stdout[:12]
    result = cli("show", text.replace("BWWW", "BWXW"))
    assert result.status == 2
    assert result.stderr.startswith("error: position text: at character 32")


def test_text_may_be_longer_than_a_file_name(cli):
    text = Position.new(4).deal(1).to_text()
    assert cli("show", text + " " * 255, "--text").stdout == f"{text}\n"


def test_at_chooses_the_position_before_a_move(cli):
    def shown(*arguments):
        return Position.from_dict(cli("show", *arguments, "--json").json())

    step = next(step for step in RECORD.replay() if (step.round, step.number) == (3, 10))
    assert shown(GAME, "--at", "3.10") == step.before
    assert shown(GAME, "--at", "3") == shown(GAME, "--at", "3.1") != step.before
    assert shown(GAME, "--at", "end").scores == RECORD.final_scores
    assert "North: " in cli("show", GAME, "--at", "1.1").stdout
    unfinished = GameRecord.from_file(FAIENCE, 3)
    waiting = f"{len(unfinished.rounds)}.{len(unfinished.rounds[-1].moves) + 1}"
    assert shown(FAIENCE, "--game", 3, "--at", waiting) == unfinished.last_position()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([GAME], "choose one with --at"),
        ([GAME, "--at", "3.12"], "round 3 has 11 moves, so no move 12"),
        ([GAME, "--at", "3.0"], "no move 0"),
        ([GAME, "--at", "9.1"], "the game has rounds 1 to 5, so no round 9"),
        ([GAME, "--at", "last"], "'last' is not a point of a game"),
        ([EXAMPLE, "--at", "1.1"], "this is a position"),
        ([FAIENCE, "--at", "1.1"], "holds 3 games; choose one with --game"),
    ],
)
def test_a_point_that_the_file_lacks_is_refused(cli, arguments, cause):
    result = cli("show", *arguments)
    assert (result.status, result.stdout) == (2, "")
    assert cause in result.stderr


def test_convert_prints_each_game_as_our_record(cli):
    records = [GameRecord.from_file(FAIENCE, game).to_json() for game in (1, 2, 3)]
    assert cli("convert", FAIENCE) == (0, "\n".join(records) + "\n", "")
    assert cli("convert", FAIENCE, "--game", 2).stdout == records[1] + "\n"
    assert cli("convert", GAME).json() == RECORD.to_dict()


def test_convert_goes_on_past_a_broken_game_and_fails(cli):
    result = cli("convert", "-", stdin='{"moves\n' + FAIENCE.read_text())
    assert (result.status, len(result.stdout.splitlines())) == (2, 3)
    assert result.stderr.startswith("error: game 1: not valid JSON at line ")
    assert cli("convert", EXAMPLE) == (2, "", "error: this is a position, not a game record\n")
