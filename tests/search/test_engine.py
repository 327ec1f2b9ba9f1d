import dataclasses
import threading

import pytest

from azul_engine import Engine, IllegalMoveError, Position, analyse
from azul_engine.search.checks import OptionError
from azul_engine.search.core.control import SearchControl
from azul_engine.search.options import NoMoveError
from tests.game.games import SIX_GAMES, random_game, table

OPENING = Position.new().deal(seed=1)
HOUR_MS = 3_600_000
both_searchers = pytest.mark.parametrize("searcher", ["expectimax", "mcts"])


def timeless(analysis):
    statistics = dataclasses.replace(analysis.statistics, elapsed_ms=0)
    return dataclasses.replace(analysis, statistics=statistics)


@both_searchers
@pytest.mark.parametrize("game", SIX_GAMES)
def test_a_seed_and_node_limit_repeat_whatever_was_searched_before(searcher, game):
    positions = [p for p in random_game(2, *game) if p.legal_moves()][:45:4]
    used = Engine(memory_mb=1)
    for position in positions:
        used.analyse(position, time_ms=1, searcher=searcher)
        used.analyse(position, nodes=3000, searcher=searcher, evaluation="heuristic")
        again, fresh = (
            engine.analyse(position, nodes=6000, searcher=searcher, seed=4)
            for engine in (used, Engine(memory_mb=1))
        )
        assert timeless(again) == timeless(fresh)


@both_searchers
@pytest.mark.parametrize("game", SIX_GAMES)
def test_candidates_are_distinct_and_their_lines_are_legal(searcher, game):
    for position in [p for p in random_game(3, *game) if p.legal_moves()][:60:3]:
        analysis = analyse(position, nodes=2000, searcher=searcher, top=4)
        assert analysis.move == analysis.candidates[0].move
        assert len({c.move for c in analysis.candidates}) == len(analysis.candidates) <= 4
        for candidate in analysis.candidates:
            assert 0 <= candidate.win_probability <= 1
            after = position.play(candidate.move)
            for move in candidate.continuation:
                after = after.play(move)


@both_searchers
@pytest.mark.parametrize("threads", [1, 2])
def test_a_node_limit_is_met_closely(searcher, threads):
    statistics = analyse(OPENING, nodes=40_000, searcher=searcher, threads=threads).statistics
    assert statistics.stop_reason == "nodes"
    assert 40_000 <= statistics.nodes <= 40_000 + 400 * threads


@both_searchers
def test_a_forced_move_returns_at_once(searcher):
    full = {"lines": ["R", "RR", "RRR", "YYYY", "KKKKK"]}
    analysis = analyse(table(full, center="B"), time_ms=HOUR_MS, searcher=searcher)
    assert (analysis.move.text, analysis.statistics.stop_reason) == ("CBF", "forced")
    assert analysis.statistics.nodes == 1


@both_searchers
@pytest.mark.parametrize("reason", ["stopped", "deadline", "load"])
def test_a_search_with_no_time_left_still_chooses_sensibly(searcher, reason):
    control = SearchControl()
    control.stop(reason)
    position = table(factories=["BBBB", "YRKW", "YYRK", "YRRW", "RKKW"])
    analysis = analyse(position, time_ms=HOUR_MS, searcher=searcher, control=control)
    assert analysis.statistics.stop_reason == reason
    assert analysis.statistics.nodes == control.nodes == len(position.legal_moves())
    assert analysis.move.tiles_to_floor <= 1


@both_searchers
@pytest.mark.parametrize("threads", [1, 2])
def test_progress_is_reported_and_another_thread_can_stop(searcher, threads):
    engine, reports = Engine(threads=threads), []

    def stop_from_elsewhere(analysis):
        reports.append(analysis)
        threading.Thread(target=engine.stop).start()

    final = engine.analyse(
        OPENING, time_ms=HOUR_MS, searcher=searcher, progress=stop_from_elsewhere
    )
    assert reports[0].statistics.stop_reason == ""
    assert final.statistics.stop_reason == "stopped"
    assert final.statistics.nodes >= reports[0].statistics.nodes > 0
    assert engine.analyse(OPENING, nodes=500).statistics.stop_reason == "nodes"


@both_searchers
def test_an_exception_in_progress_ends_the_search_and_spares_the_engine(searcher):
    def interrupt(_):
        raise KeyboardInterrupt

    engine = Engine(threads=2)
    with pytest.raises(KeyboardInterrupt):
        engine.analyse(OPENING, time_ms=HOUR_MS, searcher=searcher, progress=interrupt)
    assert engine.analyse(OPENING, nodes=500).move in OPENING.legal_moves()


@pytest.mark.parametrize("players", [2, 4])
def test_mcts_keeps_deepening_when_its_pool_is_full(players):
    engine = Engine(memory_mb=1)  # room for some 4,000 nodes
    full, later = (
        engine.analyse(Position.new(players).deal(seed=1), nodes=nodes, searcher="mcts", seed=1)
        for nodes in (1_000_000, 3_000_000)
    )
    assert later.statistics.nodes >= 3_000_000
    before, after = (sum(each.visits for each in found.candidates) for found in (full, later))
    assert after > 2 * before
    assert later.candidates[0].win_probability != full.candidates[0].win_probability
    # A simulation that finds no room evaluates nothing, and counts as a visit all the same.
    assert after < later.statistics.nodes / 4


@both_searchers
def test_the_search_can_be_held_to_given_moves(searcher):
    poor = [move for move in OPENING.legal_moves() if move.line is None][:2]
    analysis = analyse(OPENING, nodes=5000, searcher=searcher, moves=poor)
    assert {candidate.move for candidate in analysis.candidates} == set(poor)
    with pytest.raises(IllegalMoveError):
        analyse(OPENING, moves=["CB1"])


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *[("time_ms", value) for value in (0, -1, float("nan"), float("inf"), "1s")],
        *[("nodes", value) for value in (0, 2**63, 1.5, True)],
        *[("level", 0), ("level", 11), ("top", 0), ("seed", -1), ("seed", 2**32), ("threads", 0)],
        *[("searcher", "minimax"), ("evaluation", None), ("sampling", "off"), ("moves", [])],
    ],
)
def test_a_bad_option_is_refused_by_name(field, value):
    with pytest.raises(OptionError, match=f"^{field}: must") as refusal:
        analyse(OPENING, **{field: value})
    assert refusal.value.field == field


def test_a_position_without_a_move_is_refused():
    with pytest.raises(NoMoveError, match="not dealt"):
        analyse(Position.new())
    with pytest.raises(NoMoveError, match="over"):
        analyse(random_game(1)[-1])


@pytest.mark.parametrize("game", SIX_GAMES)
@pytest.mark.parametrize("nodes", [0, 500])
def test_every_phase_can_be_assessed(game, nodes):
    engine, positions = Engine(), random_game(1, *game)
    for position in positions[:40]:
        chances = [p.win_probability for p in engine.assess(position, nodes=nodes)]
        assert (len(chances), sum(chances)) == (game[0], pytest.approx(1, abs=1e-3))
    final = engine.assess(positions[-1], nodes=nodes)
    assert tuple(seat for seat, p in enumerate(final) if p.win_probability) == positions[-1].winners
