import os
import threading

import pytest

from azul_engine import Engine, Position, analyse
from azul_engine.evaluation.weights import NetworkSet
from azul_engine.game.position import state_of
from azul_engine.search.core.control import SearchControl
from azul_engine.search.parallel import pool as team
from azul_engine.search.parallel.pool import SearchPool
from tests.game.games import SIX_GAMES, random_game, table

OPENING = Position.new().deal(seed=1)


def own_cores():
    return os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set()


def leader_and_helper(position):
    network = NetworkSet(None).network(state_of(position).players, state_of(position).variant)
    return SearchPool(16).searchers("expectimax", network, 2)


def search_alone(position, nodes, helped=False):
    leader, _ = leader_and_helper(position)
    leader.prepare(state_of(position), nodes=nodes, seed=1, helped=helped)
    return leader.search()


def search_with_help(position, nodes):
    """The limit is on the leader's nodes alone. Also returns the helper's."""
    leader, helper = leader_and_helper(position)
    control = SearchControl()
    leader.prepare(state_of(position), nodes=nodes, seed=1, helped=True)
    helper.prepare(state_of(position), nodes=None, seed=1, own=control)
    thread = threading.Thread(target=helper.search)
    thread.start()
    try:
        return leader.search(), control.nodes
    finally:
        control.stop()
        thread.join()


@pytest.mark.parametrize("game", SIX_GAMES)
def test_a_leader_whose_helpers_never_run_searches_as_if_alone(game):
    for position in [p for p in random_game(4, *game) if p.legal_moves()][:30:3]:
        assert search_alone(position, 20_000, helped=True) == search_alone(position, 20_000)


@pytest.mark.parametrize("next_starter", [0, 1])
def test_a_helper_samples_deals_for_the_leader_and_values_them_alike(next_starter):
    position = table({"score": 9}, {"score": 3}, center="Y", marker=next_starter)
    nodes = 3_000_000
    helped, _ = search_with_help(position, nodes)
    alone = search_alone(position, nodes)
    assert helped.deals_sampled > 1.05 * alone.deals_sampled
    assert helped.lines[0].margin == pytest.approx(alone.lines[0].margin, abs=0.5)


def test_a_helper_searches_moves_before_any_deal_is_reached():
    findings, helpers_nodes = search_with_help(Position.new(players=4).deal(seed=1), 1_000_000)
    assert findings.deals_sampled == 0
    assert helpers_nodes > 10_000


@pytest.mark.parametrize("game", SIX_GAMES)
def test_more_threads_than_cores_give_legal_lines(game):
    engine = Engine(threads=8, memory_mb=1)
    for position in [p for p in random_game(6, *game) if p.legal_moves()][:40:4]:
        for candidate in engine.analyse(position, nodes=30_000, searcher="expectimax").candidates:
            after = position.play(candidate.move)
            for move in candidate.continuation:
                assert move in [legal.text for legal in after.legal_moves()]
                after = after.play(move)


@pytest.mark.parametrize("searcher", ["expectimax", "mcts"])
def test_a_helper_leaves_the_callers_core_and_the_caller_keeps_all(searcher, monkeypatch):
    allowed, held_to, move_to = own_cores(), [], team.move_to

    def watched(cores):
        move_to(cores)
        held_to.append(own_cores())

    monkeypatch.setattr(team, "move_to", watched)
    analyse(OPENING, nodes=5000, searcher=searcher, threads=2)
    assert [len(allowed - cores) for cores in held_to] == ([1] if len(allowed) > 1 else [])
    assert own_cores() == allowed


def test_a_system_that_refuses_to_move_threads_still_searches(monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(team, "other_cores", lambda: {0, 1})
    monkeypatch.setattr(os, "sched_setaffinity", refuse, raising=False)
    assert analyse(OPENING, nodes=40_000, searcher="mcts", threads=2).statistics.nodes >= 40_000
