import io
import json
import pickle
import re

import pytest

from azul_engine import GameRecord, GameRecorder, Position, RecordError
from azul_engine.formats.record_reader import Termination
from azul_engine.game.documents import read_upload
from tests.game.games import ROOT, SIX_GAMES, example_document, random_game

SAMPLES = ROOT / "tests/samples/records_v1.jsonl"
FINISHED, FORFEITED = SAMPLES.read_text().splitlines()
CLEAN = GameRecord.from_json(FINISHED)


def record_from(start, seed):
    recorder = GameRecorder(start)
    while (position := recorder.position).phase != "over":
        if position.phase == "deal":
            recorder.deal(seed)
        else:
            recorder.play(min(position.legal_moves(), key=lambda move: move.tiles_to_floor))
    return recorder


def refusal(read, *arguments):
    with pytest.raises(RecordError) as error:
        read(*arguments)
    return str(error.value)


def test_the_version_1_samples_open():
    finished, forfeited = (GameRecord.from_file(SAMPLES, game) for game in (1, 2))
    assert (finished.names, finished.id) == (("North", "South"), "1")
    assert finished.last_position().scores == finished.final_scores
    assert (forfeited.termination, forfeited.winners) == (("timeout", 0), (1, 2, 3))
    assert forfeited.first_position().round == 3
    assert [finished.to_json(), forfeited.to_json()] == [FINISHED, FORFEITED]


@pytest.mark.parametrize(("players", "variant"), SIX_GAMES)
def test_a_game_recorded_from_any_phase_reads_back(players, variant):
    game = random_game(1, players, variant)
    for start in [game[0], *{position.phase: position for position in game[:60]}.values()]:
        recorder = record_from(start, seed=2)
        record = recorder.record()
        assert (record.start is None) == (start == game[0])
        assert (
            GameRecord.from_json(record.to_json()) == record == pickle.loads(pickle.dumps(record))
        )
        assert record.last_position() == recorder.position
        assert record.winners == recorder.position.winners


def test_replay_gives_each_deal_and_move_in_a_chain():
    steps = CLEAN.replay()
    assert [(step.round, step.number, step.move and step.move.text) for step in steps] == [
        (number, count, move)
        for number, entry in enumerate(CLEAN.rounds, 1)
        for count, move in enumerate([None, *entry.moves])
    ]
    assert [step.before for step in steps] == [Position.new(), *(s.after for s in steps[:-1])]


def test_an_unfinished_game_is_valid_and_a_forfeit_gives_the_others_the_win():
    recorder = GameRecorder(Position.new(3))
    assert GameRecord.from_json(recorder.record().to_json()).replay() == []
    recorder.play(recorder.deal(1).legal_moves()[0])
    assert GameRecord.from_json(recorder.record().to_json()).winners is None
    forfeit = recorder.record(termination=Termination("crash", 1))
    assert GameRecord.from_json(forfeit.to_json()).winners == (0, 2)


def test_a_record_is_read_as_tolerantly_as_a_position():
    text = json.dumps(json.loads(FINISHED), indent=1).replace('"id": "1"', '"ID": 1')
    text = text.replace("final_scores", "finalScores").replace("standard", " Standard ")
    text = re.sub(r'"[1-9CBYRKWF]{3,4}"', lambda match: match[0].lower(), text)
    text = re.sub(r" (\d+)(,?)\n", r' "\1"\2 // a number\r\n', text).replace("]", ",]")
    assert GameRecord.from_file(io.BytesIO(text.encode("utf-16"))) == CLEAN
    assert "unknown key" in refusal(lambda: GameRecord.from_dict({"Rounds": []}, strict=True))


def test_a_name_saved_by_a_windows_editor_keeps_its_accents():
    data = FINISHED.replace("North", "N\u00f6rd").encode("cp1252")
    assert GameRecord.from_file(io.BytesIO(data)).names[0] == "N\u00f6rd"


@pytest.mark.parametrize(
    ("key", "change", "expected"),
    [
        ("moves", lambda m: [m[0], m[0]], r"moves\[1\]: round 2, move 2: ... is illegal: factory"),
        ("moves", lambda m: ["pass"], r"moves\[0\]: round 2, move 1: 'pass' is not a move"),
        ("moves", lambda m: [*m, "CBF"], r"moves\[\d+\]: round 2, move \d+: CBF comes after"),
        ("moves", lambda m: m[:3], r"scores: round 2, after move 3: the round is not finished"),
        ("factories", lambda f: ["BBBB"] * 5, r"factories: round 2: impossible deal: 20 blue"),
        ("factories", lambda f: None, r"factories: round 2: the deal is missing"),
        ("scores", lambda s: [s[0] + 1, s[1]], r"scores: round 2, after move \d+: the record has"),
        ("legal", lambda _: [1], r"legal: round 2: 1 counts for"),
        (
            "legal",
            lambda _: [1] * len(CLEAN.rounds[1].moves),
            r"legal\[0\]: round 2, move 1: there",
        ),
    ],
)
def test_a_bad_round_is_refused_with_its_round_and_move(key, change, expected):
    document = json.loads(FINISHED)
    document["rounds"][1][key] = change(document["rounds"][1].get(key))
    assert re.match(r"rounds\[1\]\." + expected, refusal(GameRecord.from_dict, document))


