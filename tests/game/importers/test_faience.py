import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from azul_engine import GameRecord, RecordError
from tests.game.damage import damaged

SAMPLES = Path(__file__).parent / "samples/faience.jsonl"
LINES = SAMPLES.read_text().splitlines()
FIRST = json.loads(LINES[0])


@pytest.mark.parametrize("game", [1, 2, 3])
def test_a_record_gives_the_game_that_the_site_played(game):
    theirs, record = json.loads(LINES[game - 1]), GameRecord.from_file(SAMPLES, game)
    assert record.names[theirs["human_seat"]] == "Human"
    assert record.names[1 - theirs["human_seat"]] == "Faïence run4 ckpt-1"
    assert sum(len(entry.moves) for entry in record.rounds) == len(theirs["moves"])
    assert list(record.last_position().scores) == theirs["final"]["scores"]
    assert bool(record.winners) == theirs["final"]["finished"] == (game < 3)
    assert GameRecord.from_json(json.dumps(theirs, indent=1)) == record


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "faience-game/2"}, "format: this release reads faience-game/1"),
        ({"final": {"scores": [300, 1]}}, "the record has the scores [300, 1], but the moves give"),
        ({"moves": FIRST["moves"][:-1]}, "says that the game is finished, but its moves stop"),
        ({"moves": FIRST["moves"][:3]}, "round 1, move 4: the move is missing"),
        ({"moves": FIRST["moves"][1:]}, "round 1, move 1: 'Faïence run4 ckpt-1' moves, but"),
        ({"moves": [{"player": 0, "action": 150}]}, "move 1: CB1 is illegal: the centre is empty"),
        ({"moves": [{"player": 0, "action": 180}]}, "moves[0].action: must be from 0 to 179"),
        ({"deals": FIRST["deals"][:1]}, "the factories are not dealt yet"),
        ({"deals": FIRST["deals"] + FIRST["deals"][:1]}, "dealt after the game's end"),
        ({"deals": [{"factories": [[4, 1, 0, 0, 0]] * 5}]}, "round 1: impossible deal"),
        ({"deals": []}, "deals: is empty"),
    ],
)
def test_a_record_that_does_not_replay_is_refused(change, cause):
    with pytest.raises(RecordError) as error:
        GameRecord.from_dict(FIRST | change)
    assert cause in str(error.value)


@given(st.data())
def test_a_damaged_record_is_refused_or_sound(data):
    try:
        read = GameRecord.from_dict(damaged(data, json.loads(LINES[2])))
    except RecordError as error:
        assert all(fault.message for fault in error.faults)
    else:
        assert GameRecord.from_json(read.to_json()) == read
