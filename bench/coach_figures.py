"""How well a review teaches, on games between levels 4 and 5: `python -m bench.coach_figures`.

Every run gives the errors whose main reason is only "beyond the round", the share of grades that
are not sure, the balance and the CPU time. The options add the figures that take longer.
"""

import argparse
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean
from time import process_time

from azul_engine import rollout
from azul_engine.reasons import Reason, points_beyond_the_round
from azul_engine.review import GradedMove, review
from azul_engine.review.reviewer import DEFAULT_NODES
from azul_engine.rollouts.results import Breakdown
from azul_engine.search.engine import Engine
from tests.game.games import SIX_GAMES
from tests.reasons.test_consistency import contradicts_its_value
from tests.review.records import last_round, self_play

LONGER = 20


def share(flags: Sequence[bool]) -> str:
    return f"{sum(flags)} of {len(flags)} ({fmean(flags or [0]):.1%})"


def cited_figure(reason: Reason, breakdown: Breakdown) -> float:
    """The points that a reason is about. A breakdown has each kind of bonus only as a sum."""
    if reason.code.endswith("_chance"):
        return float(getattr(breakdown, reason.code.split("_")[-2] + "s"))
    return breakdown.wall if reason.code.endswith("wall_points") else -breakdown.floor


def kept_signs(move: GradedMove, games: int, nodes: int) -> Iterator[bool]:
    if cited := [reason for reason in move.reasons if "tenths" in reason.numbers]:
        moves = move.played, move.best
        result = rollout(
            move.position, moves=moves, games=games, nodes=nodes, seed=1, stop_early=False
        )
        found = {each.move: each.breakdown for each in result.candidates}
        for reason in cited:
            seat = reason.numbers.get("player", move.player)
            played, best = (cited_figure(reason, found[each][seat]) for each in moves)
            told = reason.numbers["tenths"] - reason.numbers["versus_tenths"]
            yield (played - best) * told > 0


def proven_lines(engine: Engine, rounds: int) -> Iterator[bool]:
    """Whether each contradicts its value, late in a last round of each game in turn."""
    for seed in range(rounds):
        positions = last_round(*SIX_GAMES[seed % len(SIX_GAMES)], seed)
        position = Random(seed).choice(positions[-10:])
        for searcher in ("expectimax", "mcts"):
            found = engine.analyse(position, nodes=20_000, seed=seed, searcher=searcher).candidates
            yield from (contradicts_its_value(position, each) for each in found if each.proven)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--seed", type=int, default=101, help="of the first game")
    parser.add_argument("--longer", action="store_true", help=f"review at {LONGER} times the nodes")
    parser.add_argument("--rollout-games", type=int, default=0, help="check each cited difference")
    parser.add_argument("--rollout-nodes", type=int, default=500, help="a move of those games")
    parser.add_argument("--last-rounds", type=int, default=0, help="check their proven lines")
    options = parser.parse_args()
    engine, levels = Engine(), [4, 5, 4, 5][: options.players]
    if options.last_rounds:
        contradicted = list(proven_lines(engine, options.last_rounds))
        print(f"proven lines that contradict their value {share(contradicted)}")
    beyond, doubtful, changed, kept, misses, seconds, lucks = [], [], [], [], [], [], []
    for seed in range(options.seed, options.seed + options.games):
        record = self_play(engine, levels, seed)
        started = process_time()
        result = review(record, seed=seed, engine=engine)
        seconds.append(process_time() - started)
        beyond += [points_beyond_the_round(move.reasons) for move in result.moves if move.is_error]
        doubtful += [not move.sure for move in result.moves]
        misses += [100 * abs(each.unexplained) for each in result.balance()[:1]]
        figures = [
            f"{len(seconds)} games, {fmean(seconds):.1f} s of CPU each",
            f"errors only beyond the round {share(beyond)}",
            f"grades not sure {share(doubtful)}",
        ]
        if misses:
            rms = fmean(miss**2 for miss in misses) ** 0.5
            figures.append(
                f"unexplained {rms:.1f} percentage points RMS, {max(misses):.1f} at most"
            )
        if options.longer:
            longer = review(record, nodes=LONGER * DEFAULT_NODES, seed=seed + 1, engine=engine)
            pairs = zip(result.moves, longer.moves, strict=True)
            changed += [(move.sure, move.grade != other.grade) for move, other in pairs]
            for title, sure in (("sure", True), ("other", False)):
                flags = [differs for is_sure, differs in changed if is_sure == sure]
                figures.append(f"{title} grades changed {share(flags)}")
            own, truer = result.players[0], longer.players[0]
            lucks.append((abs(own.luck - truer.luck), own.luck_error))
            figures.append(
                f"luck {fmean(miss**2 for miss, _ in lucks) ** 0.5:.1f} points out (RMS), and "
                f"within its error in {share([miss <= error for miss, error in lucks])}"
            )
        if options.rollout_games:
            for move in result.moves:
                kept += kept_signs(move, options.rollout_games, options.rollout_nodes)
            figures.append(f"cited differences that keep their sign {share(kept)}")
        print("; ".join(figures), flush=True)


if __name__ == "__main__":
    main()
