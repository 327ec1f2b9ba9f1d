import json
import re
import signal
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from azul_engine import GameRecord, Position
from tests.heavy.web.cases import in_both_browsers, opening, play_from
from tests.heavy.web.driver import (
    ALERT,
    FULL_STRENGTH,
    MOVES,
    PHONE,
    SOURCES,
    STATUS,
    TARGETS,
    Board,
    board_server,
    card,
    spot,
)
from tests.review.records import MID_ROUND, conformance_record, last_choice

DEAL = ["BBYR", "YRKW", "BYRR", "YKKW", "YRRW"]


@in_both_browsers
def test_a_person_plays_a_whole_game_against_a_bot(board):
    board.new_game([0, 900])
    while board.take_turn():
        pass
    record = GameRecord.from_dict(board.save("game"))
    assert record.names == ("You", "Bot")
    assert board.texts(".score") == list(map(str, record.final_scores))
    assert f"{max(record.final_scores)}\N{EN DASH}{min(record.final_scores)}" in board.text(STATUS)
    assert "completed a wall row" in board.text(STATUS)
    assert board.texts(".caption") == ["", "rated 900"]
    assert "PlayTurn" in board.evaluate("probe.calls")


@in_both_browsers
def test_a_click_passes_through_a_tile_in_flight(board):
    board.new_game([0, 0])
    board.evaluate("probe.freezeFlights()")
    board.take_turn()
    owners = board.evaluate("probe.spotsUnderFlights()")
    assert owners and all(hit != own for hit, own in owners)


def test_four_bots_finish_a_gray_game(board):
    late = GameRecord.from_dict(conformance_record(4, "gray", rounds=-1)).last_position()
    board.tick("Quick bots")
    play_from(board, late.deal(seed=1).to_dict())
    for number, elo in enumerate((300, 1300, 1500, FULL_STRENGTH), 1):
        board.seat("You" if number == 4 else f"Player {number}", elo)
    board.expect(STATUS, "Game over")
    record = GameRecord.from_dict(board.save("game"))
    assert (record.variant, len(record.final_scores)) == ("gray", 4)


def test_a_game_between_bots_is_paused_and_resumed(board):
    board.evaluate("probe.hold('PlayTurn')")
    play_from(board, opening() | {"source": "azul-engine board: level 1, level 1"})
    board.press("Pause")
    board.tick("Quick bots")
    board.reload()
    assert "Paused" in board.text(STATUS) and "PlayTurn" not in board.evaluate("probe.calls")
    board.type("p")
    board.until(f"probe.all('{MOVES}').length > 4")


def test_a_bot_takes_the_seat_of_one_who_resigned(board):
    record = opening(3)
    seat = GameRecord.from_dict(record).last_position().to_move
    board.tick("Quick bots")
    play_from(board, record | {"termination": {"cause": "resignation", "player": seat}})
    board.expect(STATUS, f"Player {seat + 1} resigned")
    board.press("Seat a bot")
    board.wait_for(MOVES, 5)
    assert board.texts(".caption")[seat] == "resigned, rated 1300"
    assert board.save("game")["resignations"] == [{"player": seat, "move": 4}]


def test_a_rounds_scoring_is_seen_again_after_the_deal(board):
    play_from(board, conformance_record(rounds=1))
    scoring = board.text(".scoring")
    board.press("Deal round 2")
    board.press("Round 1")
    assert scoring and board.text(".scoring") == scoring


def test_exactly_the_legal_targets_light_up(board):
    play_from(board, MID_ROUND)
    board.click("button" + spot("source:center:red"))
    moves = Position.from_dict(MID_ROUND).legal_moves()
    lines = [move.line for move in moves if move.text.startswith("CR")]
    lit = board.evaluate(f"probe.all('{TARGETS}').map(each => each.dataset.spot)")
    assert lit == ["floor:0" if line is None else f"line:0:{line}" for line in lines]


