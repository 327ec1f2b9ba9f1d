"""Nodes a second of the working tree and of a git revision, with the revision's weights.

    python -m bench.node_rates REVISION

The two take turns on the same positions, and the ratio is of the medians.
"""

import argparse
import json
import sys
from pathlib import Path
from statistics import median

from azul_engine.search.benchmark import sample_positions
from bench.versus import (
    CACHE,
    built_environment,
    check_tree_is_installed,
    commit_of,
    run,
    shared_weights,
)

TURNS = 7
# It runs in either environment, so it uses only what every release has.
PRINT_RATE = """
import json, sys
from azul_engine import Engine, Position
weights, positions, options = json.load(sys.stdin)
engine = Engine(weights=weights)
searches = [engine.analyse(Position.from_dict(p), **options).statistics for p in positions]
print(1000 * sum(s.nodes for s in searches) / sum(s.elapsed_ms for s in searches))
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("revision")
    parser.add_argument("--env", type=Path, help="where the revision is already built")
    parser.add_argument("--time-ms", type=float, default=20)
    arguments = parser.parse_args()
    check_tree_is_installed()
    environment = arguments.env or built_environment(commit_of(arguments.revision), CACHE)
    pythons = sys.executable, environment / "bin/python"
    weights = str(shared_weights("revision", environment))
    for searcher, players in (("expectimax", 2), ("mcts", 2), ("mcts", 4)):
        positions = [
            position.to_dict()
            for seed in range(1, 9)
            for position in sample_positions(players, "standard", seed)
        ]
        options = {"searcher": searcher, "time_ms": arguments.time_ms, "top": 1}
        job = json.dumps([weights, positions, options]).encode()
        turns = [
            [float(run(python, "-I", "-c", PRINT_RATE, stdin=job)) for python in pythons]
            for _ in range(TURNS)
        ]
        ours, theirs = map(median, zip(*turns, strict=True))
        print(f"{searcher}, {players} players: {ours:,.0f} / {theirs:,.0f} = {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
