"""The `azul-engine` program: picks the command, and turns errors into exit statuses."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from azul_engine import __version__
from azul_engine.formats.errors import EngineFailure, InputError

COMMANDS = (
    *("analyse", "new", "show", "play", "review", "convert"),
    *("serve", "match", "stdio", "train", "bench", "perft"),
)
_ALIASES = {"analyze": "analyse"}


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a player's name may not fit the locale
    try:
        _run(arguments)
    except BrokenPipeError:
        sys.exit(1)
    except InputError as error:
        _fail(str(error), 2)
    except OSError as error:
        cause = error.strerror or str(error)
        _fail(f"{error.filename}: {cause}" if error.filename else cause, 1)
    except EngineFailure as error:
        _fail(str(error), 1)
    except MemoryError:
        _fail("out of memory", 1)


def _run(arguments: Sequence[str]) -> None:
    try:
        _build_app(arguments[0] if arguments else "")(arguments, prog_name="azul-engine")
    finally:
        _flush_output()


def _flush_output() -> None:
    """Meet a full disk or a closed pipe now: at exit, Python would print it as an exception."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _build_app(first_argument: str) -> typer.Typer:
    """Importing every command is slow, so only help and a misspelt command do it."""
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(_program)
    if first_argument in COMMANDS or first_argument in _ALIASES:
        names: Sequence[str] = [first_argument]
    else:
        names = [] if first_argument == "--version" else COMMANDS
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


def _fail(message: str, status: int) -> NoReturn:
    print(f"error: {message}", file=sys.stderr)
    sys.exit(status)
