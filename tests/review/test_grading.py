from itertools import cycle, pairwise

import pytest

from azul_engine import Position, analyse
from azul_engine.evaluation.goals import Outlook
from azul_engine.formats.record_reader import Termination
from azul_engine.game.record import GameRecord
from azul_engine.review import GradedMove, ReviewStopped, Summary, review, review_stream
from azul_engine.review.grades import grade_of
from azul_engine.review.reviewer import Reviewer
from azul_engine.review.wording import verdict_sentences
from azul_engine.search.checks import OptionError
from azul_engine.search.core.control import SearchControl
from azul_engine.search.core.goals import goal_of
from azul_engine.search.engine import Engine
from tests.game.games import ROOT, SIX_GAMES
from tests.review.records import conformance_record, last_choice, record_from

NODES = 600


def first_round():
    return GameRecord.from_dict(conformance_record(rounds=1))


def play_out(move):
    position = move.position
    for text in (move.best, *move.continuation):
        position = position.play(text)
    assert position.phase in ("deal", "over")
    position = move.position
    for text in (move.played, *move.refutation):
        position = position.play(text)
    assert position.phase in ("deal", "over")


@pytest.mark.parametrize(("players", "variant"), SIX_GAMES)
def test_every_move_of_a_whole_game_is_graded(players, variant):
    document = conformance_record(players, variant)
    result = review(GameRecord.from_dict(document), nodes=NODES, seed=1)

    played = [text for entry in document["rounds"] for text in entry["moves"]]
    legal = [count for entry in document["rounds"] for count in entry["legal"]]
    assert [move.played.text for move in result.moves] == played
    assert [move.grade == "forced" for move in result.moves] == [count == 1 for count in legal]
    for move in result.moves:
        assert move.player == move.position.to_move
        assert move.loss >= 0 and 0 <= move.win_probability_loss <= 1
        lost_nothing = move.loss == move.win_probability_loss == 0
        assert lost_nothing == (move.best == move.played) == (move.grade in ("best", "forced"))
        assert sum(move.win_probabilities) == pytest.approx(1, abs=1e-3)
        assert bool(move.reasons) != lost_nothing
        assert all(reason.versus == move.best.text for reason in move.reasons)
        play_out(move)
    for earlier, move in pairwise(result.moves):
        if earlier.round == move.round and players == 2:
            drop = earlier.win_probabilities[move.player] - move.win_probabilities[move.player]
            assert max(0, drop) == pytest.approx(move.win_probability_loss, abs=1e-4)
            if move.best == move.played:
                assert move.win_probabilities == pytest.approx(earlier.win_probabilities, abs=1e-4)
    assert [deal.round for deal in result.deals] == list(range(1, len(document["rounds"]) + 1))
    assert list(result.winners) == document["winners"]
    share = 1 / len(result.winners)
    expected = [share * (seat in result.winners) for seat in range(players)]
    assert result.moves[-1].win_probabilities == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("played", "loss", "win_probability_loss", "grade"),
    [("CR1", 0, 0, "best"), ("CR3", 7, 1, "blunder"), ("CRF", 8, 1, "blunder")],
)
def test_the_last_move_of_a_game_loses_exactly(played, loss, win_probability_loss, grade):
    (move,) = review(record_from(last_choice(), played), nodes=NODES).moves
    assert (move.best.text, move.grade) == ("CR1", grade)
    assert move.loss == pytest.approx(loss, abs=0.01)
    assert move.win_probability_loss == pytest.approx(win_probability_loss, abs=0.001)


@pytest.mark.parametrize("factory", range(1, 6))
def test_the_best_move_from_an_identical_factory_is_best(factory):
    start = Position.new().deal(factories=["BYRK"] * 5)
    # Several are nearly equal here, so take one that is graded best from the first factory.
    reviews = (review(record_from(start, m.text), nodes=NODES, seed=3) for m in start.legal_moves())
    best = next(one.moves[0].best for one in reviews if one.moves[0].grade == "best")
    assert best.text.startswith("1")
    twin = f"{factory}{best.text[1:]}"
    (move,) = review(record_from(start, twin), nodes=NODES, seed=3).moves
    assert (move.grade, move.best.text, move.loss) == ("best", twin, 0)
    play_out(move)


@pytest.mark.parametrize("budget", [{"nodes": 1}, {"time_ms": 0.001}])
def test_the_least_budget_leaves_no_move_unrated(budget):
    start = Position.new().deal(factories=["BBBB", "YYYY", "RRRR", "KKKK", "WWWW"])
    (move,) = review(record_from(start, "1BF"), **budget).moves
    assert move.best.line is not None and move.loss > 0


