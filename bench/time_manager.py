"""Plays the time manager against the same clock split evenly between moves.

    python bench/time_manager.py --clock 1s+10ms --games 2000 --jobs 2

The report's forfeits are the losses on time. Every other option goes to `azul-engine match`.
"""

import argparse

from azul_engine.cli.main import main as azul_engine


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("--engine", default="auto", help="for both sides (default: %(default)s)")
    parser.add_argument("--clock", default="1s+10ms", help="(default: %(default)s)")
    options, match_arguments = parser.parse_known_args()
    managed = f"{options.engine},name=managed"
    even = f"{options.engine},name=even,option.even_time=1"
    azul_engine(["match", managed, even, "--clock", options.clock, *match_arguments])


if __name__ == "__main__":
    main()
