"""Seats an engine at a table of given opponents.

    python bench/table.py auto greedy auto,level=5 "cmd:python bot.py" --time 20ms --games 1200
    python bench/table.py auto greedy auto,level=5 random --players 3 --out mixed --json

The first engine takes one seat, and the opponents share the others as evenly as they can, taking
turns where they do not fit. There are four players unless --players or --openings says otherwise.
This is `azul-engine match --field`, and takes all its options.
"""

import os
import sys


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or {"-h", "--help"} & set(arguments):
        print(__doc__)
        return
    has_openings = any(argument.startswith("--openings") for argument in arguments)
    players = [] if has_openings else ["--players", "4"]  # a later --players overrules it
    match = [sys.executable, "-m", "azul_engine", "match", "--field", *players, *arguments]
    os.execv(sys.executable, match)


if __name__ == "__main__":
    main()
