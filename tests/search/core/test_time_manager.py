from pathlib import Path

import pytest

from azul_engine import Clock, Position, analyse
from azul_engine.game.position import state_of
from azul_engine.search.checks import OptionError
from azul_engine.search.core.parameters import SearchParams
from azul_engine.search.core.time_manager import allot_ms
from tests.game.games import SIX_GAMES, random_game

PARAMS = SearchParams()


@pytest.mark.parametrize("game", SIX_GAMES)
@pytest.mark.parametrize("increment", [0, 10, 5000])
def test_taking_every_allotment_whole_leaves_the_reserve(game, increment):
    left = 1000.0
    for position in random_game(1, *game):
        if position.legal_moves() and position.to_move == 0:
            left -= allot_ms(Clock(left, increment), state_of(position), PARAMS)
            assert left > PARAMS.reserve_ms - 1
            left += increment


def test_a_rounds_first_move_gets_far_more_than_its_last():
    first, *_, last = [state_of(p) for p in random_game(1) if p.round == 1 and p.legal_moves()]
    clock, even = Clock(60_000), SearchParams(even_time=1)
    assert allot_ms(clock, first, PARAMS) > 3 * allot_ms(clock, last, PARAMS)
    assert allot_ms(clock, first, even) == pytest.approx(60_000 / 27, rel=0.15)


def test_a_clock_that_has_run_out_still_gets_a_move():
    analysis = analyse(Position.new().deal(1), clock=Clock(0))
    assert analysis.statistics.stop_reason == "time"


def test_a_level_ignores_the_clock():
    opening = Position.new().deal(1)
    hurried, free = (analyse(opening, level=8, seed=1, clock=clock) for clock in (Clock(0), None))
    assert hurried.candidates == free.candidates


@pytest.mark.parametrize(
    ("text", "clock"),
    [("5min+5s", Clock(300_000, 5000)), ("1s", Clock(1000)), ("2s + 0", Clock(2000))],
)
def test_a_clock_is_read_as_people_write_it(text, clock):
    assert Clock.parse(text) == clock


@pytest.mark.parametrize("clock", [5, {"increment_ms": 1}, {"remaining_ms": -1}])
def test_a_bad_clock_is_refused_by_name(clock):
    with pytest.raises(OptionError, match=r"^clock"):
        analyse(Position.new().deal(1), clock=clock)


def test_a_row_of_four_whose_tile_is_not_on_the_table_does_not_end_the_game():
    case = Path(__file__).parents[1] / "cases" / "not-the-last-round.json"
    state = state_of(Position.from_json(case.read_bytes()))
    assert state.rounds_to_come() == (1, True)
    assert allot_ms(Clock(4000), state, PARAMS) < 1000


@pytest.mark.parametrize("game", SIX_GAMES)
def test_no_game_ends_sooner_than_the_clock_allows_for(game):
    for seed in range(20):
        *positions, end = random_game(seed, *game)
        has_full_row = any(
            "." not in row for board in end.to_dict()["players"] for row in board["wall"]
        )
        for position in (one for one in positions if one.phase == "offer"):
            rounds, may_go_on = state_of(position).rounds_to_come()
            followed = positions[-1].round - position.round
            # A gray game can stall, and a line can lose its column to an earlier line's tile.
            assert rounds <= followed or not has_full_row
            assert may_go_on or not followed or position.variant == "gray"


def test_time_is_kept_for_a_round_that_may_follow():
    state, reckless = state_of(Position.new().deal(1)), SearchParams(overrun_chance=0)
    assert allot_ms(Clock(4000), state, PARAMS) < allot_ms(Clock(4000), state, reckless)