def test_the_gray_wall_shows_the_whole_rounds_scoring(board):
    board.tab.resize(*PHONE)
    play_from(board, last_choice().to_dict() | {"variant": "gray"})
    board.play("CR1")
    board.expect(STATUS, "Player 1: choose a column for the red of line 1")
    board.click(TARGETS + spot("cell:0:0:2"))
    board.click(TARGETS + spot("cell:1:0:0"))
    board.expect(STATUS, "Game over: Player 1 won, 27\N{EN DASH}22")
    assert board.texts(".change") == ["+7", "+6"]
    assert board.text(".scoring") == (
        "Player 1 20 → 27 Row 1, red: 5 across +5 Row 1 is complete +2 "
        "Player 2 16 → 22 Row 1, blue: 5 across +5 Floor \N{MINUS SIGN}1 Row 1 is complete +2"
    )
    scoring = board.box(card("Scoring of round 5"))
    assert scoring["top"] > 0 and scoring["bottom"] < PHONE[1]


def test_hint_undo_redo_and_reload(board):
    board.new_game([0, 0, 0], "gray")
    start = board.save("position")
    board.press("Hint")
    board.expect(STATUS, "Hint: ")
    reasons = board.text(card("Why") + " li")
    assert reasons and not re.search(r"\b[1-9C][BYRKW][1-5F]\b", reasons)
    board.click(SOURCES + ".best")
    board.click(TARGETS + ".best")
    board.wait_for(".spot.last", 1)
    played = board.save("position")
    assert (played["variant"], len(played["players"]), played["to_move"]) == ("gray", 3, 1)
    board.press("Undo")
    board.reload()
    assert board.save("position") == start
    board.press("Redo")
    assert board.save("position") == played
    assert board.saved_games()[board.game_id()]["helps"] == 1
    board.press("Undo")
    board.click(SOURCES)
    board.click(TARGETS + ".floor")
    assert board.moves() and board.saved_games()[board.game_id()]["helps"] == 2


@in_both_browsers
def test_moves_are_made_with_the_keyboard_alone(board):
    play_from(board, MID_ROUND)
    board.until(f"probe.all('{SOURCES}')[0]?.focus() ?? document.activeElement.dataset.spot")
    board.type("Tab", "Enter")
    board.until(f"document.activeElement.matches('{TARGETS}')")
    board.type("3")
    board.wait_for(MOVES, 1)
    board.type(" ", "f")
    board.wait_for(MOVES, 2)
    assert board.moves() == ["1Y3", "2YF"]


def test_keys_leave_a_focused_seat_list_alone(board):
    play_from(board, MID_ROUND)
    board.fill("Player 2", 0)
    board.type("b", "End", "ArrowRight", "h")
    board.expect(STATUS, "Hint: ")
    assert board.evaluate("probe.all('select').map(each => each.value)") == [
        "Person",
        "Person",
        "The win",
    ]


@in_both_browsers
def test_enter_in_a_name_field_starts_the_game(board):
    board.press("New game")
    board.click("input", "Name of seat 1")
    board.type(*"bot", "Enter")
    board.expect(".faults", "Two seats are named bot")
    board.type(*["Backspace"] * 3, *"Ada", "Enter")
    board.expect(STATUS, "Ada: pick tiles")


@in_both_browsers
def test_a_real_deal_is_typed_with_spaces_and_outlasts_a_reload(board):
    board.new_game([0, 0], real_deals=True)
    board.type(*"bbyr yurkiw ")
    board.press("Analyse")
    board.reload()
    board.press("Play")
    board.type(*"byrr ykkw yrr", "Enter")
    board.expect(".faults", "Factory 5")
    assert "factories[" not in board.text(".faults") and board.count(".factory.fault") == 1
    board.press("white")
    board.type("Enter")
    board.expect(STATUS, "Player 1: pick tiles")
    assert board.save("position")["factories"] == DEAL


