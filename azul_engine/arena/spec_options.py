"""The options that follow an engine's kind: which kind takes which, and how each is written."""

import json
import math
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from azul_engine.formats.duration import parse_duration
from azul_engine.formats.errors import InputError
from azul_engine.formats.move_text import read_move
from azul_engine.formats.wording import MAX_NAME_LENGTH, listed, printable, quoted
from azul_engine.search import checks
from azul_engine.search.clock import Clock
from azul_engine.search.options import MAX_MEMORY_MB, OPTIONS, SEARCHERS

BASELINES = ("greedy", "random")
OWN_PREFIX = "option."

OwnValue = bool | int | float | str

# Each key of a specification, with its name in a search. The order is that of a written
# specification, which match folders store: the searcher has always come first.
SEARCH_OPTIONS = {name.removesuffix("_ms"): name for name in ("searcher", *OPTIONS)}

_OWN_NAME = re.compile(r"[\w.-]+( [\w.-]+)*")
_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")


def duration_text(milliseconds: float) -> str:
    number, unit = (milliseconds, "ms") if milliseconds % 1000 else (milliseconds / 1000, "s")
    return f"{number:f}".rstrip("0").rstrip(".") + unit


def clock_text(clock: Clock) -> str:
    increment = f"+{duration_text(clock.increment_ms)}" if clock.increment_ms else ""
    return duration_text(clock.remaining_ms) + increment


def _text(text: str) -> str:
    if not text or printable(text) != text:
        raise InputError(f"must be printable text, not {quoted(text)}")
    return text


def _name(text: str) -> str:
    if len(text) > MAX_NAME_LENGTH:
        raise InputError(f"must be at most {MAX_NAME_LENGTH} characters, not {len(text):,}")
    return _text(text)


def _memory(text: str) -> int:
    return checks.check_whole_number("memory_mb", checks.read_whole_number(text), 1, MAX_MEMORY_MB)


class Setting(NamedTuple):
    """An option that says how to run the engine, and is no option of a search."""

    field: str
    read: Callable[[str], Any]


SETTINGS = {
    "weights": Setting("weights", _text),
    "memory": Setting("memory_mb", _memory),
    "margin": Setting("margin_ms", parse_duration),
    "startup": Setting("startup_ms", parse_duration),
    "restart": Setting("restart", checks.read_switch),
    "dir": Setting("directory", _text),
    "output": Setting("output", _text),
    "name": Setting("name", _name),
}

_COMMON = ("name", "time", "nodes", "clock", "margin")
_SEARCH = (*_COMMON, *(key for key in SEARCH_OPTIONS if key not in (*_COMMON, "searcher")))
_OWN = f"{OWN_PREFIX}NAME"
KEYS_OF_KIND = {
    **dict.fromkeys(SEARCHERS, (*_SEARCH, "weights", "memory", _OWN)),
    "auto": (*_SEARCH, "searcher", "weights", "memory", _OWN),
    **dict.fromkeys(BASELINES, _COMMON),
    "grpc": (*_SEARCH, "searcher", "startup"),
    "cmd": (*_COMMON, "startup", "restart", "dir", "output", _OWN),
}


def takes_own_options(kind: str) -> bool:
    return _OWN in KEYS_OF_KIND[kind]


def check_own_name(name: str) -> str:
    if not _OWN_NAME.fullmatch(name):
        raise InputError(f"an option's name is letters, digits, _, . and -, not {quoted(name)}")
    return name


def read_options(kind: str, options: list[str]) -> dict[str, Any]:
    """The value of each `key=value`, by its key."""
    values: dict[str, Any] = {}
    for written in filter(str.strip, options):
        key, equals, text = (part.strip() for part in written.partition("="))
        if key.lower().startswith(OWN_PREFIX) and takes_own_options(kind):
            key = OWN_PREFIX + check_own_name(key[len(OWN_PREFIX) :])
        elif (key := key.lower()) not in KEYS_OF_KIND[kind]:
            known = listed(KEYS_OF_KIND[kind])
            raise InputError(f"{kind} has no option {quoted(key)}; it takes {known}")
        if not equals:
            raise InputError(f"{key} needs a value, as {key}=VALUE")
        if key in values:
            raise InputError(f"{key} is given twice")
        try:
            values[key] = _read_value(key, text)
        except InputError as error:
            raise InputError(f"{key}: {error}") from None
    return values


def write_option(field: str, value: object) -> str:
    """The value of a search option or a setting, as `read_options` reads it."""
    match value:
        case bool():
            return "on" if value else "off"
        case Clock():
            return clock_text(value)
        case tuple():
            return "+".join(value)
        case int() | float() if field.endswith("_ms"):
            return duration_text(value)
        case _:
            return str(value)


def write_own_value(value: OwnValue) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def read_own_value(text: str) -> OwnValue:
    """Numbers, true and false keep their JSON types; anything else is text."""
    if _NUMBER.fullmatch(text) and len(text) < 100 and math.isfinite(float(text)):
        return int(text) if text.lstrip("+-").isdecimal() else float(text)
    return {"true": True, "false": False}.get(text.lower(), text and _text(text))


def _read_value(key: str, text: str) -> Any:
    if key in SETTINGS:
        return SETTINGS[key].read(text)
    if key not in SEARCH_OPTIONS:
        return read_own_value(text)
    value = OPTIONS[SEARCH_OPTIONS[key]].read(text)
    return tuple(map(read_move, value)) if isinstance(value, tuple) else value
