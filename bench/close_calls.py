"""How often another seed reverses the top two moves. Run `python -m bench.close_calls`."""

import argparse
from itertools import permutations
from statistics import fmean

from azul_engine import Engine
from azul_engine.reasons import too_close_to_call
from azul_engine.search.core.goals import goal_of
from tests.review.records import self_play

LEVEL = 7
SEEDS = 3
GOAL = goal_of("win", players=2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10, help="each gives eight positions")
    parser.add_argument("--nodes", type=int, default=2_000_000)
    options = parser.parse_args()
    engine = Engine()
    reversals: dict[bool, list[bool]] = {True: [], False: []}
    for game in range(options.games):
        for step in self_play(engine, [LEVEL] * 2, 200 + game).replay():
            if step.round > 4 or step.number not in (2, 5):
                continue
            searches = [
                engine.analyse(step.before, nodes=options.nodes, seed=seed).candidates
                for seed in range(SEEDS)
            ]
            for (best, second, *_), others in permutations(searches, 2):
                value = {each.move: GOAL.utility(each) for each in others}
                is_reversed = value.get(second.move, -1) > value.get(best.move, -1)
                reversals[too_close_to_call(best, second, GOAL.name, 2)].append(is_reversed)
    for is_close, name in ((True, "too close to call"), (False, "not too close")):
        cases = reversals[is_close]
        print(f"{name}: reversed in {fmean(cases or [0]):.1%} of {len(cases)} pairs of seeds")


if __name__ == "__main__":
    main()
