"""Whether the listed moves are the best ones, and whether their values hold once they are played.

Positions are two-player middlegames of self-play whose result is still open. Each listed move is
valued again by a search of the position after it, and so are the next best of a wider search.
"""

import argparse
import random
from collections.abc import Iterator
from itertools import count, islice

from azul_engine import Engine, Move, Position

LISTED = 3
WIDER = 6
MISSED_BY = 0.05
MOVED_BY = 0.10


def middlegames(engine: Engine, first_seed: int) -> Iterator[Position]:
    """One from each game, from rounds 2 to 4."""
    for seed in count(first_seed):
        position, found = Position.new(), []
        while position.round < 5 and position.phase != "over":
            if position.phase == "deal":
                position = position.deal(seed)
                continue
            analysis = engine.analyse(position, nodes=2000, top=WIDER, seed=seed)
            is_open = 0.1 < analysis.candidates[0].win_probability < 0.9
            if position.round > 1 and is_open and len(analysis.candidates) == WIDER:
                found.append(position)
            position = position.play(analysis.move)
        if found:
            yield random.Random(seed).choice(found)


def once_played(engine: Engine, position: Position, move: Move, nodes: int) -> float:
    """The mover's chance by a search of the next choice, on other deals than before."""
    after = position.play(move)
    if len(after.legal_moves()) < 2:  # no search would follow it, so search the move itself
        analysis = engine.analyse(position, nodes=nodes, moves=[move], seed=2)
        return analysis.candidates[0].win_probability
    return 1 - engine.analyse(after, nodes=nodes, top=1, seed=2).candidates[0].win_probability


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--nodes", type=int, default=2_000_000)
    parser.add_argument("--seed", type=int, default=2_500_000_000, help="of the first game")
    parser.add_argument("--weights")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    arguments = parser.parse_args()
    parameters = dict(option.split("=") for option in arguments.option)
    engine, nodes = Engine(weights=arguments.weights, parameters=parameters), arguments.nodes
    missed = moved = 0
    for done, position in enumerate(
        islice(middlegames(engine, arguments.seed), arguments.positions), 1
    ):
        listed = engine.analyse(position, nodes=nodes, top=LISTED, seed=1).candidates
        wider = engine.analyse(position, nodes=nodes, top=WIDER, seed=1).candidates
        values = [once_played(engine, position, each.move, nodes) for each in listed]
        unlisted = [each.move for each in wider if each.move not in {c.move for c in listed}]
        missed += any(
            once_played(engine, position, move, nodes) > min(values) + MISSED_BY
            for move in unlisted
        )
        moved += sum(
            abs(value - each.win_probability) > MOVED_BY
            for value, each in zip(values, listed, strict=True)
        )
        print(
            f"an unlisted move was better in {missed} of {done} positions; "
            f"{moved} of {LISTED * done} values moved",
            flush=True,
        )


if __name__ == "__main__":
    main()
