"""`azul-engine stdio`."""

import sys
from typing import Annotated

import typer


def command(
    engine: Annotated[
        str,
        typer.Argument(metavar="ENGINE", help="A built-in engine, as in match: mcts,threads=2."),
    ] = "auto",
) -> None:
    """Be an engine on the line protocol: JSON requests in, moves out."""
    from azul_engine.arena.stdio import serve_lines

    serve_lines(engine, sys.stdin.buffer, sys.stdout)
