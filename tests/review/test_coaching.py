from dataclasses import astuple, replace

import pytest

from azul_engine import GameRecord
from azul_engine.evaluation.goals import Outlook
from azul_engine.review import review, summarise_games
from azul_engine.review.comparison import is_sure
from azul_engine.review.wording import result_sentence
from azul_engine.search.core.goals import goal_of
from azul_engine.search.engine import Engine
from azul_engine.v1 import engine_pb2 as pb
from tests.game.games import ROOT
from tests.review.records import last_choice, record_from, rounds_of, self_play
from tests.review.test_grading import ending_of


def assert_adds_up(result):
    for seat, balance in enumerate(result.to_dict()["balance"]):
        measured = sum(balance[name] for name in ("start", "luck", "errors", "opponent_errors"))
        assert balance["result"] == (seat in result.winners) / len(result.winners)
        assert balance["luck"] == sum(deal.win_probability_luck[seat] for deal in result.deals)
        assert balance["unexplained"] == pytest.approx(balance["result"] - measured)
        assert abs(balance["unexplained"]) < 0.1
    assert len(result.balance()) == 2


@pytest.mark.parametrize(("variant", "seed"), [("standard", 1), ("standard", 2), ("gray", 3)])
def test_start_luck_and_errors_add_up_to_the_result(variant, seed):
    assert_adds_up(review(self_play(Engine(1), [4, 5], seed, variant), nodes=3000, seed=seed))


def test_a_round_whose_evaluation_is_far_from_its_deals_adds_up():
    result = review(GameRecord.from_file(ROOT / "tests/review/luck-sum.json"), nodes=4000, seed=1)
    assert_adds_up(result)
    assert "Opponent&#x27;s errors" in result.to_html()


def test_a_game_begun_inside_a_round_starts_from_its_first_position():
    (first, second) = review(record_from(last_choice(), "CRF"), nodes=600).balance()
    assert (astuple(first), astuple(second)) == ((1, 0, -1, 0, 0, 0), (0, 0, 0, 1, 0, 1))


def test_a_game_reviewed_round_by_round_adds_up_to_the_whole():
    record = self_play(Engine(1), [4, 5], 1)
    whole = review(record, nodes=1000, seed=1)
    parts = [review(part, nodes=1000, seed=1) for part in rounds_of(record)]
    assert [m.loss for part in parts for m in part.moves] == [m.loss for m in whole.moves]
    first, *_, last = balances = [part.balance()[0] for part in parts]
    assert (first.start, last.result) == (whole.balance()[0].start, whole.balance()[0].result)
    for term in ("luck", "errors", "opponent_errors"):
        total = sum(getattr(each, term) for each in balances)
        assert total == pytest.approx(getattr(whole.balance()[0], term))


def test_a_quiet_error_gets_a_long_term_reason_a_kind_and_its_walls():
    steps = [s for s in self_play(Engine(1), [4, 5], 2).replay() if s.move and s.round == 2]
    record = record_from(steps[0].before, *(step.move for step in steps), names=["Ada", "Bo"])
    result = review(record, nodes=60_000, seed=1)
    quiet = [move for move in result.moves if move.reasons and "tenths" in move.reasons[0].numbers]
    assert quiet and all(move.is_error for move in quiet)
    kinds = {each.kind for each in summarise_games([result]).by_kind}
    assert kinds & {"columns", "blocked_line", "later_floor", "later_scoring", "later_defence"}
    mistakes = [move for move in result.moves if move.is_mistake]
    assert result.to_html().count("<title>The chance that each wall cell") == len(mistakes) > 0
    for move in mistakes:
        wall = "".join(move.position.to_dict()["players"][move.player]["wall"])
        sent = pb.GradedMove(**move.to_dict())
        assert sent.played_wall_chances != sent.best_wall_chances
        for chances in (sent.played_wall_chances, sent.best_wall_chances):
            assert all(c == 1 for c, cell in zip(chances, wall, strict=True) if cell != ".")


def test_a_tie_break_and_the_records_names_are_told():
    names = ("Ada", "Bo", "Cy", "Di")
    result = review(replace(ending_of("four-way-tie.json", -9), names=names), nodes=5000, seed=1)
    reasons = [reason for move in result.moves for reason in move.reasons]
    named = [reason for reason in reasons if "player" in reason.numbers]
    assert named and all(names[reason.numbers["player"]] in reason.text for reason in named)
    assert "tie-break" in result_sentence(result)


@pytest.mark.parametrize(
    ("points", "is_solved", "error", "sure"),
    [
        (2.4, False, 0, False),
        (2.4, True, 0, True),
        (2.4, True, 0.5, False),
        (1.3, False, 0, True),
        (-0.1, False, 0, False),
        (-2, False, 0, True),
    ],
)
def test_a_grade_is_doubtful_near_a_threshold(points, is_solved, error, sure):
    gain, sampling = Outlook(0, points, 0, points), Outlook(0, error, 0, error)
    assert is_sure(goal_of("points", 2), gain, 0.5, 0 if is_solved else 0.5, sampling) == sure


def test_a_doubtful_grade_is_shown_so_and_is_not_set_to_retry():
    result = review(record_from(last_choice(), "CRF"), nodes=600)
    assert result.to_dict()["moves"][0]["sure"] and "doubtful" not in result.to_html()
    assert summarise_games([result]).worst_mistakes
    doubted = replace(result, moves=(replace(result.moves[0], sure=False),))
    assert "blunder (doubtful)" in doubted.to_html()
    assert not summarise_games([doubted]).worst_mistakes
