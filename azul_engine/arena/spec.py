"""Engines as they are written on the command line: `mcts,time=50ms`, `cmd:python bot.py`."""

import re
import shlex
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any, NamedTuple, Self

from azul_engine.formats.duration import parse_duration
from azul_engine.formats.errors import InputError
from azul_engine.formats.wording import listed, quoted
from azul_engine.search.levels import level_nodes
from azul_engine.search.options import SEARCHERS, SearchOptions

BASELINES = ("greedy", "random")

_SWITCHES = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}
_INTERPRETER = re.compile(r"(python|pypy|node|ruby|perl|bash|sh)[0-9.]*")
_ADDRESS = re.compile(r"\S+:[0-9]{1,5}")


def _whole_number(text: str) -> int:
    if not re.fullmatch(r"[0-9]+(_[0-9]+)*", text) or len(text) > 24 or not int(text):
        raise InputError(f"must be a whole number above 0, not {quoted(text)}")
    return int(text)


def _switch(text: str) -> bool:
    if text.lower() not in _SWITCHES:
        raise InputError(f"must be on or off, not {quoted(text)}")
    return _SWITCHES[text.lower()]


def _printable(text: str) -> str:
    if not text or not text.isprintable():
        raise InputError(f"must be printable text, not {quoted(text)}")
    return text


def duration_text(milliseconds: float) -> str:
    number, unit = (milliseconds, "ms") if milliseconds % 1000 else (milliseconds / 1000, "s")
    return f"{number:f}".rstrip("0").rstrip(".") + unit


class _Option(NamedTuple):
    field: str
    read: Callable[[str], Any]
    write: Callable[[Any], str] = str


_OPTIONS = {
    "searcher": _Option("searcher", str.lower),
    "time": _Option("time_ms", parse_duration, duration_text),
    "nodes": _Option("nodes", _whole_number),
    "level": _Option("level", _whole_number),
    "threads": _Option("threads", _whole_number),
    "evaluation": _Option("evaluation", str.lower),
    "sampling": _Option("sampling", _switch, lambda on: "on" if on else "off"),
    "weights": _Option("weights", _printable),
    "memory": _Option("memory_mb", _whole_number),
    "margin": _Option("margin_ms", parse_duration, duration_text),
    "startup": _Option("startup_ms", parse_duration, duration_text),
    "restart": _Option("restart", _switch, lambda on: "on" if on else "off"),
    "name": _Option("name", _printable),
}
_COMMON = ("name", "time", "nodes", "margin")
_SEARCH = (*_COMMON, "level", "threads", "evaluation", "sampling")
_OPTIONS_OF_KIND = {
    **dict.fromkeys(SEARCHERS, (*_SEARCH, "weights", "memory")),
    **dict.fromkeys(BASELINES, _COMMON),
    "grpc": (*_SEARCH, "searcher", "startup"),
    "cmd": (*_COMMON, "startup", "restart"),
}


@dataclass(frozen=True, slots=True)
class EngineSpec:
    """One engine. `target` is a server's address or a command, and None an option not given."""

    kind: str
    target: str = ""
    name: str = ""
    searcher: str | None = None
    time_ms: float | None = None
    nodes: int | None = None
    level: int | None = None
    threads: int | None = None
    evaluation: str | None = None
    sampling: bool | None = None
    weights: str | None = None
    memory_mb: int | None = None
    margin_ms: float | None = None
    startup_ms: float | None = None
    restart: bool | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            kind, target, options = _split(text.strip())
            spec = cls(kind, target, **_read_options(kind, options))
            SearchOptions(time_ms=spec.time_ms, nodes=spec.nodes, **spec.search_options())
        except InputError as error:
            raise InputError(f"engine {quoted(text)}: {error}") from None
        return spec if spec.name else replace(spec, name=spec._default_name())

    def search_options(self) -> dict[str, Any]:
        """The keywords for a search, other than its limits and seed."""
        options = {
            "searcher": self.kind if self.kind in SEARCHERS else self.searcher,
            "level": self.level,
            "threads": self.threads,
            "evaluation": self.evaluation,
            "sampling": self.sampling,
        }
        return {key: value for key, value in options.items() if value is not None}

    def with_limits(self, time_ms: float | None, nodes: int | None) -> Self:
        """Take on the match's limits, unless this engine has its own or needs none."""
        if self.kind in BASELINES:
            return replace(self, time_ms=None, nodes=None)
        if self.time_ms or self.nodes or (self.level and level_nodes(self.level)):
            return self
        return replace(self, time_ms=time_ms, nodes=nodes)

    def __str__(self) -> str:
        """The engine without its name, in one spelling that `parse` reads back."""
        options = "".join(
            f",{key}={option.write(value)}"
            for key, option in _OPTIONS.items()
            if key != "name" and (value := getattr(self, option.field)) is not None
        )
        if self.kind == "cmd":
            return f"cmd{options}:{self.target}"
        return f"grpc:{self.target}{options}" if self.kind == "grpc" else self.kind + options

    def _default_name(self) -> str:
        if self.kind != "cmd":
            return str(self)
        words = [PurePath(word).name or word for word in shlex.split(self.target)]
        if len(words) > 1 and _INTERPRETER.fullmatch(words[0]):
            del words[0]
        name = "".join(c if c.isprintable() else " " for c in " ".join(words))
        return name[:40].strip() or "cmd"


def _split(text: str) -> tuple[str, str, list[str]]:
    """The kind, the target and the options."""
    kind = re.split("[,:]", text)[0].strip().lower()
    if kind not in _OPTIONS_OF_KIND:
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


def _read_options(kind: str, options: list[str]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for written in filter(str.strip, options):
        key, equals, value = written.partition("=")
        key = key.strip().lower()
        if key not in _OPTIONS_OF_KIND[kind]:
            known = listed(_OPTIONS_OF_KIND[kind])
            raise InputError(f"{kind} has no option {quoted(key)}; it takes {known}")
        option = _OPTIONS[key]
        if not equals:
            raise InputError(f"{key} needs a value, as {key}=VALUE")
        if option.field in fields:
            raise InputError(f"{key} is given twice")
        try:
            fields[option.field] = option.read(value.strip())
        except InputError as error:
            raise InputError(f"{key}: {error}") from None
    return fields
