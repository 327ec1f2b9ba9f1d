import json
import time
from types import SimpleNamespace

import pytest

from azul_engine import InputError, Position
from azul_engine.arena.games import roster
from azul_engine.arena.players.base import MoveRequest
from azul_engine.arena.players.timing import DelayAllowance, even_share_ms
from azul_engine.evaluation import weights
from azul_engine.search.clock import Clock
from azul_engine.search.engine import Engine
from tests.arena.matches import faulty, games_in, logged, quick_match

POSITION = Position.new().deal(1)


@pytest.fixture
def each_move_takes_125ms(monkeypatch):
    class Time:
        now, time = 0.0, time.time

        def perf_counter(self):
            self.now += 0.125
            return self.now

    monkeypatch.setattr(roster, "time", Time())


@pytest.fixture
def searches(monkeypatch):
    """The options of every search that has a clock or a time."""
    seen, search = [], Engine.search

    def noting(engine, position, options, *rest):
        if options.clock or options.time_ms:
            seen.append(options)
        return search(engine, position, options, *rest)

    monkeypatch.setattr(Engine, "search", noting)
    return seen


def test_each_seat_has_its_own_clock_for_each_game(log, each_move_takes_125ms):
    quick_match(["random", faulty("behave", log)], clock="1min+25ms", players=3, games=3)
    turns = {}
    for request in logged(log, "request"):
        turns.setdefault((request["game_id"], request["position"]["to_move"]), []).append(request)
    assert len(turns) == 6
    for requests in turns.values():
        left = [
            {"remaining_ms": 60_000 - 100 * n, "increment_ms": 25} for n in range(len(requests))
        ]
        assert [request["clock"] for request in requests] == left
        assert all(1000 < request["time_ms"] < 11_000 for request in requests)


@pytest.mark.parametrize(("margin", "moves"), [(None, 8), (400, 11)])
def test_a_clock_runs_out_and_its_margin_serves_once(
    tmp_path, each_move_takes_125ms, margin, moves
):
    engines = ["auto,nodes=1,memory=1,clock=1s", "random"]
    result = quick_match(engines, time_margin_ms=margin, out=tmp_path)
    assert (result.engines[0].faults, result.engines[0].moves) == ({"timeout": 2}, 2 * (moves + 1))
    assert games_in(tmp_path)[0]["termination"] == {"cause": "timeout", "player": 0}
    assert "on its clock" in str(result)


def test_a_program_that_hangs_loses_on_its_clock(log):
    result = quick_match([faulty("hang", log), "random"], clock="50ms")
    assert "ran out of its clock" in result.engines[0].fault_examples["timeout"]


def test_a_searcher_is_given_its_clock_less_the_delay(searches, each_move_takes_125ms):
    quick_match(["auto,memory=1", "auto,level=1,memory=1"], clock="1min+1s", nodes=10)
    assert searches[0].clock == Clock(60_000, 1000) and searches[0].time_ms is None
    assert all(875 <= options.clock.increment_ms < 1000 for options in searches[3:10])


def test_stdio_follows_the_clock_in_place_of_the_advised_time(cli, searches):
    clock = {"remaining_ms": 500, "increment_ms": 5}
    request = {"position": POSITION.to_text(), "time_ms": 21, "nodes": 10, "clock": clock}
    assert "move" in cli("stdio", stdin=json.dumps(request)).stdout.splitlines()[1]
    assert [(options.time_ms, options.clock) for options in searches] == [(None, Clock(500, 5))]
    assert cli("stdio", "auto,clock=1s").status == 2


@pytest.mark.parametrize("delay_ms", [5, 25])
def test_an_engine_that_spends_all_it_is_given_survives_a_steady_delay(delay_ms):
    allowance, left_ms = DelayAllowance(), 1000.0
    for move in range(30):
        request = MoveRequest(POSITION, "1", 0, None, None, clock=Clock(left_ms, 10))
        spent_ms = allowance.clock_for_search(request).remaining_ms / (2 if move else 30)
        allowance.note_search(request, spent_ms)
        left_ms -= spent_ms + delay_ms
        assert left_ms > 0
        left_ms += 10


def test_the_advised_time_leaves_time_on_the_clock():
    assert even_share_ms(Clock(3000, 10), POSITION) == 110
    assert even_share_ms(Clock(100, 5000), POSITION) == 50


def test_a_clock_and_a_time_are_refused_together():
    with pytest.raises(InputError, match="one or the other"):
        quick_match(["auto", "auto"], clock="1s", time_ms=5)


def test_loading_a_network_does_not_count_against_the_first_move(monkeypatch):
    loaded, read_weights = [], weights.read_weights
    monkeypatch.setattr(
        weights, "read_weights", lambda path: loaded.append(1) or read_weights(path)
    )
    hours_loading = SimpleNamespace(time=time.time, perf_counter=lambda: 3600.0 * len(loaded))
    monkeypatch.setattr(roster, "time", hours_loading)
    weights.shipped_network.cache_clear()
    match = quick_match(["auto", "random"], time_ms=1)
    assert loaded
    assert match.score == 1
