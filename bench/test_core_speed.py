"""The core's speed on one thread: pytest bench/test_core_speed.py -s [--yardstick FOLDER]

With the reference engine, its turns alternate with ours, and the ratio is of the medians.
"""

import time
from statistics import median

import pytest

from azul_engine import Engine, Position
from azul_engine.game.position import state_of
from azul_engine.rules.game_state import random_games
from azul_engine.search.benchmark import sample_positions

ROUNDS = 7
GAMES = 50_000
SEARCH_MS = 20
OPENING = Position.new().deal(seed=1)
POSITIONS = [p for seed in (1, 2, 3) for p in sample_positions(2, "standard", seed)]


def rate(work):
    started = time.perf_counter()
    return work() / (time.perf_counter() - started)


def compare(benchmark, unit, ours, theirs):
    """`ours` and `theirs` do some work and return how much."""
    our_rates, their_rates = [], []
    benchmark.pedantic(
        lambda: our_rates.append(rate(ours)),
        setup=theirs and (lambda: their_rates.append(rate(theirs))),
        rounds=ROUNDS,
    )
    benchmark.extra_info[f"{unit} a second"] = round(median(our_rates))
    if theirs:
        benchmark.extra_info["reference"] = round(median(their_rates))
        benchmark.extra_info["ratio"] = round(median(our_rates) / median(their_rates), 2)
    print(f"\n{benchmark.name}: {benchmark.extra_info}")


def search_all(engine, positions=POSITIONS, **options):
    return sum(engine.analyse(p, top=1, **options).statistics.nodes for p in positions)


def test_random_games(benchmark, yardstick):
    compare(
        benchmark,
        "games",
        lambda: random_games(GAMES, seed=1) and GAMES,
        yardstick and (lambda: yardstick.LIB.playouts(GAMES) and GAMES),
    )


def test_perft(benchmark, yardstick):
    def theirs():
        return yardstick.LIB.perft(yardstick.pack(OPENING.to_dict()), 4)

    assert yardstick is None or theirs() == state_of(OPENING).perft(4)
    compare(benchmark, "moves", lambda: state_of(OPENING).perft(4), yardstick and theirs)


@pytest.mark.parametrize("searcher", ["expectimax", "mcts"])
@pytest.mark.parametrize("evaluation", ["heuristic", "network"])
def test_search(benchmark, yardstick, searcher, evaluation):
    """Each round starts with new tables, so that neither side replays what it has stored."""

    def ours():
        return search_all(Engine(), time_ms=SEARCH_MS, searcher=searcher, evaluation=evaluation)

    def theirs():
        engine = yardstick.Yardstick()
        for position in POSITIONS:
            engine.move(position.to_dict(), ms=SEARCH_MS)
        return engine.counters()["nodes"]

    compare(benchmark, "nodes", ours, yardstick and theirs)


@pytest.mark.parametrize("searcher", ["expectimax", "mcts"])
def test_two_threads_against_one(benchmark, searcher):
    def search(threads):
        return search_all(Engine(), POSITIONS[:8], time_ms=100, searcher=searcher, threads=threads)

    compare(benchmark, "nodes", lambda: search(2), lambda: search(1))
