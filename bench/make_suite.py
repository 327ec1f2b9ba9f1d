"""Makes the shipped test suite: hard positions from the last rounds of self-play games.

    python bench/make_suite.py > azul_engine/arena/suite/positions.jsonl

A position is hard if a short search by each of our searchers loses points in it. A game gives at
most one, its earliest. All limits are in nodes, so one release always makes the same file.
"""

import argparse
import itertools
import sys

from azul_engine import Engine, Position, __version__
from azul_engine.arena.suite.positions import suite_line
from azul_engine.arena.suite.proof import prove_margins

SOURCE = f"computed by azul-engine {__version__}"
PLAYING_NODES = 300
SHORT_SEARCHES = {"expectimax": 1000, "mcts": 1000}
SCREENING_NODES = 300_000
PROOF_NODES = 8_000_000
MOVE_COUNTS = range(15, 46)  # with fewer a position is seldom hard; with more, seldom provable


def last_round(engine: Engine, seed: int) -> list[Position]:
    position = Position.new()  # two players on the standard wall, which every engine can play
    positions: list[Position] = []
    while position.phase != "over":
        if position.phase == "deal":
            position, positions = position.deal(seed), []
        positions.append(position)
        position = position.play(engine.analyse(position, nodes=PLAYING_NODES, seed=0, top=1).move)
    return positions


def proven_margin(engine: Engine, position: Position, moves: set[str] | None) -> float | None:
    """The best margin among the moves, if it is quickly proven."""
    analysis = engine.analyse(
        position, moves=moves and sorted(moves), nodes=SCREENING_NODES, seed=0, top=1
    )
    best = analysis.candidates[0]
    return best.margin if best.proven else None


def is_hard(engine: Engine, position: Position) -> bool:
    best = proven_margin(engine, position, None)
    if best is None:
        return False
    chosen = {
        engine.analyse(position, searcher=searcher, nodes=nodes, seed=0, top=1).move.text
        for searcher, nodes in SHORT_SEARCHES.items()
    }
    found = proven_margin(engine, position, chosen)
    return found is not None and found < best


def hard_line(engine: Engine, seed: int) -> str | None:
    for position in last_round(engine, seed):
        if len(position.legal_moves()) in MOVE_COUNTS and is_hard(engine, position):
            margins = prove_margins(engine, position, PROOF_NODES)
            return (margins and suite_line(position, margins, SOURCE)) or None
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=300)
    parser.add_argument("--first-seed", type=int, default=1)
    options = parser.parse_args()
    engine, made = Engine(memory_mb=32), 0
    for games, seed in enumerate(itertools.count(options.first_seed), 1):
        if line := hard_line(engine, seed):
            print(line, flush=True)
            made += 1
        if made >= options.positions:
            print(f"{made} positions from {games} games", file=sys.stderr)
            return


if __name__ == "__main__":
    main()
