"""The options of a search. Python, the command line, gRPC and matches all take them from here."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, TypedDict

from azul_engine.formats.duration import parse_duration
from azul_engine.formats.errors import InputError
from azul_engine.game.move import Move
from azul_engine.rules.fields import MAX_SEED
from azul_engine.search import checks
from azul_engine.search.clock import Clock
from azul_engine.search.core.goals import GOALS
from azul_engine.search.levels import LEVEL_ELO, LEVELS, MAX_ELO, MIN_ELO, Skill, skill_at

SEARCHERS = ("auto", "mcts", "expectimax")
EVALUATIONS = ("network", "heuristic")
DEFAULT_TIME_MS = 1000.0
DEFAULT_MEMORY_MB = 128
MAX_MEMORY_MB = 2**20
MAX_NODES = 2**62
MAX_THREADS = 256


class NoMoveError(InputError):
    """The position has no move to make: a deal is due, or the game is over."""


class Option(NamedTuple):
    default: Any
    help: str
    check: checks.Check  # gives the value in its plain type, or raises OptionError
    read: Callable[[str], Any]  # from the text that a person types


def _option(default: Any, help: str, check: checks.Check, read: Callable[[str], Any]) -> Any:
    return field(default=default, metadata={"option": Option(default, help, check, read)})


def _count(default: int | None, help: str, lowest: int, highest: int) -> Any:
    return _option(default, help, checks.whole_number(lowest, highest), checks.read_whole_number)


def _choice(choices: tuple[str, ...], help: str) -> Any:
    return _option(choices[0], help, checks.one_of(choices), str.lower)


def _switch(default: bool, help: str) -> Any:
    return _option(default, help, checks.switch, checks.read_switch)


def _moves(help: str) -> Any:
    return _option(None, help, checks.move_texts, checks.read_moves)


@dataclass(frozen=True, slots=True, kw_only=True)
class SearchOptions:
    """A search stops at the first limit that it meets; with none, after one second."""

    time_ms: float | None = _option(None, "Time to think.", checks.duration, parse_duration)
    nodes: int | None = _count(None, "A limit on the nodes searched.", 1, MAX_NODES)
    clock: Clock | None = _option(  # noqa: RUF009
        None, "Time left and increment: the engine chooses how long.", Clock.check, Clock.parse
    )
    searcher: str = _choice(SEARCHERS, "mcts or expectimax; auto takes the stronger.")
    goal: str = _choice(GOALS, "win, place or points: what the mover plays for.")
    level: int | None = _count(None, "1 to 10, which is full strength.", LEVELS[0], LEVELS[-1])
    elo: int | None = _count(
        None, f"Play at this rating, {MIN_ELO} to {MAX_ELO}, in place of a level.", MIN_ELO, MAX_ELO
    )
    top: int = _count(3, "How many candidates to list.", 1, 2**32)
    seed: int | None = _count(None, "Repeats a one-thread search of fixed nodes.", 0, MAX_SEED)
    threads: int | None = _count(None, "Cores to search on.", 1, MAX_THREADS)
    evaluation: str = _choice(EVALUATIONS, "network, or the hand-written heuristic.")
    sampling: bool = _switch(True, "Sample the deals beyond this round.")
    moves: tuple[str, ...] | None = _moves("Search only these moves.")
    compare: tuple[str, ...] | None = _moves("Also value these moves, on the same deals.")
    explain: bool = _switch(False, "Give reasons for the ranking.")

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            if (value := getattr(self, name)) is not option.default:
                object.__setattr__(self, name, option.check(name, value))
        if self.elo and self.level:
            raise checks.OptionError("elo", "takes the place of a level; give one or the other")

    @property
    def skill(self) -> Skill | None:
        """How a bot of this rating or level plays; None at full strength."""
        elo = LEVEL_ELO.get(self.level) if self.level else self.elo
        return None if elo is None else skill_at(elo)

    def given(self) -> dict[str, Any]:
        """The options that are not at their defaults."""
        values = ((name, getattr(self, name)) for name in OPTIONS)
        return {name: value for name, value in values if value != OPTIONS[name].default}


OPTIONS: Mapping[str, Option] = {one.name: one.metadata["option"] for one in fields(SearchOptions)}


class SearchArguments(TypedDict, total=False):
    """The same options as keywords, for type checkers."""

    time_ms: float | None
    nodes: int | None
    clock: Clock | Mapping[str, float] | str | None
    searcher: str
    goal: str
    level: int | None
    elo: int | None
    top: int
    seed: int | None
    threads: int | None
    evaluation: str
    sampling: bool
    moves: Iterable[Move | str] | None
    compare: Iterable[Move | str] | None
    explain: bool


def options_from(arguments: SearchArguments) -> SearchOptions:
    loose: Mapping[str, Any] = arguments  # the checks turn each into its plain type
    return SearchOptions(**loose)
