from statistics import mean

import pytest

from azul_engine import analyse
from azul_engine.search import reporting
from tests.game.games import SIX_GAMES, random_game, rows, table, wall

SEARCHERS = ("expectimax", "mcts")


def before_a_deal(players=2, variant="standard"):
    game = random_game(5, players, variant)
    first_deal = next(index for index, p in enumerate(game) if p.round == 2)
    return next(p for p in reversed(game[:first_deal]) if len(p.legal_moves()) > 1)


@pytest.mark.parametrize("game", SIX_GAMES)
@pytest.mark.parametrize("searcher", SEARCHERS)
def test_spare_nodes_go_to_more_deals(game, searcher):
    position = before_a_deal(*game)
    short, long = (
        analyse(position, nodes=nodes, searcher=searcher, seed=1).statistics
        for nodes in (10_000, 150_000)
    )
    assert long.stop_reason == "nodes"
    assert long.deals_sampled > short.deals_sampled > 0


@pytest.mark.parametrize("searcher", SEARCHERS)
def test_sampling_can_be_turned_off(searcher):
    analyses = [
        analyse(before_a_deal(), nodes=30_000, searcher=searcher, seed=seed, sampling=False)
        for seed in (1, 2)
    ]
    assert analyses[0].statistics.deals_sampled == 0
    assert analyses[0].candidates == analyses[1].candidates


@pytest.mark.parametrize("searcher", SEARCHERS)
def test_the_seed_chooses_the_deals(searcher):
    first, second = (
        analyse(before_a_deal(), nodes=60_000, searcher=searcher, seed=seed) for seed in (1, 2)
    )
    assert first.candidates != second.candidates


@pytest.mark.parametrize("searcher", SEARCHERS)
def test_deals_come_from_the_true_bag(searcher):
    """The hand-written evaluation cannot see the bag, so only sampling can tell these apart."""
    mine = {"score": 30, "lines": rows("", "B", "BB", "BBB", "BBBB"), "wall": wall("..RKW")}
    opponent = {"score": 30, "wall": wall("B....", ".B...", "..B..", "...B.", "....B")}

    def margin(blue, sampling):
        bag = {"blue": blue, "yellow": 0, "red": 7, "black": 7, "white": 7}
        position = table(mine, opponent, center="WK", marker=0, round=5, bag=bag)
        return mean(
            analyse(
                position,
                nodes=100_000,
                searcher=searcher,
                evaluation="heuristic",
                sampling=sampling,
                seed=seed,
            )
            .candidates[0]
            .margin
            for seed in (1, 2)
        )

    assert margin(4, sampling=False) == margin(0, sampling=False)
    assert margin(4, sampling=True) > margin(0, sampling=True) + 1


def test_candidates_are_judged_on_the_same_deals(monkeypatch):
    """Two factories alike lead to one position, so only different deals could part them."""
    monkeypatch.setattr(reporting, "_with_twins_level", lambda _, *lists: lists)
    position = table(factories=["BBBB", "BBBB"], marker=None)
    twins = analyse(position, nodes=80_000, searcher="expectimax", moves=["1B4", "2B4"], seed=3)
    assert twins.statistics.deals_sampled > 0
    assert len({(c.win_probability, c.margin) for c in twins.candidates}) == 1
