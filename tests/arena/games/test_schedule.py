from collections import Counter

import pytest

from azul_engine.arena.games.schedule import Schedule, deal_seed


@pytest.mark.parametrize("gauntlet", [False, True])
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("engines", [2, 3, 5])
def test_every_deal_is_played_from_every_seat(engines, players, gauntlet):
    schedule = Schedule(engines, players, gauntlet)
    for sitting in range(6 * len(schedule.tables)):
        games = [schedule.game(sitting * players + turn) for turn in range(players)]
        assert {game.deal for game in games} == {sitting // len(schedule.tables)}
        table = Counter(schedule.tables[games[0].table])
        for seat in range(players):
            assert Counter(game.seats[seat] for game in games) == table


@pytest.mark.parametrize(
    ("engines", "players", "gauntlet", "tables"),
    [
        (2, 4, False, [(0, 1, 1, 1)]),
        (3, 2, False, [(0, 1), (0, 2), (1, 2)]),
        (3, 3, False, [(0, 1, 2)]),
        (3, 3, True, [(0, 1, 1), (0, 2, 2)]),
    ],
)
def test_tables(engines, players, gauntlet, tables):
    assert Schedule(engines, players, gauntlet).tables == tables


@pytest.mark.parametrize(
    ("engines", "players", "tables"),
    [
        (4, 4, [(0, 1, 2, 3)]),
        (4, 3, [(0, 1, 2), (0, 1, 3), (0, 2, 3)]),
        (3, 4, [(0, 1, 2, 1), (0, 1, 2, 2)]),
        (2, 4, [(0, 1, 1, 1)]),
    ],
)
def test_a_field_shares_the_other_seats_and_has_a_new_deal_at_each_table(engines, players, tables):
    schedule = Schedule(engines, players, field=True)
    assert schedule.tables == tables
    assert [schedule.game(n * players).deal for n in range(6)] == list(range(6))


def test_no_engine_always_follows_the_same_neighbour():
    schedule = Schedule(4, 4, gauntlet=False)
    assert len({schedule.game(number).seats for number in range(24)}) == 24


def test_each_round_of_each_deal_of_each_match_has_its_own_seed():
    assert len({deal_seed(m, d, r) for m in range(10) for d in range(20) for r in range(5)}) == 1000
