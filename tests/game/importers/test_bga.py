import copy
import io
import json
import lzma
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from azul_engine import GameRecord, RecordError
from azul_engine.game.documents import read_upload
from tests.game.damage import damaged
from tests.game.games import SIX_GAMES

GAMES = json.loads(lzma.decompress((Path(__file__).parent / "samples/bga.json.xz").read_bytes()))
REPLY = GAMES["standard-2"]["reply"]
CLEAN = GameRecord.from_dict(REPLY)


def notifications(name):
    packets = copy.deepcopy(GAMES[name]["reply"]["data"]["logs"])
    return [each for packet in packets if "table" in packet["channel"] for each in packet["data"]]


def log_of(entries):
    return {"data": {"logs": [{"channel": "/table/t1000", "data": entries}]}}


def index_of(entries, kind, occurrence=0):
    return [index for index, each in enumerate(entries) if each["type"] == kind][occurrence]


def moves_of(record):
    return [move for entry in record.rounds for move in entry.moves]


def refusal(document):
    with pytest.raises(RecordError) as error:
        GameRecord.from_json(document if isinstance(document, str) else json.dumps(document))
    return str(error.value)


@pytest.mark.parametrize(("players", "variant"), SIX_GAMES)
def test_a_log_gives_the_game_that_the_site_played(players, variant):
    name = f"{variant}-{players}"
    game, record = GAMES[name], GameRecord.from_dict(GAMES[name]["reply"])
    assert {"undoTakeTiles", "undoSelectLine"} <= {each["type"] for each in notifications(name)}
    assert (record.variant, record.source, record.id) == (variant, "Board Game Arena", "1000")
    assert list(record.names) == game["names"]
    assert [move for move in moves_of(record) if "@" not in move] == game["takes"].split()
    assert [list(entry.scores) for entry in record.rounds] == game["scores"]
    assert list(record.final_scores) == game["final_scores"]
    assert GameRecord.from_dict(record.to_dict(), strict=True) == record


PACKETS = REPLY["data"]["logs"]
IN_PAGE = json.dumps({"status": 1, "data": {"valid": 1, "data": PACKETS}})
PAGE = (
    "<!DOCTYPE html>\n<html><script>\n{ var g_gamelogs = null; }\n"
    f"g_gamelogs = {IN_PAGE};\ng_gamelogs = g_gamelogs.data.data;\n</script>Caf\u00e9</html>"
)
SAVED_AS = {
    "reply": json.dumps(REPLY),
    "laid out": json.dumps(REPLY, indent=1),
    "replay page": PAGE,
    "statement": f"g_gamelogs = {IN_PAGE};",
    "value": IN_PAGE,
    "packets": "[\n" + ",\n".join(map(json.dumps, PACKETS)) + "\n]",
    "numbers as text": json.dumps(json.loads(json.dumps(REPLY), parse_int=str)),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_log_is_recognised_however_it_was_saved(form):
    data = SAVED_AS[form].encode("utf-8-sig")
    assert GameRecord.from_file(io.BytesIO(data)) == CLEAN
    assert read_upload(data) == (CLEAN, 1, 1, ())


def test_private_packets_and_unknown_notifications_are_passed_over():
    entries = notifications("standard-2")
    private = {"channel": "/player/p9001", "data": entries[:5]}
    chatter = {"channel": "/table/t1000", "data": [{"type": "wakeupPlayers", "args": []}]}
    assert GameRecord.from_dict([PACKETS[0], private, chatter, *PACKETS[1:]]) == CLEAN


@pytest.mark.parametrize("name", ["standard-3", "gray-2", "gray-3"])
def test_a_log_that_stops_anywhere_gives_the_game_so_far(name):
    entries = notifications(name)
    whole = moves_of(GameRecord.from_dict(log_of(entries)))
    second, fourth = (index_of(entries, "factoriesFilled", n) for n in (1, 3))
    for end in [*range(1, 8), *range(second + 1, fourth, 2), len(entries) - 1]:
        moves = moves_of(GameRecord.from_dict(log_of(entries[:end])))
        assert moves[:-1] == whole[: len(moves)][:-1]  # the last may yet be undone
    assert moves == whole


def test_the_choosing_of_columns_shows_the_gray_wall_before_any_is_placed():
    entries = notifications("gray-2")
    offer = entries[: index_of(entries, "placeTileOnWall")]
    state = {"type": "gameStateChange", "args": {"id": "55"}}
    assert GameRecord.from_dict(log_of([*offer, state])).last_position().phase == "tiling"


@pytest.mark.parametrize("keys", [("player_id",), ("player_name",), ("player_id", "player_name")])
def test_a_resignation_forfeits_the_game_and_drops_the_tiles_in_hand(keys):
    entries = notifications("standard-2")
    end = index_of(entries, "tilesSelected", 15) + 1
    mover = entries[end - 1]["args"]
    who = {"player_id": str(mover["playerId"]), "player_name": mover["player_name"]}
    concession = {"type": "playerConcedeGame", "args": {key: who[key] for key in keys}}
    record = GameRecord.from_dict(log_of([*entries[:end], concession, *entries[end:]]))
    seat = record.names.index(mover["player_name"])
    assert (record.termination, record.winners) == (("resignation", seat), (1 - seat,))
    assert record.last_position().to_move == seat


def test_a_player_may_resign_before_moving():
    entries = notifications("standard-2")
    concession = {"type": "playerConcedeGame", "args": {"player_id": 5, "player_name": "Late"}}
    end = index_of(entries, "tilesPlacedOnLine") + 1
    record = GameRecord.from_dict(log_of([*entries[:end], concession]))
    assert (record.names, record.winners) == (("North", "Late"), (0,))


@pytest.mark.parametrize(
    ("name", "expansion"),
    [
        ("chocolatier", "Master Chocolatier"),
        ("mosaic-1", "scores double, as on a board of Crystal Mosaic"),
        ("mosaic-1-dropped-line", "the board is from Crystal Mosaic"),
        ("mosaic-2", "the end bonuses of Crystal Mosaic"),
    ],
)
def test_an_expansion_is_refused_by_name(name, expansion):
    assert expansion in refusal(GAMES[name]["reply"])


@pytest.mark.parametrize(
    ("kind", "key", "what"),
    [
        ("placeTileOnWall", "completeLines", "in wall row"),
        ("emptyFloorLine", "floorLines", "for the floor"),
        ("endScore", "scores", "for end bonuses"),
    ],
)
@pytest.mark.parametrize("name", ["standard-2", "gray-2"])
def test_every_kind_of_points_in_the_log_is_checked(name, kind, key, what):
    entries = notifications(name)
    by_player = [each["args"][key] for each in entries if each["type"] == kind]
    entry = next(iter([players for players in by_player if players][-1].values()))
    entry.get("pointsDetail", entry)["points"] += 20
    message = refusal(log_of(entries))
    assert message.startswith("Board Game Arena, round ") and what in message


def test_a_log_with_a_gap_is_refused():
    entries = notifications("standard-2")
    assert "first deal" in refusal(log_of(entries[1:]))
    assert "first deal" in refusal(log_of(entries[index_of(entries, "factoriesFilled", 1) :]))
    untiled = [each for each in entries if each["type"] != "placeTileOnWall"]
    assert "round 1: the log gives 'North' 0 points" in refusal(log_of(untiled))
    del entries[index_of(entries, "placeTileOnWall") - 1]
    assert "round 1" in refusal(log_of(entries))


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"status": "0", "error": "Replay limit"}, "an error in place of the log: Replay limit"),
        (log_of([{"type": "cardPlayed", "args": {}}]), "holds no deal of Azul"),
        (log_of([{"type": "factoriesFilled"}]), "data.logs[0].data[0].args.factories: is missing"),
        ("<html>Log in</html>", "a web page with no game log"),
        (PAGE[:5000], "cut short"),
    ],
    ids=["error", "another game", "no arguments", "another page", "half a page"],
)
def test_a_file_with_no_game_says_what_it_is(document, cause):
    assert cause in refusal(document)


