"""Whether win probabilities come true: the engine plays itself, and each claim is scored.

With --records it judges other players' games instead, such as a match's games.jsonl.
"""

import argparse
import math
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from azul_engine import Engine, GameRecord, Position
from azul_engine.formats.confidence import Z_95

NEWTON_STEPS = 20
MAX_FACTOR = 10  # past this, the fit is diverging
# By the network's parts that a search stops in: the early ones, the last one, and the third.
STAGES = {"rounds 1 to 3": range(1, 4), "round 4": range(4, 5), "round 5 on": range(5, sys.maxsize)}


class Claim(NamedTuple):
    win: float
    share: float  # of the win, that the player went on to get
    round: int


def claims_of_game(
    engine: Engine, seed: int, players: int, variant: str, nodes: int
) -> list[Claim]:
    position, claims = Position.new(players, variant, seed % players), []
    while position.phase != "over":
        if position.phase == "deal":
            position = position.deal(seed)
            continue
        analysis = engine.analyse(position, nodes=nodes, top=1, seed=len(claims))
        win = analysis.candidates[0].win_probability
        claims.append((win, position.to_move, position.round))
        position = position.play(analysis.move)
    winners = position.winners
    return [Claim(win, (seat in winners) / len(winners), when) for win, seat, when in claims]


def claims_in_record(engine: Engine, record: GameRecord, nodes: int) -> list[Claim]:
    """What `analyse` says of the mover's chance, whatever they went on to play."""
    claims = []
    for step in record.replay():
        if step.move:
            best = engine.analyse(step.before, nodes=nodes, top=1, seed=len(claims)).candidates[0]
            share = (step.before.to_move in record.winners) / len(record.winners)
            claims.append(Claim(best.win_probability, share, step.round))
    return claims


def best_factor(games: Sequence[Sequence[Claim]], players: int) -> tuple[float, float]:
    """The likeliest multiplier of the log-odds above an even game, with its 95% error.

    The error is infinite if the claims fix none, as when every favourite won.
    """
    others, factor = players - 1, 1.0
    open_claims = [
        (number, math.log(others * win / (1 - win)), share)
        for number, game in enumerate(games)
        for win, share, _ in game
        if 0.01 < win < 0.99
    ]
    for _ in range(NEWTON_STEPS):
        slopes, curvature = [0.0] * len(games), 0.0
        for number, odds, share in open_claims:
            win = 1 / (1 + others * math.exp(-factor * odds))
            slopes[number] += odds * (share - win)
            curvature += odds * odds * win * (1 - win)
        factor += sum(slopes) / curvature if curvature else math.inf
        if abs(factor) > MAX_FACTOR:
            return 1.0, math.inf
    return factor, Z_95 * math.hypot(*slopes) / curvature


def print_deciles(games: Sequence[Sequence[Claim]]) -> None:
    deciles = defaultdict(lambda: defaultdict(list))
    for number, game in enumerate(games):
        for claim in game:
            deciles[min(int(10 * claim.win), 9)][number].append(claim)
    print("decile   moves  claimed  happened  gap, with its 95% interval")
    for decile, by_game in sorted(deciles.items()):
        claims = [claim for game in by_game.values() for claim in game]
        claimed = fmean(claim.win for claim in claims)
        happened = fmean(claim.share for claim in claims)
        gap = happened - claimed
        # The moves of a game share its result, so the variance is taken over games.
        residuals = (sum(one.share - one.win - gap for one in game) for game in by_game.values())
        error = Z_95 * math.hypot(*residuals) / len(claims)
        print(
            f"{10 * decile:2}-{10 * decile + 10:<3} {len(claims):7} {claimed:8.1%} {happened:9.1%}"
            f"  {100 * gap:+.1f} ± {100 * error:.1f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--nodes", type=int, default=5000)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--variant", default="standard")
    parser.add_argument("--seed", type=int, default=2_000_000_000)
    parser.add_argument("--weights")
    parser.add_argument("--records", type=Path, help="finished games, one a line")
    options = parser.parse_args()

    engine = Engine(weights=options.weights)
    if options.records:
        lines = options.records.read_text(encoding="utf-8").splitlines()[: options.games]
        records = list(map(GameRecord.from_json, lines))
        options.players = records[0].players
        games = [claims_in_record(engine, record, options.nodes) for record in records]
    else:
        games = [
            claims_of_game(engine, seed, options.players, options.variant, options.nodes)
            for seed in range(options.seed, options.seed + options.games)
        ]
    print_deciles(games)
    print("The log-odds fit best when multiplied by:")
    for stage, rounds in STAGES.items():
        claims = [[claim for claim in game if claim.round in rounds] for game in games]
        factor, error = best_factor(claims, options.players)
        print(f"  {factor:.2f} ± {error:.2f} for {stage}")


if __name__ == "__main__":
    main()