ROUNDS = json.loads(FINISHED)["rounds"]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"version": 2}, "version: game record format version 2 is newer"),
        ({"players": None}, "players: is missing"),
        ({"names": ["Solo"]}, "names: has 1 name for 2 players"),
        ({"final_scores": [1, 2]}, "the record has [1, 2], but the moves give"),
        ({"winners": [0, 1]}, "winners: the record has [0, 1]"),
        ({"rounds": ROUNDS[:2]}, "final_scores: is given, but the game is unfinished"),
        ({"rounds": ROUNDS + ROUNDS[:1]}, "the game ended with round"),
        ({"rounds": [ROUNDS[0] | {"moves": [], "scores": []}] * 2}, "round 1, move 1 is missing"),
        ({"termination": {"cause": "crash", "player": 0}}, "played to its end"),
        ({"termination": {"cause": "crash"}}, "termination.player: is missing"),
        ({"start": example_document()}, "first_player: is 0, but the start position has 1"),
        ({"start": example_document(), "first_player": 1}, "round 3: the start position is"),
        ({"start": example_document() | {"to_move": 5}}, "start.to_move: must be"),
    ],
)
def test_a_bad_record_is_refused(change, expected):
    assert expected in refusal(GameRecord.from_dict, json.loads(FINISHED) | change)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_game_is_chosen_from_a_file_of_many(encoding):
    text = f"// two games\r\n{FORFEITED}\r\n\r\n{FINISHED}\r\n{FINISHED[:50]}"
    stream = io.BytesIO(text.encode(encoding))
    assert GameRecord.from_file(stream, 2) == CLEAN
    assert read_upload(stream.getvalue()).games == 3


@pytest.mark.parametrize(
    ("game", "expected"),
    [(None, "holds 2 games; choose one"), (3, "there is no game 3"), (0, "counted from 1")],
)
def test_the_choice_of_game_must_be_clear(game, expected):
    assert expected in refusal(GameRecord.from_file, SAMPLES, game)


@pytest.mark.parametrize(("text", "expected"), [("", "empty"), (f"[{FINISHED}, 1]", "not a list")])
def test_a_file_with_no_game_is_not_said_to_hold_one(text, expected):
    assert expected in refusal(GameRecord.from_file, io.BytesIO(text.encode()), 2)


def test_the_size_limit_is_on_each_record_and_not_on_a_file_of_many():
    padded = FINISHED[:-1] + " " * 2**20 + "}\n"
    assert GameRecord.from_file(io.BytesIO((padded * 17 + FINISHED).encode()), 18) == CLEAN
    assert "16 MiB" in refusal(GameRecord.from_file, io.BytesIO(b"{" + b" " * 2**24 + b"}"))


def test_a_list_may_be_typed_as_one_string():
    document = json.loads(FINISHED)
    for entry, separator in zip(document["rounds"], [" ", ", ", ";", "\n", ","], strict=False):
        entry.update({key: separator.join(map(str, entry[key])) for key in entry})
    assert GameRecord.from_dict(document) == CLEAN
    assert "must be a list" in refusal(lambda: GameRecord.from_dict(document, strict=True))


def test_gray_placements_out_of_seat_order_say_whose_turn_it_is():
    start = {"variant": "gray", "to_move": 0, "factories": [""] * 5, "center": "R"}
    start["players"] = [{}, {"lines": ["", "BB", "", "", ""]}]
    message = refusal(GameRecord.from_dict, {"start": start, "rounds": [{"moves": "CR1 2@1"}]})
    assert "Player 1's line 1 must be placed now" in message and "seat order" in message


@pytest.mark.parametrize(
    ("details", "expected"),
    [
        ({"names": ["Solo"]}, "names: has 1 name for 2 players"),
        ({"names": "AB"}, "names: must be a list"),
        ({"names": ["A", 2]}, "names[1]: must be text"),
        ({"source": ["table"]}, "source: must be text"),
        ({"source": "," * 2**21}, "over the limit"),
        ({"termination": Termination("crash", 2)}, "termination.player: must be from 0 to 1"),
        ({"termination": Termination("crash", 0)}, "played to its end"),
    ],
)
def test_the_recorder_writes_nothing_that_we_would_refuse(details, expected):
    recorder = record_from(Position.new(), seed=2)
    assert expected in refusal(lambda: recorder.record(**details))
