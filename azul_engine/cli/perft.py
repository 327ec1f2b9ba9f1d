"""`azul-engine perft`."""

import time
from typing import Annotated

import typer

from azul_engine.cli.options import (
    AtOption,
    GameOption,
    JsonOption,
    PositionFile,
    print_json,
    print_warnings,
    read_position,
)
from azul_engine.game.position import state_of


def command(
    file: PositionFile,
    depth: Annotated[int, typer.Argument(metavar="DEPTH", min=0, help="Moves in each sequence.")],
    at: AtOption = None,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Count the move sequences of a given length inside the round, playing every move."""
    position = read_position(file, at, game)
    print_warnings(position.warnings)
    started = time.perf_counter()
    count = state_of(position).perft(depth)
    seconds = time.perf_counter() - started
    if as_json:
        print_json({"depth": depth, "count": count, "seconds": seconds})
    else:
        print(f"{count} sequences of length {depth} in {seconds:.3f} s")