OPENING = json.dumps(log_of(notifications("gray-2")[:25]))


@settings(max_examples=40)
@given(st.data())
def test_a_damaged_log_is_refused_or_sound(data):
    try:
        read = GameRecord.from_dict(damaged(data, json.loads(OPENING)))
    except RecordError as error:
        assert all(fault.message for fault in error.faults)
    else:
        assert GameRecord.from_json(read.to_json()) == read


EXPORT = Path(__file__).parent / "samples/extension-export.json"


def test_the_extension_s_export_is_read_with_or_without_channels_and_names_in_its_packets():
    record = GameRecord.from_file(EXPORT)
    assert (moves_of(record), record.names) == (["4K5", "5Y3"], ("North", "East"))
    export = json.loads(EXPORT.read_text())
    for packet in export["packets"]:
        del packet["channel"]
        packet["data"][0]["args"].pop("player_name", None)
    bare = GameRecord.from_dict(export)
    assert (bare.rounds, bare.names) == (record.rounds, record.names)


@pytest.mark.parametrize("kind", ["skipTurnOfPlayer", "gameResultNeutralized"])
@pytest.mark.parametrize("name", ["standard-2", "standard-3", "gray-4"])
def test_the_site_s_moves_for_a_player_who_left_are_not_theirs(name, kind):
    entries = notifications(name)
    whole = GameRecord.from_dict(log_of(entries))
    (winner,) = whole.winners
    args = next(e["args"] for e in entries if e["args"].get("player_name") == whole.names[winner])
    leaving = {"type": kind, "args": {"player_id": str(args["playerId"])}}
    first = whole.rounds[0].moves
    for before, move in [
        (index_of(entries, "placeTileOnWall"), sum("@" not in move for move in first)),
        (index_of(entries, "factoriesFilled", 1), len(first)),
    ]:
        log = log_of([*entries[:before], leaving, *entries[before:], leaving])
        record = GameRecord.from_dict(log)
        assert (record.rounds, record.resignations) == (whole.rounds, ((winner, move),))
        assert record.winners and winner not in record.winners
    assert GameRecord.from_dict(log_of([*entries, leaving])) == whole


def test_a_concession_by_one_of_three_leaves_the_others_game_unfinished():
    entries = notifications("standard-3")
    concession = {"type": "playerConcedeGame", "args": {"player_name": "North"}}
    end = index_of(entries, "factoriesFilled", 1) + 1
    record = GameRecord.from_dict(log_of([*entries[:end], concession]))
    assert record.resignations == ((record.names.index("North"), len(moves_of(record))),)
    assert (record.winners, record.termination) == (None, None)
