import json
import lzma

import pytest

from azul_engine import GameRecord, Position
from tests.game.games import ROOT
from tests.heavy.web.cases import EXAMPLE, in_both_browsers, opening, play_from
from tests.heavy.web.driver import ALERT, MOVES, SOURCES, STATUS, TARGETS, card, spot
from tests.review.records import MID_ROUND, last_choice

IMPORTS = ROOT / "tests" / "game" / "importers" / "samples"


def shown(board):
    return Position.from_dict(board.save("position"))


def searched(board):
    board.until("/Done|Solved/.test(probe.text('.statistics'))")


def test_a_position_is_set_up_corrected_and_analysed(board):
    board.press("Set up")
    board.press("Clear everything")
    board.wait_for(".table .tile.hollow", 21)
    board.press("red")
    for key in ("slot:0:0", "slot:0:1", "slot:0:2", "line:1:0", "cell:1:0:2"):
        board.click(spot(key))
    board.expect(card("Board of Bot"), "Bot, line 1: wall row 1 already has red")
    assert board.count(".line.fault" + spot("line:1:0")) and not board.can_press("Analyse it")
    board.press("Erase")
    board.click(spot("line:1:0"))
    board.press("blue")
    for key in ("slot:0:3", "slot:center:0", "floor:0"):
        board.click(spot(key))
    board.click(spot("line:0:2"), clicks=2)
    board.fill("Score of Bot", 10**12)
    board.expect(STATUS, "Bot, score must be from 0 to 355")
    board.fill("Score of Bot", 1)
    board.evaluate("document.activeElement.select()")
    board.type("x", "e")
    assert board.text(".palette [aria-pressed=true]") == "Erase"
    board.press("Analyse it")

    board.wait_for(".arrow", 3)
    position = board.save("position")
    assert (position["factories"][0], position["center"]) == ("BRRR", "B")
    first, second = position["players"]
    assert (first["lines"][2], first["floor"]) == ("BB", "B")
    assert (second["score"], second["wall"][0], second["lines"][0]) == (1, "..R..", "")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_first_candidate_opens_and_steps_back_to_the_start(board, players):
    record = GameRecord.from_dict(opening(players, moves=1))
    board.load(record.to_dict())
    board.press("Analyse")
    board.press("Last")
    board.expect(card("Moves") + " [aria-current]", record.rounds[0].moves[0])
    searched(board)
    assert all(board.texts(".why")) and "." not in "".join(board.texts(".summary strong"))
    best = board.texts(".candidate .chip")[0]
    board.click(".candidate .summary")
    board.expect(STATUS, "Side line")
    assert shown(board) == record.last_position().play(best)
    board.type("ArrowLeft", "ArrowLeft", "ArrowLeft")
    assert shown(board) == record.first_position()
    assert board.moves() == list(record.rounds[0].moves)


@in_both_browsers
def test_a_second_side_line_starts_afresh_and_both_outlast_a_reload(board):
    board.load(
        b"// from the club\r\n" + json.dumps(EXAMPLE).replace("W", "w").encode(), "position.json"
    )
    searched(board)
    line = board.texts(".candidate:first-child .chip")
    board.click(".candidate .chip", index=2)
    board.expect(STATUS, "Side line")
    board.press("First")
    board.play("1WF")
    board.reload()
    assert shown(board) == Position.from_dict(EXAMPLE).play("1WF")
    assert board.texts(MOVES) == [*line, "1WF"]
    assert board.moves() == []


def test_back_to_the_game_puts_tiles_back_and_leaves_the_game_whole(board):
    board.load(opening())
    board.press("Analyse")
    board.click(SOURCES, index=-1)
    board.click(TARGETS + ".floor")
    board.expect(STATUS, "Side line")
    board.click(SOURCES)
    board.press("Back to the game", clicks=2)
    board.expect(STATUS, "Analysis")
    board.click(".side-line .chip")
    assert board.count(".selected") == 0
    assert board.save("game")["rounds"] == opening()["rounds"]

    original = board.game_id()
    board.press("Play on from here")
    assert len(board.moves()) == 1
    assert board.saved_games()[original]["played"]["head"].endswith(
        opening()["rounds"][0]["moves"][-1]
    )


def test_exploring_a_forfeited_record_leaves_it_as_it_was(board):
    details = {"id": "7", "source": "the club", "termination": {"cause": "timeout", "player": 0}}
    play_from(board, opening() | details)
    board.expect(STATUS, "Player 1 forfeited (timeout)")
    before = board.save("game")
    board.press("Analyse")
    board.click(SOURCES)
    board.click(TARGETS)
    board.expect(STATUS, "Side line")
    board.reload()
    assert board.save("game") == before and before | details == before


