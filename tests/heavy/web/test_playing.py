import json
import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from azul_engine import Position
from azul_engine.game.record import GameRecord
from tests.game.games import ROOT
from tests.heavy.web.driver import PHONE, Board, board_server
from tests.review.records import MID_ROUND, conformance_record, last_choice

SAVED_GAME = ROOT / "tests" / "samples" / "board_storage_v1.json"


def play_from(board, document):
    board.load(document, "position.json")
    expect(board.status).to_contain_text("Analysis")
    board.press("Play")


def reload_with(board, saved):
    board.page.evaluate("text => localStorage.setItem('azul-engine.game', text)", saved)
    board.page.reload()


def refusals(board):
    """Forget the console lines that the browser itself writes for a refused call."""
    board.errors[:] = [line for line in board.errors if "status of 400" not in line]


def test_a_person_plays_a_whole_game_against_a_bot(board):
    board.new_game([0, 2])
    while board.take_turn():
        pass
    record = GameRecord.from_dict(board.save("game"))
    assert record.names == ("You", "Bot")
    expect(board.page.locator(".score")).to_have_text(list(map(str, record.final_scores)))
    expect(board.status).to_contain_text(record.names[record.winners[0]])


def test_four_bots_finish_a_gray_game_at_phone_width(board):
    board.page.set_viewport_size(PHONE)
    late = GameRecord.from_dict(conformance_record(4, "gray", rounds=-1)).last_position()
    board.page.get_by_label("Quick bots").check()
    play_from(board, late.deal(seed=1).to_dict())
    for seat, level in enumerate((3, 4, 5, 10)):
        board.card("Seats").get_by_role("combobox").nth(seat).select_option(index=level)
    expect(board.status).to_contain_text("Game over")
    record = GameRecord.from_dict(board.save("game"))
    assert (record.variant, len(record.final_scores)) == ("gray", 4)
    for tab in ("Analyse", "Set up", "Review", "Play"):
        board.press(tab)
        assert board.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_exactly_the_legal_targets_light_up(board):
    play_from(board, MID_ROUND)
    board.spot("source:center:red").click()
    moves = Position.from_dict(MID_ROUND).legal_moves()
    lines = [move.line for move in moves if move.text.startswith("CR")]
    lit = board.targets.evaluate_all("all => all.map(each => each.dataset.spot)")
    assert lit == ["floor:0" if line is None else f"line:0:{line}" for line in lines]


def test_a_gray_column_is_chosen_and_the_scoring_shown(board):
    play_from(board, last_choice().to_dict() | {"variant": "gray"})
    board.sources.click()
    board.spot("line:0:0").click()
    expect(board.status).to_contain_text("Player 1: choose a column for the red of line 1")
    board.spot("cell:0:0:2").click()
    expect(board.spot("cell:0:0:2")).to_have_text("+5")
    board.page.locator('button[data-spot="cell:1:0:0"]').click()
    expect(board.status).to_contain_text("Game over: Player 1 won")
    rows = ["Player 1Player 2", "Wall+5+5", "Floor−1", "Full rows+2+2", "Score2722"]  # noqa: RUF001
    expect(board.card("Scoring of round 5").get_by_role("row")).to_have_text(rows)


def test_hint_undo_and_reload(board):
    board.new_game([0, 0, 0], "gray")
    board.sources.first.wait_for()
    start = board.save("position")
    board.press("Hint")
    expect(board.status).to_contain_text("Hint: ")
    board.page.locator("button.source.best").first.click()
    with board.next_move():
        board.page.locator(".target.best").click()
    expect(board.page.locator(".spot.last")).to_have_count(1)
    played = board.save("position")
    assert (played["variant"], len(played["players"]), played["to_move"]) == ("gray", 3, 1)
    board.page.reload()
    assert board.save("position") == played
    board.press("Undo")
    assert board.save("position") == start


def test_moves_are_made_with_the_keyboard_alone(board):
    play_from(board, MID_ROUND)
    keyboard = board.page.keyboard
    board.spot("source:0:blue").and_(board.sources).focus()
    keyboard.press("Tab")
    keyboard.press("Enter")
    expect(board.targets.first).to_be_focused()
    with board.next_move():
        keyboard.press("3")
    expect(board.sources.first).to_be_focused()
    keyboard.press("Space")
    with board.next_move():
        keyboard.press("f")
    assert board.save("game")["rounds"] == [{"moves": ["1Y3", "2YF"]}]


def test_a_real_deal_is_entered_and_an_impossible_one_refused(board):
    board.new_game([0, 0], real_deals=True)
    expect(board.status).to_contain_text("Enter the deal of round 1")
    board.page.keyboard.type("bbbb" + "yyrr" + "kkww" + "byrk" + "www")
    board.press("Deal these tiles")
    expect(board.page.locator(".faults")).to_contain_text("factory 5")
    refusals(board)
    board.press("red")
    board.press("Deal these tiles")
    expect(board.status).to_contain_text("Player 1: pick tiles")
    assert board.save("position")["factories"] == ["BBBB", "YYRR", "KKWW", "BYRK", "RWWW"]


def test_a_bad_file_is_refused_and_the_game_kept(board):
    before = board.save("game")
    board.load(MID_ROUND | {"center": "Q"}, "typo.json")
    expect(board.alert).to_contain_text(re.compile("typo.json was not loaded: .*center"))
    refusals(board)
    board.press("Dismiss")
    assert board.save("game") == before


def test_a_replaced_game_can_be_brought_back(board):
    board.new_game([0, 0])
    board.take_turn()
    before = board.save("game")
    play_from(board, MID_ROUND)
    board.press("Back to the previous game")
    assert board.save("game") == before


def test_a_game_kept_by_version_1_opens_and_a_newer_one_is_refused(board):
    saved = json.loads(SAVED_GAME.read_text())
    reload_with(board, json.dumps(saved))
    assert board.save("game") == saved["record"]
    newer = json.dumps(saved | {"version": 2})
    reload_with(board, newer)
    expect(board.alert).to_contain_text("format version 2")
    board.sources.first.wait_for()
    assert board.page.evaluate("localStorage.getItem('azul-engine.game')") == newer


def test_the_page_says_when_the_server_is_gone_and_carries_on_after(browser):
    with board_server() as url:
        board = Board(browser, url)
    board.sources.first.click()
    board.targets.first.click()
    expect(board.alert).to_contain_text("The engine is not answering")
    with board_server(urlsplit(url).port):
        expect(board.alert).to_be_empty()
        assert board.take_turn()
        assert board.save("game")["rounds"][0]["moves"]
    board.page.close()
