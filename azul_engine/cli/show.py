"""`azul-engine show`."""

from collections.abc import Sequence
from typing import Annotated

import typer
from rich.console import Console

from azul_engine.cli.options import (
    AtOption,
    GameOption,
    PositionFile,
    print_warnings,
    read_named_position,
)
from azul_engine.formats.errors import InputError
from azul_engine.game.position import Position, state_of
from azul_engine.render.terminal import position_text


def command(
    file: PositionFile,
    at: AtOption = None,
    game: GameOption = None,
    text: Annotated[bool, typer.Option("--text", help="Print the position in one line.")] = False,
    svg: Annotated[bool, typer.Option("--svg", help="Print an SVG picture.")] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the position as a clean, complete file.")
    ] = False,
) -> None:
    """Check a position and draw it."""
    if text + svg + as_json > 1:
        raise InputError("choose just one of --text, --svg and --json")
    position, names = read_named_position(file, at, game)
    print_warnings(position.warnings)
    if text:
        print(position.to_text())
    elif svg:
        print(position.to_svg(names))
    elif as_json:
        print(position.to_json())
    else:
        draw_position(Console(), position, names)


def draw_position(console: Console, position: Position, names: Sequence[str] | None = None) -> None:
    console.print(position_text(state_of(position).fields(), names, width=console.width))
