"""Whether the moves listed are the best ones, and their values hold."""

from itertools import pairwise
from pathlib import Path

import pytest

from azul_engine import Position, analyse
from azul_engine.search.core.goals import goal_of
from tests.game.games import SIX_GAMES, random_game

OPENING = Position.new().deal(seed=1)
both_searchers = pytest.mark.parametrize("searcher", ["expectimax", "mcts"])


def case(name):
    return Position.from_json((Path(__file__).parent / "cases" / f"{name}.json").read_bytes())


def test_a_last_round_is_proven_in_the_end():
    # The search itself may go on: another move's line can reach a deal, and is then sampled.
    best = analyse(case("stalled-endgame"), nodes=12_000_000, seed=1).candidates[0]
    assert (best.move.text, best.margin, best.proven) == ("5W2", -4, True)


@pytest.mark.parametrize("nodes", [64_000, 400_000])
def test_a_lost_last_round_is_not_dragged_out_at_any_cost(nodes):
    position = Position.from_text(
        "azul1_standard_offer_5_1.1.0_BRKW.BYRR.KWWW.RRKW.RRKW_0_"
        "8-0.0.0.0.WWWW-1YRKW.WB1RK.1W1Y1.1K1BY.5-0_27-0.0.0.BBB.KKKK-1YRKW.WBYR1.2B1R.4Y.5-0_"
        "0.0.0.0.0_11.13.8.8.5"
    )
    best = analyse(position, nodes=nodes, top=1, sampling=False).candidates[0]
    assert best.margin == pytest.approx(-6, abs=4)


def test_a_move_that_only_the_deals_favour_is_listed():
    analysis = analyse(case("unlisted-second"), nodes=5_000_000, seed=1)
    assert "5R5" in [candidate.move.text for candidate in analysis.candidates]


@pytest.mark.parametrize("seed", range(3))
def test_a_move_that_is_evaluated_just_below_the_listed_is_sampled_too(seed):
    position = Position.from_text(
        "azul1_standard_offer_4_1.1.2_BYRW.0.0.BRKW.0_RK_9-Y.0.BBB.0.KK-B1RK1.1BY2.1W2R.1KW2.1R3-Y_"
        "13-Y.0.BB.0.0-2RK1.1BY1K.1W1Y1.3B1.3W1-0_3.4.5.5.3_6.9.8.7.11"
    )
    analysis = analyse(position, nodes=1_000_000, seed=seed)
    assert "1R4" in [candidate.move.text for candidate in analysis.candidates]


def test_a_value_does_not_depend_on_the_moves_beside_it():
    position = case("value-swings")
    alone, paired, among_all = (
        analyse(position, nodes=3_000_000, seed=1, moves=moves, compare=["4B3"]).compared[0]
        for moves in (["4B3"], ["1W5", "4B3"], None)
    )
    assert paired.win_probability == pytest.approx(alone.win_probability, abs=0.1)
    assert among_all.win_probability == pytest.approx(alone.win_probability, abs=0.1)


@pytest.mark.parametrize(
    "text",
    [
        # The lesser moves end the round on the best one's boards, but behind and not ahead.
        "azul1_standard_offer_4_2.1.1_0.0.0.0.0_RKW_18-0.YY.0.WW.BBBBB-B1RK1.WB1R1.1WB2.1K3.1R3-0_"
        "16-Y.0.RRR.YY.KKKKK-2RKW.1BYR1.K1BY1.2W2.5-0_3.6.1.4.6_7.7.10.6.7",
        # What is wrong with the lesser moves shows only at the round's end.
        "azul1_standard_offer_4_1.2.1_0.0.0.0.WWWW_YRKK_"
        "14-0.KK.BB.YYYY.RRRRR-BY2W.1BYR1.KW3.1K3.5-0_14-R.0.BB.WWWW.0-BY1K1.1BYR1.1W1Y1.1K3.1R3-0_"
        "9.3.3.1.4_3.7.7.11.5",
    ],
)
def test_lesser_candidates_keep_their_values_once_played(text):
    position = Position.from_text(text)
    for candidate in analyse(position, nodes=1_000_000, seed=1).candidates[1:]:
        reply = analyse(position.play(candidate.move), nodes=1_000_000, top=1, seed=1).candidates[0]
        assert candidate.win_probability == pytest.approx(1 - reply.win_probability, abs=0.1)


def test_the_round_is_still_deepened_once_deals_are_sampled():
    position = [p for p in random_game(1) if p.round == 2 and p.legal_moves()][3]
    short, long = (analyse(position, nodes=n, seed=1).statistics for n in (200_000, 2_000_000))
    assert short.deals_sampled > 0
    assert long.depth > short.depth


@both_searchers
@pytest.mark.parametrize("game", SIX_GAMES)
def test_the_ranking_agrees_with_the_values_shown(searcher, game):
    for position in [p for p in random_game(7, *game) if p.legal_moves()][::6]:
        candidates = analyse(position, nodes=4000, searcher=searcher, top=5, seed=1).candidates
        goal = goal_of("win", position.players, paranoid=searcher == "expectimax")
        worth = [goal.utility(c) for c in candidates if not c.solved]
        assert all(later < earlier + 0.1 for earlier, later in pairwise(worth))


@both_searchers
def test_compared_moves_are_searched_and_do_not_join_the_list(searcher):
    poor = [move for move in OPENING.legal_moves() if move.line is None][:2]
    analysis = analyse(OPENING, nodes=30_000, searcher=searcher, compare=poor, seed=1)
    assert [candidate.move for candidate in analysis.compared] == poor
    assert all(len(c.continuation) >= 2 and c.visits > 100 for c in analysis.compared)
    assert len(analysis.candidates) == 3
    assert not set(poor) & {candidate.move for candidate in analysis.candidates}


@both_searchers
def test_a_compared_move_is_never_chosen_over_those_allowed(searcher):
    best = analyse(OPENING, nodes=3000).move
    poor = [move for move in OPENING.legal_moves() if move.line is None][:3]
    analysis = analyse(OPENING, nodes=9000, searcher=searcher, moves=poor, compare=[best], top=2)
    assert len({candidate.move for candidate in analysis.candidates} & set(poor)) == 2
    assert analysis.move in poor
    assert analysis.compared[0].margin > analysis.candidates[0].margin


def test_explained_lines_reach_the_end_of_the_round():
    position = Position.new(3).deal(seed=1)
    for candidate in analyse(position, nodes=500, explain=True).candidates:
        after = position.play(candidate.move)
        for move in candidate.continuation:
            after = after.play(move)
        assert after.phase == "deal"


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_weak_level_does_not_drop_tiles_that_would_complete_a_line(level):
    position = case("needless-floor")
    moves = {analyse(position, level=level, seed=seed).move for seed in range(1, 201)}
    completing = {(m.factory, m.color) for m in position.legal_moves() if m.line == 4}
    assert completing
    assert not [m for m in moves if m.tiles_to_floor == 4 and (m.factory, m.color) in completing]


@pytest.mark.parametrize("level", [5, 7, 9])
def test_a_strong_level_varies_among_near_equal_moves(level):
    openings = [Position.new().deal(seed) for seed in range(6)]
    chosen = {(p, analyse(p, level=level, seed=seed).move) for p in openings for seed in range(8)}
    assert len(chosen) > len(openings)
