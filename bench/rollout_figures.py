"""A rollout's figures, on self-play positions. Run `python -m bench.rollout_figures`.

intervals  how often a 95% interval holds the mean of all the other seeds
games      the games that a difference needs, against plain playouts on independent deals
"""

import argparse
import sys
from collections.abc import Iterator
from statistics import fmean, variance

from azul_engine import Engine, Position, SearchControl
from azul_engine.rollouts.first_round import FirstRound, Opening
from azul_engine.rollouts.playout import Playouts
from azul_engine.rollouts.runner import DEFAULT_NODES
from azul_engine.rollouts.tally import Tally
from azul_engine.search.core.goals import goal_of
from tests.review.records import self_play

LEVEL = 7
COVERAGE = (0.93, 0.97)
MAX_SHARE_OF_GAMES = 0.5
VALUES = ("win_probability", "margin")


def two_best(options: argparse.Namespace) -> Iterator[tuple[Position, list[Opening]]]:
    """Positions early in rounds 1 to 4, and their two best moves."""
    engine = Engine()
    first_round = FirstRound(engine, "win", options.nodes, SearchControl())
    for index in range(options.positions):
        record = self_play(engine, [LEVEL] * options.players, 100 + index)
        position = record.position_at(1 + index % 4, 3)
        moves = first_round.candidates(position, None)[:2]
        openings = first_round.openings(position, moves)
        if len({opening.start for opening in openings}) == 2:
            yield position, openings


def intervals(options: argparse.Namespace) -> bool:
    held: dict[str, list[bool]] = {}
    for position, openings in two_best(options):
        moves, _, _, starts = zip(*openings, strict=True)
        estimates: dict[tuple[str, int], list[tuple[float, float]]] = {}
        for seed in range(options.seeds):
            playouts = Playouts(starts, position.to_move, options.nodes, seed)
            tally = Tally(openings, goal_of("win", options.players))
            for game in range(options.games):
                tally.add([playout.value for playout in playouts(game)[1]])
            pair = sorted(tally.candidates(), key=lambda each: moves.index(each.move))
            for name in VALUES:
                for index, each in enumerate(pair):
                    estimate = getattr(each, name), getattr(each, f"{name}_error")
                    estimates.setdefault((name, index), []).append(estimate)
                first, second = (getattr(each, f"{name}_difference") for each in pair)
                error = max(getattr(each, f"{name}_difference_error") for each in pair)
                estimates.setdefault((f"{name}_difference", 0), []).append((first - second, error))
        for (name, _), runs in estimates.items():
            total = sum(value for value, _ in runs)
            held.setdefault(name, []).extend(
                abs(value - (total - value) / (len(runs) - 1)) <= error for value, error in runs
            )
        print(
            *(f"{name} {fmean(hits):.1%} of {len(hits)};" for name, hits in held.items()),
            flush=True,
        )
    return all(COVERAGE[0] <= fmean(hits) <= COVERAGE[1] for hits in held.values())


def games(options: argparse.Namespace) -> bool:
    """Games needed go with the variance. On independent deals, two results' variances add up."""
    sums = {name: [0.0, 0.0, 0.0] for name in VALUES}
    for position, openings in two_best(options):
        starts = [opening.start for opening in openings]
        playouts = Playouts(starts, position.to_move, options.nodes, seed=1)
        pairs = [playouts(game)[1] for game in range(options.games)]
        for field, name in enumerate(VALUES):
            sums[name][0] += sum(
                variance(pair[side].result[field] for pair in pairs) for side in (0, 1)
            )
            sums[name][1] += variance(
                one.result[field] - other.result[field] for one, other in pairs
            )
            sums[name][2] += variance(one.value[field] - other.value[field] for one, other in pairs)
    for name, (plain, common, adjusted) in sums.items():
        print(
            f"{name}: {adjusted / plain:.2f} of the games; "
            f"{common / plain:.2f} with common deals alone"
        )
    return all(adjusted / plain <= MAX_SHARE_OF_GAMES for plain, _, adjusted in sums.values())


def main() -> None:
    figures = {each.__name__: each for each in (intervals, games)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("figure", choices=figures)
    parser.add_argument("--positions", type=int, default=8)
    parser.add_argument("--games", type=int, default=100, help="of each rollout")
    parser.add_argument("--seeds", type=int, default=100, help="rollouts a position, for intervals")
    parser.add_argument("--nodes", type=int, default=DEFAULT_NODES)
    parser.add_argument("--players", type=int, default=2)
    options = parser.parse_args()
    if not figures[options.figure](options):
        sys.exit("the target was missed")


if __name__ == "__main__":
    main()
