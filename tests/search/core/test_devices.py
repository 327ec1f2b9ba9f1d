"""Each device of the search against the same search without it."""

from functools import cache
from statistics import fmean, variance

import pytest

from azul_engine import Engine, Position
from azul_engine.game.position import state_of

OPENINGS = [Position.new().deal(seed) for seed in range(12)]


def analyses(positions, parameters, **options):
    engine = Engine(parameters=parameters)
    return [engine.analyse(position, **{"seed": 1, "top": 1} | options) for position in positions]


@cache
def self_play(players, seed):
    engine, game = Engine(), [Position.new(players)]
    while (position := game[-1]).phase != "over":
        if position.phase == "deal":
            game.append(position.deal(seed))
        else:
            game.append(position.play(engine.analyse(position, nodes=300, seed=1).move))
    return game


def last_rounds(players, games, piles):
    return [
        position
        for game in (self_play(players, seed) for seed in range(games))
        for position in game
        if position.round == game[-2].round and state_of(position).piles() in piles
    ]


@pytest.mark.parametrize(
    "off",
    [
        {"futility_depth": 0},
        {"late_moves": 16, "late_moves_growth": 4},
        {"reduction": 0, "reduction_per_point": 0},
        {"reduction_per_move": 0},
    ],
)
def test_each_kind_of_pruning_buys_depth(off):
    with_it, without = (
        sum(each.statistics.depth for each in analyses(OPENINGS, parameters, nodes=30_000))
        for parameters in ({}, off)
    )
    assert with_it > without


def test_learned_guesses_keep_the_best_moves_on_a_shortlist():
    def margins(parameters):
        found = analyses(OPENINGS, parameters, nodes=20_000, sampling=False)
        return [each.candidates[0].margin for each in found]

    wide = margins({"late_moves": 16, "late_moves_growth": 1})
    learned, fixed = (
        sum(abs(a - b) for a, b in zip(margins(parameters), wide, strict=True))
        for parameters in ({"late_moves": 2}, {"late_moves": 2, "guess_rate": 0})
    )
    assert learned < fixed


def test_the_control_variate_steadies_values_between_seeds():
    ends = [
        position
        for seed in range(4)
        for position in self_play(2, seed)
        if position.round < 5 and state_of(position).piles() == 2
    ]

    def spread(parameters):
        runs = [analyses(ends, parameters, nodes=10_000, seed=seed) for seed in range(6)]
        by_end = zip(*runs, strict=True)
        return fmean(variance(each.candidates[0].margin for each in found) for found in by_end)

    assert spread({}) < 0.8 * spread({"luck_deals": 1})


def test_lesser_candidates_cost_the_best_move_only_their_share():
    small, large = (
        sum(each.statistics.depth for each in analyses(OPENINGS, shares, nodes=30_000, top=6))
        for shares in ({"multipv_share": 0.01}, {"multipv_share": 0.5})
    )
    assert small > large


def test_the_solver_solves_endings_that_the_tree_alone_does_not():
    endings = last_rounds(4, 4, range(4, 8))
    with_it, without = (
        sum(each.candidates[0].solved for each in analyses(endings, parameters, nodes=30_000))
        for parameters in ({}, {"solver_effort": 0})
    )
    assert with_it > without


@cache
def endings_with_margins():
    endings = last_rounds(2, 250, range(6, 9))
    solved = analyses(endings, {}, nodes=1_000_000, top=100)
    return endings, [{each.move: each.margin for each in found.candidates} for found in solved]


@pytest.mark.parametrize("off", [{"lcb": 0}, {"value_weighting": 1000}])
def test_a_short_search_comes_nearer_to_solved_values_with_it(off):
    endings, margins = endings_with_margins()

    def error(parameters):
        short = analyses(endings, parameters, nodes=300, searcher="mcts", top=3)
        pairs = zip(short, margins, strict=True)
        return fmean(
            abs(c.margin - true[c.move]) for found, true in pairs for c in found.candidates
        )

    assert error({}) < error(off)
