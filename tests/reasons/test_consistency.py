"""Nothing that an analysis says may contradict its own lines."""

from pathlib import Path
from random import Random

import pytest

from azul_engine import Position, analyse
from azul_engine.reasons.outcome import is_last_round, play_line
from tests.game.games import SIX_GAMES
from tests.reasons.test_ranking import centre, explained
from tests.review.records import last_round

ABOUT_LATER_ROUNDS = (
    "later",
    "_chance",
    "blocked_line",
    "start",
    "opens_bonus",
    "delays_bonus",
    "prepares_line",
    "neglects_line",
)


def contradicts_its_value(position, candidate):
    end = play_line(position, [candidate.move.text, *candidate.continuation]).end
    mover = position.to_move
    if end.phase != "over":
        return True
    margin = end.scores[mover] - max(end.scores[:mover] + end.scores[mover + 1 :])
    win = (mover in end.winners) / len(end.winners)
    return abs(win - candidate.win_probability) > 1e-3 or (
        position.players == 2 and abs(margin - candidate.margin) > 0.01
    )


@pytest.mark.parametrize("searcher", ["expectimax", "mcts"])
@pytest.mark.parametrize(("players", "variant"), SIX_GAMES)
def test_last_rounds_are_told_as_they_end(players, variant, searcher):
    proven = ended = 0
    for seed in range(3):
        positions = last_round(players, variant, seed)[-10:]
        for position in Random(seed).sample(positions, 4):
            options = {"nodes": 5000, "seed": seed, "searcher": searcher, "explain": True}
            best, *others = candidates = analyse(position, **options).candidates
            for each in (each for each in candidates if each.proven):
                proven += 1
                assert not contradicts_its_value(position, each)
            for each in others:
                ends = [play_line(position, [c.move.text, *c.continuation]) for c in (best, each)]
                if all(outcome.end.phase == "over" for outcome in ends):
                    ended += 1
                    for reason in each.reasons:
                        assert not any(word in reason.code for word in ABOUT_LATER_ROUNDS)
                else:
                    assert not is_last_round(position)
                for reason in (r for r in each.reasons if "score" in r.numbers):
                    is_level = reason.numbers["score"] == reason.numbers["opponent_score"]
                    assert "end bonuses" in reason.text
                    assert ("tie-break" in reason.text) == is_level
    assert proven and ended


def test_a_tie_break_is_named():
    ready = {"wall": ["BY.KW", *["....."] * 4]}
    position = centre("R", ready, {"score": 28})
    _, worse = explained(position, "CR1", "CRF")
    assert worse["prolongs_game"].text == (
        "The game goes on; after CR1 it ends at 27 to 27 with end bonuses, "
        "and 1 to 0 on the tie-break of complete rows."
    )


def test_a_standing_that_counts_end_bonuses_says_so():
    _, worse = explained(
        Position.from_json((Path(__file__).parent / "points-ahead.json").read_bytes()),
        "5W4 4R1 2B3 1K2 CY1 CK4 CR2 3YF CBF CR5 1@3 2@4 4@5 1@5 2@1 3@3 4@3",
        "5W1 CK2 2B3 4R3 1K2 CR3 3RF CY1 CKF CBF 1@4 2@4 3@1 1@5 2@4 3@3",
    )
    assert worse["loses_later"].text.startswith(
        "It is 19 points ahead of 5W4 once this round is scored, counting end bonuses;"
    )


def test_lines_cut_short_in_a_last_round_give_nobody_the_next_start():
    ending = {"wall": ["BY.KW", *["....."] * 4], "lines": ["R", "", "", "", ""]}
    table = centre("BK", ending, {}, marker=None).to_dict() | {"bag": None, "lid": None}
    table["factories"][0] = "YYYW"
    best, _ = explained(Position.from_dict(table), "CB2 1Y3", "1Y3 CB2")
    assert "starts_next_round" not in best
