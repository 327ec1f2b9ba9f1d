import pytest

from azul_engine import Engine, Position, analyse
from azul_engine.arena import run_match
from azul_engine.evaluation.weights import FOR_LEVELS, SHIPPED
from azul_engine.search.levels import LEVELS, WORST_SLIP, level_nodes, level_settings
from tests.game.games import SIX_GAMES, random_game, table

OPENING = Position.new().deal(seed=1)


@pytest.mark.parametrize("level", LEVELS[:-1])
def test_a_level_is_set_by_nodes_and_not_by_clock_or_threads(level):
    alone = analyse(OPENING, level=level, seed=2)
    lavish = analyse(OPENING, level=level, seed=2, time_ms=3_600_000, threads=2)
    assert (alone.move, alone.candidates) == (lavish.move, lavish.candidates)
    assert alone.statistics.nodes <= level_nodes(level) + 200


@pytest.mark.parametrize(("players", "nodes"), [(3, 1400), (4, 2800)])
def test_a_levels_nodes_depend_on_the_players(players, nodes):
    analysis = analyse(Position.new(players).deal(seed=1), level=8, seed=1)
    assert analysis.statistics.nodes == pytest.approx(nodes, abs=200)


@pytest.mark.parametrize("game", SIX_GAMES)
def test_a_level_keeps_its_network_unless_it_is_given_one(game):
    position = Position.new(*game).deal(seed=1)
    usual, kept, given = (
        Engine(weights=weights).analyse(position, level=6, seed=1).candidates
        for weights in (None, FOR_LEVELS, SHIPPED)
    )
    assert usual == kept != given


def test_level_ten_is_full_strength():
    assert level_nodes(10) is None
    full, plain = (analyse(OPENING, nodes=9000, seed=1, level=level) for level in (10, None))
    assert full.candidates == plain.candidates


def test_a_weak_level_varies_but_only_by_small_slips():
    worst = WORST_SLIP * level_settings(1).temperature
    analyses = [analyse(OPENING, level=1, seed=seed, top=200) for seed in range(60)]
    margins = {candidate.move: candidate.margin for candidate in analyses[0].candidates}
    assert len({analysis.move for analysis in analyses}) > 4
    assert min(margins[analysis.move] for analysis in analyses) >= max(margins.values()) - worst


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
