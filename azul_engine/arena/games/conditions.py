"""Everything that decides the games of a match, checked before one is played."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, Self

from azul_engine.arena.games.openings import Openings, read_openings
from azul_engine.arena.games.schedule import Game, Schedule, deal_seed
from azul_engine.arena.spec import EngineSpec, check_limits
from azul_engine.arena.statistics import Sprt
from azul_engine.evaluation.weights import game_name
from azul_engine.formats.errors import InputError
from azul_engine.game.position import Position, random_seed
from azul_engine.rules.fields import MAX_SEED, Variant
from azul_engine.search.checks import OptionError, check_whole_number, finite_number
from azul_engine.search.clock import Clock
from azul_engine.search.options import SearchOptions

MAX_ENGINES = 32
MAX_GAMES = 10**9
DEFAULT_TIME_MS = 100.0
DEFAULT_TIME_MARGIN_MS = 1000.0


@dataclass(frozen=True)
class Conditions:
    """Two runs under equal conditions are the same match, however many games each asks for.

    A move may overstep its time by `time_margin_ms`, and a game its clock by `clock_margin_ms`.
    `shared_deals` is false only in folders whose tables were each given deals of their own.
    """

    engines: tuple[EngineSpec, ...]
    players: int
    variant: Variant
    seed: int
    gauntlet: bool
    time_margin_ms: float
    sprt: Sprt | None
    clock_margin_ms: float = 0.0
    openings: tuple[Position, ...] = dataclasses.field(default=(), repr=False)
    field: bool = False
    shared_deals: bool = True

    @cached_property
    def schedule(self) -> Schedule:
        engines = len(self.engines)
        return Schedule(engines, self.players, self.gauntlet, self.field, self.shared_deals)

    @property
    def has_clock(self) -> bool:
        return any(spec.search.clock for spec in self.engines)

    def start(self, number: int) -> Position:
        """Every table plays every opening, in order, and then they come round again."""
        if not self.openings:
            return Position.new(self.players, self.variant)
        return self.openings[self.schedule.turn(number) % len(self.openings)]

    def seed_of_round(self, game: Game, position: Position) -> int:
        return deal_seed(self.seed, game.deal, position.round)

    def names(self, game: Game) -> tuple[str, ...]:
        return tuple(self.engines[engine].name for engine in game.seats)

    def margin_ms(self, spec: EngineSpec) -> float:
        return spec.margin_ms or (
            self.clock_margin_ms if spec.search.clock else self.time_margin_ms
        )

    def with_names(self, announced: Mapping[int, str]) -> Self:
        """Settle the names of the programs that await one."""
        renamed = {n: name for n, name in announced.items() if self.engines[n].awaits_name}
        taken = {spec.name for n, spec in enumerate(self.engines) if n not in renamed}
        engines = []
        for number, spec in enumerate(self.engines):
            name = _unused(renamed[number], taken) if number in renamed else spec.name
            engines.append(replace(spec, name=name, awaits_name=False))
        return replace(self, engines=tuple(engines))

    def with_sprt(self, sprt: Sprt | str | None) -> Self:
        sprt = Sprt.parse(sprt) if isinstance(sprt, str) else sprt
        if sprt and len(self.engines) > 2 and not self.field:
            raise InputError(
                "sprt: a sequential test compares two engines, or one with a field, "
                f"not {len(self.engines)}"
            )
        return replace(self, sprt=sprt)

    def to_dict(self) -> dict[str, Any]:
        # Declaring a program's output does not change what plays, so the match can go on.
        specs = [replace(spec, output=None) for spec in self.engines]
        return {
            "engines": [{"name": spec.name, "spec": str(spec)} for spec in specs],
            "players": self.players,
            "variant": self.variant,
            "seed": self.seed,
            "gauntlet": self.gauntlet,
            "time_margin_ms": self.time_margin_ms,
            "sprt": self.sprt and asdict(self.sprt),
            "clock_margin_ms": self.clock_margin_ms if self.has_clock else None,
            "openings": len(self.openings) or None,
            "field": self.field or None,
            "shared_deals": (self.shared_deals and self.schedule.tables_a_turn > 1) or None,
        }


def make_conditions(
    engines: Sequence[str],
    *,
    time_ms: float | None = None,
    nodes: int | None = None,
    clock: Clock | str | None = None,
    players: int | None = None,
    variant: str | None = None,
    openings: Openings | None = None,
    seed: int | None = None,
    gauntlet: bool = False,
    field: bool = False,
    time_margin_ms: float | None = None,
    sprt: Sprt | str | None = None,
) -> Conditions:
    """Check a caller's arguments, and fill in those left out."""
    if gauntlet and field:
        raise InputError("a field meets its opponents together, a gauntlet apart: choose one")
    if time_ms is None and nodes is None and clock is None:
        time_ms = DEFAULT_TIME_MS
    specs = read_engines(engines, check_limits(time_ms, nodes, clock))
    starts = () if openings is None else read_openings(openings)
    game = _kind_of_game(players, variant, starts[0] if starts else None)
    margin_ms = finite_number(time_margin_ms)
    if time_margin_ms is not None and (margin_ms is None or margin_ms < 0):
        raise OptionError("time_margin_ms", "must be a time of zero or more")
    conditions = Conditions(
        engines=specs,
        players=game.players,
        variant=game.variant,
        seed=random_seed() if seed is None else check_whole_number("seed", seed, 0, MAX_SEED),
        gauntlet=bool(gauntlet) and len(specs) > 2,
        time_margin_ms=DEFAULT_TIME_MARGIN_MS if margin_ms is None else margin_ms,
        sprt=None,
        clock_margin_ms=margin_ms or 0.0,
        openings=starts,
        field=bool(field) and len(specs) > 2,
    )
    return conditions.with_sprt(sprt)


def read_engines(engines: Sequence[str], limits: SearchOptions) -> tuple[EngineSpec, ...]:
    """Parse the engines, and give each its limits and a name of its own."""
    if isinstance(engines, str) or not 2 <= len(engines) <= MAX_ENGINES:
        raise InputError(f"a match needs from 2 to {MAX_ENGINES} engines, such as: auto greedy")
    taken: set[str] = set()
    specs = (EngineSpec.parse(text).with_limits(limits) for text in engines)
    return tuple(replace(spec, name=_unused(spec.name, taken)) for spec in specs)


def _kind_of_game(players: int | None, variant: str | None, opening: Position | None) -> Position:
    usual = opening or Position.new()
    asked = Position.new(
        usual.players if players is None else players, usual.variant if variant is None else variant
    )
    if opening and (asked.players, asked.variant) != (opening.players, opening.variant):
        raise InputError(
            f"the openings are for {game_name(opening.players, opening.variant)}, "
            f"not {game_name(asked.players, asked.variant)}"
        )
    return asked


def _unused(wanted: str, taken: set[str]) -> str:
    """The name, numbered if need be, which is then taken too."""
    name, copies = wanted, 1
    while name in taken:
        copies += 1
        name = f"{wanted} #{copies}"
    taken.add(name)
    return name
