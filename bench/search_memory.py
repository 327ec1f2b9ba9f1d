"""The peak memory of a whole `azul-engine analyse` process, for short and long searches."""

import argparse
import os
import subprocess
import sys

from azul_engine import Position


def peak_mib(position: Position, *options: str) -> float:
    command = [sys.executable, "-m", "azul_engine", "analyse", "-", "--json", *options]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        process.stdin.write(position.to_json().encode())
        process.stdin.close()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(command)}")
    return usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", nargs="+", default=["1s", "60s"])
    opening = Position.new(players=4).deal(seed=1)
    for time in parser.parse_args().times:
        for searcher in ("expectimax", "mcts"):
            peak = peak_mib(opening, "--time", time, "--searcher", searcher)
            print(f"{searcher:<10} {time:>5} {peak:6.1f} MiB", flush=True)


if __name__ == "__main__":
    main()
