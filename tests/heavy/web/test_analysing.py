import json

from playwright.sync_api import expect

from azul_engine import Position
from azul_engine.game.record import GameRecord
from tests.review.records import MID_ROUND, conformance_record, last_choice, record_from


def test_a_position_is_set_up_corrected_and_analysed(board):
    board.press("Set up")
    board.press("Clear everything")
    expect(board.page.locator(".table .tile.hollow")).to_have_count(21)
    board.press("red")
    for slot in range(3):
        board.spot(f"slot:0:{slot}").click()
    board.spot("line:1:0").click()
    board.spot("cell:1:0:2").click()
    expect(board.card("Board of Bot")).to_contain_text("wall row 1 already has red")
    expect(board.page.locator(".line.fault")).to_have_attribute("data-spot", "line:1:0")
    expect(board.button("Analyse it")).to_be_disabled()

    board.press("Play")  # and the work is still there afterwards
    board.press("Set up")
    board.press("Erase")
    board.spot("line:1:0").click()
    expect(board.page.locator(".factory.fault")).to_have_count(1)
    board.press("blue")
    for key in ("slot:0:3", "slot:center:0", "line:0:2", "line:0:2", "floor:0"):
        board.spot(key).click()
    board.page.get_by_label("Score of Bot").fill("1")
    board.press("Analyse it")

    expect(board.page.locator(".candidate")).to_have_count(3)
    expect(board.page.locator(".arrow")).to_have_count(3)
    position = board.save("position")
    assert (position["factories"][0], position["center"]) == ("BRRR", "B")
    first, second = position["players"]
    assert (first["lines"][2], first["floor"]) == ("BB", "B")
    assert (second["score"], second["wall"][0], second["lines"][0]) == (1, "..R..", "")


def test_a_continuation_is_stepped_through_and_a_side_line_leaves_the_game(board):
    saved = "// from the club\r\n" + json.dumps(MID_ROUND).upper()
    board.load(saved.encode("utf-16"), "position.json")
    board.page.locator(".candidate .summary").first.click()
    expect(board.status).to_contain_text("Continuation: move 1 of")
    start = Position.from_dict(MID_ROUND)
    assert Position.from_dict(board.save("position")) in map(start.play, start.legal_moves())
    board.press("Back")
    assert Position.from_dict(board.save("position")) == start
    board.press("Close")

    board.spot("source:0:blue").click()
    with board.next_move():
        board.spot("floor:0").click()
    board.press("Back")
    board.spot("source:0:black").and_(board.sources).click()
    board.spot("floor:0").click()
    expect(board.card("Moves")).to_contain_text("1KF")
    assert board.save("game")["rounds"] == [{"moves": ["1BF"]}]
    board.press("Back to the game")
    expect(board.card("Moves")).to_contain_text("1BF")


def test_a_record_is_reviewed_and_its_graph_jumps_to_the_move(board):
    document = conformance_record() | {"names": ["<img src=x>", "Bo"]}
    board.load(document)
    board.page.get_by_label("Depth").select_option("Quick")
    expect(board.card("Skill and luck")).to_contain_text("<img src=x>")
    moves = [step for step in GameRecord.from_dict(document).replay() if step.move]
    expect(board.page.locator(".graph rect")).to_have_count(len(moves))

    board.page.locator('.graph [data-move="17"]').click()
    expect(board.status).to_contain_text(f"Move 18 of {len(moves)}")
    expect(board.status).to_contain_text(moves[17].move.words())
    assert Position.from_dict(board.save("position")) == moves[17].before
    board.page.keyboard.press("ArrowRight")
    expect(board.status).to_contain_text("Move 19 of")
    assert GameRecord.from_dict(board.save("game")).final_scores == tuple(document["final_scores"])


def test_any_game_of_a_jsonl_file_opens_with_its_better_move(board):
    lines = [record_from(last_choice(), move).to_json() for move in ("CR1", "CRF")]
    board.load("\n".join(lines).encode(), "games.jsonl")
    expect(board.status).to_contain_text("Move 1 of 1: best")
    board.page.get_by_label("Game of the file").fill("2")
    board.press("Open")
    expect(board.status).to_contain_text("Move 1 of 1: blunder")
    expect(board.card("This move")).to_contain_text("Better: 1 red from the centre to line 1")
