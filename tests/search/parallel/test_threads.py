import os

import pytest

from azul_engine import Engine, Position, analyse
from azul_engine.evaluation.weights import shipped_network
from azul_engine.game.position import state_of
from azul_engine.search.core.control import SearchControl
from azul_engine.search.parallel import pool
from azul_engine.search.parallel.pool import SearchPool
from tests.game.games import SIX_GAMES, random_game, table

OPENING = Position.new().deal(seed=1)
HOUR_MS = 3_600_000
both_searchers = pytest.mark.parametrize("searcher", ["expectimax", "mcts"])


def own_cores():
    return os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set()


def prepared(position, searcher, nodes, helped):
    """A leader and a worker, for the test to run in turn, so that no scheduler is involved."""
    searchers, network = SearchPool(16), shipped_network(position.players, position.variant)
    leader = searchers.searcher(searcher, network)
    leader.prepare(state_of(position), nodes=nodes, seed=1, helped=helped)
    (worker,) = searchers.workers(searcher, network, 1)
    return leader, worker


@both_searchers
@pytest.mark.parametrize("game", SIX_GAMES)
def test_a_leader_whose_workers_never_run_searches_as_if_alone(game, searcher):
    for position in [p for p in random_game(4, *game) if p.legal_moves()][:30:3]:
        helped, alone = (prepared(position, searcher, 10_000, way)[0] for way in (True, False))
        assert helped.search() == alone.search()


def test_mcts_threads_grow_one_tree():
    leader, worker = prepared(Position.new(4).deal(seed=1), "mcts", 1, helped=True)
    worker.prepare(nodes=50_000, own=SearchControl())
    worker.work()
    assert leader.search().lines[0].visits > 200


@pytest.mark.parametrize(
    "position",
    [table({"score": 9}, {"score": 3}, center="Y", marker=0), Position.new(4).deal(seed=1)],
    ids=["deals", "moves"],
)
def test_a_worker_runs_the_jobs_that_the_leader_has_yet_to_reach(position):
    """The worker runs inside the leader's progress report, until one finds it a job."""
    leader, worker = prepared(position, "expectimax", None, helped=True)

    class Worked(Exception):
        pass

    def work_meanwhile(_):
        control = SearchControl()
        control.stop_within(20)
        worker.prepare(nodes=2000, own=control)
        worker.work()
        if control.nodes >= 100:
            raise Worked

    with pytest.raises(Worked):
        leader.search(work_meanwhile)


@both_searchers
def test_a_worker_leaves_the_callers_core_and_the_caller_keeps_all(searcher, monkeypatch):
    allowed, held_to, move_to = own_cores(), [], pool.move_to

    def watched(cores):
        move_to(cores)
        held_to.append(own_cores())

    monkeypatch.setattr(pool, "move_to", watched)
    analyse(OPENING, nodes=5000, searcher=searcher, threads=2)
    assert [len(allowed - cores) for cores in held_to] == ([1] if len(allowed) > 1 else [])
    assert own_cores() == allowed


def test_a_system_that_refuses_to_move_threads_still_searches(monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(pool, "other_cores", lambda: {0, 1})
    monkeypatch.setattr(os, "sched_setaffinity", refuse, raising=False)
    assert analyse(OPENING, nodes=40_000, searcher="mcts", threads=2).statistics.nodes >= 40_000


def test_an_engine_refuses_a_search_from_its_own_progress_report():
    engine = Engine()
    with pytest.raises(RuntimeError, match="middle of a search"):
        engine.analyse(OPENING, time_ms=HOUR_MS, progress=lambda _: engine.analyse(OPENING))
    assert engine.analyse(OPENING, nodes=500).move in OPENING.legal_moves()


def test_an_engine_refuses_a_search_in_a_child_forked_during_one():
    engine, statuses = Engine(), []

    def fork(_):
        if child := os.fork():
            statuses.append(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
            engine.stop()
            return
        status = 1
        try:
            engine.analyse(OPENING, nodes=1)
        except RuntimeError as error:
            status = 0 if "forked" in str(error) else 2
        finally:
            os._exit(status)

    engine.analyse(OPENING, time_ms=HOUR_MS, progress=fork)
    assert statuses == [0]