def test_a_correction_is_cancelled_or_left_and_then_pasted(board):
    record = {"players": 2, "rounds": [{"factories": DEAL, "moves": ["1B2", "3R2"]}]}
    play_from(board, record)
    board.tick("Enter each deal from a real table")
    for leave in (["Cancel"], ["Analyse", "Play"]):
        board.press("Correct the deal of round 1")
        assert board.count(".factory .tile.hollow") == 0
        board.type(*"kk")
        assert board.count(".factory .tile.hollow") == 18
        for name in leave:
            board.press(name)
        assert board.save("game")["rounds"] == record["rounds"]
    board.press("Correct the deal of round 1")
    corrected = {"factories": [*DEAL[:4], "YRRK"], "moves": ["1B2", "3R2"]}
    board.evaluate(f"navigator.clipboard.writeText('{' '.join(corrected['factories'])}')")
    board.type("ControlOrMeta+v")
    board.wait_for(".factory:last-child .black")
    board.type("Enter")
    board.expect(STATUS, "pick tiles")
    assert board.save("game")["rounds"] == [corrected]


def test_no_key_of_a_deal_undoes_or_redoes(board):
    play_from(board, conformance_record(rounds=1))
    board.tick("Enter each deal from a real table")
    moves = board.moves()
    board.evaluate("probe.all('button', 'Why not?')[0].focus()")
    board.type("Tab", *" ui?")
    assert "Enter the deal of round 2" in board.text(STATUS) and board.moves() == moves


def test_the_second_click_of_a_double_click_presses_nothing_new(board):
    play_from(board, conformance_record(rounds=1))
    board.press("Deal round 2")
    board.until("probe.all('button:enabled', 'Hint').length")
    hint = board.box(".controls button")
    board.tab.page.mouse.move(hint["x"] + 5, hint["y"] + 5)
    board.tab.click_again()
    assert "BestMove" not in board.evaluate("probe.calls")
    board.press("Undo", clicks=2)  # but a button that is made for it counts both
    assert len(board.moves()) == len(conformance_record()["rounds"][0]["moves"]) - 2


@pytest.mark.parametrize("size", [(1280, 800), PHONE])
def test_four_players_fit_the_width_with_tiles_big_enough_to_hit(board, size):
    board.load(opening(4) | {"names": ["W" * 60] * 4})
    board.tab.resize(*size)
    for tab in ("Review", "Analyse", "Set up", "Play"):
        board.press(tab)
        assert board.evaluate("document.documentElement.scrollWidth") == size[0]
        assert min(board.box(each)["width"] for each in (".source", ".cell")) >= 27


def test_load_and_save_use_the_browsers_own_dialogs(board, tmp_path):
    page = board.tab.page
    (tmp_path / "game.json").write_text(json.dumps(opening()))
    with page.expect_file_chooser() as chooser:
        board.press("Load")
    chooser.value.set_files(tmp_path / "game.json")
    board.expect(STATUS, "Move 1 of 4")
    board.evaluate("probe.allowsDownloads = true")
    with page.expect_download() as download:
        board.press("Save game")
    assert json.loads(Path(download.value.path()).read_text())["rounds"] == opening()["rounds"]
    fetched = board.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    assert {urlsplit(each).netloc for each in fetched} == {urlsplit(board.url).netloc}


def test_the_page_says_when_the_server_hangs_or_is_gone_and_carries_on(open_tab):
    with board_server() as server:
        board, port = Board(open_tab, server.url), urlsplit(server.url).port
        board.new_game([0, 0])
        board.click(SOURCES)
        server.process.send_signal(signal.SIGSTOP)
        try:
            board.click(TARGETS)
            board.expect(ALERT, f"azul-engine play --port {port}")
        finally:
            server.process.send_signal(signal.SIGCONT)
        board.wait_for(MOVES, 1)
        board.wait_for(".alert", 0)
    board.press("Hint")
    board.expect(ALERT, "is not answering")
    with board_server(port):
        board.expect(STATUS, "Hint: ")
        assert board.text(ALERT) == ""
    board.click(SOURCES)
    board.click(TARGETS)
    board.expect(ALERT, "What you just asked for is waiting")
    board.press("Share")
    assert board.can_press("Save the game as a file")
    board.press("Close")
    with board_server(port):
        board.wait_for(MOVES, 2)
