"""The options of a search as command-line flags, made from their one definition."""

import inspect
from collections.abc import Callable, Mapping
from typing import Annotated, Any

import typer

from azul_engine.formats.errors import InputError
from azul_engine.search.checks import OptionError, read_moves
from azul_engine.search.options import OPTIONS, SearchOptions

Command = Callable[..., None]

_DEFAULTS = {"explain": True}  # a person always wants to know why
_SHOWN_DEFAULTS = {"time_ms": "1s", "seed": "random", "level": "10", "threads": "1"}


def flag_of(name: str) -> str:
    """A time is typed with its unit, so its flag has none."""
    return "--" + name.removesuffix("_ms").replace("_", "-")


def with_search_flags(command: Command) -> Command:
    """Put a flag for each option in the place of the command's `**flags`, for Typer to read."""
    argument, *own, _ = inspect.signature(command).parameters.values()
    parameters = [argument, *map(_parameter, OPTIONS), *own]
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    return command


def read_search_flags(flags: Mapping[str, Any]) -> SearchOptions:
    return SearchOptions(
        **{name: _read(name, typed) for name, typed in flags.items() if typed is not None}
    )


def _parameter(name: str) -> inspect.Parameter:
    option, flag = OPTIONS[name], flag_of(name)
    default, kind = None, list[str] | None if option.read is read_moves else str | None
    annotation: Any
    if isinstance(option.default, bool):
        default = _DEFAULTS.get(name, option.default)
        annotation = Annotated[bool, typer.Option(f"{flag}/--no-{flag[2:]}", help=option.help)]
    else:
        shown = _SHOWN_DEFAULTS.get(name, option.default is not None and str(option.default))
        metavar = "MOVES" if option.read is read_moves else flag[2:].upper()
        described = typer.Option(flag, metavar=metavar, help=option.help, show_default=shown)
        annotation = Annotated[kind, described]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation
    )


def _read(name: str, typed: bool | str | list[str]) -> Any:
    if isinstance(typed, bool):
        return typed
    try:
        return OPTIONS[name].read(typed if isinstance(typed, str) else ",".join(typed))
    except OptionError:
        raise
    except InputError as error:
        raise InputError(f"{flag_of(name)}: {error}") from None
