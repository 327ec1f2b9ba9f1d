"""What passes between a match and a program."""

import json

import pytest

from azul_engine import Position
from azul_engine.arena import MatchFailed, read_match
from azul_engine.arena.players import builtin
from tests.arena.matches import faulty, games_in, json_lines, logged, quick_match

PATIENT = {"time_ms": 60_000}


def moves_of(game):
    return [move for entry in game["rounds"] for move in entry["moves"]]


def test_an_engine_that_asks_hears_every_move_and_the_end(tmp_path, log):
    engine = faulty("behave", log, game_over=True)
    quick_match(["random", engine], players=3, games=3, out=tmp_path / "match", **PATIENT)
    for game, end in zip(games_in(tmp_path / "match"), logged(log, "end"), strict=True):
        asked = [request for request in logged(log, "request") if request["game_id"] == game["id"]]
        heard = [move for one in asked for move in (*one["last_moves"], one["legal_moves"][0])]
        assert heard + end["last_moves"] == moves_of(game)
        assert (end["game_id"], end["winners"]) == (game["id"], game["winners"])
        assert end["seats"] == [seat for seat, name in enumerate(game["names"]) if name != "random"]
        assert list(Position.from_dict(end["position"]).scores) == game["final_scores"]


def test_a_program_gets_its_options_and_its_folder_but_no_end_unasked(tmp_path, log):
    options = f",option.Depth=3,option.c=0.5,option.book=false,option.style=bold,dir={tmp_path}"
    quick_match([faulty("behave", log, options), "random"], **PATIENT)
    sent = {json.dumps(request["options"]) for request in logged(log, "request")}
    assert sent == {'{"Depth": 3, "book": false, "c": 0.5, "style": "bold"}'}
    assert (logged(log, "cwd"), logged(log, "end")) == ([str(tmp_path.resolve())], [])
    with pytest.raises(MatchFailed, match="no folder 'nowhere'"):
        quick_match([faulty("behave", log, ",dir=nowhere"), "random"])


def test_a_searchers_options_are_its_parameters(cli, monkeypatch):
    given, engine = [], builtin.Engine
    monkeypatch.setattr(builtin, "Engine", lambda *a: given.append(a[3]) or engine(*a))
    request = {"position": Position.new().deal(1).to_dict(), "nodes": 1}
    changes = [{}, {"reserve_ms": 7}, {"reserve_ms": 7}, {"depht": 1}]
    lines = "\n".join(json.dumps({**request, "options": options}) for options in changes)
    replies = cli("stdio", "auto,memory=1,option.even_time=1", stdin=lines).stdout.splitlines()
    assert given[:2] == [{"even_time": 1}, {"even_time": 1, "reserve_ms": 7}] and len(given) == 3
    assert "'depht' is not one of" in json.loads(replies[-1])["error"]
    refused = cli("match", "auto,option.depht=1", "random")
    assert refused.status == 2 and "'depht' is not one of" in refused.stderr


def test_stdio_says_what_it_thinks_of_its_move(cli):
    position = Position.new().deal(1)
    request = json.dumps({"position": position.to_dict(), "nodes": 2000})
    reply = json.loads(cli("stdio", stdin=request).stdout.splitlines()[1])
    assert 0 < reply["value"] < 1 and reply["depth"] >= 1 and reply["continuation"]
    for move in (reply["move"], *reply["continuation"]):
        position = position.play(move)


def test_the_match_keeps_the_notes_that_are_well_formed(tmp_path, log):
    engines = [faulty("notes", log), "auto,nodes=50,memory=1"]
    quick_match(engines, out=tmp_path / "match", **PATIENT)
    kept = json_lines(tmp_path / "match" / "moves.jsonl")[0]["moves"]
    assert [entry["move"] for entry in kept] == moves_of(games_in(tmp_path / "match")[0])
    theirs, ours = kept[:2]
    assert (theirs["player"], theirs["value"], theirs["continuation"]) == (0, 0.25, ["1B1", "2R2"])
    assert "depth" not in theirs and {"value", "margin", "depth", "nodes"} < ours.keys()


def test_a_program_has_the_name_it_announces_unless_given_one(tmp_path, log):
    engines = [
        faulty("behave", log, name="random"),
        "random",
        faulty("behave", log, ",name=given", name="ignored"),
        faulty("behave", log, name="Deep\x1b Blue"),
    ]
    names = ["random #2", "random", "given", "Deep  Blue"]
    for games in (2, 4):
        result = quick_match(engines, games=games, gauntlet=True, out=tmp_path / "m", **PATIENT)
        assert [engine.name for engine in result.engines] == names
    assert games_in(tmp_path / "m")[4]["names"] == ["random #2", "Deep  Blue"]
    assert [engine.name for engine in read_match(tmp_path / "m").engines] == names


def test_the_log_has_every_line_even_of_an_engine_that_never_starts(tmp_path, log):
    transcript = tmp_path / "transcript"
    quick_match([faulty("behave", log, name="bot"), "random"], log=transcript, **PATIENT)
    lines = [line.split(" ", 5)[1:] for line in transcript.read_text().splitlines()]
    assert lines[0] == ["game", "1", "bot", "<", "loading..."]
    assert [json.loads(text) for *_, way, text in lines if way == ">"] == logged(log, "request")
    assert [way for *_, way, _ in lines[2:]] == [">", "<"] * len(logged(log, "request"))
    with pytest.raises(MatchFailed, match="did not start"):
        quick_match(["cmd:echo no licence", "random"], log=transcript)
    assert transcript.read_text().endswith("< no licence\n")
