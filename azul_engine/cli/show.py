"""`azul-engine show`."""

from typing import Annotated

import typer
from rich.console import Console

from azul_engine.cli.options import PositionFile, print_warnings, read_position
from azul_engine.formats.errors import InputError
from azul_engine.game.position import Position, state_of
from azul_engine.render.terminal import position_text


def command(
    file: PositionFile,
    svg: Annotated[bool, typer.Option("--svg", help="Print an SVG picture.")] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the position as a clean, complete file.")
    ] = False,
) -> None:
    """Check a position and draw it."""
    if svg and as_json:
        raise InputError("choose --svg or --json, not both")
    position = read_position(file)
    print_warnings(position.warnings)
    if svg:
        print(position.to_svg())
    elif as_json:
        print(position.to_json())
    else:
        draw_position(Console(), position)


def draw_position(console: Console, position: Position) -> None:
    console.print(position_text(state_of(position).fields(), width=console.width))
