"""Engines as they are written on the command line: `mcts,time=50ms`, `cmd:python bot.py`."""

import re
import shlex
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath
from typing import Any, Self

from azul_engine.arena.spec_options import (
    BASELINES,
    KEYS_OF_KIND,
    OWN_PREFIX,
    SEARCH_OPTIONS,
    SETTINGS,
    OwnValue,
    read_options,
    write_option,
    write_own_value,
)
from azul_engine.formats.errors import InputError
from azul_engine.formats.wording import listed, printable, quoted, shown_name
from azul_engine.search.clock import Clock
from azul_engine.search.options import SEARCHERS, SearchOptions

INTERPRETER = re.compile(r"(python|pypy|node|ruby|perl|bash|sh)[0-9.]*")

_ADDRESS = re.compile(r"\S+:[0-9]{1,5}")
_LIMITS = ("time_ms", "nodes", "clock")
_MAX_COMMAND_NAME_LENGTH = 40


@dataclass(frozen=True)
class EngineSpec:
    """One engine. `target` is a server's address or a command, and None an option not given.

    `given` holds the options of a search, by their names there, and `own` those of `option.NAME`.
    A program without `name=` `awaits_name`: the one that it announces takes the place of `name`.
    """

    kind: str
    target: str = ""
    name: str = ""
    awaits_name: bool = False
    given: tuple[tuple[str, Any], ...] = ()
    own: tuple[tuple[str, OwnValue], ...] = ()
    weights: str | None = None
    memory_mb: int | None = None
    margin_ms: float | None = None
    startup_ms: float | None = None
    restart: bool | None = None
    directory: str | None = None
    output: str | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        if not isinstance(text, str):
            raise InputError(f"an engine is text such as 'mcts,time=50ms', not {quoted(text)}")
        try:
            kind, target, options = _split(text.strip())
            spec = cls._of(kind, target, read_options(kind, options))
            check_limits(spec.search.time_ms, spec.search.nodes, spec.search.clock)
        except InputError as error:
            raise InputError(f"engine {quoted(text)}: {error}") from None
        if spec.name:
            return spec
        return replace(spec, name=spec._default_name(), awaits_name=kind == "cmd")

    @cached_property
    def search(self) -> SearchOptions:
        """What a search is asked for. Only the move counts, so one candidate is the default."""
        searcher = self.kind if self.kind in SEARCHERS else "auto"
        return SearchOptions(**{"searcher": searcher, "top": 1, **dict(self.given)})

    @property
    def shown_name(self) -> str:
        """A default or stored name may be of any length."""
        return shown_name(self.name)

    def with_limits(self, limits: SearchOptions) -> Self:
        """Take on the match's limits, unless this engine has its own or needs none."""
        if self.kind in BASELINES:
            return replace(self, given=())
        if any(name in _LIMITS for name, _ in self.given) or self.search.skill:
            return self
        return replace(self, given=_in_order({**dict(self.given), **limits.given()}))

    def __str__(self) -> str:
        """The engine without its name, in one spelling that `parse` reads back."""
        given = dict(self.given)
        values = [(key, name, given.get(name)) for key, name in SEARCH_OPTIONS.items()]
        values += [(key, one.field, getattr(self, one.field)) for key, one in SETTINGS.items()]
        options = "".join(
            f",{key}={write_option(field, value)}"
            for key, field, value in values
            if value is not None and key != "name"
        )
        options += "".join(f",{OWN_PREFIX}{name}={write_own_value(v)}" for name, v in self.own)
        if self.kind == "cmd":
            return f"cmd{options}:{self.target}"
        return f"grpc:{self.target}{options}" if self.kind == "grpc" else self.kind + options

    @classmethod
    def _of(cls, kind: str, target: str, values: dict[str, Any]) -> Self:
        settings = {one.field: values.pop(key) for key, one in SETTINGS.items() if key in values}
        given = {name: values.pop(key) for key, name in SEARCH_OPTIONS.items() if key in values}
        own = sorted((key.removeprefix(OWN_PREFIX), value) for key, value in values.items())
        return cls(kind, target, given=_in_order(given), own=tuple(own), **settings)

    def _default_name(self) -> str:
        if self.kind != "cmd":
            return str(self)
        words = [PurePath(word).name or word for word in shlex.split(self.target)]
        if len(words) > 1 and INTERPRETER.fullmatch(words[0]):
            del words[0]
        return printable(" ".join(words))[:_MAX_COMMAND_NAME_LENGTH].strip() or "cmd"


def check_limits(
    time_ms: float | None, nodes: int | None, clock: Clock | str | None
) -> SearchOptions:
    limits = SearchOptions(time_ms=time_ms, nodes=nodes, clock=_checked_clock(clock))
    if limits.time_ms and limits.clock:
        raise InputError("a clock takes the place of a time a move; give one or the other")
    return limits


def _checked_clock(given: Clock | str | None) -> Clock | None:
    clock = None if given is None else Clock.check("clock", given)
    if clock and not clock.remaining_ms:
        raise InputError("clock: a game must begin with more than no time")
    return clock


def _in_order(given: dict[str, Any]) -> tuple[tuple[str, Any], ...]:
    return tuple((name, given[name]) for name in SEARCH_OPTIONS.values() if name in given)


def _split(text: str) -> tuple[str, str, list[str]]:
    """The kind, the target and the options."""
    kind = re.split("[,:]", text)[0].strip().lower()
    if kind not in KEYS_OF_KIND:
        kinds = listed([*SEARCHERS, *BASELINES, "grpc:HOST:PORT", "cmd:COMMAND"], "or")
        raise InputError(f"an engine is {kinds}")
    if kind not in ("cmd", "grpc"):
        head, *options = text.split(",")
        if ":" in head:
            raise InputError(f"options follow commas, as in {kind},time=50ms")
        return kind, "", options
    head, _, target = text.partition(":")
    options = head.split(",")[1:]
    if kind == "cmd":
        _check_command(target)
    else:
        target, *later_options = target.split(",")
        options += later_options
        if not _ADDRESS.fullmatch(target.strip()):
            raise InputError("a server is written grpc:HOST:PORT")
    return kind, target.strip(), options


def _check_command(command: str) -> None:
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise InputError(f"cannot split the command into words: {str(error).lower()}") from None
    if not words or "\0" in command:
        raise InputError("a program is written cmd:COMMAND, as in cmd,time=50ms:python bot.py")
