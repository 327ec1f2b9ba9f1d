"""The match runner's own cost, its gain from a second job, and its memory in long matches.

Each figure is for the whole `azul-engine match` process, start-up and files included.
"""

import argparse
import contextlib
import json
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

import psutil


class Run(NamedTuple):
    seconds: float
    thinking_seconds: float
    peak_mib: float


def run_match(*arguments: object, watch_memory: bool = False) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "azul_engine", "match", *map(str, arguments)]
        started, peak = time.perf_counter(), 0
        with subprocess.Popen(
            [*command, "--seed", "1", "--json", "--out", folder],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as match:
            while watch_memory and match.poll() is None:
                with contextlib.suppress(psutil.NoSuchProcess):
                    root = psutil.Process(match.pid)
                    peak = max(peak, sum(p.memory_info().rss for p in [root, *root.children()]))
                time.sleep(0.1)
            output = match.communicate()[0]
        seconds = time.perf_counter() - started
    if match.returncode:
        sys.exit(f"failed: {' '.join(command)}")
    engines = json.loads(output)["engines"]
    thinking_ms = sum(engine["moves"] * engine["mean_time_ms"] for engine in engines)
    return Run(seconds, thinking_ms / 1000, peak / 2**20)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="games at 10 ms a move")
    parser.add_argument("--long-games", type=int, default=10_000, help="games for memory")
    options = parser.parse_args()

    timed = ("mcts", "expectimax", "--time", "10ms", "--games", options.games)
    one, two = (run_match(*timed, "--jobs", jobs) for jobs in (1, 2))
    cost = 1 - one.thinking_seconds / one.seconds
    print(f"runner's cost  {cost:.1%} of {one.seconds:.1f} s, {options.games} games at 10 ms")
    print(f"--jobs 2       {one.seconds / two.seconds:.2f} times --jobs 1")
    for games in (options.long_games // 10, options.long_games):
        run = run_match("greedy", "random", "--games", games, watch_memory=True)
        print(f"peak memory    {run.peak_mib:.1f} MiB over {games} games, in {run.seconds:.1f} s")


if __name__ == "__main__":
    main()
