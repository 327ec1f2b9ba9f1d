import json
import re

import pytest

from azul_engine import GameRecord, GameRecorder, Position, RecordError
from azul_engine.cli.main import main
from azul_engine.formats.record_reader import Termination
from azul_engine.review import review, summarise_games
from azul_engine.review.wording import result_sentence

# As the board saved a resignation when it made winners of the others.
STORED = {
    "version": 1,
    "names": ["Ada", "Bo", "Cy"],
    "players": 3,
    "rounds": [
        {"factories": ["BBYR", "YRKW", "BYRR", "YKKW", "YRRW", "BBKK", "WWKB"], "moves": ["1B2"]}
    ],
    "final_scores": [0, 0, 0],
    "winners": [0, 2],
    "termination": {"cause": "resignation", "player": 1},
}


def played(players, leavers=(), after=0, moves=1000):
    recorder = GameRecorder(Position.new(players))
    for index in range(moves):
        for seat in leavers if index == after else ():
            recorder.resign(seat)
        if recorder.position.phase == "deal":
            recorder.deal(1)
        if recorder.position.phase != "over":
            recorder.play(min(recorder.position.legal_moves(), key=lambda m: m.tiles_to_floor))
    return recorder.record(names=["Ada", "Bo", "Cy", "Di"][:players])


@pytest.mark.parametrize("strict", [False, True])
def test_a_stored_resignation_opens_as_an_unfinished_game(strict):
    record = GameRecord.from_dict(STORED, strict=strict)
    assert (record.winners, record.termination, record.result()) == (None, None, ())
    assert record.to_dict()["resignations"] == [{"player": 1, "move": 1}]
    assert GameRecord.from_json(record.to_json()) == record


def test_a_forfeit_and_the_resignation_of_one_of_two_end_the_game():
    forfeit = STORED | {"termination": {"cause": "timeout", "player": 1}}
    assert GameRecord.from_dict(forfeit).result() == (0, 2)
    resignation = Termination("resignation", 0)
    assert GameRecorder(Position.new(2)).record(termination=resignation).winners == (1,)
    assert GameRecorder(Position.new(3)).record(termination=resignation).winners is None
    assert played(3, leavers=[0, 2], moves=2).winners == (1,)


def test_a_seat_that_was_left_does_not_win_whatever_it_scores():
    scores = played(4).final_scores
    first, second, third, _ = sorted(range(4), key=lambda seat: -scores[seat])
    assert scores[first] > scores[second] > scores[third]
    record = played(4, leavers=[first], after=5)
    assert (record.final_scores, record.winners) == (scores, (second,))
    assert GameRecord.from_json(record.to_json()) == record
    with pytest.raises(RecordError, match="winners: the record has"):
        GameRecord.from_dict(record.to_dict() | {"winners": [first]})


@pytest.mark.parametrize(
    ("resignations", "message"),
    [
        ([{"player": 1, "move": 2}], "resignations[0]: is after move 2, but the record has 1 move"),
        ([{"player": 1}], "resignations[0].move: is missing"),
        ([{"player": 3, "move": 0}], "resignations[0].player: must be from 0 to 2"),
        ([None], "resignations[0]: must be"),
        ([{"player": 1, "move": 0}] * 2, "leaves twice"),
        ([{"player": seat, "move": 0} for seat in range(3)], "must leave a player"),
    ],
)
def test_an_impossible_resignation_is_refused(resignations, message):
    document = {"players": 3, "rounds": STORED["rounds"], "resignations": resignations}
    with pytest.raises(RecordError, match=re.escape(message)):
        GameRecord.from_dict(document)


def test_a_refused_resignation_leaves_the_recorder_as_it_was():
    recorder = GameRecorder(Position.new(3))
    with pytest.raises(RecordError):
        recorder.resign(3)
    assert recorder.record().resignations is None


def test_a_review_leaves_out_what_a_stand_in_played():
    whole, left = (
        review(played(3, leavers, after=3, moves=20), nodes=200, seed=1) for leavers in ([], [0])
    )
    assert left.moves == tuple(move for move in whole.moves if move.player or move.index < 3)
    assert [left.number_in_round(move) for move in left.moves] == [
        step.number
        for index, step in enumerate(step for step in played(3, moves=20).replay() if step.move)
        if step.before.to_move or index < 3
    ]
    assert (left.players[0].moves, left.players[0].luck) == (1, whole.deals[0].luck[0])
    assert left.players[1:] == whole.players[1:]
    assert result_sentence(left) == (
        "Ada resigned and comes last; no later move is theirs. "
        "The others' game is unfinished, in round 2."
    )
    results = [each.result for each in summarise_games([left]).results]
    assert results == ["loss", "unfinished", "unfinished"]


@pytest.mark.parametrize(("at", "is_told"), [("1.1", False), ("end", True)])
def test_show_says_who_has_resigned(tmp_path, capsys, at, is_told):
    (tmp_path / "game.json").write_text(json.dumps(STORED))
    with pytest.raises(SystemExit):
        main(["show", str(tmp_path / "game.json"), "--at", at, "--text"])
    assert ("Bo has resigned and comes last" in capsys.readouterr().err) == is_told
