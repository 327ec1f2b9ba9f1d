"""No click, reload or second tab destroys anything that cannot be got back."""

import json

import pytest

from tests.heavy.web.cases import EXAMPLE, SAMPLES, in_both_browsers, opening, play_from
from tests.heavy.web.driver import ALERT, MOVES, SOURCES, STATUS, card, spot
from tests.review.records import MID_ROUND, conformance_record, last_choice, record_from

GAMES = ".games button.about"


def reload_with(board, key, text):
    board.evaluate(f"localStorage.setItem({json.dumps(key)}, {json.dumps(text)})")
    board.reload()


@in_both_browsers
def test_two_tabs_share_a_game(board):
    board.new_game([0, 750])
    board.take_turn()
    board.wait_for(MOVES, 2)
    second = board.another_tab()
    second.take_turn()
    second.wait_for(MOVES, 4)
    board.tab.show()
    board.wait_for(MOVES, 4)
    board.take_turn()
    board.wait_for(MOVES, 6)
    second.tab.show()
    second.reload()
    assert len(second.moves()) == 6
    assert len(second.saved_games()[second.game_id()]["lines"]) == 1


def test_a_tab_that_is_behind_keeps_the_other_tabs_moves(board):
    play_from(board, MID_ROUND)
    second = board.another_tab()
    board.evaluate("probe.hold('ReplayGame')")  # so that it cannot catch up
    second.play("1B1")
    second.play("2Y3")
    board.play("1KF")
    board.evaluate("probe.release('ReplayGame')")
    for tab in (board, second):
        tab.press("Analyse")
        tab.expect(card("Moves"), "1KF 1B1 2Y3")


def test_each_tab_reloads_into_its_own_game(board):
    play_from(board, MID_ROUND)
    second = board.another_tab()
    second.load(EXAMPLE)
    board.reload()
    assert board.save("position")["round"] == MID_ROUND["round"]


def test_replaced_games_stay_in_the_list_and_in_its_bin(board):
    board.new_game([0, 0])
    board.take_turn()
    before = board.save("game")
    board.new_game([0, 750, 750])
    board.load(MID_ROUND)
    board.load(MID_ROUND)
    board.expect(ALERT, "was under Games already")
    board.reload()
    board.press("Games")
    assert board.count(GAMES) == 4  # with the one that the page began with, and none twice
    board.press("To the bin")
    board.press("Empty the bin")  # which asks first
    board.press("Restore")
    board.click(GAMES, index=2)
    board.wait_for(MOVES, 1)
    assert board.save("game") == before


def test_the_bin_is_emptied_when_that_is_confirmed(board):
    board.load(MID_ROUND)
    binned = board.game_id()
    board.load(EXAMPLE)
    for button in ("Games", "To the bin", "Empty the bin", "Yes, delete 1 game for good"):
        board.press(button)
    assert binned not in board.saved_games() and board.game_id() in board.saved_games()


def test_a_tab_stops_playing_a_game_that_another_has_binned(board):
    play_from(board, MID_ROUND)
    second = board.another_tab()
    second.load(EXAMPLE)
    second.press("Games")
    second.press("To the bin")
    board.tab.show()
    board.expect(ALERT, "This game is in the bin")
    assert board.count(SOURCES) == 0
    board.press("Restore it")
    board.play("1KF")


def test_games_are_told_apart_exported_and_imported_and_the_browser_asked_to_keep_them(board):
    board.evaluate("void (navigator.storage.persist = async () => true)")
    record = conformance_record() | {"source": "azul-engine board: person, level 3"}
    play_from(board, record)
    board.press("Games")
    (mine, bots), [winner] = record["final_scores"], record["winners"]
    board.expect(GAMES, f"You {mine} \N{EN DASH} Bot (level 3) {bots} {['You', 'Bot'][winner]} won")
    board.expect("p", "It has agreed not to erase them")
    board.press("Export all")
    games, exported = board.saved_games(), board.evaluate("probe.download.text()")
    board.evaluate("localStorage.clear()")
    board.press("Import")
    board.tab.page.set_input_files(
        "#file", {"name": "games.json", "mimeType": "", "buffer": exported.encode("utf-16")}
    )
    board.expect(ALERT, "Added 2 games")
    assert board.saved_games() == games


@in_both_browsers
def test_the_first_releases_game_opens(board):
    text = (SAMPLES / "board_storage_v1.json").read_text()
    reload_with(board, "azul-engine.game", text)
    board.expect(STATUS, "Ada: pick tiles")
    source = {"source": "azul-engine board: person, level 4"}
    assert board.save("game") == json.loads(text)["record"] | source


