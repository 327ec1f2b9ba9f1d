"""Nothing that an analysis says may contradict its own lines."""

from itertools import combinations, count
from pathlib import Path
from random import Random

import pytest

from azul_engine import GameRecorder, Position, analyse, rollout
from azul_engine.reasons.outcome import is_last_round, play_line
from azul_engine.reasons.twins import are_alike
from azul_engine.review import review
from azul_engine.rollouts import tally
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
            options = {"nodes": 5000, "seed": seed, "searcher": searcher}
            best, *others = candidates = analyse(position, **options, explain=True).candidates
            unexplained = analyse(position, **options).candidates
            for each in (each for each in (*candidates, *unexplained) if each.proven):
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


def twins(players, variant):
    """A generated position with two factories alike, and the same move from each."""
    for seed in count():
        position = last_round(players, variant, seed)[0]
        for one, other in combinations(position.legal_moves(), 2):
            if are_alike(position, one, other):
                return position, [one, other]


@pytest.mark.parametrize(("players", "variant"), SIX_GAMES)
def test_equal_moves_are_in_no_order(players, variant, monkeypatch):
    position, moves = twins(players, variant)
    for searcher in ("expectimax", "mcts"):
        options = {"nodes": 3000, "seed": 1, "searcher": searcher, "explain": True}
        analysis = analyse(position, moves=moves[:1], compare=moves[1:], **options)
        (one,), (other,) = analysis.candidates, analysis.compared
        ends = [play_line(position, [c.move.text, *c.continuation]).end for c in (one, other)]
        assert ends[0] == ends[1] and ends[0].phase in ("deal", "over")
        assert (one.win_probability, one.lead) == (other.win_probability, other.lead)
        assert {each.code for each in one.reasons + other.reasons} == {"equal"}
    monkeypatch.setattr(tally, "MIN_GAMES_TO_BE_SURE", 3)
    assert rollout(position, moves=moves, games=3, nodes=3, seed=1).stop_reason == "equal"


@pytest.mark.parametrize(("players", "variant"), SIX_GAMES)
def test_a_review_of_a_last_round_names_the_players_and_looks_no_further(players, variant):
    names, reasons = ["Ada", "Bo", "Cy", "Di"][:players], []
    for seed in range(3):
        start = [p for p in last_round(players, variant, seed) if p.phase == "offer"][-6]
        recorder, chance = GameRecorder(start), Random(seed)
        while moves := recorder.position.legal_moves():
            recorder.play(chance.choice(moves))
        for move in review(recorder.record(names=names), nodes=1000, seed=seed).moves:
            lines = [move.best.text, *move.continuation], [move.played.text, *move.refutation]
            if all(play_line(move.position, line).end.phase == "over" for line in lines):
                reasons += move.reasons
    named = [reason for reason in reasons if "player" in reason.numbers]
    assert named and all(names[reason.numbers["player"]] in reason.text for reason in named)
    assert not [each for each in reasons if any(word in each.code for word in ABOUT_LATER_ROUNDS)]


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
