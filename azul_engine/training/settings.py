"""The settings of a training run, and the record of each generation."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from azul_engine.formats.wording import quoted
from azul_engine.game.position import Position
from azul_engine.rules.fields import MAX_SEED, PLAYER_COUNTS, Variant
from azul_engine.search.checks import OptionError, check_whole_number, finite_number, one_of
from azul_engine.search.core.goals import GOALS
from azul_engine.search.core.parameters import search_params
from azul_engine.search.options import MAX_NODES

MAX_ENDS = 1000
MAX_BATCH = 2**16
MAX_REUSE = 100
MAX_CALIBRATION_GAMES = 10**6  # their samples are all in memory
FIXED_SETTINGS = ("players", "variant", "seed")


def check_number(
    name: str, value: object, lowest: float, highest: float, above: bool = False
) -> None:
    number = finite_number(value)
    if number is None or not lowest <= number <= highest or (above and number == lowest):
        bounds = f"above {lowest} and at most {highest}" if above else f"from {lowest} to {highest}"
        raise OptionError(name, f"must be {bounds}, not {quoted(value)}")


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """The game and the seed belong to a run. The rest stay until others are given."""

    players: int = 2
    variant: Variant = "standard"
    seed: int = 0
    generations: int = 20
    games: int = 4000
    nodes: int = 1000
    ends: int = 10
    end_nodes: int = 150
    learning_rate: float = 0.002
    window: int = 6
    promotion_games: int = 400

    def __post_init__(self) -> None:
        variant = Position.new(self.players, self.variant).variant  # it has several spellings
        object.__setattr__(self, "variant", variant)
        check_whole_number("players", self.players, min(PLAYER_COUNTS), max(PLAYER_COUNTS))
        check_whole_number("seed", self.seed, 0, MAX_SEED)
        for name in ("games", "nodes", "end_nodes", "window"):
            check_whole_number(name, getattr(self, name), 1, MAX_NODES)
        check_whole_number("ends", self.ends, 0, MAX_ENDS)
        for name in ("generations", "promotion_games"):
            check_whole_number(name, getattr(self, name), 0, MAX_NODES)
        check_number("learning_rate", self.learning_rate, 0, 0.1, above=True)


@dataclass(frozen=True, slots=True, kw_only=True)
class Seat:
    """A kind of player in self-play."""

    goal: str = "win"
    effort: float = 1  # its share of the nodes; at 0 it plays the move that looks best at once
    mistakes: float = 0  # a further share of its moves that explore, though not in branches

    def __post_init__(self) -> None:
        one_of(GOALS)("goal", self.goal)
        check_number("effort", self.effort, 0, 1)
        check_number("mistakes", self.mistakes, 0, 1)


@dataclass(frozen=True, slots=True, kw_only=True)
class Teacher:
    """Who plays the games, and how they are turned into targets."""

    seats: tuple[Seat, ...] = (Seat(),)  # each player of each game is drawn from these
    exploration: float = 0.07  # the share of moves that are drawn by their margin, not searched
    decay: float | None = None  # the lambda of the lambda-return, for each move
    end_decay: float | None = None  # the same for the end of a round, if it differs
    parameters: Mapping[str, float] = field(default_factory=dict)  # of the search

    def __post_init__(self) -> None:
        check_number("exploration", self.exploration, 0, 1)
        for name in ("decay", "end_decay"):
            if getattr(self, name) is not None:
                check_number(name, getattr(self, name), 0, 1)
        if not isinstance(self.parameters, Mapping):
            raise OptionError("parameters", f"must be a table, not {quoted(self.parameters)}")
        search_params(self.parameters)

    def for_results(self) -> "Teacher":
        """The same seats, who never explore, with the game's result as every target."""
        seats = tuple(replace(seat, mistakes=0) for seat in self.seats)
        return replace(self, seats=seats, exploration=0, decay=1, end_decay=1)

    def decay_for(self, players: int) -> float:
        """More players make more moves in a round."""
        return self.decay if self.decay is not None else 0.85 if players == 2 else 0.9


@dataclass(frozen=True, slots=True, kw_only=True)
class Optimiser:
    """The settings of SOAP and AdamW, but for the learning rate."""

    weight_decay: float = 0.02
    beta1: float = 0.95
    beta2: float = 0.99

    def __post_init__(self) -> None:
        check_number("weight_decay", self.weight_decay, 0, 1)
        check_number("beta1", self.beta1, 0, 0.9999)
        check_number("beta2", self.beta2, 0, 0.9999)


@dataclass(frozen=True, slots=True, kw_only=True)
class Pace:
    """How one part of a network is fitted."""

    batch: int = 1024
    reuse: float  # how often a sample is fitted, on average
    rate_share: float  # of the stage's learning rate

    def __post_init__(self) -> None:
        check_whole_number("batch", self.batch, 1, MAX_BATCH)
        check_number("reuse", self.reuse, 0, MAX_REUSE, above=True)
        check_number("rate_share", self.rate_share, 0, 1, above=True)


# By part. An early position's target is mostly noise, which a game's positions share.
PACES = (
    Pace(reuse=1.2, rate_share=0.6),
    Pace(reuse=2, rate_share=0.4),
    Pace(reuse=2.5, rate_share=0.8),
    Pace(reuse=3, rate_share=0.6),
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Calibration:
    """The games whose results the chances of winning are fitted to, last of all."""

    games: int = 4000
    nodes: int = 5000

    def __post_init__(self) -> None:
        check_whole_number("games", self.games, 1, MAX_CALIBRATION_GAMES)
        check_whole_number("nodes", self.nodes, 1, MAX_NODES)


@dataclass(frozen=True, slots=True, kw_only=True)
class Generation:
    """`error` (points) and `cross_entropy` are on the new games, before they are fitted,
    and inside rounds.

    `score` is the candidate's against the champion, and `elo` the champion's after that match:
    the sum of the promotions so far.
    """

    number: int
    games: int
    nodes: int
    learning_rate: float
    samples: int
    error: float
    cross_entropy: float
    promotion_games: int
    score: float | None  # None without a match
    promoted: bool
    elo: float
    cpu_seconds: float
    round_end_error: float | None = None  # version 1 did not tell it from `error`
