import pytest

from azul_engine import Engine, analyse
from azul_engine.game.position import state_of
from azul_engine.search.core.goals import GOALS
from tests.game.games import SIX_GAMES, table, wall
from tests.search.brute_force import among_people, endgames, final_outlook, helped, paranoid

SEARCHERS = ("expectimax", "mcts")
AMPLE = 20_000_000


def value_of(candidate):
    return pytest.approx(candidate.win_probability, abs=1e-4), candidate.margin


@pytest.mark.parametrize("game", SIX_GAMES)
@pytest.mark.parametrize("evaluation", ["network", "heuristic"])
def test_expectimax_solves_what_brute_force_finds(game, evaluation):
    for position in endgames(*game):
        analysis = analyse(position, nodes=AMPLE, searcher="expectimax", evaluation=evaluation)
        assert analysis.statistics.stop_reason == "solved"
        assert value_of(analysis.candidates[0]) == paranoid(state_of(position), position.to_move)
        for candidate in analysis.candidates:
            after = position.play(candidate.move)
            assert candidate.solved
            assert value_of(candidate) == paranoid(state_of(after), position.to_move)
            if position.players == 2 or candidate.proven:
                assert candidate.proven
                assert position.players == 2 or candidate.win_probability == pytest.approx(
                    helped(state_of(after), position.to_move), abs=1e-4
                )
            for move in candidate.continuation:
                after = after.play(move)
            assert after.phase == "over"


@pytest.mark.parametrize(
    ("game", "goal"),
    [(game, goal) for game in SIX_GAMES for goal in GOALS if goal == "win" or "gray" not in game],
)
def test_mcts_solves_what_brute_force_finds(game, goal):
    for position in endgames(*game)[: 2 if game == (4, "gray") else None]:
        analysis = analyse(position, nodes=AMPLE, searcher="mcts", goal=goal)
        assert analysis.statistics.stop_reason == "solved"
        for each in analysis.candidates:
            after, mover = state_of(position.play(each.move)), position.to_move
            figures = each.win_probability, each.margin, each.placing, each.lead
            assert figures == pytest.approx(among_people(after, mover, goal)[mover], abs=0.007)
            assert each.solved


@pytest.mark.parametrize("game", [game for game in SIX_GAMES if game[0] > 2])
def test_with_more_players_mcts_proves_just_what_nobody_can_change(game):
    proofs = []
    for position in endgames(*game, wanted=8):
        for each in analyse(position, nodes=AMPLE, top=6).candidates:
            after, mover = state_of(position.play(each.move)), position.to_move
            least, most = paranoid(after, mover)[0], helped(after, mover)
            assert each.proven == (least == most)
            assert (each.win_probability in (0, 1)) == (each.proven and least in (0, 1))
            proofs.append(each.proven)
    assert any(proofs)


@pytest.mark.parametrize("game", SIX_GAMES)
@pytest.mark.parametrize("searcher", SEARCHERS)
@pytest.mark.parametrize("goal", GOALS)
def test_a_proven_line_ends_in_the_proven_result(game, searcher, goal):
    for position in endgames(*game):
        for each in analyse(position, nodes=AMPLE, searcher=searcher, goal=goal).candidates:
            end = position
            for move in (each.move, *each.continuation):
                end = end.play(move)
            result = final_outlook(state_of(end), position.to_move)
            if each.proven:
                assert each.win_probability == pytest.approx(result.win_probability, abs=1e-4)
            if position.players == 2:
                assert (each.proven, each.margin) == (True, result.margin)


@pytest.mark.parametrize("game", [(3, "standard"), (4, "standard"), (3, "gray")])
@pytest.mark.parametrize(("goal", "figures"), [("place", (2, 3)), ("points", (3,))])
def test_expectimax_gives_the_worst_case_of_any_goal(game, goal, figures):
    def worst(state, player):
        if not state.legal_moves():
            return [final_outlook(state, player)[figure] for figure in figures]
        values = [worst(state.play(code), player) for code in state.legal_moves()]
        return max(values) if state.to_move == player else min(values)

    for position in endgames(*game, wanted=2):
        best = analyse(position, nodes=AMPLE, searcher="expectimax", goal=goal).candidates[0]
        found = [best.placing, best.lead][-len(figures) :]
        assert found == pytest.approx(worst(state_of(position), position.to_move), abs=0.006)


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