@pytest.mark.parametrize(
    ("points", "win_probability", "grade"),
    [
        (0, 0, "best"),
        (0.05, 0, "good"),
        (2.49, 0.049, "good"),
        (2.5, 0, "inaccuracy"),
        (0, 0.05, "inaccuracy"),
        (5, 0, "mistake"),
        (0, 0.1, "mistake"),
        (9, 0, "blunder"),
        (0, 0.2, "blunder"),
    ],
)
def test_grades_begin_where_the_manual_says(points, win_probability, grade):
    assert grade_of(goal_of("win", 2), Outlook(*(win_probability, points) * 2)) == grade


@pytest.mark.parametrize(
    ("goal", "grade"), [("win", "blunder"), ("place", "inaccuracy"), ("points", "good")]
)
def test_a_grade_goes_by_the_goals_own_loss(goal, grade):
    gain = Outlook(win_probability=0.25, margin=6, placing=0.07, lead=1)
    assert grade_of(goal_of(goal, 4), gain) == grade


def test_the_summary_leaves_forced_moves_out_of_the_mean():
    result = review(GameRecord.from_dict(conformance_record(2, "gray")), nodes=NODES, seed=1)
    assert any(move.grade == "forced" for move in result.moves)
    for seat, player in enumerate(result.players):
        own = [move for move in result.moves if move.player == seat]
        assert sum(player.grades.values()) == len(own)
        assert player.moves == len(own) - player.grades["forced"]
        assert player.mean_loss == pytest.approx(sum(move.loss for move in own) / player.moves)
        assert player.luck == pytest.approx(sum(deal.luck[seat] for deal in result.deals))


def test_a_stream_and_changing_engines_give_the_same_review():
    whole = review(first_round(), nodes=NODES, seed=5)
    *moves, summary = review_stream(first_round(), nodes=NODES, seed=5)
    assert tuple(moves) == whole.moves
    assert summary == Summary(whole.players, whole.deals, 5, whole.balance())
    reviewer = Reviewer(first_round(), nodes=NODES, seed=5)
    engines = cycle([Engine(1), Engine(2)])
    steps = iter(lambda: reviewer.step(next(engines)), summary)
    assert [move for move in steps if move is not None] == moves


def test_grades_far_from_the_last_deal_do_not_depend_on_the_seed():
    one, other = (review(first_round(), nodes=NODES, seed=seed) for seed in (1, 2))
    assert one.moves == other.moves
    assert one.deals[0].luck != other.deals[0].luck


def ending_of(name, first):
    steps = [
        step for step in GameRecord.from_file(ROOT / "tests/review" / name).replay() if step.move
    ]
    return record_from(steps[first].before, *(step.move for step in steps[first:]))


@pytest.mark.parametrize("goal", ["win", "place", "points"])
def test_a_solved_ending_of_three_gets_the_verdict_of_analysis(goal):
    result = review(ending_of("three-player-game.json", 69), nodes=200_000, seed=1, goal=goal)
    assert result.to_dict()["goal"] == goal
    for move in (move for move in result.moves if move.grade != "forced"):
        analysis = analyse(move.position, nodes=2_000_000, compare=[move.played], goal=goal)
        best, (played,) = analysis.candidates[0], analysis.compared
        assert move.solved
        assert move.loss == pytest.approx(max(best.lead - played.lead, 0), abs=0.06)
        assert move.placing_loss == pytest.approx(max(best.placing - played.placing, 0), abs=0.002)
        assert move.win_probabilities[move.player] == pytest.approx(
            played.win_probability, abs=1e-4
        )
        assert ("is proven" in " ".join(verdict_sentences(move, goal))) == move.proven


def test_a_last_round_of_four_has_no_mistake_that_analysis_plays():
    mistakes = [
        move
        for move in review(ending_of("four-way-tie.json", -9), nodes=60_000, seed=1).moves
        if move.is_mistake
    ]
    assert mistakes
    for move in mistakes:
        assert analyse(move.position, nodes=500_000, seed=1).move != move.played


def test_a_stopped_review_gives_no_further_grade():
    control = SearchControl()
    stream = review_stream(first_round(), nodes=NODES, control=control)
    assert isinstance(next(stream), GradedMove)
    control.stop()
    with pytest.raises(ReviewStopped):
        next(stream)


def test_games_without_moves_or_an_end_are_reviewed():
    empty = review(GameRecord(), nodes=NODES)
    assert (empty.moves, empty.deals, empty.players[1].mean_loss) == ((), (), 0)
    dealt = GameRecord.from_dict(
        {"players": 2, "rounds": [{"factories": ["BYRK"] * 5, "moves": []}]}
    )
    assert [deal.next_move for deal in review(dealt, nodes=NODES).deals] == [0]
    forfeit = record_from(last_choice(), termination=Termination("timeout", 0))
    assert review(forfeit, nodes=NODES).winners == (1,)


def test_bad_arguments_are_refused_before_any_search():
    with pytest.raises(OptionError, match="nodes"):
        review_stream(first_round(), nodes=-1)
    with pytest.raises(TypeError, match="from_file"):
        review("game.json")
