from azul_engine import GameRecord, Position
from tests.heavy.web.cases import in_both_browsers, opening
from tests.heavy.web.driver import DESKTOP, MOVES, PHONE, STATUS, card
from tests.review.records import conformance_record, last_choice, record_from

VERDICT = card("This move")


def reviews_asked(board):
    return board.evaluate("probe.calls").count("ReviewGame")


def test_a_record_is_reviewed_with_list_graph_and_board_in_view(board):
    document = conformance_record(rounds=2) | {"names": ["<img src=x>", "Bo" * 40]}
    board.load(document)
    board.fill("Depth", "Quick")
    board.expect(card("Skill and luck"), "Mean loss")
    assert "Played like" in board.text(card("Skill and luck"))
    assert "Own errors" in board.text(".balance")
    assert "<img src=x>" in board.text(card("Skill and luck"))
    moves = [step for step in GameRecord.from_dict(document).replay() if step.move]

    board.evaluate("document.querySelector('aside').scrollTo(0, 0)")
    graph = board.box(".graph")
    board.tab.click(graph["x"] + graph["width"] * 17.5 / len(moves), graph["bottom"] - 2)
    board.expect(STATUS, f"Move 18 of {len(moves)}")
    assert moves[17].move.words() in board.text(STATUS)
    assert Position.from_dict(board.save("position")) == moves[17].before
    for part in (".boards", VERDICT, f"{MOVES}[aria-current]"):
        assert board.box(part)["top"] > 0 and board.box(part)["bottom"] < DESKTOP[1]
    assert board.box(".legend > :last-child b")["right"] <= graph["right"] + 1

    board.tab.resize(*PHONE)
    assert board.box(VERDICT)["bottom"] < PHONE[1]


@in_both_browsers
def test_a_review_keeps_its_place_over_a_change_of_depth_and_a_reload(board):
    board.load(opening(3))
    board.type("ArrowRight", "ArrowRight")
    board.fill("Depth", "Quick")
    board.expect(card("Skill and luck"), "Mean loss")
    verdict = board.text(STATUS)
    assert "Move 3 of 4: " in verdict
    board.reload()
    assert (board.text(STATUS), reviews_asked(board)) == (verdict, 0)


def test_a_mistakes_refutation_is_stepped_through(board):
    # The floor throws away a win, whichever way the last tile then goes.
    start = last_choice().to_dict() | {"center": "RK", "bag": None}
    board.load(record_from(Position.from_dict(start), "CRF").to_dict())
    board.expect(VERDICT, "Better: 1 red from the centre to line 1")
    assert board.text(VERDICT + " .reasons")
    played, reply = board.texts(".labelled-line:nth-of-type(3) .chip")
    board.click(VERDICT + " .chip", index=-1)
    board.expect(STATUS, "Side line")
    assert Position.from_dict(board.save("position")) == Position.from_dict(start).play(
        played
    ).play(reply)


@in_both_browsers
def test_a_mistake_is_retried_with_the_answer_hidden(board):
    board.load(record_from(last_choice(), "CRF").to_dict())
    board.click(".retry:enabled")
    board.reload()
    board.expect(STATUS, "Mistake 1 of 1: find a better move")
    board.play("CR2")
    board.expect(".attempt", "blunder")
    assert "CR1" not in board.text("main") and "line 1" not in board.text("main")
    assert board.count(".best") == 0
    board.play("CR1")
    board.expect(".attempt", "That is the best move")
    assert board.moves() == ["CRF"]

    board.press("Review")
    board.reload()
    board.expect(".retry:enabled", "(1 of 1 solved)")
    board.click(".retry:enabled")
    board.expect(STATUS, "1 solved after a miss")
    board.press("Start again")
    board.press("Show the answer")
    board.expect(card("Retry"), "Better: 1 red from the centre to line 1")
