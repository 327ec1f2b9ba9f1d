"""Each level's time a move, and its score and Elo against the level below."""

import argparse

from azul_engine.arena import run_match
from azul_engine.search.levels import LEVELS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--levels", type=int, nargs="+", default=list(LEVELS))
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--variant", default="standard")
    parser.add_argument("--full-time", default="20ms", help="a move, at level 10")
    parser.add_argument("--seed", type=int, default=2_200_000_000)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()

    def engine(level: int) -> str:
        clock = f",time={options.full_time}" if level == LEVELS[-1] else ""
        return f"auto,level={level}{clock}" if level else "greedy"

    print("level  mean ms  worst ms  score against the level below (level 1: against greedy)")
    for level in options.levels:
        engines = [engine(level), engine(level - 1)]
        match = run_match(
            engines,
            games=options.games,
            players=options.players,
            variant=options.variant,
            seed=options.seed + level,
            jobs=options.jobs,
        )
        times = match.to_dict()["engines"][0]
        low, high = match.estimate.score_interval
        elo = "a sweep" if match.elo is None else f"Elo {match.elo:+.0f}"
        print(
            f"{level:5} {times['mean_time_ms']:8.2f} {times['worst_time_ms']:9.2f}  "
            f"{match.score:.1%} ({low:.1%} to {high:.1%}), {elo}",
            flush=True,
        )


if __name__ == "__main__":
    main()
