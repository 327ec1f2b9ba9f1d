"""The page under a finger, on a small screen."""

import pytest

from tests.heavy.web.cases import opening, play_from
from tests.heavy.web.driver import MOVES, PHONE, STATUS, TARGETS, Board, card, spot
from tests.review.records import conformance_record, last_choice, record_from


@pytest.fixture
def board(chromium, url):
    errors = []
    with chromium.profile(errors, touch=True) as open_tab:
        yield Board(open_tab, url, PHONE)
    assert errors == []


def stop_the_clock(board):
    """All taps then bear one time, however long the machine takes to deliver them."""
    board.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', {get: () => 1e9}) && 0")


def swipe(board, x, y, right, down):
    touch = board.tab.page.context.new_cdp_session(board.tab.page)
    for step in range(9):
        point = {"x": x + right * step / 8, "y": y + down * step / 8}
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def is_in_view(board, selector):
    box = board.box(selector)
    return (
        box["top"] >= board.box(".status")["bottom"]
        and box["bottom"] <= PHONE[1]
        and box["right"] <= PHONE[0]
    )


def test_a_double_tap_on_a_column_does_not_move_for_the_next_player(board):
    position = last_choice().to_dict() | {"variant": "gray"}
    position["players"][1] |= {"wall": position["players"][0]["wall"], "lines": ["R", *[""] * 4]}
    play_from(board, position | {"bag": None})
    board.play("CR1")
    x, y = board.until(f"probe.aimAt('{TARGETS}', null, 0)")
    stop_the_clock(board)
    board.tab.page.touchscreen.tap(x, y)
    board.expect(STATUS, "Player 2: choose a column")
    assert board.until(f"probe.aimAt('{TARGETS}', null, 0)") == [x, y]
    board.tab.page.touchscreen.tap(x, y)
    board.until("probe.waiting === 0")
    assert board.count(MOVES) == 2


def test_each_quick_tap_on_the_centre_adds_a_tile(board):
    board.press("Set up")
    board.press("Clear everything")
    point = board.until(f"probe.aimAt('{spot('slot:center:0')}', null, 0)")
    stop_the_clock(board)
    for _ in range(5):
        board.tab.page.touchscreen.tap(*point)
    assert board.count(".center .blue") == 5


def test_only_a_swipe_along_the_graph_changes_the_move(board):
    board.load(opening())
    board.expect(card("Skill and luck"), "Mean loss")  # a review's last cards move the page
    x, y = board.until("probe.aimAt('.graph', null, 0)")
    swipe(board, x, y, right=150, down=4)
    board.expect(STATUS, "Move 4 of 4")
    x, y = board.until("probe.aimAt('.graph', null, 0)")
    before = board.evaluate("scrollY")
    swipe(board, x - 100, y, right=6, down=90)
    board.until(f"scrollY < {before}")
    assert "Move 4 of 4" in board.text(STATUS)


def test_a_tap_near_the_worst_mistake_finds_it_and_a_retrys_verdict_is_in_view(board):
    start = last_choice().to_dict() | {"center": "RK", "bag": None}
    board.load({"start": start, "rounds": [{"moves": ["CRF", "CKF"]}]})
    board.press("Last")
    board.wait_for(".graph .worst")
    board.until("probe.aimAt('.graph', null, 0)")
    dot = board.box(".graph .worst circle")
    board.tab.page.touchscreen.tap(dot["right"] + 5, dot["y"] + dot["height"] / 2)
    board.expect(STATUS, "Move 1 of 2: blunder")

    board.load(record_from(last_choice(), "CRF").to_dict())
    board.click(".retry:enabled")
    board.click("button" + spot("source:center:red"))
    board.evaluate("scrollBy(0, 250)")
    board.click(TARGETS + ".floor")
    board.expect(".attempt", "blunder")
    assert is_in_view(board, ".attempt")


def test_points_beside_a_long_name_and_a_deal_to_correct_are_in_view(board):
    play_from(board, conformance_record(rounds=1) | {"names": ["W" * 999, "Bo"]})
    scoring = board.box(card("Scoring of round 1"))
    assert board.box(".scoring header b")["right"] <= scoring["right"]
    assert board.texts(".board h2") == ["W" * 39 + "\N{HORIZONTAL ELLIPSIS}", "Bo"]
    board.tick("Enter each deal from a real table")
    board.press("Correct the deal of round 1")
    assert is_in_view(board, ".table") and is_in_view(board, ".palette")
    assert board.box(".alert")["bottom"] <= board.box(".tools")["top"]
