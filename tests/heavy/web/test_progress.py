import json
import subprocess
from dataclasses import asdict

from azul_engine.review.rating import RatingEvidence, elo_and_error, pooled
from azul_engine.search.levels import LEVEL_ELO, LEVELS, MAX_ELO, MIN_ELO
from azul_engine.web import STATIC_DIRECTORY
from tests.heavy.web.cases import SAMPLES, play_from
from tests.heavy.web.driver import PHONE, STATUS, card
from tests.review.records import last_choice

SAMPLE = json.loads((SAMPLES / "board_storage_v3.json").read_text())


def evaluated(module, expression):
    """In Node, with the module as `model`."""
    address = json.dumps((STATIC_DIRECTORY / "js" / "model" / module).as_uri())
    script = f"import({address}).then((model) => console.log(JSON.stringify({expression})))"
    return json.loads(subprocess.check_output(["node", "-e", script]))


def test_the_page_has_the_engines_scale_and_its_rule_for_pooling():
    levels = f"{list(LEVEL_ELO)}.map((level) => model.eloOf({{ level }}))"
    scale = evaluated(
        "strength.js", f"[model.MIN_ELO, model.MAX_ELO, model.FULL_STRENGTH, {levels}]"
    )
    assert scale == [MIN_ELO, MAX_ELO, LEVELS[-1], list(LEVEL_ELO.values())]

    pieces = [RatingEvidence(2901, 1e-5, 60), RatingEvidence(850, 3e-5, 90)]
    rating = evaluated("rating.js", f"model.ratingOf({json.dumps(list(map(asdict, pieces)))})")
    assert (rating["elo"], round(rating["error"])) == elo_and_error(pooled(pieces))


def test_progress_leads_to_drills_and_to_a_bot_that_has_adapted(board):
    board.tab.resize(*PHONE)
    assert board.texts(".caption") == ["", "rated 700"]
    game = board.game_id()
    board.evaluate(f"localStorage['azul-engine.games.a'] = {json.dumps(json.dumps(SAMPLE))}")
    board.press("Progress")
    board.fill("Player", "Ada")
    board.expect(card("Rating"), "From your moves in one game")
    board.expect(card("Drills"), "1 to try again and 1 new")
    board.press("Start drills")

    failed, new = SAMPLE["findings"]["mistakes"]
    board.expect(STATUS, "Drill 1 of 2: find a better move")
    assert board.count(".best, .shade") == 0
    board.play(failed["best"])
    board.expect(STATUS, "solved")
    assert board.count(".shade.loss") > 0
    board.press("Next")
    board.expect(STATUS, "Drill 2 of 2: find a better move")
    board.play(new["played"])
    board.expect(card("Drill"), "This one will come back")
    board.press("Next")
    board.expect(STATUS, "Once more: find a better move")
    board.reload()
    board.expect(STATUS, "Drill 1 of 1: find a better move")
    assert board.game_id() == game and board.saved_games()["a"]["lines"] == SAMPLE["lines"]

    board.press("Progress")
    board.fill("Player", "Ada")
    board.press("Play it")
    board.expect(".caption", "rated 850")


def test_progress_reviews_the_open_game_and_the_others(board):
    def finish(position):
        play_from(board, position)
        board.seat("Player 2", 900)
        board.play("CRF")
        board.expect(STATUS, "Game over")

    start = last_choice().to_dict()
    finish(start)
    finish(start | {"round": start["round"] + 1})
    assert "ReviewGame" not in board.evaluate("probe.calls")
    board.press("See your progress")
    board.expect(card("Drills"), "2 new")
    assert board.count(".backlog") == 0
