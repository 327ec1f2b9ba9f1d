from itertools import product
from pathlib import Path
from statistics import fmean

import pytest

from azul_engine import GameRecord, Position, analyse
from azul_engine.search.checks import OptionError
from azul_engine.search.core.goals import GOALS, goal_of
from tests.game.games import random_game, rows, table, wall
from tests.search.brute_force import piles

CASES = Path(__file__).with_name("cases")


def case(name):
    return Position.from_json((CASES / f"{name}.json").read_text())


def played_out(position, candidate):
    for move in (candidate.move, *candidate.continuation):
        position = position.play(move)
    return position


def test_no_tile_is_dropped_to_bid_for_a_losers_help():
    position = case("bids-for-help")
    move = analyse(position, nodes=100_000, seed=1).move
    same_pile = [m for m in position.legal_moves() if m.text[:2] == move.text[:2]]
    assert move.tiles_to_floor == min(each.tiles_to_floor for each in same_pile)


def test_a_win_that_the_others_can_spoil_is_solved_but_not_proven():
    position = case("proven-line-three")
    (move,) = analyse(position, nodes=100_000, seed=1, moves=["CR3"]).candidates
    assert (move.solved, move.proven) == (True, False)
    assert 0.01 < move.win_probability < 0.99


def test_a_last_rounds_value_does_not_swing_as_the_budget_grows():
    record = GameRecord.from_json((CASES.parents[1] / "review/four-way-tie.json").read_text())
    values = []
    for nodes in (30_000, 100_000, 300_000):
        analysis = analyse(record.position_at(5, 8), nodes=nodes, seed=1, moves=["CW2", "2WF"])
        values += [one.win_probability for one in analysis.candidates if one.move.text == "CW2"]
    assert len(values) == 3 and max(values) - min(values) < 0.3


def test_a_proven_line_is_whole_and_shows_its_margin():
    position = case("proven-line-two")
    best = analyse(position, nodes=100_000, seed=1, searcher="mcts").candidates[0]
    end = played_out(position, best)
    own, other = end.scores[position.to_move], end.scores[1 - position.to_move]
    assert (best.proven, end.phase, own - other) == (True, "over", best.margin)


def test_no_reason_points_beyond_the_end_of_the_game():
    position = case("beyond-the-end")
    for each in analyse(position, nodes=100_000, seed=1, explain=True).candidates:
        assert played_out(position, each).phase == "over"
        assert not {"gains_later", "loses_later"} & {reason.code for reason in each.reasons}


def two_tiles_left():
    """The mover takes the black tile or the white, and the next seat has to take the other."""
    no_line = {"lines": rows("", "R", "R", "R", "R")}
    mover = {"score": 31, "wall": wall("...K."), **no_line}
    rival = {"score": 30, "wall": wall("....W"), **no_line}
    ender = {"score": 26, "wall": wall("BYRK."), "lines": rows("W")}
    return table(mover, rival, ender, center="KW", marker=2, round=5, first_player=0)


@pytest.mark.parametrize("searcher", ["mcts", "expectimax"])
def test_each_figure_keeps_its_meaning_under_every_goal(searcher):
    for goal in ("win", "place", "points"):
        best = analyse(two_tiles_left(), nodes=5000, goal=goal, searcher=searcher).candidates[0]
        own, *others = played_out(two_tiles_left(), best).scores
        assert (best.margin, best.lead) == (own - max(others), own - fmean(others))
        assert best.placing == fmean(own > other for other in others)


def test_each_goal_makes_the_last_move_that_is_worth_most_to_it():
    differing = 0
    for seed, players in product(range(60), (3, 4)):
        game = random_game(seed, players)
        last_round = [
            each for each in game if (each.round, each.phase) == (game[-1].round, "offer")
        ]
        position = next(each for each in last_round if piles(each) <= players)
        bests = {goal: analyse(position, nodes=50_000, goal=goal).candidates[0] for goal in GOALS}
        if all(best.solved for best in bests.values()):
            for goal, best in bests.items():
                worth = goal_of(goal, players).utility
                assert worth(best) >= max(map(worth, bests.values())) - 0.02
            differing += len({best.lead for best in bests.values()}) > 1
    assert differing


@pytest.mark.parametrize("searcher", ["mcts", "expectimax"])
def test_with_two_players_place_is_win(searcher):
    position = [each for each in random_game(2) if each.phase == "offer"][12]
    win, place = (
        analyse(position, nodes=20_000, seed=1, goal=goal, searcher=searcher).candidates
        for goal in ("win", "place")
    )
    assert win == place
    assert all((each.placing, each.lead) == (each.win_probability, each.margin) for each in win)


@pytest.mark.parametrize(("players", "share"), [(3, 0.404), (4, 0.335)])
def test_searching_does_not_flatter_the_mover_at_the_start(players, share):
    """That is the share of wins that the first seat has among equal stand-ins for people."""
    starts = [Position.new(players).deal(seed) for seed in range(6)]
    glance, searched = (
        fmean(analyse(start, nodes=nodes, seed=1).candidates[0].win_probability for start in starts)
        for nodes in (1, 50_000)
    )
    assert searched == pytest.approx(glance, abs=0.025)
    assert searched == pytest.approx(share, abs=0.03)


def test_an_unknown_goal_is_refused_by_name():
    with pytest.raises(OptionError, match="goal: must be one of win, place, points"):
        analyse(Position.new().deal(1), goal="draw")
