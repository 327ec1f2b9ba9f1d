import pytest

from azul_engine import Engine, analyse
from azul_engine.game.position import state_of
from tests.game.games import SIX_GAMES, rows, table, wall
from tests.search.brute_force import endgames, paranoid, selfish

SEARCHERS = ("expectimax", "mcts")
AMPLE = 20_000_000


def value_of(candidate):
    return pytest.approx(candidate.win_probability, abs=1e-4), candidate.margin


@pytest.mark.parametrize("game", SIX_GAMES)
@pytest.mark.parametrize("evaluation", ["network", "heuristic"])
def test_expectimax_proves_what_brute_force_finds(game, evaluation):
    for position in endgames(*game):
        analysis = analyse(position, nodes=AMPLE, searcher="expectimax", evaluation=evaluation)
        assert analysis.statistics.stop_reason == "solved"
        assert value_of(analysis.candidates[0]) == paranoid(state_of(position), position.to_move)
        for candidate in analysis.candidates:
            after = position.play(candidate.move)
            assert candidate.proven
            assert value_of(candidate) == paranoid(state_of(after), position.to_move)
            for move in candidate.continuation:
                after = after.play(move)
            assert after.phase == "over"


@pytest.mark.parametrize("game", SIX_GAMES)
def test_mcts_proves_what_brute_force_finds(game):
    for position in endgames(*game):
        analysis = analyse(position, nodes=AMPLE, searcher="mcts")
        best = analysis.candidates[0]
        assert (analysis.statistics.stop_reason, best.proven) == ("solved", True)
        expected = selfish(state_of(position))[position.to_move]
        assert (best.win_probability, best.margin) == pytest.approx(expected, abs=0.006)


def test_mcts_promises_no_win_that_a_loser_is_free_to_give_away():
    # The loser decides whether the rival ends on 19 or 21, and cares only for the top score.
    loser = {"lines": rows("W"), "wall": wall("BYRK.")}
    rival = {"score": 20, "lines": ["", "K", "K", "K", "K"], "wall": wall("..R..")}
    position = table(
        loser, rival, {"score": 21}, center="BYR", marker=0, to_move=2, round=5, first_player=0
    )
    analysis = analyse(position, nodes=5000, searcher="mcts", moves=["CY2", "CYF"])
    assert [(one.move.text, one.win_probability, one.proven) for one in analysis.candidates] == [
        ("CYF", 1, True),  # on 20 points, which the loser prefers to the rival's 21
        ("CY2", 0.75, True),  # on 21, alone or level with the rival
    ]


@pytest.mark.parametrize("searcher", SEARCHERS)
def test_threads_prove_the_same_value(searcher):
    engine = Engine(threads=3)
    for position in endgames(2, "standard") + endgames(2, "gray"):
        analysis = engine.analyse(position, nodes=AMPLE, searcher=searcher)
        assert analysis.statistics.stop_reason == "solved"
        assert value_of(analysis.candidates[0]) == paranoid(state_of(position), position.to_move)


def test_tables_kept_between_timed_searches_never_change_a_proof():
    engine = Engine(memory_mb=1)
    for position in endgames(2, "standard") + endgames(3, "standard"):
        while position.phase != "over":
            analysis = engine.analyse(position, time_ms=60_000, searcher="expectimax")
            if analysis.statistics.stop_reason != "forced":
                assert value_of(analysis.candidates[0]) == paranoid(
                    state_of(position), position.to_move
                )
            position = position.play(analysis.move)


@pytest.mark.parametrize("searcher", SEARCHERS)
def test_a_tie_on_points_is_won_on_rows(searcher):
    mine = {"score": 20, "wall": wall("BYRK.")}
    # Line 1 scores 5 and the row's 2; the opponent pays 1 for the marker.
    position = table(mine, {"score": 28}, center="W", marker=1, round=5, first_player=0)
    best = analyse(position, nodes=5000, searcher=searcher).candidates[0]
    assert (best.move.text, best.win_probability, best.margin, best.proven) == ("CW1", 1, 0, True)


@pytest.mark.parametrize("searcher", SEARCHERS)
def test_the_best_scoring_move_is_refused_when_it_ends_a_lost_game(searcher):
    mine = {"score": 20, "wall": wall("BYRK.")}
    position = table(mine, {"score": 29}, center="W", marker=1, round=5, first_player=0)
    analysis = analyse(position, nodes=5000, searcher=searcher, top=6)
    ending = next(c for c in analysis.candidates if c.move.text == "CW1")
    assert (ending.win_probability, ending.margin, ending.proven) == (0, -1, True)
    assert analysis.move.text != "CW1"
    assert not analysis.candidates[0].proven
