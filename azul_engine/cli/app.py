"""Builds the Typer application from the commands' modules."""

from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from azul_engine import __version__

_ALIASES = {"analyze": "analyse"}


def build_app(commands: Sequence[str], first_argument: str) -> typer.Typer:
    """Importing every command is slow, so only help and a misspelt command do it."""
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(_program)
    if first_argument in commands or first_argument in _ALIASES:
        names: Sequence[str] = [first_argument]
    else:
        names = [] if first_argument == "--version" else commands
    for name in names:
        app.command(name)(import_module(f"azul_engine.cli.{_ALIASES.get(name, name)}").command)
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"azul-engine {__version__}")
        raise typer.Exit


def _program(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """An engine for the board game Azul."""
