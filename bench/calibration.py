"""Whether win probabilities come true: the engine plays itself, and each claim is scored."""

import argparse
import math
from collections import defaultdict

from azul_engine import Position, analyse


def claims_of_game(seed: int, players: int, variant: str, nodes: int) -> list[tuple[float, float]]:
    """The win probability claimed at each move, and that player's share of the win."""
    position, claims = Position.new(players, variant, seed % players), []
    while position.phase != "over":
        if position.phase == "deal":
            position = position.deal(seed)
            continue
        analysis = analyse(position, nodes=nodes, top=1, seed=len(claims))
        claims.append((analysis.candidates[0].win_probability, position.to_move))
        position = position.play(analysis.move)
    return [(win, (seat in position.winners) / len(position.winners)) for win, seat in claims]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--nodes", type=int, default=5000)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--variant", default="standard")
    parser.add_argument("--seed", type=int, default=2_000_000_000)
    options = parser.parse_args()

    deciles = defaultdict(lambda: defaultdict(list))
    for seed in range(options.seed, options.seed + options.games):
        for win, share in claims_of_game(seed, options.players, options.variant, options.nodes):
            deciles[min(int(10 * win), 9)][seed].append((win, share))
    print("decile   moves  claimed  happened  gap, with its 95% interval")
    for decile, games in sorted(deciles.items()):
        claims = [claim for game in games.values() for claim in game]
        claimed, happened = (sum(column) / len(claims) for column in zip(*claims, strict=True))
        gap = happened - claimed
        # The moves of a game share its result, so the variance is taken over games.
        residuals = (sum(share - win - gap for win, share in game) for game in games.values())
        error = 1.96 * math.hypot(*residuals) / len(claims)
        print(
            f"{10 * decile:2}-{10 * decile + 10:<3} {len(claims):7} {claimed:8.1%} {happened:9.1%}"
            f"  {100 * gap:+.1f} ± {100 * error:.1f}"
        )


if __name__ == "__main__":
    main()
