from itertools import pairwise

import pytest

from azul_engine import Engine, Position, analyse
from azul_engine.arena import run_match
from azul_engine.arena.spec import EngineSpec
from azul_engine.evaluation.weights import SHIPPED
from azul_engine.search.checks import OptionError
from azul_engine.search.levels import LEVEL_ELO, LEVELS, MAX_ELO, MIN_ELO, skill_at
from azul_engine.search.options import SearchOptions
from tests.game.games import ROOT, SIX_GAMES, random_game, table

OPENING = Position.new().deal(seed=1)


@pytest.mark.parametrize("elo", [300, 750, 1250, 1400, 1800, 2200])
def test_a_rating_is_set_by_nodes_and_not_by_clock_threads_or_listing(elo):
    alone = analyse(OPENING, elo=elo, seed=2)
    lavish = analyse(OPENING, elo=elo, seed=2, time_ms=3_600_000, threads=2)
    hurried = analyse(OPENING, elo=elo, seed=2, clock="1ms", top=1)
    assert alone.move == lavish.move == hurried.move
    assert alone.candidates == lavish.candidates
    assert alone.statistics.nodes <= skill_at(elo).nodes + 200


@pytest.mark.parametrize("level", LEVELS[:-1])
def test_a_level_is_a_point_on_the_scale(level):
    for seed in range(3):
        named = analyse(OPENING, level=level, seed=seed)
        rated = analyse(OPENING, elo=LEVEL_ELO[level], seed=seed)
        assert (named.move, named.candidates) == (rated.move, rated.candidates)


def test_each_ten_points_add_skill():
    for low, high in pairwise(map(skill_at, range(MIN_ELO, MAX_ELO + 1, 10))):
        assert low != high
        assert all(0 <= less <= more for less, more in zip(low[:-1], high[:-1], strict=True))
        assert low.temperature >= high.temperature > 0


@pytest.mark.parametrize("elo", [0, 299, 2201, 1200.5, "1200", True])
def test_a_rating_off_the_scale_is_refused(elo):
    with pytest.raises(OptionError, match="elo: must be"):
        analyse(OPENING, elo=elo)


def test_a_rated_engine_takes_none_of_a_matchs_limits():
    spec = EngineSpec.parse("auto,elo=2000")
    assert spec.with_limits(SearchOptions(nodes=10)) == spec


@pytest.mark.parametrize(("players", "variant"), [(3, "standard"), (4, "gray")])
def test_level_one_holds_its_own_at_a_table_of_greedy_players(players, variant):
    engines = ["auto,level=1", "greedy"]
    match = run_match(engines, games=72, players=players, variant=variant, seed=1)
    assert match.score > 0.7 / players


def test_a_level_plays_with_the_weights_that_it_is_given():
    usual, shipped, other = (
        Engine(weights=weights).analyse(OPENING, level=6, seed=1).candidates
        for weights in (None, SHIPPED, ROOT / "tests" / "samples" / "weights_v1.azn")
    )
    assert usual == shipped != other


def test_level_ten_is_full_strength():
    assert SearchOptions(level=10).skill is None
    full, plain = (analyse(OPENING, nodes=9000, seed=1, level=level) for level in (10, None))
    assert full.candidates == plain.candidates


def test_a_weak_level_keeps_trying_when_far_behind():
    position = table({"score": 20}, {"score": 120}, factories=["BBBB", "RRRR"])
    moves = [analyse(position, level=1, seed=seed).move for seed in range(40)]
    assert sum(move.line is None for move in moves) <= 2


@pytest.mark.parametrize("game", SIX_GAMES)
def test_every_level_plays_every_game(game):
    position = [p for p in random_game(4, *game) if p.legal_moves()][15]
    for level in LEVELS:
        assert analyse(position, level=level, nodes=3000).move in position.legal_moves()


@pytest.mark.parametrize(("players", "variant"), SIX_GAMES)
def test_each_shipped_network_beats_the_hand_written_evaluation(players, variant):
    engines = ["auto", "auto,evaluation=heuristic"]
    match = run_match(engines, games=24, nodes=300, players=players, variant=variant, seed=1)
    assert match.score > 1.3 / players
