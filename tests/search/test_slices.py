import pytest

from azul_engine import Engine, Position
from azul_engine.search.checks import OptionError
from azul_engine.search.core.control import SearchControl
from tests.game.games import SIX_GAMES, random_game
from tests.search.core.test_sampling import before_a_deal

OPENING = Position.new().deal(seed=1)
HOUR_MS = 3_600_000
both_searchers = pytest.mark.parametrize("searcher", ["expectimax", "mcts"])


def shortest_slices(position, **options):
    return list(Engine().slices(position, slice_ms=0, seed=1, **options))


@both_searchers
@pytest.mark.parametrize("game", SIX_GAMES)
def test_slices_add_up_to_the_node_limit_and_only_the_last_is_final(game, searcher):
    position = Position.new(*game).deal(seed=1)
    *paused, last = shortest_slices(position, nodes=40_000, searcher=searcher)
    nodes = [analysis.statistics.nodes for analysis in paused]
    assert len(paused) > 10 and nodes == sorted(set(nodes))
    assert {analysis.statistics.stop_reason for analysis in paused} == {""}
    assert all(analysis.move in position.legal_moves() for analysis in paused)
    assert last.statistics.stop_reason == "nodes" and 40_000 <= last.statistics.nodes < 41_000


@both_searchers
@pytest.mark.parametrize("top", [1, 3])
def test_a_search_in_slices_gets_about_as_far_as_a_whole_one(searcher, top):
    whole, sliced = {}, {}
    for measure, position in ("depth", OPENING), ("deals_sampled", before_a_deal()):
        # In the opening, one ply decides whether any deal is sampled, and that shifts the margin.
        sampling = measure == "deals_sampled"
        options = {"nodes": 400_000, "searcher": searcher, "top": top, "sampling": sampling}
        both = (
            Engine().analyse(position, seed=1, **options),
            shortest_slices(position, **options)[-1],
        )
        whole[measure], sliced[measure] = (getattr(each.statistics, measure) for each in both)
        one, other = (each.candidates[0].margin for each in both)
        assert one == pytest.approx(other, abs=0.5)
    assert all(sliced[measure] >= 0.6 * whole[measure] > 0 for measure in whole)


@both_searchers
def test_slices_solve_an_ending_as_a_whole_search_does(searcher):
    solved_in_slices = 0
    for seed in range(4):
        for position in [p for p in random_game(seed, 2, "standard") if p.legal_moves()][-7:-3]:
            whole = Engine().analyse(position, nodes=300_000, searcher=searcher, top=1)
            if whole.statistics.stop_reason == "solved":
                *paused, last = shortest_slices(position, nodes=900_000, searcher=searcher, top=1)
                assert last.statistics.stop_reason == "solved"
                assert last.candidates[0].margin == whole.candidates[0].margin
                solved_in_slices += bool(paused)
    assert solved_in_slices


@both_searchers
def test_a_stop_between_slices_ends_the_search_with_its_best_move(searcher):
    control = SearchControl()
    slices = Engine().slices(
        OPENING, slice_ms=0, time_ms=HOUR_MS, searcher=searcher, control=control
    )
    paused = next(slices)
    control.stop()
    (last,) = slices
    assert last.statistics.stop_reason == "stopped"
    assert last.statistics.nodes == paused.statistics.nodes


def test_the_playouts_behind_reasons_are_sliced_too():
    *paused, last = shortest_slices(OPENING, nodes=400_000, explain=True)
    assert last.candidates[0].wall_chances
    assert [each.statistics.nodes for each in paused].count(paused[-1].statistics.nodes) > 1


@both_searchers
def test_a_dropped_search_leaves_the_engine_free_and_cannot_go_on(searcher):
    engine, options = Engine(), {"nodes": 20_000, "seed": 1, "searcher": searcher}
    slices = engine.slices(OPENING, slice_ms=0, **options)
    next(slices)
    expected = Engine().analyse(OPENING, **options).candidates
    assert engine.analyse(OPENING, **options).candidates == expected
    with pytest.raises(RuntimeError, match="used since the search paused"):
        next(slices)


@pytest.mark.parametrize("option", [{"threads": 2}, {"slice_ms": -1}, {"slice_ms": "short"}])
def test_a_bad_option_is_refused_before_the_first_slice(option):
    with pytest.raises(OptionError, match=next(iter(option))):
        Engine().slices(OPENING, **option)
