"""The settings of a training run, and the record of each generation."""

import math
from dataclasses import dataclass

from azul_engine.game.position import Position
from azul_engine.rules.fields import MAX_SEED, Variant
from azul_engine.search.checks import OptionError, check_whole_number
from azul_engine.search.options import MAX_NODES

MAX_ENDS = 1000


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
        Position.new(self.players, self.variant)
        check_whole_number("seed", self.seed, 0, MAX_SEED)
        for field in ("generations", "games", "nodes", "end_nodes", "window"):
            check_whole_number(field, getattr(self, field), 1, MAX_NODES)
        check_whole_number("ends", self.ends, 0, MAX_ENDS)
        check_whole_number("promotion_games", self.promotion_games, 0, MAX_NODES)
        if not (math.isfinite(self.learning_rate) and 0 < self.learning_rate <= 0.1):
            raise OptionError(
                "learning_rate", f"must be above 0 and at most 0.1, not {self.learning_rate}"
            )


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
