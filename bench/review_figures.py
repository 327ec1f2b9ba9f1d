"""The review's figures, on self-play. Run `python -m bench.review_figures` from the checkout.

speed   how long a two-player game takes at the default setting
luck    that a deal's luck averages zero
levels  that mean loss falls as the level rises
agree   how many last-round mistakes are the move that a long `analyse` plays, and how many
        grades change with the seed
"""

import argparse
import sys
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean, stdev
from time import perf_counter

from azul_engine.formats.confidence import Z_95
from azul_engine.reasons.twins import are_alike
from azul_engine.review import review
from azul_engine.search.engine import Engine
from tests.review.records import self_play

MAX_SECONDS = 10
MAX_CHANGED_GRADES = {2: 0.03, 3: 0.04, 4: 0.04}  # by players
MAX_CONTRADICTED = 0.03
ANALYSIS_NODES = 2_000_000


def half_interval(values: Sequence[float]) -> float:
    return Z_95 * stdev(values) / float(len(values) ** 0.5)


def speed(engine: Engine, options: argparse.Namespace) -> bool:
    seconds = []
    for seed in options.seeds:
        record = self_play(engine, [options.level] * 2, seed, options.variant)
        started = perf_counter()
        moves = review(record).moves
        seconds.append(perf_counter() - started)
        print(f"game {seed}: {len(moves)} moves in {seconds[-1]:.1f} s")
    print(f"mean {fmean(seconds):.1f} s, worst {max(seconds):.1f} s (target: {MAX_SECONDS} s)")
    return max(seconds) < MAX_SECONDS


def luck(engine: Engine, options: argparse.Namespace) -> bool:
    totals = []
    for seed in options.seeds:
        record = self_play(engine, [options.level] * options.players, seed, options.variant)
        totals.append(review(record, nodes=options.nodes, seed=seed, engine=engine).players[0].luck)
    mean, error = fmean(totals), half_interval(totals)
    print(
        f"the first seat's luck over {len(totals)} games: {mean:+.2f} ± {error:.2f} points a game "
        f"(95%), with a standard deviation of {stdev(totals):.1f}"
    )
    return abs(mean) < error


def levels(engine: Engine, options: argparse.Namespace) -> bool:
    means = []
    for level in options.levels:
        losses = []
        for seed in options.seeds:
            record = self_play(engine, [level] * options.players, seed, options.variant)
            players = review(record, nodes=options.nodes, seed=seed, engine=engine).players
            losses.append(fmean(player.mean_loss for player in players))
        means.append(fmean(losses))
        print(f"level {level}: mean loss {means[-1]:.2f} ± {half_interval(losses):.2f} (95%)")
    return all(weaker > stronger for weaker, stronger in pairwise(means))


def agree(engine: Engine, options: argparse.Namespace) -> bool:
    """Each game is reviewed with two seeds, so it also counts the grades that those change."""
    contradicted, changed = [], []
    for seed in options.seeds:
        record = self_play(engine, [options.level] * options.players, seed, options.variant)
        one, other = (review(record, seed=2 * seed + each, engine=engine).moves for each in (0, 1))
        for move, again in zip(one, other, strict=True):
            if move.grade != "forced":
                changed.append(move.grade != again.grade)
            if move.is_mistake and move.round == one[-1].round:
                best = engine.analyse(move.position, nodes=ANALYSIS_NODES, seed=seed).move
                contradicted.append(are_alike(move.position, best, move.played))
        print(
            f"game {seed}: `analyse` plays {sum(contradicted)} of {len(contradicted)} last-round "
            f"mistakes; {sum(changed)} of {len(changed)} unforced grades change with the seed",
            flush=True,
        )
    is_steady = fmean(changed) < MAX_CHANGED_GRADES[options.players]
    return is_steady and fmean(contradicted or [0]) < MAX_CONTRADICTED


def main() -> None:
    figures = {each.__name__: each for each in (speed, luck, levels, agree)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("figure", choices=figures)
    parser.add_argument("--games", type=int, default=10, help="at least 2; for each level")
    parser.add_argument("--nodes", type=int, default=100_000, help="a move, for luck and levels")
    parser.add_argument("--level", type=int, default=6, help="who plays, except for levels")
    parser.add_argument("--levels", type=int, nargs="+", default=list(range(1, 10)))
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--variant", default="standard")
    parser.add_argument("--seed", type=int, default=1, help="of the first game")
    options = parser.parse_args()
    if options.games < 2:
        parser.error("an interval needs at least 2 games")
    options.seeds = range(options.seed, options.seed + options.games)
    if not figures[options.figure](Engine(), options):
        sys.exit("the target was missed")


if __name__ == "__main__":
    main()