def test_a_game_from_a_newer_board_is_named_and_kept(board):
    game = board.game_id()
    reload_with(board, f"azul-engine.games.{game}", '{"version": 4}')
    board.expect(ALERT, "format version 4")
    board.wait_for(SOURCES)
    assert board.saved_games()[game] == {"version": 4}
    board.press("Games")
    board.press("Download")
    assert board.evaluate("probe.download.text()") == '{"version": 4}'


@pytest.mark.parametrize("stored", ['{"version": 4}', '{"version": 2}', '{"version": 2, "lin'])
def test_an_open_tab_does_not_overwrite_a_game_that_it_cannot_read(board, stored):
    play_from(board, MID_ROUND)
    key = f"azul-engine.games.{board.game_id()}"
    board.evaluate(f"localStorage.setItem('{key}', '{stored}')")
    board.play("1KF")
    board.until(f"localStorage['{key}-v3']?.includes('1KF')")
    assert board.evaluate(f"localStorage['{key}']") == stored
    board.reload()
    board.press("Games")
    board.press("Download")
    assert board.evaluate("probe.download.text()") == stored


def test_tabs_that_go_on_in_a_copy_share_it(board):
    play_from(board, MID_ROUND)
    second = board.another_tab()
    board.evaluate(f"localStorage.setItem('azul-engine.games.{board.game_id()}', 'damaged')")
    second.play("1KF")
    board.tab.show()
    board.wait_for(MOVES, 1)
    assert board.moves() == second.moves()


def test_a_saved_game_comes_back_with_its_bot_or_says_that_it_has_none(board):
    board.new_game([0, 1150])
    record = board.save("game")
    play_from(board, record)
    assert board.texts(".caption") == ["", "rated 1150"]
    board.load(record | {"source": "elsewhere"})
    board.expect(ALERT, "names no bots")


def test_a_click_during_load_does_not_cancel_it(board):
    board.evaluate("probe.hold('ReadDocument')")
    with board.loading(opening(), "slow.json"):
        board.expect(ALERT, "Loading slow.json")
        board.take_turn()
        board.press("Analyse")
        board.evaluate("probe.release('ReadDocument')")
    assert board.save("game")["rounds"] == opening()["rounds"]


def test_a_bad_file_is_refused_in_words_and_the_game_kept(board):
    board.wait_for(SOURCES)
    before = board.save("game")
    board.load(MID_ROUND | {"players": [{"score": 400}, {}]}, "typo.json")
    board.expect(ALERT, "Could not open typo.json. Player 1, score must be from 0 to 345")
    board.press("Dismiss")
    assert board.save("game") == before


def test_the_games_of_a_jsonl_file_open_past_a_broken_one_and_are_all_kept(board):
    lines = [record_from(last_choice(), move).to_json() for move in ("CR1", "CRF")]
    board.load("\n".join(['{"players": 9, "rounds": []}', *lines]).encode(), "games.jsonl")
    board.expect(ALERT, "Game 1")
    assert board.moves() == ["CR1"]
    for number, text in [(1, "Could not open games.jsonl"), (3, "Move 1 of 1: blunder")]:
        board.fill("Game of the file", number)
        board.press("Open")
        board.expect(f"{STATUS}, {ALERT}", text)
    assert len(board.saved_games()) == 3


def test_an_unfinished_set_up_outlasts_other_screens_a_reload_and_the_player_count(board):
    board.press("Set up")
    board.press("Clear everything")
    board.click(spot("line:1:2"))
    board.press("Play")
    board.take_turn()
    board.press("Set up")
    board.reload()
    board.fill("Players", "4")
    board.press("Clear everything")
    board.press("Undo")
    board.wait_for(".board", 4)
    board.wait_for(spot("line:1:2") + " .blue", 1)


def test_no_bot_moves_in_a_set_up_position_after_a_reload(board):
    board.tick("Quick bots")
    board.wait_for(SOURCES)
    board.press("Set up")
    board.fill("To move", "Bot")
    board.press("Analyse it")
    board.reload()
    for tab in (board, board.another_tab()):
        tab.expect(".statistics", "Done")
        assert "Analysis: Bot to move" in tab.text(STATUS) and tab.moves() == []


def test_a_render_does_not_reopen_a_dialog_that_escape_has_just_closed(board):
    board.press("Share")
    board.until("document.querySelector('dialog').open")
    close_and_render = (
        "document.querySelector('dialog').close(), dispatchEvent(new Event('resize'))"
    )
    assert not board.evaluate(f"({close_and_render}, document.querySelector('dialog').open)")
    board.press("Share")
    board.until("document.querySelector('dialog').open")
