"""A fixed workload: how fast the core runs, and a signature of what the searchers decide."""

import time
import zlib
from typing import NamedTuple

from azul_engine.game.position import Position
from azul_engine.rules.fields import PLAYER_COUNTS, VARIANTS, Variant
from azul_engine.rules.game_state import random_games
from azul_engine.search.engine import Engine

PLAYOUTS = 50_000
NODES = 40_000
MOVES_APART = 7


class Benchmark(NamedTuple):
    playouts_per_second: int
    nodes_per_second: dict[str, int]
    signature: int


def sample_positions(players: int, variant: Variant, seed: int = 1) -> list[Position]:
    """Positions from all through one game. The hand-written evaluation plays it, at one ply."""
    engine, positions = Engine(memory_mb=1), []
    position = Position.new(players, variant)
    while position.phase != "over":
        if position.phase == "deal":
            position = position.deal(seed)
        else:
            positions.append(position)
            analysis = engine.analyse(position, nodes=1, searcher="mcts", evaluation="heuristic")
            position = position.play(analysis.move)
    return positions[::MOVES_APART]


def run_benchmark() -> Benchmark:
    started = time.perf_counter()
    random_games(PLAYOUTS, seed=1)
    playouts_per_second = round(PLAYOUTS / (time.perf_counter() - started))

    positions = [
        position
        for players in PLAYER_COUNTS
        for variant in VARIANTS
        for position in sample_positions(players, variant)
    ]
    engine, nodes_per_second, signature = Engine(), {}, 0
    for searcher in ("expectimax", "mcts"):
        nodes, milliseconds = 0, 0.0
        for position in positions:
            analysis = engine.analyse(position, nodes=NODES, searcher=searcher, seed=1)
            nodes += analysis.statistics.nodes
            milliseconds += analysis.statistics.elapsed_ms
            decided = [(c.move.text, c.visits, c.continuation) for c in analysis.candidates]
            signature = zlib.crc32(repr(decided).encode(), signature)
        nodes_per_second[searcher] = round(1000 * nodes / milliseconds)
    return Benchmark(playouts_per_second, nodes_per_second, signature)