def test_a_move_at_the_games_end_is_a_side_line_and_keys_lead_back_and_on(board):
    board.load(MID_ROUND)
    board.play("1BF")
    board.expect(STATUS, "Side line")
    board.type("g")
    assert "Analysis" in board.text(STATUS) and board.moves() == []
    board.type("ArrowRight", "p")
    assert board.moves() == ["1BF"]


@in_both_browsers
def test_why_not_sets_a_move_against_the_best(board):
    play_from(board, last_choice().to_dict())
    board.play("CRF")
    board.press("Why not?")
    board.expect(card("Why not CRF?"), "1 red from the centre to line 1 is better for Player 1")
    assert board.texts(".comparison strong") == ["100%*", "0%*"]
    assert board.text(".comparison .reasons") and board.text(".proof") == "* Proven."
    board.click(".comparison .chip")
    board.expect(STATUS, "Side line: Player 1 won, 27")


def test_why_not_a_move_that_was_the_only_one(board):
    position = last_choice().to_dict() | {"variant": "gray"}
    board.load({"start": position, "rounds": [{"moves": ["CR1", "1@3"]}]})
    board.press("Play")
    board.press("Why not?")
    board.expect(card("Why not 1@3?"), "Red from line 1 to column 3 is the best move")


def test_a_proof_among_three_assumes_nothing(board):
    position = last_choice().to_dict() | {"factories": [""] * 7, "bag": None}
    board.load(position | {"players": [*position["players"], {}]})
    searched(board)
    assert (board.texts(".candidate strong")[0], board.text(".proof")) == ("100%*", "* Proven.")


def test_the_goal_reaches_bots_hints_analysis_and_reviews(board):
    board.tick("Quick bots")
    board.press("New game")
    board.fill("Players", "3")
    board.fill("Play for", "The best place")
    board.fill("Starts", "Seat 3")
    board.press("Start")
    board.wait_for(MOVES, 1)
    board.press("Hint")
    board.expect(STATUS, "finishes above")
    board.press("Analyse")
    board.fill("Goal", "The most points")
    board.expect(STATUS, "points in the end")
    assert "NaN" not in board.text("main")
    board.press("Review")
    goals = board.until("probe.goals.ReviewGame && probe.goals")
    asked = [goals[method] for method in ("PlayTurn", "BestMove", "Analyse", "ReviewGame")]
    assert asked == ["place", "place", "points", "points"]


def test_pointing_at_a_candidate_moves_no_row(board):
    board.load(EXAMPLE)
    searched(board)
    last = board.box(".candidate:last-child")
    board.tab.page.hover(".candidate .chip")
    board.tab.page.focus(".candidate .chip")
    assert board.box(".candidate:last-child") == last


@in_both_browsers
def test_a_link_opens_its_position_and_a_mistyped_one_names_the_place(board):
    board.load(EXAMPLE)
    board.press("Share")
    link = board.until("probe.all('input', 'Link')[0]?.value")
    assert link == f"{board.url}#p={Position.from_dict(EXAMPLE).to_text()}"
    other = Position.from_dict(MID_ROUND)
    second = board.another_tab(f"{board.url}#p={other.to_text()}")
    assert shown(second) == other
    second.play("1BF")
    second.reload()
    assert shown(second) == other.play("1BF")
    second.evaluate(f"location.hash = {json.dumps(link.split('#')[1].replace('BWWW', 'BQWW'))}")
    second.expect(ALERT, "Could not open the link. At character")


def test_positions_and_games_are_copied_and_pasted(board):
    board.load(opening())
    position, game = shown(board), board.save("game")
    for what in ("game", "link", "position"):
        board.press("Share")
        board.press(f"Copy {what}")
        board.expect("button", "Copied")
        board.press("Close")
        board.load(MID_ROUND)
        board.tab.key("ControlOrMeta+v")
        board.until("probe.text('.round').endsWith('1')")
        assert shown(board) == position
        assert (board.save("game") == game) == (what == "game")

    board.press("Paste")
    board.fill("Text to open", "{")
    board.press("Open it")
    board.expect(".faults", "Could not open the pasted text")
    board.fill("Text to open", f"{board.url}#p={Position.from_dict(EXAMPLE).to_text()} what now?")
    board.press("Open it")
    board.wait_for("textarea", 0)
    assert shown(board) == Position.from_dict(EXAMPLE)


def test_games_from_other_sites_are_imported(board, tmp_path):
    logs = json.loads(lzma.decompress((IMPORTS / "bga.json.xz").read_bytes()))
    faience = (IMPORTS / "faience.jsonl").read_text().splitlines()[0]
    for text in (json.dumps(logs["gray-2"]["reply"]), faience):
        (tmp_path / "game").write_text(text)
        expected = GameRecord.from_file(tmp_path / "game")
        board.load(text.encode())
        board.press("Play")
        saved = GameRecord.from_dict(board.save("game"))
        assert (saved.last_position(), saved.source) == (expected.last_position(), expected.source)
