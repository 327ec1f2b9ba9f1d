"""A recipe: a TOML file with all that a training run needs."""

import math
import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, TypeVar

from azul_engine.evaluation.dimensions import BLOCK, COLOR_STEP, MAX_WIDTH
from azul_engine.evaluation.shape import Shape
from azul_engine.formats.decoding import decode_text
from azul_engine.formats.errors import DocumentError, InputError
from azul_engine.formats.json_text import check_size
from azul_engine.formats.wording import listed, quoted
from azul_engine.search.checks import OptionError, check_whole_number, switch
from azul_engine.training.settings import (
    FIXED_SETTINGS,
    PACES,
    Calibration,
    Optimiser,
    Pace,
    Seat,
    Settings,
    Teacher,
    check_number,
)

MAX_BYTES = 2**20
MAX_SCALE = 1000
PART_NAMES = "inside", "round_end", "late_inside", "late_round_end"

_SECTIONS = "start", "shapes", "teacher", "optimiser", "paces", "stages", "calibration"
_STAGE_KEYS = [one.name for one in fields(Settings) if one.name not in FIXED_SETTINGS]
_Section = TypeVar("_Section", Seat, Teacher, Optimiser, Calibration)


@dataclass(frozen=True, slots=True)
class Stage:
    settings: Settings  # `generations` counts this stage's alone
    final_learning_rate: float


@dataclass(frozen=True, slots=True)
class Start:
    weights: str  # a path, from the recipe's folder
    revision: str | None = None  # the commit to take that file from
    sha256: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Method:
    """How a run learns. Only a recipe departs from these defaults."""

    shapes: Mapping[str, Shape] = field(default_factory=dict)
    teacher: Teacher = field(default_factory=Teacher)
    optimiser: Optimiser = field(default_factory=Optimiser)
    paces: tuple[Pace, ...] = PACES


@dataclass(frozen=True, slots=True, kw_only=True)
class Recipe(Method):
    """The numbers of games in its stages and calibration are already multiplied by `scale`."""

    text: str
    scale: float
    start: Start | None
    stages: tuple[Stage, ...]
    calibration: Calibration | None

    def settings(self, generation: int) -> Settings:
        """Counting from 1. The learning rate moves linearly through each stage."""
        done = generation - 1
        for stage in self.stages:
            if done < stage.settings.generations:
                break
            done -= stage.settings.generations
        first, share = stage.settings.learning_rate, done / max(stage.settings.generations - 1, 1)
        return replace(
            stage.settings,
            generations=sum(one.settings.generations for one in self.stages),
            learning_rate=round(first + share * (stage.final_learning_rate - first), 12),
        )

    def trains_like(self, other: "Recipe") -> bool:
        """Comments, layout and calibration aside."""
        return replace(self, text=other.text, calibration=other.calibration) == other


def read_recipe(path: Path, scale: float = 1) -> Recipe:
    check_number("scale", scale, 0, MAX_SCALE, above=True)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        check_size(len(data), MAX_BYTES, DocumentError)
        return parse_recipe(decode_text(data, DocumentError), scale)
    except OSError as error:
        raise InputError(f"{path}: cannot read the recipe: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def parse_recipe(text: str, scale: float = 1) -> Recipe:
    text = re.sub(r"\r\n?", "\n", text)
    try:
        document = _table(tomllib.loads(text), (*FIXED_SETTINGS, *_SECTIONS))
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"not TOML: {error}") from None
    game = Settings(**{name: document[name] for name in FIXED_SETTINGS if name in document})
    with _within("start"):
        start = _start(document.get("start", {}))
    with _within("shapes"):
        shapes = _shapes(document.get("shapes", {}))
    with _within("teacher"):
        teacher = _teacher(document.get("teacher", {}))
    with _within("optimiser"):
        optimiser = _section(Optimiser, document.get("optimiser", {}))
    with _within("paces"):
        paces = _paces(document.get("paces", {}))
    with _within("stages"):
        tables = _list(document.get("stages"))
    stages = []
    for number, table in enumerate(tables, 1):
        with _within(f"stage {number}"):
            stages.append(_stage(table, game, scale))
    calibration = None
    if "calibration" in document:
        with _within("calibration"):
            calibration = _section(Calibration, document["calibration"])
            calibration = replace(calibration, games=_scaled(calibration.games, scale))
    return Recipe(
        text=text,
        scale=scale,
        start=start,
        shapes=shapes,
        teacher=teacher,
        optimiser=optimiser,
        paces=paces,
        stages=tuple(stages),
        calibration=calibration,
    )


def _start(value: object) -> Start | None:
    table = _table(value, [one.name for one in fields(Start)])
    if not table:
        return None
    if "weights" not in table or any(type(one) is not str for one in table.values()):
        raise InputError("must name its weights, and perhaps their revision and sha256, in quotes")
    if "revision" in table and not re.fullmatch("[0-9a-fA-F]{7,64}", table["revision"]):
        raise InputError(f"revision must be a commit's hash, not {quoted(table['revision'])}")
    return Start(**table)


def _shapes(value: object) -> dict[str, Shape]:
    shapes = {}
    for part, table in _table(value, PART_NAMES).items():
        with _within(part):
            # The wall decides whether a part is mirrored.
            sizes = _table(table, [name for name in Shape._fields if name != "mirrored"])
            for name, size in sizes.items():
                if isinstance(Shape._field_defaults[name], bool):
                    switch(name, size)
                else:
                    check_whole_number(name, size, 0, MAX_WIDTH)
            shapes[part] = Shape(**sizes)
            if not shapes[part].is_valid():
                raise InputError(
                    f"color_tower must be a multiple of {COLOR_STEP} and the other widths of "
                    f"{BLOCK}, with hidden and mix above 0"
                )
    return shapes


def _paces(value: object) -> tuple[Pace, ...]:
    paces = dict(zip(PART_NAMES, PACES, strict=True))
    for part, table in _table(value, PART_NAMES).items():
        with _within(part):
            paces[part] = replace(paces[part], **_table(table, [one.name for one in fields(Pace)]))
    return tuple(paces.values())


def _teacher(value: object) -> Teacher:
    table = _table(value, [one.name for one in fields(Teacher)])
    if "seats" in table:
        with _within("seats"):
            table["seats"] = tuple(_section(Seat, seat) for seat in _list(table["seats"]))
    return Teacher(**table)


def _stage(value: object, game: Settings, scale: float) -> Stage:
    table = _table(value, [*_STAGE_KEYS, "final_learning_rate"])
    settings = replace(game, **{name: table[name] for name in _STAGE_KEYS if name in table})
    final_rate = table.get("final_learning_rate", settings.learning_rate)
    check_number("final_learning_rate", final_rate, 0, 0.1, above=True)
    games, promotion_games = (_scaled(n, scale) for n in (settings.games, settings.promotion_games))
    return Stage(replace(settings, games=games, promotion_games=promotion_games), final_rate)


def _scaled(games: int, scale: float) -> int:
    return math.ceil(round(games * scale, 6))


def _section(kind: type[_Section], value: object) -> _Section:
    return kind(**_table(value, [one.name for one in fields(kind)]))


def _table(value: object, keys: Collection[str]) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"must be a table, not {quoted(value)}")
    for key in value:
        if key not in keys:
            raise InputError(f"{quoted(key)} is not one of {listed(keys, 'or')}")
    return value


def _list(value: object) -> list[object]:
    if not isinstance(value, list) or not value:
        raise InputError("must be a list of one table or more")
    return value


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise OptionError(place, str(error)) from None
