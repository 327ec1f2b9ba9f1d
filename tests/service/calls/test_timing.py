"""Clocks, as the engine gets them from a server."""

import math

import pytest

from azul_engine import Engine, Position
from azul_engine.search.clock import Clock
from azul_engine.service.calls.timing import less_delay, moves_left
from azul_engine.service.client import exchanges
from tests.game.games import SIX_GAMES
from tests.service.requests import MINUTE_MS, OPENING, best_move, refusal


@pytest.fixture
def clocks(monkeypatch):
    """The clock of each search, which then takes no time."""
    seen, search = [], Engine.run

    def noting(engine, position, plan, control=None, progress=None):
        seen.append(plan.options.clock)
        control.stop("time")
        return search(engine, position, plan, control, progress)

    monkeypatch.setattr(Engine, "run", noting)
    return seen


def test_a_clock_limits_a_search(client):
    analysis = client.best_move(OPENING, clock="100ms+1ms", nodes=10**8)
    assert analysis.statistics.stop_reason == "time"


def test_the_networks_delay_comes_off_the_clock_and_off_each_increment(client, clocks):
    client.best_move(OPENING, clock=Clock(MINUTE_MS, 500), delay_ms=80)
    assert clocks == [Clock(MINUTE_MS - 80, 420)]


@pytest.mark.parametrize(("players", "variant"), SIX_GAMES)
def test_with_no_increment_the_delay_of_every_later_move_is_kept_back(players, variant):
    start = Position.new(players, variant).deal(seed=1)
    kept = MINUTE_MS - less_delay(Clock(MINUTE_MS), 100, start).remaining_ms
    assert kept == 100 * (moves_left(start) + 1) >= 3000
    assert less_delay(Clock(50), 100, start) == Clock(0)


def test_a_bots_clock_runs_on_through_its_turn(client, clocks):
    bots = {seat: {"clock": Clock(1000, MINUTE_MS)} for seat in range(4)}
    client.play_turn(OPENING, bots=bots, max_steps=5)
    assert clocks[:4] == [Clock(1000, MINUTE_MS)] * 4
    assert MINUTE_MS <= clocks[4].remaining_ms < MINUTE_MS + 1000


def test_a_second_attempt_has_less_on_its_clock():
    exchange = exchanges.search("BestMove", OPENING, {"clock": Clock(1000, 10)})
    left = [exchange.request_after(seconds).clock.remaining_ms for seconds in (0.25, 2, 0)]
    assert left == [750, 0, 1000]


@pytest.mark.parametrize("name", ["remaining_ms", "increment_ms", "delay_ms"])
@pytest.mark.parametrize("value", [-1, math.nan, math.inf])
def test_a_bad_clock_is_refused_by_field(server, name, value):
    refused = refusal(server.stub.BestMove, best_move(clock={name: value}))
    assert list(refused.fields) == [f"clock.{name}"]
